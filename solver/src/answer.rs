//! What solving a board gives.

use std::time::Duration;

use board::Path;
use bytesize::ByteSize;

use crate::Algorithm;

/// The outcome for one board, and what it cost.
#[derive(Clone, Debug)]
pub struct Answer {
    /// What was found.
    pub outcome: Outcome,
    /// The method that found it.
    pub algorithm: Algorithm,
    /// The boards that the searches looked at.
    pub nodes: u64,
    /// The most memory that the searches and their tables held, in bytes.
    pub peak_memory: u64,
    /// The time spent.
    pub elapsed: Duration,
}

impl Answer {
    /// The solution, if one was found.
    pub fn solution(&self) -> Option<&Solution> {
        match &self.outcome {
            Outcome::Solved(solution) => Some(solution),
            Outcome::Unsolvable | Outcome::Limit(_) => None,
        }
    }
}

/// What was found for one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// These moves reach the goal.
    Solved(Solution),
    /// No moves reach the goal.
    Unsolvable,
    /// The search stopped without an answer.
    Limit(Limit),
}

/// Moves that reach the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The moves of the blank.
    pub moves: Path,
    /// No solution has fewer moves than this.
    pub lower_bound: usize,
}

impl Solution {
    pub(crate) fn shortest(moves: Path) -> Self {
        Self { lower_bound: moves.len(), moves }
    }

    /// Whether the moves are proven to be a shortest solution.
    pub fn is_optimal(&self) -> bool {
        self.moves.len() == self.lower_bound
    }
}

/// Why a search stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    /// The time limit passed.
    #[error("stopped at the time limit of {} s", .0.as_secs_f64())]
    Time(Duration),
    /// The search needed more than this many bytes.
    #[error("stopped at the memory limit of {}", ByteSize(*.0).display().si())]
    Memory(u64),
    /// [`Monitor::cancel`](crate::Monitor::cancel) was called.
    #[error("interrupted")]
    Cancelled,
}
