//! Counts a search's nodes, records its first steps, and stops it at a limit.

use board::{Board, Move};

use super::settings::from_thousandths;
use super::{Expansion, Node, Settings};
use crate::best_first::Key;
use crate::control::Control;
use crate::{BuiltinEstimator, Estimator, Limit};

/// The clock is read after expanding boards of this many cells in all.
const CELLS_PER_TICK: u64 = 1 << 12;

pub(super) struct Log<'a> {
    pub(super) settings: &'a Settings,
    pub(super) estimator: &'a BuiltinEstimator,
    pub(super) control: &'a Control<'a>,
    pub(super) counts: Counts,
    pub(super) steps: Vec<Expansion>,
}

#[derive(Default)]
pub(super) struct Counts {
    pub(super) expanded: u64,
    pub(super) largest_frontier: usize,
    /// The memory that the steps take.
    bytes: u64,
}

impl Log<'_> {
    /// Counts the expansion of `board`, unless a limit forbids it. The search holds `bytes` afterwards.
    pub(super) fn count(
        &mut self,
        board: &Board,
        frontier_len: usize,
        bytes: u64,
    ) -> Result<(), Limit> {
        let (counts, shape) = (&mut self.counts, board.shape());
        if counts.expanded == self.settings.most_expanded {
            return Err(Limit::Expansions(counts.expanded));
        }
        self.control.hold(bytes + counts.bytes)?;
        if counts.expanded.is_multiple_of(CELLS_PER_TICK.div_ceil(shape.cells() as u64)) {
            self.control.tick(0)?;
            self.control.report(|_| ());
        }
        self.control.count(shape.steps(board.blank()).count() as u64);
        counts.expanded += 1;
        counts.largest_frontier = counts.largest_frontier.max(frontier_len);
        Ok(())
    }

    pub(super) fn is_recording(&self) -> bool {
        self.steps.len() < self.settings.steps
    }

    pub(super) fn record(
        &mut self,
        node: Node,
        depth_limit: Option<u32>,
        frontier: Vec<Node>,
        frontier_len: usize,
    ) {
        let node_bytes = size_of::<Node>() + Board::heap_bytes(node.board.shape());
        self.counts.bytes += ((frontier.len() + 1) * node_bytes) as u64;
        self.steps.push(Expansion { node, depth_limit, frontier, frontier_len });
    }

    pub(super) fn node(&self, board: Board, from: Option<(usize, Move)>, g: u32) -> Node {
        let h = estimate(self.settings, self.estimator, &board);
        Node { board, from, g, h, f: from_thousandths(self.settings.cost(g, h)) }
    }
}

/// The `h` of `board`.
pub(super) fn estimate(settings: &Settings, estimator: &BuiltinEstimator, board: &Board) -> u32 {
    if settings.search.is_informed() { estimator.estimate(board) as u32 } else { 0 }
}
