//! Additive, zero-aware pattern tables.
//!
//! A pattern is a few tiles; its table holds how many moves of those tiles take them home. A *view*
//! cuts all the tiles into patterns, and the sum of their distances is a lower bound. Patterns that
//! are turns or mirror images of each other share a table.

#![allow(clippy::inline_always, reason = "look-ups must take on their caller's instructions")]

mod candidates;
mod cohorts;
mod covers;
mod fill;
mod orders;
mod part;
mod partition;
mod shuffle;
mod store;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod words;

use board::Shape;

pub(crate) use self::candidates::{Candidates, Catalog};
use self::cohorts::members;
pub(crate) use self::part::{Part, Placement, Probe, Slid, Slider};
pub(crate) use self::partition::Partition;
use self::store::Piece;
pub(crate) use self::store::Store;
pub(crate) use self::table::Pattern;
use crate::Limit;
use crate::control::{Control, Lookups};
use crate::problem::Problem;

/// The most cells of a board that has tables.
pub(crate) const MAX_CELLS: usize = 28;
pub(crate) const MAX_VIEWS: usize = 3;
/// The most patterns of all the views together.
pub(crate) const MAX_PARTS: usize = 16;
const MAX_TILES: usize = 8;

/// A byte for each cell. Its length is a power of two, which spares the bounds checks.
pub(crate) type CellMap = [u8; 32];

/// Parts that hold each tile once between them.
pub(crate) type View = Vec<Part>;

/// The views of a partition for one goal, before their tables are built.
pub(crate) struct Plan {
    shape: Shape,
    views: Vec<Vec<Piece>>,
    pub(crate) patterns: Vec<Pattern>,
}

impl Plan {
    pub(crate) fn new(partition: &Partition, shape: Shape, blank_home: usize) -> Self {
        let piece = |homes| Piece::new(shape, homes, blank_home);
        let views = partition.views(shape, blank_home).into_iter();
        let views: Vec<Vec<_>> = views.map(|view| view.into_iter().map(piece).collect()).collect();
        let mut patterns: Vec<_> = views.iter().flatten().map(|piece| piece.pattern).collect();
        patterns.sort();
        patterns.dedup();
        Self { shape, views, patterns }
    }

    /// How many parts a view has.
    pub(crate) fn parts(&self) -> usize {
        self.views[0].len()
    }

    pub(crate) fn cost(&self) -> Lookups {
        self.patterns.iter().map(|pattern| pattern.cost()).sum()
    }

    pub(crate) fn build(&self, store: &mut Store, control: &Control) -> Result<Patterns, Limit> {
        store.build(&self.patterns, control)?;
        let view = |pieces: &Vec<Piece>| pieces.iter().map(|piece| store.part(piece)).collect();
        Ok(Patterns::new(self.shape, self.views.iter().map(view).collect()))
    }
}

/// The views that a search looks up.
#[derive(Clone)]
pub(crate) struct Patterns {
    pub(crate) shape: Shape,
    pub(crate) views: Vec<View>,
    /// For each view and each home, the place in [`Self::parts`] of the part that holds that tile.
    pub(crate) holders: Vec<CellMap>,
}

impl Patterns {
    pub(crate) fn new(shape: Shape, views: Vec<View>) -> Self {
        let mut holders = vec![CellMap::default(); views.len()];
        let parts =
            views.iter().enumerate().flat_map(|(view, it)| it.iter().map(move |part| (view, part)));
        for (index, (view, part)) in parts.enumerate() {
            members(part.homes).for_each(|home| holders[view][home] = index as u8);
        }
        Self { shape, views, holders }
    }

    /// The parts of all the views.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &Part> + Clone {
        self.views.iter().flatten()
    }

    /// Whether they are for the home that `problem` gives the blank.
    pub(crate) fn suit(&self, problem: &Problem) -> bool {
        self.parts().all(|part| part.homes >> problem.blank_home() & 1 == 0)
    }

    /// The greatest of the views' sums, for a solvable problem.
    pub(crate) fn estimate(&self, problem: &Problem) -> usize {
        let sum = |view: &View| view.iter().map(|part| part.measure(problem).1).sum();
        self.views.iter().map(sum).max().unwrap_or(0)
    }
}
