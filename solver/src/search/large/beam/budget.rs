//! Counts the work of the beams, so that a board that belies its estimate still ends in time.

use std::cell::Cell;

use board::Shape;

use crate::control::Control;

/// The effort of a beam. A unit takes about a nanosecond on one core of the machine in the benchmarks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Work(pub(crate) u64);

/// The units for a node of the beams for large boards, and for each move of any beam besides.
pub(super) const NODE_WORK: u64 = 55;
pub(super) const MOVE_WORK: u64 = 350;

/// What the beams of one round may spend in each of its two directions.
#[derive(Clone, Copy)]
pub(crate) struct Round {
    pub(crate) work: Work,
    pub(super) narrowest: u64,
    pub(super) widest: usize,
}

impl Round {
    /// A round with `work` in all, whose beams are no wider than `widest`.
    pub(crate) fn new(shape: Shape, work: Work, widest: usize) -> Self {
        // A narrower beam does little better than sweeping.
        let narrowest = (shape.cells().isqrt() as u64 / 12).clamp(3, 10);
        Self { work: Work(work.0 / 2), narrowest, widest }
    }

    /// The moves that the narrowest beams can make, with a quarter of the work to spare.
    pub(crate) fn affordable_moves(&self) -> u64 {
        self.work.0 / (MOVE_WORK + 2 * self.narrowest * NODE_WORK) * 3 / 4
    }
}

/// What is left of a round in one direction.
pub(crate) struct Meter<'a> {
    pub(crate) control: &'a Control<'a>,
    pub(super) round: Round,
    left: Cell<u64>,
}

impl<'a> Meter<'a> {
    /// Widths are chosen to take the round's work, and may take a fifth more.
    pub(crate) fn new(round: Round, control: &'a Control<'a>) -> Self {
        Self { control, round, left: Cell::new(round.work.0 + round.work.0 / 5) }
    }

    pub(super) fn charge(&self, work: u64) {
        self.left.set(self.left.get().saturating_sub(work));
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.left.get() == 0
    }

    /// The nearest to `width` that the round allows.
    pub(super) fn capped(&self, width: u64) -> usize {
        width.max(self.round.narrowest).min(self.round.widest as u64) as usize
    }
}
