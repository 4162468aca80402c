//! Numbers the cohorts of a pattern: a set of occupied cells, with the free region that holds the
//! blank.

use std::iter;

use board::Shape;
use bytemuck::zeroed_box;

use super::MAX_CELLS;
use crate::threads::Threads;

/// A set of cells, one bit each.
pub(super) type Cells = u32;

/// The tiles of a pattern cut the free cells into at most eight regions.
const REGION_BITS: usize = 3;
const REGION_MAP_BITS: usize = REGION_BITS * MAX_CELLS / 2;

/// Enough sets to be worth handing to another thread.
const SETS_PER_TASK: usize = 8192;

/// A rank for each half of a set. The fixed length spares the bounds checks.
type Ranks = [u32; HALF_SETS];
const HALF_SETS: usize = 1 << (MAX_CELLS / 2);

/// The cells of a set, in rising order.
pub(super) fn members(mut cells: Cells) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// How many of `cells` come before `cell`.
#[inline]
pub(super) fn place(cells: Cells, cell: usize) -> usize {
    (cells & ((1 << (cell % 32)) - 1)).count_ones() as usize
}

/// Whole-set steps on one shape.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    cols: usize,
    all: Cells,
    first_col: Cells,
}

impl Lattice {
    pub(super) fn new(shape: Shape) -> Self {
        let first_col = (0..shape.rows()).map(|row| 1 << shape.cell(row, 0)).sum();
        Self { cols: shape.cols(), all: (1 << shape.cells()) - 1, first_col }
    }

    /// The cells next to any of `cells`.
    #[inline]
    pub(super) fn around(self, cells: Cells) -> Cells {
        let sideways = ((cells << 1) & !self.first_col) | ((cells & !self.first_col) >> 1);
        (sideways | (cells << self.cols) | (cells >> self.cols)) & self.all
    }

