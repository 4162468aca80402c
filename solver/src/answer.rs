//! What solving a board gives.

use std::fmt;
use std::time::Duration;

use board::Path;
use serde::Serialize;

/// The outcome for one board, and what it cost.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// What was found.
    pub outcome: Outcome,
    /// The method that found it, or that a limit stopped.
    pub method: Method,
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

/// The way in which an outcome was found. [`Algorithm::Auto`](crate::Algorithm::Auto) chooses among
/// these, and a beam answers with the quick method that it starts from unless it does better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// The parity test, which tells an unsolvable board without a search.
    Parity,
    /// A* on the board and its twin.
    Astar,
    /// Breadth-first search from both ends.
    Bidirectional,
    /// Iterative-deepening A*.
    Ida,
    /// Beam search.
    Beam,
    /// Sweeping the blank to and fro across a huge board.
    Sweep,
    /// Turning three tiles at a time, on a large board with few astray.
    Cycles,
    /// The reduction, row by row and column by column.
    Reduce,
    /// None did better than the solution that the caller gave.
    Given,
    /// One of the searches of [`trace`](crate::trace).
    Textbook,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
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

    /// The length of a shortest solution, if these moves are proven to be one.
    pub fn proven_length(&self) -> Option<usize> {
        self.is_optimal().then_some(self.lower_bound)
    }
}

/// Why a search stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    /// The time limit passed.
    #[error("stopped at the time limit of {} s", .0.as_secs_f64())]
    Time(Duration),
    /// The search needed more than this many bytes.
    #[error("stopped at the memory limit of {}", in_si_units(*.0))]
    Memory(u64),
    /// A [textbook search](crate::trace) made this many expansions.
    #[error("stopped at the limit of {0} expansions")]
    Expansions(u64),
    /// [`Monitor::cancel`](crate::Monitor::cancel) was called.
    #[error("interrupted")]
    Cancelled,
}

fn in_si_units(bytes: u64) -> String {
    match bytes.max(1).ilog(1000) {
        0 => format!("{bytes} B"),
        power => {
            let prefix = char::from(b"kMGTPE"[power as usize - 1]);
            format!("{:.1} {prefix}B", bytes as f64 / 1000_f64.powi(power as i32))
        }
    }
}
