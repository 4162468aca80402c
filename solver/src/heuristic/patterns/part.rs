//! Follows one pattern's distance as the tiles move.
//!
//! A move changes a distance by exactly one, so bit 1 of the new distance, which is all that a table
//! stores, tells which way.

use std::sync::Arc;

use super::cohorts::{Cells, CohortEntry, CohortIndex, members, place};
use super::orders::{Order, OrderIndex, WORD_BITS, jump, order_of};
use super::table::Table;
use super::{CellMap, MAX_TILES};
use crate::problem::Problem;

/// One pattern of one view.
#[derive(Clone)]
pub(crate) struct Part {
    pub(super) table: Arc<Table>,
    /// Where each cell of the board lies on the table's image of it.
    pub(super) cells: CellMap,
    pub(super) homes: Cells,
}

/// Where a pattern's tiles stand. From the low bits up: the occupied cells, the order, a tag that is
/// the holder's to use, and one more than the distance, of which only the two low bits matter.
#[derive(Clone, Copy, Default)]
pub(crate) struct Placement(u64);

const ORDER_SHIFT: u32 = 32;
const TAG_SHIFT: u32 = 48;
const DISTANCE_SHIFT: u32 = 56;

impl Placement {
    #[inline(always)]
    fn occupied(self) -> Cells {
        self.0 as Cells
    }

    /// The number of the order in which the tiles stand.
    #[inline(always)]
    pub(crate) fn order(self) -> Order {
        (self.0 >> ORDER_SHIFT) as Order
    }

    #[inline(always)]
    fn moved(self, occupied: Cells, order: Order) -> Self {
        Self(
            self.0 >> TAG_SHIFT << TAG_SHIFT
                | u64::from(order) << ORDER_SHIFT
                | u64::from(occupied),
        )
    }

    /// How much the distance has grown since `earlier`, modulo 256.
    pub(crate) fn gain_over(self, earlier: Self) -> u8 {
        ((self.0 >> DISTANCE_SHIFT) as u8).wrapping_sub((earlier.0 >> DISTANCE_SHIFT) as u8)
    }

    pub(crate) fn tagged(self, tag: u8) -> Self {
        Self(self.0 | u64::from(tag) << TAG_SHIFT)
    }

    #[inline(always)]
    pub(crate) fn tag(self) -> usize {
        usize::from((self.0 >> TAG_SHIFT) as u8)
    }
}

/// A placement after a move, whose cohort is still in memory that may not be cached.
#[derive(Clone, Copy)]
pub(crate) struct Slid<'a> {
    pub(crate) placement: Placement,
    cohort: CohortEntry<'a>,
}

impl Slid<'_> {
    /// A value to fill arrays with.
    pub(crate) const UNUSED: Self = Self { placement: Placement(0), cohort: CohortEntry::UNUSED };

    #[inline(always)]
    pub(crate) fn prefetch(self) {
        self.cohort.prefetch();
    }
}

/// A placement after a move, whose distance is still in memory that may not be cached.
#[derive(Clone, Copy)]
pub(crate) struct Probe<'a> {
    placement: Placement,
    bits: &'a u64,
}

impl Probe<'_> {
    /// A probe to fill arrays with.
    pub(crate) const UNUSED: Self = Self { placement: Placement(0), bits: &0 };

    #[inline(always)]
    pub(crate) fn prefetch(self) {
        prefetch_index::prefetch_index(std::slice::from_ref(self.bits), 0);
    }

    /// Whether the move led away from the goal.
    #[inline(always)]
    pub(crate) fn is_farther(self) -> bool {
        let stored = self.bits >> (self.placement.order() % 64);
        (stored ^ self.placement.0 >> (DISTANCE_SHIFT + 1)) & 1 == 0
    }

    /// The placement, given what [`Self::is_farther`] said.
    #[inline(always)]
    pub(crate) fn placement(self, is_farther: bool) -> Placement {
        let change = (2 * u64::from(is_farther)).wrapping_sub(1);
        Placement(self.placement.0.wrapping_add(change << DISTANCE_SHIFT))
    }
}

/// All that a look-up reads, with no pointer to chase.
#[derive(Clone, Copy)]
pub(crate) struct Slider<'a> {
    cells: CellMap,
    cohorts: CohortIndex<'a>,
    orders: OrderIndex<'a>,
    bits: &'a [u64],
    halves_per_cohort: usize,
}

