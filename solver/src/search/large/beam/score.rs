//! What a beam asks of a way to rank boards.

use board::Move;

use super::budget::NODE_WORK;
use crate::search::large::grid::Grid;

/// What a [`Score`] keeps for each node.
#[derive(Clone, Copy, Default)]
pub(super) struct Value {
    /// The sum of the changes along the route. Only differences between nodes have a meaning.
    pub(super) cost: i32,
    /// Whatever else the score needs to remember.
    pub(super) state: u32,
}

/// A tile about to slide into the blank's cell.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub(super) step: Move,
    pub(super) tile: usize,
    pub(super) from: usize,
    pub(super) to: usize,
}

/// Ranks the boards of one depth. The lowest sum of cost and prospect is the best. The cost is
/// handed down to a board's children, and the prospect is not.
pub(super) trait Score: Sync {
    /// The work of one node.
    const NODE_WORK: u64 = NODE_WORK;

    /// The value and the prospect after `slide`.
    fn after(&self, grid: &Grid, before: Value, slide: Slide) -> (Value, i32);
}
