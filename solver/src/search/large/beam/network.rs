//! The weights of the learned score, and what each one means. `cargo xtask tune` fits them.
//!
//! The score has two parts. Each tile has a cost for its *way*, the rows and columns from its cell to
//! its home. And a convolutional network of one layer looks at every 2x2 *window* of tiles: each of its
//! *units* adds up what the four tiles give it by their ways, and counts if that sum is positive. The
//! windows of *view* 0 hold tiles that are neighbours now, and those of view 1 are neighbours at home.
//!
//! A unit is a *filter* in one of eight *turns*, so a board scores the same when it is turned or
//! mirrored. The functions here list a term's weights with their factors. The search adds those up into
//! tables, and the fitting reads the same lists to learn which weights to change.

use std::sync::LazyLock;

use board::Shape;

/// Rows and columns.
pub type Offset = (i32, i32);

/// The filters of a view. The units of the even ones add to the score, and the others take from it.
pub const FILTERS: usize = 8;
/// The ways to turn and mirror a square.
pub const TURNS: usize = 8;
/// The places in a window.
pub const PLACES: [Offset; 4] = [(0, 0), (0, 1), (1, 0), (1, 1)];
/// A unit sees no more rows or columns of a way than this.
pub const REACH: i32 = 12;
/// A weight is stored as a whole number of these parts of one.
pub const PARTS: f32 = 1000.0;

/// Ways of up to this many rows and columns have weights of their own.
const NEAR: i32 = 3;
/// The rows of weights for one place: a wall, five measures of a way, and the near ways.
const INPUTS: usize = 6 + (2 * NEAR as usize + 1).pow(2);
/// The rows of weights for one view: two for the biases, and then the places.
const VIEW: usize = 2 + PLACES.len() * INPUTS;

/// The weights of the learned score.
#[derive(Clone)]
pub struct Network {
    /// By a measure of a cell, as [`Layout::cell`] lists them: the cost of each of the [`measures`] of
    /// the tile that belongs there, and then the cost of the blank standing there.
    pub cells: [[f32; 4]; 4],
    /// Rows of one weight for each filter.
    pub filters: Vec<[f32; FILTERS]>,
}

pub(super) static FITTED: LazyLock<Network> = LazyLock::new(|| {
    let mut network = Network::zero();
    for (weight, text) in network.weights().zip(include_str!("network.txt").split_whitespace()) {
        *weight = f32::from(text.parse::<i16>().expect("the file holds whole numbers")) / PARTS;
    }
    network
});

impl Network {
    /// A network whose weights are all zero.
    pub fn zero() -> Self {
        Self { cells: [[0.0; 4]; 4], filters: vec![[0.0; FILTERS]; 2 * VIEW] }
    }

    /// Every weight, in the order in which they are stored.
    pub fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        self.cells.iter_mut().flatten().chain(self.filters.iter_mut().flatten())
    }

    /// What each unit gets from a `term`, which lists rows of weights and their factors for a turn.
    pub fn units(
        &self,
        term: impl Fn(usize, &mut dyn FnMut(usize, f32)),
    ) -> [[f32; FILTERS]; TURNS] {
        std::array::from_fn(|turn| {
            let mut sums = [0.0; FILTERS];
            term(turn, &mut |row, factor| {
                sums.iter_mut()
                    .zip(self.filters[row])
                    .for_each(|(sum, weight)| *sum += weight * factor);
            });
            sums
        })
    }
}

/// What the blank is charged for standing anywhere.
pub const BLANK: i32 = 8;

/// What a tile is charged for: the square of its `way`, the steps in it, and being astray at all.
#[inline]
pub fn measures((rows, cols): Offset) -> [i32; 3] {
    [
        rows * rows + cols * cols,
        2 * (rows.abs() + cols.abs()),
        4 * i32::from((rows, cols) != (0, 0)),
    ]
}

/// The term for one `place` of a window, which holds a tile that must go `way`, or else a wall.
#[inline]
pub fn input(
    view: usize,
    turn: usize,
    place: Offset,
    way: Option<Offset>,
    mut add: impl FnMut(usize, f32),
) {
    let turned = |(row, col): Offset| {
        let (row, col) = if turn & 4 == 0 { (row, col) } else { (col, row) };
        (if turn & 2 == 0 { row } else { -row }, if turn & 1 == 0 { col } else { -col })
    };
    let (row, col) = turned((2 * place.0 - 1, 2 * place.1 - 1));
    let first = view * VIEW + 2 + (2 * usize::from(row > 0) + usize::from(col > 0)) * INPUTS;
    let Some((rows, cols)) = way.map(turned) else { return add(first, 1.0) };
    let (rows, cols) = (rows.clamp(-REACH, REACH), cols.clamp(-REACH, REACH));
    for (index, factor) in [rows, cols, rows.abs(), cols.abs(), 1].into_iter().enumerate() {
        add(first + 1 + index, factor as f32 / 2.0);
    }
    let near = |steps: i32| steps.clamp(-NEAR, NEAR) + NEAR;
    add(first + 6 + (near(rows) * (2 * NEAR + 1) + near(cols)) as usize, 1.0);
}

/// A shape and the blank's home on it, for the terms that depend on where they are.
#[derive(Clone, Copy)]
pub struct Layout {
    size: Offset,
    blank_home: Offset,
}

impl Layout {
    /// The layout of a goal.
    pub fn new(shape: Shape, blank_home: usize) -> Self {
        let (row, col) = shape.row_col(blank_home);
        Self {
            size: (shape.rows() as i32, shape.cols() as i32),
            blank_home: (row as i32, col as i32),
        }
    }

    /// The factors of [`Network::cells`] for the cell at `row` and `col`.
    pub fn cell(self, (row, col): Offset) -> [f32; 4] {
        let far = self.remoteness((2 * row, 2 * col));
        let walls = u8::from(row % (self.size.0 - 1) == 0) + u8::from(col % (self.size.1 - 1) == 0);
        [0.5, far / 2.0, far * far / 2.0, f32::from(walls) / 8.0]
    }

    /// The term for a window with no tiles, whose first place is on `corner`.
    pub fn window(self, view: usize, turn: usize, corner: Offset, mut add: impl FnMut(usize, f32)) {
        add(view * VIEW, 1.0);
        add(view * VIEW + 1, self.remoteness((2 * corner.0 + 1, 2 * corner.1 + 1)));
        for place in PLACES {
            let (row, col) = (corner.0 + place.0, corner.1 + place.1);
            if !(0..self.size.0).contains(&row) || !(0..self.size.1).contains(&col) {
                input(view, turn, place, None, &mut add);
            }
        }
    }

    /// How far a point, given in `halves` of cells, is from the blank's home. The farthest cell has 1.
    fn remoteness(self, halves: Offset) -> f32 {
        let Self { size, blank_home: (row, col) } = self;
        let farthest = row.max(size.0 - 1 - row) + col.max(size.1 - 1 - col);
        ((halves.0 - 2 * row).abs() + (halves.1 - 2 * col).abs()) as f32 / (2 * farthest) as f32
    }
}
