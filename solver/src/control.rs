//! The limits, the counters and the progress of the work on one board.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

pub(crate) use crate::clock::Instant;
use crate::threads::{CORES, ONE_THREAD, Threads};
use crate::{Answer, Limit, Method, Options, Outcome, Progress, memory};

/// The effort of an exact search, counted in nodes that are looked up in pattern tables. Other nodes,
/// and the building of tables, count as the lookups that take as long.
pub(crate) type Lookups = u64;

/// About the rate of one core of the machine in the benchmarks.
const LOOKUPS_PER_SECOND: f64 = 5e7;
/// Asking the system what is free takes longer than a search of this little memory.
const TRIFLING_BYTES: u64 = 4 << 20;

/// What every search consults as it runs. Threads share it by reference.
pub(crate) struct Control<'a> {
    pub(crate) options: &'a Options,
    pub(crate) threads: &'a Threads,
    pub(crate) started: Instant,
    nodes: AtomicU64,
    peak_memory: AtomicU64,
    /// The bytes of the engine's tables, which count against the limit too.
    tables: AtomicU64,
}

impl<'a> Control<'a> {
    /// Starts the board's clock, for work on the calling thread.
    pub(crate) fn new(options: &'a Options) -> Self {
        let [nodes, peak_memory, tables] = [0, 0, 0].map(AtomicU64::new);
        Self { options, threads: &ONE_THREAD, started: Instant::now(), nodes, peak_memory, tables }
    }

    /// For work that has no time limit, and that nobody can cancel.
    pub(crate) fn unlimited() -> Self {
        static OPTIONS: LazyLock<Options> = LazyLock::new(Options::default);
        Self::new(&OPTIONS)
    }

    pub(crate) fn on(self, threads: &'a Threads) -> Self {
        Self { threads, ..self }
    }

    /// Counts `nodes` more boards looked at.
    pub(crate) fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// [Counts](Self::count) `nodes`, and says whether to go on. Call it about once a millisecond.
    pub(crate) fn tick(&self, nodes: u64) -> Result<(), Limit> {
        self.count(nodes);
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

    pub(crate) fn time_left(&self) -> Option<Duration> {
        Some(self.options.time_limit?.saturating_sub(self.started.elapsed()))
    }

    /// About how many lookups fit before the time limit, if there is one.
    pub(crate) fn lookups_left(&self) -> Option<Lookups> {
        Some((self.time_left()?.as_secs_f64() * self.lookups_per_second()) as Lookups)
    }

    pub(crate) fn lookups_per_second(&self) -> f64 {
        LOOKUPS_PER_SECOND * self.threads.count.min(*CORES) as f64
    }

    pub(crate) fn has_time_for(&self, lookups: Lookups) -> bool {
        self.lookups_left().is_none_or(|left| lookups < left)
    }

    pub(crate) fn memory_limit(&self) -> u64 {
        memory::limit(self.options.memory_limit)
    }

    /// Publishes progress. It takes a lock, so call it only once the work has proved long.
    pub(crate) fn report(&self, update: impl FnOnce(&mut Progress)) {
        self.options.monitor.update(|progress| {
            progress.nodes = self.nodes();
            update(progress);
        });
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(crate) fn peak_memory(&self) -> u64 {
        self.peak_memory.load(Relaxed).max(self.tables.load(Relaxed))
    }

    /// The outcome, with what it has cost.
    pub(crate) fn answer(&self, method: Method, outcome: Outcome, elapsed: Duration) -> Answer {
        Answer { outcome, method, nodes: self.nodes(), peak_memory: self.peak_memory(), elapsed }
    }
}
