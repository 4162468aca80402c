//! How the work on a large board is shared out. The numbers were chosen by trial on random boards.

use super::budget::{MOVE_WORK, Meter, NODE_WORK, Work};

const FINISHING_MOVES_PER_CELL: u64 = 7;
/// The cells that the finisher leaves to a descent, and that it leaves if that descent stalls.
const CORE: usize = 36;
pub(crate) const SMALLEST_CORE: usize = 16;
/// A narrower finisher makes more disorder than it mends.
const NARROWEST_FINISH: u64 = 6;

/// The shares of roaming, of finishing, and of the core that is left.
pub(crate) struct Shares {
    pub(crate) roaming_width: usize,
    pub(crate) finishing_width: usize,
    pub(crate) core_cells: usize,
    pub(crate) core_work: Work,
    pub(crate) core_moves: u64,
}

impl Shares {
    /// For a board of `cells` that takes about `moves`.
    pub(crate) fn new(cells: usize, work: Work, moves: u64, meter: &Meter) -> Self {
        let core = if cells > CORE { CORE } else { SMALLEST_CORE };
        let core_work = work.0 / (2 * cells + core) as u64 * core as u64;
        let nodes = (work.0 - core_work).saturating_sub(moves * MOVE_WORK) / NODE_WORK;
        let width = nodes / (moves + FINISHING_MOVES_PER_CELL * cells as u64);
        Self {
            roaming_width: meter.capped(width),
            // The finisher makes few of the moves, but its nodes take four times the work.
            finishing_width: meter.capped((2 * width / 3).max(NARROWEST_FINISH)),
            core_cells: core,
            core_work: Work(core_work),
            core_moves: FINISHING_MOVES_PER_CELL * core as u64,
        }
    }
}
