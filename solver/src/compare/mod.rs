//! What each algorithm and heuristic costs on the same boards.
//!
//! ```
//! use solver::Options;
//! use solver::compare::{Method, Trial, chart};
//!
//! let board = board::Board::from_rows([[0, 1, 3], [4, 2, 5], [7, 8, 6]])?;
//! let mut trial = Trial::new();
//! for method in Method::ALL {
//!     trial.push((method, method.run(&board, &Options::default())?));
//! }
//! assert!(chart(&[trial]).starts_with("<svg"));
//! # Ok::<(), board::BoardError>(())
//! ```

mod chart;

use std::fmt;
use std::num::NonZeroUsize;

use board::{Board, BoardError};
pub use chart::chart;

use crate::{Algorithm, Answer, Effort, Heuristic, Options};

/// An algorithm, with its heuristic if it takes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Method {
    /// The search.
    pub algorithm: Algorithm,
    /// The estimate that guides it.
    pub heuristic: Option<Heuristic>,
}

/// What each method made of one board.
pub type Trial = Vec<(Method, Answer)>;

impl Method {
    /// Every pairing. `auto` is left out, as it only picks among them.
    pub const ALL: [Self; 10] = [
        Self::guided(Algorithm::Astar, Heuristic::Hamming),
        Self::guided(Algorithm::Astar, Heuristic::Manhattan),
        Self::guided(Algorithm::Astar, Heuristic::LinearConflict),
        Self::guided(Algorithm::Ida, Heuristic::Hamming),
        Self::guided(Algorithm::Ida, Heuristic::Manhattan),
        Self::guided(Algorithm::Ida, Heuristic::LinearConflict),
        Self::guided(Algorithm::Ida, Heuristic::Patterns),
        Self { algorithm: Algorithm::Bidirectional, heuristic: None },
        Self { algorithm: Algorithm::Beam, heuristic: None },
        Self { algorithm: Algorithm::Reduce, heuristic: None },
    ];

    const fn guided(algorithm: Algorithm, heuristic: Heuristic) -> Self {
        Self { algorithm, heuristic: Some(heuristic) }
    }

    /// Solves `board` under the goal and the limits of `options`. So that runs are comparable, each
    /// has one thread and builds its own tables.
    ///
    /// # Errors
    /// When the goal is a board of another shape.
    pub fn run(self, board: &Board, options: &Options) -> Result<Answer, BoardError> {
        let Self { algorithm, heuristic } = self;
        // At any other effort, a beam would go on widening until the time limit.
        let effort = match algorithm {
            Algorithm::Beam | Algorithm::Reduce => Effort::Fast,
            _ => Effort::Optimal,
        };
        let threads = Some(NonZeroUsize::MIN);
        crate::solve(board, &Options { algorithm, heuristic, effort, threads, ..options.clone() })
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.algorithm.fmt(f)?;
        self.heuristic.map_or(Ok(()), |heuristic| write!(f, ", {heuristic}"))
    }
}
