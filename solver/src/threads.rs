//! The one place where work is shared among threads. None is started until there is work to share.

use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock};

#[cfg(feature = "native")]
use rayon::prelude::*;

use crate::memory;

/// More threads than this would only cost memory.
const MAX_THREADS: u64 = 256;
/// The GNU C library reserves 64 MiB of address space for each thread's heap. Under `ulimit -v`,
/// half of the space is left for the search.
const ADDRESS_SPACE_PER_THREAD: u64 = 128 << 20;

/// Many items are cut into this many runs, so that a hard item holds up few others.
pub(crate) const RUNS: usize = 64;

/// How many threads an engine has unless its options say otherwise.
pub static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

/// Only the calling thread.
pub(crate) static ONE_THREAD: Threads = Threads::exactly(1);

pub(crate) struct Threads {
    pub(crate) count: usize,
    /// `None` inside if the system refused the threads, and the caller's own must do the work.
    #[cfg(feature = "native")]
    pool: std::sync::OnceLock<Option<rayon::ThreadPool>>,
}

impl Threads {
    /// So many threads, or else one a core, which all such callers share.
    pub(crate) fn new(wanted: Option<NonZeroUsize>) -> Arc<Self> {
        static SHARED: LazyLock<Arc<Threads>> =
            LazyLock::new(|| Threads::new(NonZeroUsize::new(*CORES)));
        let Some(wanted) = wanted else { return SHARED.clone() };
        let room =
            memory::address_space().map_or(MAX_THREADS, |all| all / ADDRESS_SPACE_PER_THREAD);
        let most = if cfg!(feature = "native") { room.clamp(1, MAX_THREADS) } else { 1 };
        Arc::new(Self::exactly(wanted.get().min(most as usize)))
    }

    const fn exactly(count: usize) -> Self {
        Self {
            count,
            #[cfg(feature = "native")]
            pool: std::sync::OnceLock::new(),
        }
    }

    /// The results of `task` on each item, in order. Each item should be worth handing to a thread.
    #[cfg_attr(not(feature = "native"), expect(clippy::unused_self))]
    pub(crate) fn map<T: Send, R: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        task: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        let items: Vec<T> = items.into_iter().collect();
        #[cfg(feature = "native")]
        if items.len() > 1
            && let Some(pool) = self.pool()
        {
            return pool.install(|| items.into_par_iter().with_max_len(1).map(&task).collect());
        }
        items.into_iter().map(task).collect()
    }

    /// [`Self::map`] for items that may be trifles, which go to the threads in runs.
    pub(crate) fn map_many<'a, T: Sync, R: Send>(
        &self,
        items: &'a [T],
        task: impl Fn(&'a T) -> R + Sync,
    ) -> Vec<R> {
        let runs = items.chunks(items.len().div_ceil(RUNS).max(1));
        let mut results = Vec::with_capacity(items.len());
        for run in self.map(runs, |run| run.iter().map(&task).collect::<Vec<_>>()) {
            results.extend(run);
        }
        results
    }

    /// Runs two tasks side by side.
    #[cfg_attr(not(feature = "native"), expect(clippy::unused_self))]
    pub(crate) fn join<A: Send, B: Send>(
        &self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        #[cfg(feature = "native")]
        if let Some(pool) = self.pool() {
            return pool.join(first, second);
        }
        (first(), second())
    }

    #[cfg(feature = "native")]
    fn pool(&self) -> Option<&rayon::ThreadPool> {
        let start = || rayon::ThreadPoolBuilder::new().num_threads(self.count).build().ok();
        (self.count > 1).then(|| self.pool.get_or_init(start).as_ref())?
    }
}
