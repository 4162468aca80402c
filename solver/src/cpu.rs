//! Uses the processor's newer instructions in a build that runs without them too.
#![allow(unsafe_code, reason = "the search counts bits at every node")]

/// Runs `work`, which must be `#[inline(always)]`, compiled with bit-counting instructions and wide
/// copies if the processor has them.
#[inline]
pub(crate) fn with_bit_instructions<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn tuned<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            // SAFETY: each feature was just detected.
            return unsafe { tuned(work) };
        }
    }
    work()
}