impl<'a> Slider<'a> {
    /// Slides this part's tile at `from` into the blank at `to`.
    #[inline(always)]
    pub(crate) fn slide(&self, before: Placement, from: usize, to: usize) -> Probe<'a> {
        self.finish(self.begin(before, from, to))
    }

    /// The first half of [`Self::slide`]. A batch takes the halves apart, so as not to wait between them.
    #[inline(always)]
    pub(crate) fn begin(&self, before: Placement, from: usize, to: usize) -> Slid<'a> {
        self.begin_on_image(before, self.cells[from % 32].into(), self.cells[to % 32].into())
    }

    #[inline(always)]
    fn begin_on_image(&self, before: Placement, from: usize, to: usize) -> Slid<'a> {
        let others = before.occupied() ^ (1 << (from % 32));
        let order = self.orders.after(before.order(), jump(place(others, from), place(others, to)));
        let occupied = others ^ (1 << (to % 32));
        Slid {
            placement: before.moved(occupied, order),
            cohort: self.cohorts.entry(occupied, from),
        }
    }

    #[inline(always)]
    pub(crate) fn finish(&self, slid: Slid) -> Probe<'a> {
        self.probe(slid.placement, slid.cohort.number())
    }

    #[inline(always)]
    fn probe(&self, placement: Placement, cohort: usize) -> Probe<'a> {
        let half = cohort * self.halves_per_cohort + usize::from(placement.order()) / 64;
        Probe { placement, bits: &self.bits[half] }
    }
}

impl Part {
    /// The homes of its tiles, one bit each.
    #[inline(always)]
    pub(crate) fn homes(&self) -> u32 {
        self.homes
    }

    /// A number above that of any order.
    pub(crate) fn orders(&self) -> usize {
        self.table.numbering.orders.words * WORD_BITS
    }

    #[inline(always)]
    pub(crate) fn slider(&self) -> Slider<'_> {
        let numbering = &self.table.numbering;
        Slider {
            cells: self.cells,
            cohorts: numbering.cohorts.index(),
            orders: numbering.orders.index(),
            bits: self.table.bits.halves(),
            halves_per_cohort: numbering.orders.words * (WORD_BITS / 64),
        }
    }

    /// Where a solvable problem has this part's tiles.
    #[inline(always)]
    pub(crate) fn locate(&self, problem: &Problem) -> Placement {
        let (table, slider) = (&self.table, self.slider());
        let (mut occupied, mut home_at) = (0, CellMap::default());
        for (&cell, &home) in self.cells.iter().zip(&problem.homes) {
            occupied |= (self.homes >> home & 1) << cell;
            home_at[usize::from(cell)] = self.cells[home as usize];
        }
        let mut tiles = [0; MAX_TILES];
        for (tile, cell) in tiles.iter_mut().zip(members(occupied)) {
            *tile = place(table.pattern.homes, home_at[cell].into()) as u8;
        }
        let unmeasured = Placement(0).moved(occupied, order_of(&tiles[..table.pattern.tiles()]));
        let cohort = slider.cohorts.number(occupied, self.cells[problem.blank].into());
        let is_even = |cohort| cohort < table.numbering.cohorts.even_count;
        let low_bit = u64::from(is_even(cohort) != is_even(table.goal));
        let high_bit = u64::from(!slider.probe(unmeasured, cohort).is_farther());
        Placement(unmeasured.0 | (2 * high_bit + low_bit + 1) << DISTANCE_SHIFT)
    }

    /// [`Self::locate`], and the distance, which comes from walking down to the goal.
    pub(crate) fn measure(&self, problem: &Problem) -> (Placement, usize) {
        let (start, slider) = (self.locate(problem), self.slider());
        let lattice = self.table.numbering.cohorts.lattice;
        let (mut at, mut blank, mut distance) = (start, self.cells[problem.blank].into(), 0);
        loop {
            let mut moves = lattice.slides(at.occupied(), lattice.region(at.occupied(), blank));
            let nearer = moves.find_map(|(from, to)| {
                let probe = slider.finish(slider.begin_on_image(at, from, to));
                (!probe.is_farther()).then(|| (probe.placement(false), from))
            });
            let Some(next) = nearer else { return (start, distance) };
            ((at, blank), distance) = (next, distance + 1);
        }
    }
}
