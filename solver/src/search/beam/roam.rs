//! Brings every tile of a large board near its home, with nearly every move a useful one.

use super::frontier::Frontier;
use super::score::{Score, Slide, Value};
use super::slope::Slope;
use super::squares::{Squares, UNIT};
use crate::Limit;
use crate::control::Control;
use crate::search::reduce::grid::{Grid, Play};

/// Squared distances, less the slope, plus a toll on the cells visited lately. A node's note is
/// the cell of its blank.
struct Roam {
    squares: Squares,
    slope: Slope,
    tolls: Vec<i32>,
}

impl Score for Roam {
    type View = ();

    fn view(&self, _: &Grid) {}

    #[inline]
    fn after(&self, _: &Grid, (): &(), before: Value, slide: Slide) -> (Value, i32) {
        let Slide { tile, from, to, .. } = slide;
        let change = self.squares.change(tile, from, to) - self.slope.climb(to, from);
        (Value { cost: before.cost + change + self.tolls[from], note: from as u32 }, 0)
    }
}

impl Roam {
    /// Brings the slope and the tolls up to date, and gives the tiles' mean distance from home.
    fn survey(&mut self, grid: &Grid, sweeps: usize) -> f64 {
        let tile = |cell| if cell == grid.blank { cell } else { grid.tile(cell) };
        self.slope.fit(sweeps, |from, to| self.squares.change(tile(to), to, from));
        self.tolls.iter_mut().for_each(|toll| *toll = *toll * 4 / 5);
        let offsets = grid.astray().map(|(cell, tile)| self.squares.offset(cell, tile));
        let manhattan: i64 = offsets.map(|(rows, cols)| i64::from(rows.abs() + cols.abs())).sum();
        manhattan as f64 / grid.shape.cells() as f64
    }
}

/// Plays until the tiles are near their homes, or come no nearer.
pub(super) fn roam(play: &mut Play, width: usize, control: &Control) -> Result<(), Limit> {
    let (near_enough, slant, toll, surveys) = (2., 0.6, 0.2, 10);
    let (shape, cells) = (play.grid.shape, play.grid.shape.cells());
    let squares = Squares::new(&play.grid, slant);
    let mut score = Roam { squares, slope: Slope::new(shape), tolls: vec![0; cells] };
    let mut frontier = Frontier::new(&play.grid, width, control).forgetful();
    let mut spread = score.survey(&play.grid, 2 * shape.rows().min(shape.cols()));
    let (mut least, mut route, mut found_at) = (spread, frontier.best().route, 0);
    'search: while spread > near_enough {
        // The longer nothing is gained, the harder the blank is pushed to go elsewhere.
        let stalled = (frontier.depth() - found_at) as f64 / cells as f64;
        if stalled > PATIENCE {
            break;
        }
        let toll = (toll * spread * f64::from(UNIT) * (1.0 + 4.0 * stalled)) as i32;
        for _ in 0..cells.div_ceil(surveys) {
            if !frontier.advance(&score)? {
                break 'search;
            }
            score.tolls[frontier.best().value.note as usize] += toll;
        }
        spread = score.survey(frontier.best_grid(), SWEEPS);
        if spread < least {
            (least, route, found_at) = (spread, frontier.best().route, frontier.depth());
        }
    }
    frontier.play_out(route, play);
    Ok(())
}

/// The moves a cell after which a search that gains nothing is given up.
const PATIENCE: f64 = 12.0;
/// The passes that refit the slope at each survey.
const SWEEPS: usize = 2;
