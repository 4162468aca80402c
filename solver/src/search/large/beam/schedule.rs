//! How much work each round of beams gets.
//!
//! These numbers set how long an answer takes, not how it is found. On the machine in the benchmarks,
//! they give a fast answer in under 30 ms, and a default one in three to four seconds.

use std::time::Duration;

use board::Shape;

use super::budget::{Round, Work};
use super::learned::Learned;
use super::{finish, frontier};
use crate::Effort;
use crate::control::{Control, Lookups};

const MILLISECOND: u64 = 1_000_000;
const MOST_FAST_WORK: u64 = 40 * MILLISECOND;
/// The last default round on a 5x5 board, what each further cell adds, and the most.
const WORK_ON_5X5: u64 = 2500 * MILLISECOND;
const WORK_PER_FURTHER_CELL: u64 = 450 * MILLISECOND;
const MOST_NORMAL_WORK: u64 = 7000 * MILLISECOND;
/// The most for that round and the one that the proofs' leavings pay for, together.
const MOST_IN_ALL: u64 = 8500 * MILLISECOND;
/// About two weeks. Sums and products of this do not overflow.
const MOST_WORK: u64 = 1 << 50;
const WORK_PER_LOOKUP: u64 = 18;
/// How many times more work a round has than the one before it.
const GROWTH: u64 = 24;
/// The fast round, and two that grow to the normal work.
const NORMAL_ROUNDS: u32 = 3;
/// A round that the time limit cuts short is lost, so it is sized for this share of the time left.
const SAFE_SHARE: f64 = 0.8;
/// The memory for each cell, however narrow the beams: each direction has the finisher's plan, and
/// a few copies of the board.
const BYTES_PER_CELL: usize = 2 * (finish::BYTES_PER_CELL + 10 * size_of::<u32>());

pub(crate) struct Schedule {
    shape: Shape,
    is_fast: bool,
    /// The work of the last round that a board gets by default.
    normal: u64,
    /// The work of the next round, if there is one.
    next: Option<u64>,
    pub(crate) rounds: u32,
}

impl Schedule {
    pub(crate) fn new(shape: Shape, effort: Effort) -> Self {
        let cells = shape.cells() as u64;
        // Small boards need little, and leave time for a proof.
        let normal = match cells {
            ..=25 => WORK_ON_5X5 * cells.pow(6) / 25_u64.pow(6),
            _ => (WORK_ON_5X5 + WORK_PER_FURTHER_CELL * (cells - 25)).min(MOST_NORMAL_WORK),
        };
        let fast = (2 * cells * cells * MILLISECOND / 1000).min(MOST_FAST_WORK);
        Self { shape, is_fast: effort == Effort::Fast, normal, next: Some(fast), rounds: 0 }
    }

    /// The next round, unless there is none, or no memory for one.
    pub(crate) fn next(&self, control: &Control) -> Option<Round> {
        let work = Work(self.next?);
        let fixed = (self.shape.cells() * BYTES_PER_CELL) as u64 + 2 * Learned::bytes(self.shape);
        let room = control.memory_limit().saturating_sub(fixed);
        let is_open_ended =
            control.time_left().is_some() || control.options.effort == Effort::Optimal;
        let most = if is_open_ended && !self.is_fast { 1 << 21 } else { 1 << 18 };
        let widest = (room / 2 / frontier::BYTES_PER_NODE as u64).min(most);
        // It shrinks, so that a round that is no wider than the last at least differs from it.
        let widest = (NORMAL_ROUNDS..self.rounds).fold(widest, |widest, _| widest * 15 / 16);
        (widest > 0).then(|| Round::new(self.shape, work, widest as usize))
    }

    /// Whether the rounds that a board gets without a time limit are over.
    pub(crate) fn is_past_normal(&self) -> bool {
        self.rounds >= NORMAL_ROUNDS
    }

    /// Goes on from a round that `took` so long, with the time that is `left` if there is a limit.
    pub(crate) fn advance(&mut self, took: Duration, left: Option<Duration>) {
        let work = self.next.unwrap_or(0);
        self.rounds += 1;
        let wanted = match self.rounds {
            1 => self.normal.div_ceil(GROWTH),
            2 => self.normal,
            _ => (work * GROWTH).min(MOST_WORK),
        };
        self.next = match left {
            _ if self.is_fast => None,
            None => (!self.is_past_normal()).then_some(wanted),
            Some(left) => {
                let fitting = SAFE_SHARE * work as f64 * left.div_duration_f64(took);
                Some(wanted.min(fitting as u64).max(MILLISECOND))
            }
        };
    }

    /// Gives the next round the time of so many `lookups`.
    pub(crate) fn set_next(&mut self, lookups: Lookups) {
        self.next = Some(lookups.saturating_mul(WORK_PER_LOOKUP).min(MOST_WORK));
    }

    /// Adds a round in the time of so many `lookups`, if that beats the last round.
    pub(crate) fn add_round(&mut self, lookups: Lookups) {
        let spare = lookups.saturating_mul(WORK_PER_LOOKUP).min(MOST_IN_ALL - self.normal);
        self.next = self.next.or((spare > self.normal).then_some(spare));
    }
}
