//! Finishes a nearly sorted board line by line, while keeping the rest in order.
//!
//! The beam is paid for each placing of the reduction that it completes, and led towards the next,
//! but still charged by the learned score. So it picks the ways that sort the neighbours too.
//! If it ever makes no headway, the reduction itself does that placing: this cannot fail.

use super::budget::Meter;
use super::frontier::Frontier;
use super::learned::{Learned, SCALE};
use super::score::{Score, Slide, Value};
use crate::Limit;
use crate::search::large::area::Area;
use crate::search::large::grid::Grid;
use crate::search::large::play::Play;
use crate::search::large::reduce::carry::{self, carrying_cost};
use crate::search::large::reduce::corner::Corner;
use crate::search::large::reduce::plan::{self, Placing, Spot};

/// The most placings that count for or against a node, which keeps the score from overflowing.
const MOST_PLACINGS: i32 = 30;
// The rest were chosen by trial on random boards.
/// The cost of each move that the next placing needs.
const URGE: f64 = 0.125;
/// The gain for a placing. The second number is divided by the root of the width and added to the
/// first, since a narrow beam must be driven harder.
const REWARD: (f64, f64) = (2.0, 28.0);
/// The share by which the urge and the reward grow with each move that places nothing, in the same form.
const IMPATIENCE: (f64, f64) = (0.02, 0.2);
/// The most times over that impatience raises the urge.
const MOST_IMPATIENCE: f64 = 8.0;
/// The reduction takes over a placing after so many moves, and so many more for each row and column.
const PATIENCE: (usize, usize) = (60, 6);
/// Taken off a pair's moves, so that the placing before it is not put off.
const PAIR_DISCOUNT: i32 = 7;
/// About how many moves a pair needs once both tiles are at the end of their line.
const PAIR_MOVES: i32 = 8;

struct Target {
    placing: Placing,
    homes: [usize; 2],
    corner: Corner,
}

/// The memory that planning the targets takes, for each cell.
pub(super) const BYTES_PER_CELL: usize = size_of::<Target>() + size_of::<u32>();

/// A node's state is the number of targets that it has reached.
struct Finish {
    learned: Learned,
    targets: Vec<Target>,
    /// For each cell, the target that fills it.
    target_of: Vec<u32>,
    /// The most targets that the best node has had.
    reached: usize,
    /// The cost of each move that the next target still needs.
    urge: i32,
    /// The gain for each target.
    reward: i32,
}

impl Finish {
    /// About how many moves `target` needs, with its tiles on `cells`.
    #[inline]
    fn moves_left(&self, target: &Target, cells: [usize; 2], blank: usize) -> i32 {
        let Placing { line, index } = &target.placing;
        let spot = |cell| line.spot(self.learned.row_col(cell));
        let (first, blank) = (spot(cells[0]), spot(blank));
        if !target.placing.is_pair() {
            return carrying_cost(first, (0, *index), blank);
        }
        let apart = |from: Spot, to: Spot| (from.0 - to.0).abs() + (from.1 - to.1).abs();
        let (last, entry) = (spot(cells[1]), target.corner.nearest(blank));
        if let Some(moves) = target.corner.distance([first, last, entry]) {
            return i32::from(moves) + apart(blank, entry) - PAIR_DISCOUNT;
        }
        let from_end = |spot| apart(spot, (0, line.len - 1));
        let [near, far] =
            if from_end(first) > from_end(last) { [last, first] } else { [first, last] };
        carrying_cost(far, (0, *index), blank) + 3 * from_end(near) + PAIR_MOVES - PAIR_DISCOUNT
    }
}

impl Score for Finish {
    const NODE_WORK: u64 = Learned::NODE_WORK + 30;

    #[inline]
    fn after(&self, grid: &Grid, before: Value, slide: Slide) -> (Value, i32) {
        let mut reached = before.state.min(self.target_of[slide.from]);
        let cell = |tile| if tile == slide.tile { slide.to } else { grid.cell(tile) };
        let mut moves_left = 0;
        while let Some(target) = self.targets.get(reached as usize) {
            let cells = target.homes.map(cell);
            if cells != target.homes {
                moves_left = self.moves_left(target, cells, slide.from);
                break;
            }
            reached += 1;
        }
        let lead = (reached as i32 - self.reached as i32).clamp(-MOST_PLACINGS, MOST_PLACINGS);
        let cost = before.cost + self.learned.change(grid, slide);
        (Value { cost, state: reached }, self.urge * moves_left - self.reward * lead)
    }
}

/// Finishes lines until at most `cells` are left or the work runs out, and gives what is left.
pub(crate) fn finish(
    play: &mut Play,
    cells: usize,
    width: usize,
    meter: &Meter,
) -> Result<Area, Limit> {
    let shape = play.grid.shape;
    let (targets, rest) = plan_targets(&play.grid, cells);
    let mut target_of = vec![u32::MAX; shape.cells()];
    for (index, target) in (0..).zip(&targets) {
        target.homes.iter().for_each(|&home| target_of[home] = index);
    }
    let learned = Learned::fitted(&play.grid, meter)?;
    let mut score = Finish { learned, targets, target_of, reached: 0, urge: 0, reward: 0 };
    let patience = PATIENCE.0 + PATIENCE.1 * (shape.rows() + shape.cols());
    let root = (width as f64).sqrt();
    let (reward, growth) = (REWARD.0 + REWARD.1 / root, IMPATIENCE.0 + IMPATIENCE.1 / root);
    while score.reached < score.targets.len() {
        let mut frontier = Frontier::new(&play.grid, width, meter).forgetful();
        let (mut route, mut found_at) = (frontier.best().route, 0);
        while score.reached < score.targets.len() {
            let waited = frontier.depth() - found_at;
            let impatience = (1.0 + growth * waited as f64).min(MOST_IMPATIENCE);
            score.urge = (f64::from(SCALE) * URGE * impatience) as i32;
            score.reward = (f64::from(SCALE) * reward * impatience * impatience) as i32;
            if waited > patience || meter.is_spent() {
                break;
            }
            frontier.advance(&score)?;
            let best = frontier.best();
            if best.value.state as usize > score.reached {
                (score.reached, route, found_at) =
                    (best.value.state as usize, best.route, frontier.depth());
            }
        }
        frontier.play_out(route, play);
        if meter.is_spent() {
            return Ok(play.grid.unsolved_area());
        }
        if let Some(target) = score.targets.get(score.reached) {
            carry::place(play, target.placing);
            score.reached += 1;
        }
    }
    Ok(rest)
}

/// The placings in order, each line starting where the last one ended, and the area that they leave.
fn plan_targets(grid: &Grid, cells: usize) -> (Vec<Target>, Area) {
    let (mut area, mut targets, mut end) = (Area::whole(grid.shape), Vec::new(), grid.blank);
    while area.cells() > cells
        && let Some(line) = plan::peel(grid.shape, &mut area, grid.blank_home, true)
    {
        let line = line.starting_near(end);
        end = line.cell((0, line.len - 1));
        let corner = Corner::of(&line);
        targets.extend(line.placings().map(|placing| Target {
            placing,
            homes: placing.homes(),
            corner,
        }));
    }
    (targets, area)
}
