//! Which tiles share a pattern.

use board::Shape;

use super::cohorts::Cells;
use super::symmetry::Symmetry;
use super::{MAX_CELLS, MAX_TILES};

/// A way to cut an upright board into patterns: take its cells in some order, pass over the blank's
/// home, and cut the rest into runs. That suits any home, and best one at the bottom right.
#[derive(Clone, Debug)]
pub(crate) struct Partition {
    pub(super) cells: Vec<u8>,
    pub(super) runs: Vec<u8>,
}

// These orders were the best of those tried on random boards. A pattern gains from being compact,
// and from walling in the blank's home.
const FIVES_4X4: [u8; 16] = [0, 1, 2, 3, 7, 6, 5, 4, 8, 12, 13, 9, 10, 11, 14, 15];
const SIXES_4X4: [u8; 16] = [8, 4, 0, 1, 2, 3, 7, 6, 5, 9, 12, 13, 10, 11, 14, 15];
const FOURS_5X5: [u8; 25] =
    [0, 1, 5, 6, 2, 3, 4, 7, 8, 9, 13, 14, 10, 11, 15, 16, 20, 21, 22, 17, 12, 18, 19, 23, 24];
const FIVES_5X5: [u8; 25] =
    [0, 1, 2, 5, 6, 3, 4, 7, 8, 9, 10, 11, 15, 16, 20, 21, 22, 17, 12, 13, 14, 18, 19, 23, 24];
/// Korf and Felner's, whose three corner blocks share one table.
const SIXES_5X5: [u8; 25] =
    [20, 21, 15, 16, 10, 11, 5, 0, 1, 6, 7, 2, 3, 4, 9, 8, 13, 14, 12, 17, 22, 18, 23, 19, 24];

impl Partition {
    /// Partitions of `shape` that are each stronger, and dearer to build, than the one before.
    pub(crate) fn rising(shape: Shape) -> Vec<Self> {
        if shape.cells() > MAX_CELLS {
            return Vec::new();
        }
        let (long, short) = (shape.rows().max(shape.cols()), shape.rows().min(shape.cols()));
        let cut = |cells: &[u8], runs: &[u8]| Self { cells: cells.to_vec(), runs: runs.to_vec() };
        let rows: Vec<u8> = (0..shape.cells())
            .map(|cell| {
                let (row, col) = (cell / short, cell % short);
                (row * short + if (long - row) % 2 == 1 { col } else { short - 1 - col }) as u8
            })
            .collect();
        let even = |most: usize| {
            let tiles = shape.cells() - 1;
            let count = tiles.div_ceil(most);
            let runs = (0..count).rev().map(|run| ((tiles + run) / count) as u8);
            cut(&rows, &runs.collect::<Vec<_>>())
        };
        match (long, short) {
            (4, 4) => vec![
                cut(&FIVES_4X4, &[5, 5, 5]),
                cut(&SIXES_4X4, &[3, 6, 6]),
                cut(&rows, &[1, 7, 7]),
                cut(&rows, &[8, 7]),
            ],
            (5, 5) => vec![
                cut(&FOURS_5X5, &[4; 6]),
                cut(&FIVES_5X5, &[5, 5, 5, 4, 5]),
                cut(&SIXES_5X5, &[6; 4]),
            ],
            (5, 3) => vec![even(4), even(5), even(7), cut(&rows, &[6, 8])],
            _ => {
                let most = match shape.cells() {
                    ..=16 => MAX_TILES,
                    17..=21 => 7,
                    _ => 6,
                };
                let mut rising: Vec<Self> = (4..=most).map(even).collect();
                rising.dedup_by(|next, last| next.runs == last.runs);
                rising
            }
        }
    }

    /// The patterns' homes in each view of the board. A square has a second view, its transpose.
    pub(super) fn views(&self, shape: Shape, blank_home: usize) -> Vec<Vec<Cells>> {
        let view = |transpose| {
            let symmetry = Symmetry::upright(shape)
                .filter(|symmetry| symmetry.transpose == transpose)
                .max_by_key(|symmetry| symmetry.apply(blank_home))?;
            let mut cells: Vec<usize> = (0..shape.cells()).filter(|&c| c != blank_home).collect();
            let place =
                |cell| self.cells.iter().position(|&c| usize::from(c) == symmetry.apply(cell));
            cells.sort_by_cached_key(|&cell| place(cell));
            let mut cells = cells.into_iter();
            let run = |&len: &u8| cells.by_ref().take(len.into()).map(|cell| 1 << cell).sum();
            Some(self.runs.iter().map(run).collect())
        };
        let views = if self.runs.len() == 1 { 1 } else { 2 };
        [false, true].into_iter().filter_map(view).take(views).collect()
    }
}
