//! The cheapest useful cost: each tile's squared distance from home.

use crate::search::large::grid::Grid;

/// The cost of a tile of the lowest weight that is one step from home.
pub(super) const UNIT: i32 = 64;

/// The sum of the squared distances. Unlike Manhattan distance, it prefers to move the tiles that
/// have far to go, so that none is left to be fetched alone.
pub(super) struct Squares {
    places: Vec<Place>,
}

#[derive(Clone, Copy)]
struct Place {
    row: u16,
    col: u16,
    weight: i32,
}

impl Squares {
    /// The tile that lives farthest from the blank's home weighs `1 + slant` times the nearest.
    pub(super) fn new(grid: &Grid, slant: f32) -> Self {
        let places = remoteness(grid).enumerate().map(|(cell, remoteness)| {
            let (row, col) = grid.shape.row_col(cell);
            let weight = (UNIT as f32 * (1.0 + slant * remoteness)) as i32;
            Place { row: row as u16, col: col as u16, weight }
        });
        Self { places: places.collect() }
    }

    /// The row and column of `cell`, without a division.
    #[inline]
    pub(super) fn row_col(&self, cell: usize) -> (usize, usize) {
        (self.places[cell].row.into(), self.places[cell].col.into())
    }

    /// The rows and the columns between two cells.
    #[inline]
    pub(super) fn offset(&self, from: usize, to: usize) -> (i32, i32) {
        let (from, to) = (self.places[from], self.places[to]);
        (i32::from(to.row) - i32::from(from.row), i32::from(to.col) - i32::from(from.col))
    }

    /// The change in cost when `tile` moves.
    #[inline]
    pub(super) fn change(&self, tile: usize, from: usize, to: usize) -> i32 {
        let square = |(rows, cols): (i32, i32)| rows * rows + cols * cols;
        self.places[tile].weight * (square(self.offset(to, tile)) - square(self.offset(from, tile)))
    }
}

/// For each cell, its distance from the blank's home as a share of the greatest.
fn remoteness(grid: &Grid) -> impl Iterator<Item = f32> {
    let distances = (0..grid.shape.cells()).map(|cell| grid.shape.distance(cell, grid.blank_home));
    let greatest = distances.clone().max().unwrap_or(1);
    distances.map(move |distance| distance as f32 / greatest as f32)
}
