//! What a caller can choose.

use std::fmt;
use std::num::NonZeroUsize;
use std::time::Duration;

use board::{BoardError, Goal};
use serde::{Deserialize, Serialize};

use crate::Monitor;
use crate::clock::HAS_CLOCK;

/// How to solve. The defaults are those of the `solver` command.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The arrangement to reach.
    pub goal: Goal,
    /// The search to use.
    pub algorithm: Algorithm,
    /// The estimate that guides an exact search; `None` is the algorithm's own choice.
    pub heuristic: Option<Heuristic>,
    /// How hard to try for a short or proven answer.
    pub effort: Effort,
    /// How long to spend on each board.
    pub time_limit: Option<Duration>,
    /// The bytes that searches and tables may hold; `None` is half of the memory that is free.
    pub memory_limit: Option<u64>,
    /// How many threads to use; `None` is one a core. With 1, no thread is started. It changes no
    /// answer, except which shortest solution a batch of long proofs gets.
    pub threads: Option<NonZeroUsize>,
    /// A handle through which another thread watches and stops the work.
    pub monitor: Monitor,
}

impl Options {
    /// Checks that the options do not contradict each other, as every call that takes them does.
    ///
    /// # Errors
    /// When the algorithm does not take the heuristic or the effort.
    pub fn check(&self) -> Result<(), OptionsError> {
        use Algorithm::{Astar, Beam, Bidirectional, Ida, Reduce};
        match (self.algorithm, self.heuristic, self.effort) {
            _ if self.time_limit.is_some() && !HAS_CLOCK => Err(OptionsError::NoClock),
            (Beam | Reduce, _, Effort::Optimal)
            | (Astar | Bidirectional | Ida, _, Effort::Fast) => {
                Err(OptionsError::Effort(self.algorithm, self.effort))
            }
            (Astar, Some(unfit @ Heuristic::Patterns), _)
            | (Bidirectional | Beam | Reduce, Some(unfit), _) => {
                Err(OptionsError::Heuristic(self.algorithm, unfit))
            }
            _ => Ok(()),
        }
    }
}

/// Why a board cannot be solved under some options.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionsError {
    /// The goal is a board of another shape.
    #[error(transparent)]
    Goal(#[from] BoardError),
    /// The algorithm takes no heuristic, or not this one.
    #[error("the algorithm {0} does not take the heuristic {1}")]
    Heuristic(Algorithm, Heuristic),
    /// A proof is asked of an algorithm that makes none, or haste of one that always makes one.
    #[error("the algorithm {0} does not take the effort {1:?}")]
    Effort(Algorithm, Effort),
    /// There is a time limit, but no clock.
    #[error("a time limit in WebAssembly needs the feature `browser`")]
    NoClock,
}

/// The search that a caller asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest method for the board: shortest where a proof is in reach.
    #[default]
    Auto,
    /// A* on the board and its twin in lockstep: shortest, and hungry for memory.
    Astar,
    /// Breadth-first from both ends: shortest, and hungry for memory.
    Bidirectional,
    /// Iterative-deepening A*: the alphabetically first shortest solution.
    Ida,
    /// Beam search: a short solution of any board.
    Beam,
    /// Row by row and column by column: a long solution of any board, at once.
    Reduce,
}

/// A lower bound on the moves that remain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Heuristic {
    /// The tiles out of place.
    Hamming,
    /// The sum of the tiles' distances from their places.
    Manhattan,
    /// Manhattan, plus two for each tile that must leave its line to let others pass.
    LinearConflict,
    /// Additive pattern tables, built on demand.
    Patterns,
}

/// How hard to try on a board that is not easy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Effort {
    /// A good answer at once, with no proof attempted on hard boards.
    Fast,
    /// The best answer within a fixed budget of work, or within the time limit if there is one.
    #[default]
    Normal,
    /// A proven shortest answer, however long it takes.
    Optimal,
}

impl Algorithm {
    /// The name that the command and JSON use.
    pub fn name(self) -> &'static str {
        ["auto", "astar", "bidirectional", "ida", "beam", "reduce"][self as usize]
    }
}

impl Heuristic {
    /// The name that the command and JSON use.
    pub fn name(self) -> &'static str {
        ["hamming", "manhattan", "linear-conflict", "patterns"][self as usize]
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
