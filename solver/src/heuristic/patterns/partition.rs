//! Which tiles share a pattern.

use board::Shape;

use super::cohorts::Cells;
use super::symmetry::Symmetry;
use super::{MAX_CELLS, MAX_TILES};

/// One or two ways to cut a board into patterns, of which a search takes the best at each node.
#[derive(Debug, PartialEq)]
pub(crate) struct Partition(pub(super) Vec<Cut>);

/// Takes the cells of an upright board in some order, passes over the blank's home, and cuts the
/// rest into runs. That suits any home, and best one at the bottom right.
#[derive(Debug, PartialEq)]
pub(super) struct Cut {
    pub(super) cells: Vec<u8>,
    pub(super) runs: Vec<u8>,
}

// These orders were the best of those tried on random boards. A pattern gains from being compact,
// and from walling in the blank's home.
const FIVES_4X4: [u8; 16] = [0, 1, 2, 3, 7, 6, 5, 4, 8, 12, 13, 9, 10, 11, 14, 15];
const SIXES_4X4: [u8; 16] = [8, 4, 0, 1, 2, 3, 7, 6, 5, 9, 12, 13, 10, 11, 14, 15];
const FIVES_5X4: [[u8; 20]; 2] = [
    [0, 1, 4, 5, 2, 3, 7, 6, 10, 9, 8, 12, 13, 16, 17, 11, 14, 18, 15, 19],
    [0, 1, 2, 3, 6, 5, 4, 8, 12, 9, 10, 7, 11, 14, 13, 16, 17, 18, 15, 19],
];
const SEVENS_5X4: [[u8; 20]; 2] = [
    [8, 9, 4, 5, 0, 1, 2, 3, 6, 7, 10, 11, 14, 13, 12, 16, 17, 18, 15, 19],
    [3, 2, 1, 0, 6, 5, 4, 8, 9, 12, 16, 17, 13, 10, 7, 11, 14, 18, 15, 19],
];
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
        let cut = |cells: &[u8], runs: &[u8]| Cut { cells: cells.to_vec(), runs: runs.to_vec() };
        let one = |cells: &[u8], runs: &[u8]| Self(vec![cut(cells, runs)]);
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
            one(&rows, &runs.collect::<Vec<_>>())
        };
        match (long, short) {
            (4, 4) => vec![
                one(&FIVES_4X4, &[5, 5, 5]),
                one(&SIXES_4X4, &[3, 6, 6]),
                one(&rows, &[1, 7, 7]),
                one(&rows, &[8, 7]),
            ],
            (5, 5) => vec![
                one(&FOURS_5X5, &[4; 6]),
                one(&FIVES_5X5, &[5, 5, 5, 4, 5]),
                one(&SIXES_5X5, &[6; 4]),
            ],
            (5, 4) => vec![
                even(4),
                Self(vec![cut(&FIVES_5X4[0], &[4, 5, 5, 5]), cut(&FIVES_5X4[1], &[5, 5, 4, 5])]),
                Self(vec![cut(&SEVENS_5X4[0], &[6, 6, 7]), cut(&SEVENS_5X4[1], &[7, 6, 6])]),
            ],
            (5, 3) => vec![
                even(4),
                even(5),
                even(7),
                Self(vec![cut(&rows, &[6, 8]), cut(&rows, &[8, 6])]),
            ],
            (8, 2) => vec![even(4), even(5), one(&rows, &[1, 7, 7]), even(8)],
            _ if shape.cells() <= MAX_TILES + 1 => vec![even(MAX_TILES)],
            _ => {
                let most = match shape.cells() {
                    ..=16 => MAX_TILES,
                    17..=21 => 7,
                    _ => 6,
                };
                let mut rising: Vec<Self> = (4..=most).map(even).collect();
                rising.dedup();
                if shape.cells() > 16 {
                    // A second view, cut in other places, sees conflicts that cross the first's cuts.
                    let tiles = shape.cells() - 1;
                    let mut runs = vec![most as u8; tiles.div_ceil(most)];
                    runs[0] = ((tiles - 1) % most + 1) as u8;
                    let mut both = even(most);
                    both.0.push(cut(&rows, &runs));
                    rising.push(both);
                }
                rising
            }
        }
    }

    /// The patterns' homes in each view of the board. On a square a cut gives two views, of which
    /// the second is of the transposed board.
    pub(super) fn views(&self, shape: Shape, blank_home: usize) -> Vec<Vec<Cells>> {
        let mut views = Vec::new();
        for cut in &self.0 {
            let symmetries = [false, true].into_iter().filter_map(|transpose| {
                Symmetry::upright(shape)
                    .filter(|symmetry| symmetry.transpose == transpose)
                    .max_by_key(|symmetry| symmetry.apply(blank_home))
            });
            // A single pattern is exact, and needs no second view.
            let symmetries = symmetries.take(cut.runs.len());
            views.extend(symmetries.map(|symmetry| cut.view(symmetry, blank_home)));
        }
        views
    }
}

impl Cut {
    fn view(&self, symmetry: Symmetry, blank_home: usize) -> Vec<Cells> {
        let on_board = |&upright: &u8| {
            (0..self.cells.len()).find(|&cell| symmetry.apply(cell) == usize::from(upright))
        };
        let mut cells = self.cells.iter().filter_map(on_board).filter(|&cell| cell != blank_home);
        let run = |&len: &u8| cells.by_ref().take(len.into()).map(|cell| 1 << cell).sum();
        self.runs.iter().map(run).collect()
    }
}
