//! Whether a number of moves is enough, which takes one iteration where solving takes them all.

use board::{Board, Move, Path};

use super::Engine;
use crate::control::Control;
use crate::problem::Problem;
use crate::search::exact::ida;
use crate::{Limit, OptionsError};

/// Asks for a solution of `length` moves, of a solvable board that has no shorter one.
pub(crate) struct Question {
    pub(crate) board: Board,
    /// No such solution starts by undoing this move.
    pub(crate) last_move: Move,
    pub(crate) length: usize,
    /// About how many nodes it will take, which decides only how the threads share them.
    pub(crate) nodes: u64,
}

/// The solution, if there is one, and the nodes that it took to tell.
pub(crate) type Reply = (Result<Option<Path>, Limit>, u64);

impl Engine {
    /// Replies to each question, on all the threads and with the tables at hand.
    pub(crate) fn settle(&mut self, questions: &[Question]) -> Result<Vec<Reply>, OptionsError> {
        let Self { options, threads, shapes, .. } = self;
        let mut replies = Vec::with_capacity(questions.len());
        for run in questions.chunk_by(|a, b| a.board.shape() == b.board.shape()) {
            let tiers = &*shapes.get(run[0].board.shape(), options)?;
            let reply = |it: &Question| {
                let (problem, control) =
                    (Problem::new(&it.board, &tiers.goal), Control::new(options).on(threads));
                let found = ida::solve_in(
                    &problem,
                    tiers.top(),
                    it.length,
                    it.last_move,
                    it.nodes,
                    &control,
                );
                (found, control.nodes())
            };
            replies.extend(threads.map_many(run, reply));
        }
        Ok(replies)
    }
}
