//! The limits, the counters and the progress of the work on one board.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use crate::{Limit, Options, Progress, memory};

const WORK_PER_THREAD_SECOND: f64 = 5e7;

/// Asking the system what is free takes longer than a search of this little memory.
const TRIFLING_BYTES: u64 = 4 << 20;
static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

/// What every search consults as it runs. Threads share it by reference.
pub(crate) struct Control<'a> {
    options: &'a Options,
    started: Instant,
    nodes: AtomicU64,
    peak_memory: AtomicU64,
    /// The bytes of the engine's tables, which count against the limit too.
    tables: AtomicU64,
}

impl<'a> Control<'a> {
    /// Starts the board's clock.
    pub(crate) fn new(options: &'a Options) -> Self {
        let [nodes, peak_memory, tables] = [0, 0, 0].map(AtomicU64::new);
        Self { options, started: Instant::now(), nodes, peak_memory, tables }
    }

    /// Counts `nodes` more boards looked at, and says whether to go on. Call it about once a
    /// millisecond.
    pub(crate) fn tick(&self, nodes: u64) -> Result<(), Limit> {
        self.nodes.fetch_add(nodes, Relaxed);
        if self.options.monitor.is_cancelled() {
            return Err(Limit::Cancelled);
        }
        match self.options.time_limit {
            Some(limit) if self.started.elapsed() >= limit => Err(Limit::Time(limit)),
            _ => Ok(()),
        }
    }

    /// Asks, before allocating, whether the search may hold `bytes` in all.
    pub(crate) fn hold(&self, bytes: u64) -> Result<(), Limit> {
        let bytes = bytes.saturating_add(self.tables.load(Relaxed));
        let is_trifling = self.options.memory_limit.is_none() && bytes < TRIFLING_BYTES;
        if !is_trifling && bytes > self.memory_limit() {
            return Err(self.out_of_memory());
        }
        self.peak_memory.fetch_max(bytes, Relaxed);
        Ok(())
    }

    /// Tells of the `bytes` that the engine's tables hold.
    pub(crate) fn share_memory_with(&self, bytes: u64) {
        self.tables.store(bytes, Relaxed);
    }

    /// Tells of `bytes` more of tables.
    pub(crate) fn keep_tables(&self, bytes: u64) {
        self.tables.fetch_add(bytes, Relaxed);
    }

    pub(crate) fn out_of_memory(&self) -> Limit {
        Limit::Memory(self.memory_limit())
    }

    /// About how much work of an exact search fits before the time limit, if there is one.
    pub(crate) fn work_left(&self) -> Option<u64> {
        let seconds = self.options.time_limit?.saturating_sub(self.started.elapsed()).as_secs_f64();
        let threads = rayon::current_num_threads().min(*CORES);
        Some((seconds * WORK_PER_THREAD_SECOND * threads as f64) as u64)
    }

    pub(crate) fn has_time_for(&self, work: u64) -> bool {
        self.work_left().is_none_or(|left| work < left)
    }

    pub(crate) fn memory_limit(&self) -> u64 {
        memory::limit(self.options.memory_limit)
    }

    /// Publishes progress. It takes a lock, so call it only once the work has proved long.
    pub(crate) fn report(&self, update: impl FnOnce(&mut Progress)) {
        let mut progress = self.options.monitor.progress_mut();
        progress.nodes = self.nodes();
        update(&mut progress);
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(crate) fn peak_memory(&self) -> u64 {
        self.peak_memory.load(Relaxed).max(self.tables.load(Relaxed))
    }

    pub(crate) fn started(&self) -> Instant {
        self.started
    }
}
