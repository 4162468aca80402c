//! The distances of one pattern's states from its goal, at one bit a state.
//!
//! A move changes a distance by exactly one, so bit 1 of the new distance tells which way.

use std::sync::Arc;

use board::Shape;

use super::MAX_TILES;
use super::cohorts::{Cells, Cohorts, members, place};
use super::fill::fill;
use super::orders::{Order, Orders, WORD_BITS, jump, order_of, word_count};
use super::words::Words;
use crate::Limit;
use crate::control::Control;

/// Some tiles' homes, with the free region in which the goal has the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pattern {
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
    pub(super) fn bytes(self) -> (u64, u64) {
        let states = word_count(self.tiles()) * WORD_BITS / 8;
        let cohorts = self.cohort_estimate() as u64;
        (cohorts * (states + 12) as u64, cohorts * (states + 8 * self.tiles() + 16) as u64)
    }

    /// About how many nodes a search looks at in the time that filling the table takes.
    pub(super) fn cost(self) -> u64 {
        let per_cohort = 60 + 10 * word_count(self.tiles());
        20_000 + self.cohort_estimate() as u64 * per_cohort as u64
    }
}

/// Where a pattern's tiles stand, and how far that is from their goal.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(crate) struct Placement {
    occupied: Cells,
    order: Order,
    pub(crate) distance: u16,
}

/// A placement after a move, whose distance is still in memory that may not be cached.
#[derive(Clone, Copy)]
pub(crate) struct Probe<'a> {
    placement: Placement,
    bits: &'a u64,
}

impl Probe<'_> {
    /// A probe to fill arrays with.
    pub(crate) const UNUSED: Self =
        Self { placement: Placement { occupied: 0, order: 0, distance: 0 }, bits: &0 };

    #[inline]
    pub(crate) fn prefetch(&self) {
        prefetch_index::prefetch_index(std::slice::from_ref(self.bits), 0);
    }

    /// Whether the move led away from the goal.
    #[inline]
    pub(crate) fn is_farther(&self) -> bool {
        let stored = self.bits >> (self.placement.order % 64);
        (stored ^ u64::from((self.placement.distance + 1) >> 1)) & 1 == 0
    }

    #[inline]
    pub(crate) fn placement(&self) -> Placement {
        let distance = (self.placement.distance + 2 * u16::from(self.is_farther())).wrapping_sub(1);
        Placement { distance, ..self.placement }
    }
}

/// How the states of all patterns of one size on one shape are numbered.
pub(super) struct Numbering {
    cohorts: Cohorts,
    orders: Orders,
}

impl Numbering {
    pub(super) fn new(pattern: Pattern) -> Self {
        Self {
            cohorts: Cohorts::new(pattern.shape, pattern.tiles()),
            orders: Orders::new(pattern.tiles(), pattern.shape.cols()),
        }
    }
}

pub(super) struct Table {
    pub(super) pattern: Pattern,
    pub(super) numbering: Arc<Numbering>,
    bits: Words,
    goal: usize,
}

impl Table {
    pub(super) fn build(
        pattern: Pattern,
        numbering: Arc<Numbering>,
        control: &Control,
    ) -> Result<Self, Limit> {
        let Numbering { cohorts, orders } = &*numbering;
        let goal = cohorts.number(pattern.homes, pattern.blank_region.trailing_zeros() as usize);
        let bits = fill(cohorts, orders, goal, control)?;
        Ok(Self { pattern, numbering, bits, goal })
    }

    /// Slides the tile at `from` into the blank at `to`.
    #[inline]
    pub(super) fn slide(&self, before: Placement, from: usize, to: usize) -> Probe<'_> {
        let Numbering { cohorts, orders } = &*self.numbering;
        let occupied = before.occupied ^ (1 << (from % 32)) ^ (1 << (to % 32));
        let order =
            orders.after(before.order, jump(place(before.occupied, from), place(occupied, to)));
        self.probe(Placement { occupied, order, ..before }, cohorts.number(occupied, from))
    }

    #[inline]
    fn probe(&self, placement: Placement, cohort: usize) -> Probe<'_> {
        let first = cohort * self.numbering.orders.words * (WORD_BITS / 64);
        Probe { placement, bits: &self.bits.halves()[first + usize::from(placement.order) / 64] }
    }

    /// The placement of a solvable board that has the pattern's tiles on `occupied`, where
    /// `home_at` gives their homes. Its distance is known only modulo 4.
    pub(super) fn locate(
        &self,
        occupied: Cells,
        blank: usize,
        home_at: impl Fn(usize) -> usize,
    ) -> Placement {
        let cohorts = &self.numbering.cohorts;
        let mut tiles = [0; MAX_TILES];
        for (tile, cell) in tiles.iter_mut().zip(members(occupied)) {
            *tile = place(self.pattern.homes, home_at(cell)) as u8;
        }
        let order = order_of(&tiles[..self.pattern.tiles()]);
        let cohort = cohorts.number(occupied, blank);
        let odd = (cohort < cohorts.even_count) != (self.goal < cohorts.even_count);
        let placement = Placement { occupied, order, distance: 0 };
        let high = !self.probe(placement, cohort).is_farther();
        // The offset keeps the value positive on the way down.
        Placement { distance: 1024 + 2 * u16::from(high) + u16::from(odd), ..placement }
    }

    /// Gives a located placement its true distance, by walking down to the goal.
    pub(super) fn measure(&self, start: Placement, mut blank: usize) -> Placement {
        let grid = self.numbering.cohorts.grid;
        let mut at = start;
        loop {
            let mut slides = grid.slides(at.occupied, grid.region(at.occupied, blank));
            let nearer = slides.find_map(|(from, to)| {
                let probe = self.slide(at, from, to);
                (!probe.is_farther()).then(|| (probe.placement(), from))
            });
            match nearer {
                Some(next) => (at, blank) = next,
                None => return Placement { distance: start.distance - at.distance, ..start },
            }
        }
    }
}
