//! The limits, the counters and the progress of the work on one board.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use crate::{Limit, Options, Progress, memory};

/// What every search consults as it runs. Threads share it by reference.
pub(crate) struct Control<'a> {
    options: &'a Options,
    started: Instant,
    nodes: AtomicU64,
    peak_memory: AtomicU64,
}

impl<'a> Control<'a> {
    /// Starts the board's clock.
    pub(crate) fn new(options: &'a Options) -> Self {
        Self { options, started: Instant::now(), nodes: 0.into(), peak_memory: 0.into() }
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
        if bytes > self.memory_limit() {
            return Err(Limit::Memory(self.memory_limit()));
        }
        self.peak_memory.fetch_max(bytes, Relaxed);
        Ok(())
    }

    pub(crate) fn memory_limit(&self) -> u64 {
        self.options.memory_limit.unwrap_or_else(memory::default_limit)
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
        self.peak_memory.load(Relaxed)
    }

    pub(crate) fn started(&self) -> Instant {
        self.started
    }
}
