//! Brings every tile of a large board near its home, with nearly every move a useful one.

use board::Move;

use super::budget::Meter;
use super::frontier::Frontier;
use super::score::{Score, Slide, Value};
use super::slope::Slope;
use super::squares::{Squares, UNIT};
use crate::Limit;
use crate::search::large::grid::Grid;
use crate::search::large::play::Play;

// These were chosen by trial on random boards.
/// The tiles' mean distance from home at which the finisher does better.
const NEAR_ENOUGH: f64 = 2.8;
/// A board this many times as long as wide rewards the blank for crossing from end to end, or it
/// would linger in one stretch.
const THIN: usize = 10;
/// The surveys in as many moves as there are cells.
const SURVEYS: usize = 10;
/// What a visit adds to a cell's toll, as a share of the tiles' mean distance.
const TOLL: f64 = 0.06;
/// This is divided by the width and added to that, since a narrow beam cannot see its own way out.
const NARROW_TOLL: f64 = 2.5;
/// The cost of a step back on a thin board, as a share of the tiles' mean distance.
const DRIFT: f64 = 0.5;
/// How much of a toll outlasts a survey.
const FIFTHS_OF_TOLL_KEPT: i32 = 4;
/// The passes that refit the slope at each survey.
const FITTING_PASSES: usize = 2;
/// The moves a cell after which a search that gains nothing is given up.
const PATIENCE: f64 = 12.0;
/// How many times over the toll grows for each move a cell that gains nothing.
const STALLED_TOLL: f64 = 4.0;

/// Squared distances, less the slope, plus a toll on the cells visited lately. A node's state is
/// the cell of its blank.
struct Roam {
    squares: Squares,
    slope: Slope,
    tolls: Vec<i32>,
    /// The way in which the blank is driven along a thin board, and how hard.
    drift: (Move, i32),
}

impl Score for Roam {
    #[inline]
    fn after(&self, _: &Grid, before: Value, slide: Slide) -> (Value, i32) {
        let Slide { step, tile, from, to } = slide;
        let (way, strength) = self.drift;
        let drift = strength * (i32::from(step == way.opposite()) - i32::from(step == way));
        let change = self.squares.change(tile, from, to) - self.slope.climb(to, from);
        (Value { cost: before.cost + change + drift + self.tolls[from], state: from as u32 }, 0)
    }
}

impl Roam {
    /// Brings the slope and the tolls up to date, and gives the tiles' mean distance from home.
    fn survey(&mut self, grid: &Grid, passes: usize) -> f64 {
        let tile = |cell| if cell == grid.blank { cell } else { grid.tile(cell) };
        self.slope.fit(passes, |from, to| self.squares.change(tile(to), to, from));
        self.tolls.iter_mut().for_each(|toll| *toll = *toll * FIFTHS_OF_TOLL_KEPT / 5);
        let offsets = grid.astray().map(|(cell, tile)| self.squares.offset(cell, tile));
        let manhattan: i64 = offsets.map(|(rows, cols)| i64::from(rows.abs() + cols.abs())).sum();
        manhattan as f64 / grid.shape.cells() as f64
    }
}

/// Whether the tiles are too near their homes for roaming to pay.
pub(crate) fn is_near(grid: &Grid) -> bool {
    (grid.manhattan() as f64) < NEAR_ENOUGH * grid.shape.cells() as f64
}

/// Plays until the tiles are near their homes, or come no nearer.
pub(crate) fn roam(play: &mut Play, width: usize, meter: &Meter) -> Result<(), Limit> {
    let (shape, cells) = (play.grid.shape, play.grid.shape.cells());
    let (short, long) = (shape.rows().min(shape.cols()), shape.rows().max(shape.cols()));
    let squares = Squares::new(&play.grid, short as f32 / long as f32);
    let way = if shape.rows() > shape.cols() { Move::Up } else { Move::Left };
    let mut score =
        Roam { squares, slope: Slope::new(shape), tolls: vec![0; cells], drift: (way, 0) };
    let mut frontier = Frontier::new(&play.grid, width, meter).forgetful();
    let mut spread = score.survey(&play.grid, 2 * short);
    let (mut least, mut route, mut found_at) = (spread, frontier.best().route, 0);
    while spread > NEAR_ENOUGH {
        // The longer nothing is gained, the harder the blank is pushed to go elsewhere.
        let stalled = (frontier.depth() - found_at) as f64 / cells as f64;
        if stalled > PATIENCE || meter.is_spent() {
            break;
        }
        let rate = TOLL + NARROW_TOLL / width as f64;
        let toll = (rate * spread * f64::from(UNIT) * (1.0 + STALLED_TOLL * stalled)) as i32;
        if long >= THIN * short {
            score.drift.1 = (DRIFT * spread * f64::from(UNIT)) as i32;
        }
        for _ in 0..cells.div_ceil(SURVEYS) {
            frontier.advance(&score)?;
            let blank = frontier.best().value.state as usize;
            score.tolls[blank] += toll;
            if shape.step_from(score.squares.row_col(blank), score.drift.0).is_none() {
                score.drift.0 = score.drift.0.opposite();
            }
        }
        spread = score.survey(frontier.best_grid(), FITTING_PASSES);
        if spread < least {
            (least, route, found_at) = (spread, frontier.best().route, frontier.depth());
        }
    }
    frontier.play_out(route, play);
    Ok(())
}
