//! Random boards. A seed gives the same boards on every platform and in every release.

mod random;

use board::{Board, BoardError, Goal, Shape};

pub use random::Random;

/// Which boards to make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// Every board that can reach the goal, with equal chance.
    #[default]
    Solvable,
    /// Every board that cannot, with equal chance.
    Unsolvable,
    /// Boards whose shortest solution has exactly this many moves.
    Moves(usize),
}

/// Why no board can be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    /// The goal has another shape.
    #[error(transparent)]
    Goal(#[from] BoardError),
}

/// An endless source of boards, which may repeat.
pub struct Generator {
    goal: Board,
    kind: Kind,
    random: Random,
}

impl Generator {
    /// A source of boards of `shape` and `kind`.
    ///
    /// # Errors
    /// When the goal has another shape, or no such board exists or can be proven.
    pub fn new(shape: Shape, goal: &Goal, kind: Kind, seed: u64) -> Result<Self, GenerateError> {
        Ok(Self { goal: goal.board(shape)?, kind, random: Random::new(seed) })
    }

    /// The next board.
    ///
    /// # Errors
    /// When no board of the length asked for is found within a fixed number of tries.
    pub fn board(&mut self) -> Result<Board, GenerateError> {
        let Kind::Moves(moves) = self.kind else {
            return Ok(self.random.board(&self.goal, self.kind == Kind::Solvable));
        };
        let goal = Goal::Given(self.goal.clone());
        let mut engine = crate::Engine::new(crate::Options { goal, ..Default::default() });
        let mut board = self.goal.clone();
        while engine.solve(&board)?.solution().map(|found| found.moves.len()) != Some(moves) {
            let mut neighbors: Vec<_> = board.neighbors().collect();
            board = neighbors.swap_remove(self.random.below(neighbors.len()));
        }
        Ok(board)
    }
}
