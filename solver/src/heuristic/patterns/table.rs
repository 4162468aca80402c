//! The distances of one pattern's states from its goal, at one bit a state.

use std::sync::Arc;

use board::Shape;

use super::cohorts::{Cells, Cohorts};
use super::fill::fill;
use super::orders::{Orders, WORD_BITS, word_count};
use super::words::Words;
use crate::Limit;
use crate::control::{Control, Lookups};
use crate::threads::Threads;

/// Some tiles' homes, with the free region in which the goal has the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Pattern {
    pub(super) shape: Shape,
    pub(super) homes: Cells,
    pub(super) blank_region: Cells,
}

impl Pattern {
    pub(super) fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }

    /// An estimate of the cohorts, from the sets of cells and how often these wall some cells off.
    fn cohort_estimate(self) -> f64 {
        let (cells, tiles) = (self.shape.cells() as f64, self.tiles() as f64);
        let sets: f64 = (0..self.tiles()).map(|i| (cells - i as f64) / (i + 1) as f64).product();
        let edge_share = 1.0 + 2.0 / (self.shape.cols() as f64 - 1.0).powi(2);
        sets * (1.0 + edge_share * tiles * (tiles / cells).powi(2) * (1.0 - tiles / cells) * 1.7)
    }

    /// About how many bytes the table holds, and how many more it needs while it is filled.
    pub(crate) fn bytes(self) -> (u64, u64) {
        let states = word_count(self.tiles()) * WORD_BITS / 8;
        let cohorts = self.cohort_estimate() as u64;
        (cohorts * (states + 12) as u64, cohorts * (states + 16 * self.tiles() + 16) as u64)
    }

    /// The cost of filling the table, from timings of 4x4 tables against the search.
    pub(crate) fn cost(self) -> Lookups {
        const SETUP: Lookups = 4_000;
        let per_cohort_on_4x4 = match self.tiles() {
            ..=5 => 19,
            6 => 40,
            7 => 160,
            _ => 1500,
        };
        let per_cohort = per_cohort_on_4x4 * self.shape.cells() / 16;
        SETUP + self.cohort_estimate() as u64 * per_cohort as u64
    }
}

/// How the states of all patterns of one size on one shape are numbered.
pub(super) struct Numbering {
    pub(super) cohorts: Cohorts,
    pub(super) orders: Orders,
}

impl Numbering {
    pub(super) fn new(pattern: Pattern, threads: &Threads) -> Self {
        Self {
            cohorts: Cohorts::new(pattern.shape, pattern.tiles(), threads),
            orders: Orders::new(pattern.tiles(), pattern.shape.cols()),
        }
    }
}

pub(super) struct Table {
    pub(super) pattern: Pattern,
    pub(super) numbering: Arc<Numbering>,
    pub(super) bits: Words,
    /// The goal's cohort.
    pub(super) goal: usize,
}

impl Table {
    pub(super) fn build(
        pattern: Pattern,
        numbering: Arc<Numbering>,
        control: &Control,
    ) -> Result<Self, Limit> {
        let Numbering { cohorts, orders } = &*numbering;
        let goal =
            cohorts.index().number(pattern.homes, pattern.blank_region.trailing_zeros() as usize);
        let bits = fill(cohorts, orders, goal, control)?;
        Ok(Self { pattern, numbering, bits, goal })
    }
}
