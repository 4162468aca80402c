//! The learned score, as tables of whole numbers. `network.rs` says what it is made of.
//!
//! A move changes one tile's way, so it changes only six windows of the tiles as they stand and four
//! of the tiles as they belong. Its work does not grow with the board.
#![allow(
    clippy::inline_always,
    reason = "only inlined code is compiled with the wide instructions"
)]

use std::array;
use std::ops::RangeInclusive;

use board::Shape;

use super::budget::Meter;
use super::network::{self, FILTERS, Layout, Network, Offset, PLACES, REACH, TURNS};
use super::score::{Score, Slide, Value};
use crate::search::large::grid::Grid;
use crate::{Limit, cpu};

const UNITS: usize = FILTERS * TURNS;
/// What the weights are multiplied by, to become whole numbers.
pub(super) const SCALE: f32 = 256.0;
/// What a tile's cost for the square of its way grows by, each time that a beam leaves it behind.
const LEFT_BEHIND: i32 = 32;
const WALL: u32 = u32::MAX;

type Units = [i16; UNITS];
/// What a tile gives the units from each place of a window.
type Input = [Units; PLACES.len()];

/// A *spot* is a cell of the board, or of the wall around it.
pub(super) struct Learned {
    cells: Vec<Cell>,
    /// The cell on each spot.
    spots: Vec<u32>,
    /// The spots in a row.
    stride: usize,
    /// The index in `inputs` of each way, by the difference of two cells' codes.
    ways: Vec<u16>,
    /// By way and view. The first stands for the blank and for walls, and gives nothing.
    inputs: Vec<[Input; 2]>,
    /// What the units of a window start from, by the spot of its first place and the view.
    biases: Vec<[Units; 2]>,
    /// Whether each unit adds to the score or takes from it.
    signs: Units,
}

struct Cell {
    place: Offset,
    spot: u32,
    /// The codes of two cells differ by a number that names their offset.
    code: u32,
    /// The costs for the measures of the tile that belongs here, and for the blank standing here.
    costs: [i32; 4],
}

impl Learned {
    pub(super) fn new(grid: &Grid, network: &Network) -> Self {
        let (rows, cols) = (grid.shape.rows() as i32, grid.shape.cols() as i32);
        let (tall, wide) = (REACH.min(rows - 1), REACH.min(cols - 1));
        let layout = Layout::new(grid.shape, grid.blank_home);
        let cell = |place @ (row, col)| {
            let terms = layout.cell(place).into_iter().zip(network.cells);
            Cell {
                place,
                spot: ((row + 1) * (cols + 2) + col + 1) as u32,
                code: (row * (2 * cols - 1) + col) as u32,
                costs: array::from_fn(|index| {
                    whole(terms.clone().map(|(factor, weights)| factor * weights[index]).sum())
                }),
            }
        };
        let cells: Vec<_> = rectangle(0..=rows - 1, 0..=cols - 1).map(cell).collect();
        let mut spots = vec![WALL; ((rows + 2) * (cols + 2)) as usize];
        (0..).zip(&cells).for_each(|(index, cell)| spots[cell.spot as usize] = index);

        let rounded = |units: [[f32; FILTERS]; TURNS]| {
            array::from_fn(|unit| whole(units.as_flattened()[unit]) as i16)
        };
        let input = |way| {
            [0, 1].map(|view| {
                PLACES.map(|place| {
                    rounded(
                        network
                            .units(|turn, add| network::input(view, turn, place, Some(way), add)),
                    )
                })
            })
        };
        let bias = |corner| {
            [0, 1].map(|view| {
                rounded(network.units(|turn, add| layout.window(view, turn, corner, add)))
            })
        };
        let way = |(down, right): Offset| {
            (1 + (down.clamp(-tall, tall) + tall) * (2 * wide + 1)
                + right.clamp(-wide, wide)
                + wide) as u16
        };
        let inputs = rectangle(-tall..=tall, -wide..=wide).map(input);
        Self {
            cells,
            spots,
            stride: cols as usize + 2,
            ways: rectangle(1 - rows..=rows - 1, 1 - cols..=cols - 1).map(way).collect(),
            inputs: [[[[0; UNITS]; 4]; 2]].into_iter().chain(inputs).collect(),
            biases: rectangle(-1..=rows, -1..=cols).map(bias).collect(),
            signs: array::from_fn(|unit| if unit % 2 == 0 { 1 } else { -1 }),
        }
    }

    /// The score in use, if there is memory for it.
    pub(super) fn fitted(grid: &Grid, meter: &Meter) -> Result<Self, Limit> {
        // The other direction has its own tables.
        meter.control.hold(2 * Self::bytes(grid.shape))?;
        meter.charge(Self::building_work(grid.shape));
        Ok(Self::new(grid, &network::FITTED))
    }

    /// The memory that the tables take.
    pub(super) fn bytes(shape: Shape) -> u64 {
        let ways = |side: usize| 2 * (side - 1).min(REACH as usize) + 1;
        let spots = (shape.rows() + 2) * (shape.cols() + 2);
        let per_spot = size_of::<([Units; 2], Cell, u32, [u16; 4])>();
        (ways(shape.rows()) * ways(shape.cols()) * size_of::<[Input; 2]>() + spots * per_spot)
            as u64
    }

