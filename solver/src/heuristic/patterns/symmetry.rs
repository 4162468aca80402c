//! The turns and mirror images of a board.

use board::Shape;

/// A map from the cells of one shape to those of the same shape, or of its transpose.
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    shape: Shape,
    flip_rows: bool,
    flip_cols: bool,
    pub(super) transpose: bool,
}

impl Symmetry {
    /// The symmetries whose image has no more columns than rows, the form that tables take.
    pub(super) fn upright(shape: Shape) -> impl Iterator<Item = Self> {
        (0..8)
            .map(move |bits| Self {
                shape,
                flip_rows: bits & 1 != 0,
                flip_cols: bits & 2 != 0,
                transpose: bits & 4 != 0,
            })
            .filter(|symmetry| symmetry.image().cols() <= symmetry.image().rows())
    }

    pub(super) fn image(self) -> Shape {
        if self.transpose { self.shape.transposed() } else { self.shape }
    }

    pub(super) fn apply(self, cell: usize) -> usize {
        let (row, col) = self.shape.row_col(cell);
        let row = if self.flip_rows { self.shape.rows() - 1 - row } else { row };
        let col = if self.flip_cols { self.shape.cols() - 1 - col } else { col };
        if self.transpose { self.image().cell(col, row) } else { self.shape.cell(row, col) }
    }
}
