//! Additive, zero-aware pattern tables.
//!
//! A pattern is a few tiles; its table holds how many moves of those tiles take them home. A *view*
//! cuts all the tiles into patterns, and the sum of their distances is a lower bound. Patterns that
//! are turns or mirror images of each other share a table.

mod cohorts;
mod fill;
mod orders;
mod partition;
mod shuffle;
mod symmetry;
mod table;
mod words;

use std::sync::Arc;

use board::Shape;

use self::cohorts::{Cells, Grid, members};
pub(crate) use self::partition::Partition;
use self::symmetry::Symmetry;
use self::table::{Numbering, Pattern, Table};
pub(crate) use self::table::{Placement, Probe};
use crate::Limit;
use crate::control::Control;
use crate::problem::Problem;

/// The most cells of a board that has tables.
pub(crate) const MAX_CELLS: usize = 28;
pub(crate) const MAX_VIEWS: usize = 2;
const MAX_TILES: usize = 8;

/// A byte for each cell. Its length is a power of two, which spares the bounds checks.
pub(crate) type CellMap = [u8; 32];

/// The tables that a partition needs for one goal, before they are built.
pub(crate) struct Plan {
    /// For each view and each part of it: the homes on the board, the pattern, and the map between.
    views: Vec<Vec<(Cells, Pattern, Symmetry)>>,
    patterns: Vec<Pattern>,
}

impl Plan {
    pub(crate) fn new(partition: &Partition, shape: Shape, blank_home: usize) -> Self {
        let part = |homes: Cells| {
            let images = Symmetry::upright(shape).map(|symmetry| {
                let shape = symmetry.image();
                let image = members(homes).map(|cell| 1 << symmetry.apply(cell)).sum();
                let blank_region = Grid::new(shape).region(image, symmetry.apply(blank_home));
                (homes, Pattern { shape, homes: image, blank_region }, symmetry)
            });
            images.min_by_key(|image| image.1).expect("every shape can stand upright")
        };
        let views = partition.views(shape, blank_home).into_iter();
        let views: Vec<Vec<_>> = views.map(|view| view.into_iter().map(part).collect()).collect();
        let mut patterns: Vec<Pattern> = views.iter().flatten().map(|part| part.1).collect();
        // The largest comes first, so that its scratch memory is gone before the others take theirs.
        patterns.sort_by_key(|&pattern| std::cmp::Reverse((pattern.tiles(), pattern)));
        patterns.dedup();
        Self { views, patterns }
    }

    /// About how many nodes a search looks at in the time that building takes.
    pub(crate) fn cost(&self) -> u64 {
        self.patterns.iter().map(|pattern| pattern.cost()).sum()
    }

    /// About how many bytes the tables hold, and how many more building them needs.
    pub(crate) fn bytes(&self) -> (u64, u64) {
        let each = self.patterns.iter().map(|pattern| pattern.bytes());
        each.fold((0, 0), |all, (held, scratch)| (all.0 + held, all.1.max(scratch)))
    }

    pub(crate) fn build(&self, control: &Control) -> Result<Patterns, Limit> {
        let mut tables: Vec<Arc<Table>> = Vec::new();
        for &pattern in &self.patterns {
            let numbering = match tables.last() {
                Some(last) if last.pattern.tiles() == pattern.tiles() => last.numbering.clone(),
                _ => Arc::new(Numbering::new(pattern)),
            };
            tables.push(Arc::new(Table::build(pattern, numbering, control)?));
        }
        let mut patterns = Patterns { parts: Vec::new(), views: Vec::new() };
        for view in &self.views {
            let mut part_of_home = CellMap::default();
            for &(homes, pattern, symmetry) in view {
                members(homes).for_each(|home| part_of_home[home] = patterns.parts.len() as u8);
                let mut cells = CellMap::default();
                (0..pattern.shape.cells())
                    .for_each(|cell| cells[cell] = symmetry.apply(cell) as u8);
                let table = tables.iter().find(|table| table.pattern == pattern).cloned();
                let table = table.expect("each pattern of a view has a table");
                patterns.parts.push(Part { table, cells, homes, view: patterns.views.len() });
            }
            patterns.views.push(part_of_home);
        }
        Ok(patterns)
    }
}

/// The built tables of one partition and goal.
pub(crate) struct Patterns {
    /// The parts of all the views.
    pub(crate) parts: Vec<Part>,
    /// For each view, the index of the part that holds each tile, by its home.
    pub(crate) views: Vec<CellMap>,
}

/// One pattern of one view.
pub(crate) struct Part {
    table: Arc<Table>,
    /// Where each cell of the board lies on the table's image of it.
    cells: CellMap,
    homes: Cells,
    pub(crate) view: usize,
}

impl Part {
    /// Where a solvable problem has this part's tiles. Only changes in its distance mean anything.
    pub(crate) fn locate(&self, problem: &Problem) -> Placement {
        let (mut occupied, mut home_at) = (0, CellMap::default());
        for (&cell, &home) in self.cells.iter().zip(&problem.homes) {
            occupied |= (self.homes >> home & 1) << cell;
            home_at[usize::from(cell)] = self.cells[home as usize];
        }
        self.table.locate(occupied, self.cells[problem.blank].into(), |cell| home_at[cell].into())
    }

    /// As [`Self::locate`], with the true distance.
    pub(crate) fn measure(&self, problem: &Problem) -> Placement {
        self.table.measure(self.locate(problem), self.cells[problem.blank].into())
    }

    /// Slides this part's tile at `from` into the blank at `to`.
    #[inline]
    pub(crate) fn slide(&self, before: Placement, from: usize, to: usize) -> Probe<'_> {
        self.table.slide(before, self.cells[from % 32].into(), self.cells[to % 32].into())
    }
}
