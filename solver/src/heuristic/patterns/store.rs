//! The tables that have been built for one shape, so that none is built twice.

use std::sync::Arc;

use board::Shape;
use rustc_hash::FxHashMap;

use super::cohorts::{Cells, Lattice, members};
use super::symmetry::Symmetry;
use super::table::{Numbering, Pattern, Table};
use super::{CellMap, Part};
use crate::Limit;
use crate::control::Control;

/// Tables that need less scratch memory than this are too small to share out, and are built abreast.
const SMALL_SCRATCH: u64 = 8 << 20;

/// Some tiles of a board, with the pattern whose table serves them.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) homes: Cells,
    pub(super) pattern: Pattern,
    /// The map from the board to the pattern.
    symmetry: Symmetry,
}

impl Piece {
    /// Of all the turns and mirror images of `homes`, the least stands for the rest.
    pub(super) fn new(shape: Shape, homes: Cells, blank_home: usize) -> Self {
        let images = Symmetry::upright(shape).map(|symmetry| {
            let shape = symmetry.image();
            let image = members(homes).map(|cell| 1 << symmetry.apply(cell)).sum();
            let blank_region = Lattice::new(shape).region(image, symmetry.apply(blank_home));
            Self { homes, pattern: Pattern { shape, homes: image, blank_region }, symmetry }
        });
        images.min_by_key(|image| image.pattern).expect("every shape can stand upright")
    }
}

#[derive(Default)]
pub(crate) struct Store(FxHashMap<Pattern, Arc<Table>>);

impl Store {
    /// About how much memory the tables hold.
    pub(crate) fn bytes(&self) -> u64 {
        self.0.keys().map(|pattern| pattern.bytes().0).sum()
    }

    /// Builds those of `patterns` that are missing, if the memory limit allows them all.
    pub(crate) fn build(&mut self, patterns: &[Pattern], control: &Control) -> Result<(), Limit> {
        let mut missing = patterns.to_vec();
        missing.retain(|pattern| !self.0.contains_key(pattern));
        // The largest comes first, so that its scratch memory is gone before the others take theirs.
        missing.sort_by_key(|&pattern| std::cmp::Reverse((pattern.tiles(), pattern)));
        missing.dedup();
        let sizes = missing.iter().map(|pattern| pattern.bytes());
        let (held, scratch) = sizes.fold((0, 0), |all, (held, scratch)| {
            let abreast = scratch < SMALL_SCRATCH;
            (all.0 + held, if abreast { all.1 + scratch } else { all.1.max(scratch) })
        });
        control.hold(held + scratch)?;
        for alike in missing.chunk_by(|a, b| a.tiles() == b.tiles()) {
            let numbering = self.numbering(alike[0], control);
            let at_once = if alike[0].bytes().1 < SMALL_SCRATCH { alike.len() } else { 1 };
            for group in alike.chunks(at_once) {
                let build = |&pattern| Table::build(pattern, numbering.clone(), control);
                for table in control.threads.map(group, build) {
                    let table = table?;
                    control.keep_tables(table.pattern.bytes().0);
                    self.0.insert(table.pattern, Arc::new(table));
                }
            }
        }
        Ok(())
    }

    /// Patterns of one size share their numbering, which then stays in the cache.
    fn numbering(&self, pattern: Pattern, control: &Control) -> Arc<Numbering> {
        match self.0.values().find(|table| table.pattern.tiles() == pattern.tiles()) {
            Some(table) => table.numbering.clone(),
            None => Arc::new(Numbering::new(pattern, control.threads)),
        }
    }

    /// The part for a piece whose table is built.
    pub(super) fn part(&self, piece: &Piece) -> Part {
        let mut cells = CellMap::default();
        for (cell, image) in cells.iter_mut().enumerate().take(piece.pattern.shape.cells()) {
            *image = piece.symmetry.apply(cell) as u8;
        }
        Part { table: self.0[&piece.pattern].clone(), cells, homes: piece.homes }
    }
}
