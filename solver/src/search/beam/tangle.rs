//! The best score for small boards. It looks at every tile for every move.
//!
//! It adds three things: each tile's squared distance from home; for each pair of tiles, how far they
//! must wind round each other, which is linear conflict made general; and the gain that the blank
//! has used up by standing where it does. Each depends only on offsets, so each is a table.

use board::{Move, Shape};

use super::score::{Score, Slide, Value};
use super::squares::remoteness;
use super::weights::{Offset, Weights};
use crate::search::reduce::grid::Grid;

/// The tables grow as the square of the cells.
pub(super) const MAX_CELLS: usize = 144;
/// What the weights are multiplied by, to become whole numbers.
const SCALE: f32 = 256.0;
/// Added to each of four packed numbers, so that none is negative.
const BIAS: i32 = 1 << 15;

fn minus(a: Offset, b: Offset) -> Offset {
    (a.0 - b.0, a.1 - b.1)
}

pub(super) struct Tangle {
    /// A number for each cell, such that the difference of two names their offset.
    codes: Vec<usize>,
    /// How many offsets there are.
    offsets: usize,
    /// By tile and cell.
    tiles: Vec<i32>,
    /// By cell.
    blanks: Vec<i32>,
    /// The change in one pair's cost: by the move, then the other tile's offset from the sliding
    /// one, now and at home.
    pairs: Vec<i16>,
    /// One tile's part in the blank's cost after each of the four moves, packed: by the offsets of
    /// the tile and of its home from the blank.
    pulls: Vec<i64>,
}

impl Tangle {
    pub(super) fn new(grid: &Grid) -> Self {
        let weights = Weights::new();
        let shape = grid.shape;
        let (rows, cols) = (shape.rows() as i32, shape.cols() as i32);
        let places: Vec<Offset> =
            (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))).collect();
        let offsets: Vec<Offset> =
            (1 - rows..rows).flat_map(|row| (1 - cols..cols).map(move |col| (row, col))).collect();
        let whole = |cost: f32| (cost * SCALE).round_ties_even() as i32;
        let steps = Move::ALL.map(|step| (step.offset().0 as i32, step.offset().1 as i32));
        let mut tiles = Vec::new();
        for (&home, remoteness) in places.iter().zip(remoteness(grid)) {
            let walls =
                f32::from(u8::from(home.0 % (rows - 1) == 0) + u8::from(home.1 % (cols - 1) == 0));
            tiles.extend(
                places.iter().map(|&at| whole(weights.tile(minus(home, at), remoteness, walls))),
            );
        }
        let both = || offsets.iter().flat_map(|&now| offsets.iter().map(move |&home| (now, home)));
        let table = |cost: &dyn Fn(Offset, Offset) -> f32| {
            both().map(|(a, b)| whole(cost(a, b))).collect::<Vec<_>>()
        };
        let pair = table(&|now, home| weights.pair(now, home));
        let blank = table(&|at, way| weights.blank(at, way));
        let index = |(row, col): Offset| {
            (row.abs() < rows && col.abs() < cols)
                .then(|| ((row + rows - 1) * (2 * cols - 1) + col + cols - 1) as usize)
        };
        let look = |table: &[i32], a, b| {
            index(a).zip(index(b)).map_or(0, |(a, b)| table[a * offsets.len() + b])
        };
        let mut pairs = Vec::with_capacity(4 * pair.len());
        for step in steps {
            pairs.extend(both().map(|(now, home)| {
                let next = (now.0 + step.0, now.1 + step.1);
                if now == (0, 0) || next == (0, 0) {
                    0
                } else {
                    (look(&pair, next, home) - look(&pair, now, home)) as i16
                }
            }));
        }
        let pulls = both()
            .map(|(now, home)| {
                let after = |&step: &Offset| {
                    let at = if now == step { (0, 0) } else { now };
                    i64::from(look(&blank, minus(at, step), minus(home, at)))
                };
                if now == (0, 0) {
                    0
                } else {
                    steps.iter().rev().map(after).fold(0, |packed, one| (packed << 16) + one)
                }
            })
            .collect();
        Self {
            codes: places.iter().map(|&(row, col)| (row * (2 * cols - 1) + col) as usize).collect(),
            offsets: offsets.len(),
            tiles,
            blanks: remoteness(grid).map(|remoteness| whole(weights.b_f * remoteness)).collect(),
            pairs,
            pulls,
        }
    }

    /// The work of [`Self::new`].
    pub(super) fn building_work(shape: Shape) -> u64 {
        40 * (((2 * shape.rows() - 1) * (2 * shape.cols() - 1)) as u64).pow(2)
    }

    /// The work of one node of a beam.
    pub(super) fn node_work(shape: Shape) -> u64 {
        45 + 2 * shape.cells() as u64
    }

    #[inline]
    fn key(&self, cell: usize, tile: usize) -> usize {
        self.codes[cell] * self.offsets + self.codes[tile]
    }
}

/// What the tables need of one board.
pub(super) struct View {
    /// Each cell and its tile as one number. Two keys differ by the tables' index for that pair.
    keys: [u32; MAX_CELLS],
    /// The blank's cost after each move, packed.
    pulls: i64,
}

impl Score for Tangle {
    type View = View;

    #[inline]
    fn view(&self, grid: &Grid) -> Self::View {
        let origin = self.offsets * self.offsets / 2 - self.key(grid.blank, grid.blank);
        let table = &self.pulls[origin..];
        let (mut keys, mut pulls) = ([0; MAX_CELLS], 0);
        for ((key, &code), &tile) in keys.iter_mut().zip(&self.codes).zip(grid.tiles()) {
            let own = code * self.offsets + self.codes[tile as usize];
            *key = own as u32;
            pulls += table[own];
        }
        View { keys, pulls }
    }

    #[inline]
    fn after(&self, _: &Grid, view: &Self::View, before: Value, slide: Slide) -> (Value, i32) {
        let (cells, size, step) =
            (self.codes.len(), self.offsets * self.offsets, slide.step as usize);
        let table = &self.pairs[step * size + size / 2 - view.keys[slide.from] as usize..];
        let pairs: i32 = view.keys[..cells].iter().map(|&key| i32::from(table[key as usize])).sum();
        let costs = &self.tiles[slide.tile * cells..];
        let cost = before.cost + costs[slide.to] - costs[slide.from] + pairs;
        let biased = (view.pulls as u64).wrapping_add(0x8000_8000_8000_8000);
        let pull = i32::from((biased >> (16 * step)) as u16) - BIAS;
        (Value { cost, ..before }, pull + self.blanks[slide.from])
    }
}
