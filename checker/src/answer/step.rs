//! What changes from one printed board to the next.

use board::{Board, Move};

/// The cells in which two boards differ. A move changes two.
pub(crate) fn changed_cells(before: &Board, after: &Board) -> usize {
    before.tiles().iter().zip(after.tiles()).filter(|(old, new)| old != new).count()
}

/// The one move that turns `before` into `after`.
pub(crate) fn step_between(before: &Board, after: &Board) -> Option<Move> {
    let mut steps = before.shape().steps(before.blank());
    let (step, _) = steps.find(|&(_, cell)| cell == after.blank())?;
    (changed_cells(before, after) == 2).then_some(step)
}