    /// The cells that the blank can reach from `blank` without moving any of `occupied`.
    #[inline]
    pub(super) fn region(self, occupied: Cells, blank: usize) -> Cells {
        let mut region = 1 << blank;
        loop {
            let grown = region | (self.around(region) & !occupied);
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// Each move of an occupied cell's tile into `region`, as (from, to).
    #[inline]
    pub(super) fn slides(
        self,
        occupied: Cells,
        region: Cells,
    ) -> impl Iterator<Item = (usize, usize)> {
        members(self.around(region) & occupied).flat_map(move |from| {
            members(self.around(1 << from) & region).map(move |to| (from, to))
        })
    }

    fn regions(self, occupied: Cells) -> impl Iterator<Item = Cells> {
        let mut free = self.all & !occupied;
        iter::from_fn(move || {
            let region = self.region(occupied, members(free).next()?);
            free &= !region;
            Some(region)
        })
    }
}

/// The numbering of the cohorts of patterns of one size on one shape.
///
/// A move changes the parity of the sum of the occupied cells' rows and columns. The even cohorts
/// come first, so that a breadth-first level writes one half while it reads the other.
pub(super) struct Cohorts {
    pub(super) lattice: Lattice,
    pub(super) even_count: usize,
    pub(super) count: usize,
    /// A set's rank is `high_ranks[set >> split] + low_ranks[the rest]`.
    split: u32,
    high_ranks: Box<Ranks>,
    low_ranks: Box<Ranks>,
    /// By rank: the set's first cohort, above a map from dominoes to regions. The free cells of a
    /// domino share a region, so the map is half the size of one by cells.
    entries: Vec<u64>,
    map_shifts: [u8; 32],
    sets: Vec<Cells>,
}

impl Cohorts {
    pub(super) fn new(shape: Shape, tiles: usize, threads: &Threads) -> Self {
        let lattice = Lattice::new(shape);
        let mut map_shifts = [0; 32];
        let mut odd_cells: Cells = 0;
        for (cell, shift) in map_shifts.iter_mut().enumerate().take(shape.cells()) {
            let (row, col) = shape.row_col(cell);
            let snake = shape.cell(row, if row % 2 == 0 { col } else { shape.cols() - 1 - col });
            *shift = (snake / 2 * REGION_BITS) as u8;
            odd_cells |= Cells::from((row + col) % 2 == 1) << cell;
        }

        let split = shape.cells() as u32 / 2;
        let (mut high_ranks, mut low_ranks): (Box<Ranks>, Box<Ranks>) =
            (zeroed_box(), zeroed_box());
        let mut lows_by_size = vec![Vec::new(); MAX_CELLS];
        for (low, rank) in (0..1 << split).zip(low_ranks.iter_mut()) {
            let peers = &mut lows_by_size[Cells::count_ones(low) as usize];
            *rank = peers.len() as u32;
            peers.push(low);
        }
        let mut sets = Vec::new();
        for (high, rank) in (0..=lattice.all >> split).zip(high_ranks.iter_mut()) {
            *rank = sets.len() as u32;
            if let Some(size) = tiles.checked_sub(high.count_ones() as usize) {
                sets.extend(lows_by_size[size].iter().map(|low| high << split | low));
            }
        }

        let region_map = |&set: &Cells| {
            lattice.regions(set).fold(0, |entry: u64, region| {
                let number = entry >> REGION_MAP_BITS;
                let marks = members(if number == 0 { 0 } else { region });
                let map = marks.fold(0, |map, cell| map | number << map_shifts[cell]);
                (entry | map) + (1 << REGION_MAP_BITS)
            })
        };
        let maps = |sets: &[Cells]| sets.iter().map(region_map).collect::<Vec<_>>();
        let mut entries = threads.map(sets.chunks(SETS_PER_TASK), maps).concat();
        let mut count = 0;
        let [even_count, _] = [0, 1].map(|parity| {
            for (entry, set) in entries.iter_mut().zip(&sets) {
                if (set & odd_cells).count_ones() % 2 == parity {
                    let regions = *entry >> REGION_MAP_BITS;
                    *entry ^= (regions ^ count as u64) << REGION_MAP_BITS;
                    count += regions as usize;
                }
            }
            count
        });
        Self { lattice, even_count, count, split, high_ranks, low_ranks, entries, map_shifts, sets }
    }

    pub(super) fn index(&self) -> CohortIndex<'_> {
        CohortIndex {
            split: self.split,
            low_cells: (1 << self.split) - 1,
            high_ranks: &self.high_ranks,
            low_ranks: &self.low_ranks,
            entries: &self.entries,
            map_shifts: self.map_shifts,
        }
    }

    /// Each cohort's occupied cells and region, by number.
    pub(super) fn list(&self) -> Vec<(Cells, Cells)> {
        let mut list = vec![(0, 0); self.count];
        for (&set, &entry) in self.sets.iter().zip(&self.entries) {
            let slots = list[(entry >> REGION_MAP_BITS) as usize..].iter_mut();
            slots.zip(self.lattice.regions(set)).for_each(|(slot, region)| *slot = (set, region));
        }
        list
    }
}

/// What finding a cohort's number reads, with no pointer to chase.
#[derive(Clone, Copy)]
pub(super) struct CohortIndex<'a> {
    split: u32,
    low_cells: Cells,
    high_ranks: &'a Ranks,
    low_ranks: &'a Ranks,
    entries: &'a [u64],
    map_shifts: [u8; 32],
}

impl<'a> CohortIndex<'a> {
    /// The number of the cohort with these cells occupied and the blank at `blank`.
    #[inline(always)]
    pub(super) fn number(&self, occupied: Cells, blank: usize) -> usize {
        self.entry(occupied, blank).number()
    }

    /// Where that number is stored.
    #[inline(always)]
    pub(super) fn entry(&self, occupied: Cells, blank: usize) -> CohortEntry<'a> {
        let rank = self.high_ranks[(occupied >> self.split) as usize % HALF_SETS]
            + self.low_ranks[(occupied & self.low_cells) as usize % HALF_SETS];
        CohortEntry { entry: &self.entries[rank as usize], shift: self.map_shifts[blank % 32] }
    }
}

/// A cohort's number, in memory that may not be cached.
#[derive(Clone, Copy)]
pub(super) struct CohortEntry<'a> {
    entry: &'a u64,
    shift: u8,
}

impl CohortEntry<'_> {
    pub(super) const UNUSED: Self = Self { entry: &0, shift: 0 };

    #[inline(always)]
    pub(super) fn prefetch(self) {
        prefetch_index::prefetch_index(std::slice::from_ref(self.entry), 0);
    }

    #[inline(always)]
    pub(super) fn number(self) -> usize {
        let region = (self.entry >> self.shift) & ((1 << REGION_BITS) - 1);
        ((self.entry >> REGION_MAP_BITS) + region) as usize
    }
}
