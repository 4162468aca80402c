//! The clock. WebAssembly has none unless the feature `browser` borrows the browser's.

cfg_select! {
    not(all(target_family = "wasm", target_os = "unknown")) => {
        pub(crate) use std::time::Instant;
        pub(crate) const HAS_CLOCK: bool = true;
    }
    feature = "browser" => {
        pub(crate) use web_time::Instant;
        pub(crate) const HAS_CLOCK: bool = true;
    }
    _ => {
        pub(crate) const HAS_CLOCK: bool = false;

        /// A clock that stands still.
        #[derive(Clone, Copy)]
        pub(crate) struct Instant;

        impl Instant {
            pub(crate) fn now() -> Self {
                Self
            }

            pub(crate) fn elapsed(self) -> std::time::Duration {
                std::time::Duration::ZERO
            }
        }
    }
}
