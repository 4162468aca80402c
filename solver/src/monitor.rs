//! Watching and stopping a search from another thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::Checkpoint;

/// A handle on running work. Its clones refer to the same work.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    progress: Mutex<Progress>,
    observer: Option<fn(Progress)>,
    checkpoint: Option<Mutex<Checkpoint>>,
}

/// How far the work on a hard board has come. Easy boards report nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done.
    pub stage: Stage,
    /// No solution has fewer moves than this.
    pub lower_bound: Option<usize>,
    /// The length of the best solution so far.
    pub best: Option<usize>,
    /// The boards looked at so far.
    pub nodes: u64,
    /// How long a proof that must be finished is likely to take.
    pub forecast: Option<Forecast>,
}

/// The time of a long proof. Where no solution is known, it is the time until the lower bound next rises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forecast {
    /// The time so far.
    pub spent: Duration,
    /// About how much is to come.
    pub left: Duration,
}

/// A kind of work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Searching for a shortest solution.
    #[default]
    Searching,
    /// Building pattern tables.
    BuildingTables,
    /// Looking for a shorter solution, without a proof.
    Shortening,
}

impl Monitor {
    /// A monitor that calls `observer` with each new progress, for a caller that has no other thread
    /// from which to watch.
    pub fn observed(observer: fn(Progress)) -> Self {
        Self(Arc::new(Shared { observer: Some(observer), ..Shared::default() }))
    }

    /// A monitor under which long proofs go on from `checkpoint`, and record their progress in it.
    pub fn resuming(checkpoint: Checkpoint) -> Self {
        Self(Arc::new(Shared { checkpoint: Some(checkpoint.into()), ..Shared::default() }))
    }

    /// The latest checkpoint of a monitor that is [resuming](Self::resuming).
    pub fn checkpoint(&self) -> Option<Checkpoint> {
        self.checkpoint_mut().as_deref().cloned()
    }

    pub(crate) fn checkpoint_mut(&self) -> Option<MutexGuard<'_, Checkpoint>> {
        Some(self.0.checkpoint.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Stops the work promptly and for good. A board that has an answer so far keeps it.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether [`Self::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Ordering::Relaxed)
    }

    /// The latest progress.
    pub fn progress(&self) -> Progress {
        *self.progress_mut()
    }

    pub(crate) fn update(&self, change: impl FnOnce(&mut Progress)) {
        change(&mut self.progress_mut());
        self.0.observer.inspect(|observer| observer(self.progress()));
    }

    fn progress_mut(&self) -> MutexGuard<'_, Progress> {
        self.0.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
