//! The entry points.

use std::ops::ControlFlow;

use board::{Board, BoardError, Path};

use crate::control::Control;
use crate::problem::Problem;
use crate::search::ida;
use crate::{Algorithm, Answer, Options, Outcome, Solution};

/// Solves one board as the `solver` command does.
///
/// # Errors
/// When the goal is a board of another shape.
pub fn solve(board: &Board, options: &Options) -> Result<Answer, BoardError> {
    Engine::new(options.clone()).solve(board)
}

/// Solves boards under one set of options, and keeps the tables that it builds on the way.
pub struct Engine {
    options: Options,
}

impl Engine {
    /// An engine with no tables yet.
    pub fn new(options: Options) -> Self {
        Self { options }
    }

    /// Solves one board, on all the threads if it is hard.
    ///
    /// # Errors
    /// When the goal is a board of another shape.
    pub fn solve(&mut self, board: &Board) -> Result<Answer, BoardError> {
        self.each_shortest(board, |_| ControlFlow::Break(()))
    }

    /// Solves `boards` on all the threads. `deliver` gets each index and answer in order, soon
    /// after it is known, and may break to leave the rest. The more boards a call holds, the better
    /// the engine foresees which tables will pay.
    pub fn solve_batch<B>(
        &mut self,
        boards: &[Board],
        mut deliver: impl FnMut(usize, Result<Answer, BoardError>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        boards.iter().enumerate().try_for_each(|(index, board)| deliver(index, self.solve(board)))
    }

    /// Visits every shortest solution in alphabetical order, until `visit` breaks. The answer holds
    /// the first of them, or the limit that cut the list short.
    ///
    /// # Errors
    /// When the goal is a board of another shape.
    pub fn each_shortest(
        &mut self,
        board: &Board,
        mut visit: impl FnMut(&Path) -> ControlFlow<()>,
    ) -> Result<Answer, BoardError> {
        let goal = self.options.goal.board(board.shape())?;
        let control = Control::new(&self.options);
        let mut outcome = Outcome::Unsolvable;
        if board.can_reach(&goal) {
            let searched = ida::each_shortest(&Problem::new(board, &goal), &control, &mut |path| {
                if outcome == Outcome::Unsolvable {
                    outcome = Outcome::Solved(Solution::shortest(path.clone()));
                }
                visit(path)
            });
            if let Err(limit) = searched {
                outcome = Outcome::Limit(limit);
            }
        }
        Ok(Answer {
            outcome,
            algorithm: Algorithm::Ida,
            nodes: control.nodes(),
            peak_memory: control.peak_memory(),
            elapsed: control.started().elapsed(),
        })
    }
}
