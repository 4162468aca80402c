//! Boards to be solved, and how their shortest lengths come to be known.

#[cfg(feature = "grading")]
mod bundled;
#[cfg(feature = "grading")]
mod load;
#[cfg(feature = "grading")]
mod manifest;
mod prove;

use board::{Board, BoardError, Goal};

#[cfg(feature = "grading")]
pub use bundled::{Reach, bundled};
#[cfg(feature = "grading")]
pub use load::{Loaded, find, load, load_each};
#[cfg(feature = "grading")]
pub use manifest::Known;
pub use prove::{judge_with_proof, prove};

/// A board, its goal and, once known, the length of its shortest solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// What reports call it.
    pub name: String,
    /// Where a solution starts.
    pub board: Board,
    /// Where a solution ends.
    pub goal: Board,
    /// The fewest moves; `None` if the board is unsolvable, or the length is not established.
    pub shortest: Option<usize>,
}

impl Puzzle {
    /// A puzzle whose shortest length is not known yet.
    ///
    /// # Errors
    /// When the goal is a board of another shape.
    pub fn new(name: impl Into<String>, board: Board, goal: &Goal) -> Result<Self, BoardError> {
        Ok(Self { name: name.into(), goal: goal.board(board.shape())?, board, shortest: None })
    }

    /// Whether some moves lead to the goal.
    pub fn is_solvable(&self) -> bool {
        self.board.can_reach(&self.goal)
    }
}