    /// The work of making the tables.
    pub(super) fn building_work(shape: Shape) -> u64 {
        2 * Self::bytes(shape)
    }

    /// Makes the tiles that are astray on `grid` cost more.
    pub(super) fn weigh_astray(&mut self, grid: &Grid) {
        grid.astray().for_each(|(_, tile)| self.cells[tile].costs[0] += LEFT_BEHIND);
    }

    /// The row and column of `cell`, without a division.
    #[inline]
    pub(super) fn row_col(&self, cell: usize) -> (usize, usize) {
        let (row, col) = self.cells[cell].place;
        (row as usize, col as usize)
    }

    #[inline(always)]
    fn cost(&self, cell: usize, tile: usize) -> i32 {
        let (place, home) = (self.cells[cell].place, &self.cells[tile]);
        let measures = network::measures((home.place.0 - place.0, home.place.1 - place.1));
        measures.into_iter().zip(home.costs).map(|(measure, cost)| measure * cost).sum()
    }

    #[inline(always)]
    fn input(&self, cell: usize, tile: usize) -> &[Input; 2] {
        let way =
            self.ways.len() / 2 + self.cells[tile].code as usize - self.cells[cell].code as usize;
        &self.inputs[usize::from(self.ways[way])]
    }

    /// The change in one `view` when the tile on `cell` stops giving the first of `own`, and gives the
    /// second from `DOWN` rows and `RIGHT` columns further on. The other cells give what `input` says.
    #[inline(always)]
    #[allow(
        clippy::needless_range_loop,
        reason = "loops over fixed ranges are sure to be unrolled"
    )]
    fn shift<'a, const DOWN: usize, const RIGHT: usize>(
        &'a self,
        view: usize,
        cell: usize,
        own: [&[Input; 2]; 2],
        input: impl Fn(usize) -> &'a [Input; 2],
    ) -> i32 {
        let corner = self.cells[cell].spot as usize - self.stride - 1;
        let mut patch = [[&self.inputs[0][view]; 4]; 4];
        let mut biases = [[&self.signs; 3]; 3];
        for row in 0..3 + DOWN {
            for col in 0..3 + RIGHT {
                let spot = corner + row * self.stride + col;
                if (row, col) != (1, 1)
                    && (row, col) != (1 + DOWN, 1 + RIGHT)
                    && self.spots[spot] != WALL
                {
                    patch[row][col] = &input(self.spots[spot] as usize)[view];
                }
                if row < 2 + DOWN && col < 2 + RIGHT {
                    biases[row][col] = &self.biases[spot][view];
                }
            }
        }
        // The compiler unrolls the inner loops, and then works on many units at once.
        let mut total = 0_i16;
        for unit in 0..UNITS {
            let mut change = 0_i16;
            for top in 0..2 + DOWN {
                for left in 0..2 + RIGHT {
                    let (mut sum, mut before, mut after) = (biases[top][left][unit], 0, 0);
                    for place in 0..PLACES.len() {
                        let at = (top + place / 2, left + place % 2);
                        if at == (1, 1) {
                            before = own[0][view][place][unit];
                        }
                        if at == (1 + DOWN, 1 + RIGHT) {
                            after = own[1][view][place][unit];
                        } else if at != (1, 1) {
                            sum = sum.wrapping_add(patch[at.0][at.1][place][unit]);
                        }
                    }
                    change = change.wrapping_add(
                        sum.wrapping_add(after)
                            .max(0)
                            .wrapping_sub(sum.wrapping_add(before).max(0)),
                    );
                }
            }
            total = total.wrapping_add(change.wrapping_mul(self.signs[unit]));
        }
        total.into()
    }

    /// What a slide adds to the cost of the tiles.
    #[inline]
    pub(super) fn change(&self, grid: &Grid, Slide { tile, from, to, .. }: Slide) -> i32 {
        let windows = cpu::with_bit_instructions(
            #[inline(always)]
            || {
                // It is worked out for a move down or right. The opposite move has the opposite change.
                let (first, last) = (from.min(to), from.max(to));
                let own = [self.input(first, tile), self.input(last, tile)];
                let standing = |cell| self.input(cell, grid.tile(cell));
                let belonging = |home| {
                    if home == grid.blank_home {
                        &self.inputs[0]
                    } else {
                        self.input(grid.cell(home), home)
                    }
                };
                let now = if last == first + 1 {
                    self.shift::<0, 1>(0, first, own, standing)
                } else {
                    self.shift::<1, 0>(0, first, own, standing)
                };
                (now + self.shift::<0, 0>(1, tile, own, belonging))
                    * if from == first { 1 } else { -1 }
            },
        );
        windows + self.cost(to, tile) - self.cost(from, tile)
    }
}

impl Score for Learned {
    const NODE_WORK: u64 = 220;

    #[inline]
    fn after(&self, grid: &Grid, before: Value, slide: Slide) -> (Value, i32) {
        let cost = before.cost + self.change(grid, slide);
        (Value { cost, ..before }, self.cells[slide.from].costs[3] * network::BLANK)
    }
}

fn rectangle(rows: RangeInclusive<i32>, cols: RangeInclusive<i32>) -> impl Iterator<Item = Offset> {
    rows.flat_map(move |row| cols.clone().map(move |col| (row, col)))
}

fn whole(weight: f32) -> i32 {
    (weight * SCALE + 0.5_f32.copysign(weight)) as i32
}
