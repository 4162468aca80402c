//! A beam that heads straight for the goal, under the learned score.
//!
//! The score sees only small windows, so a beam can finish the tiles all round a few that are astray,
//! and never return. Then it is run again, and the tiles that it left behind cost more.

use board::Path;

use super::budget::{Meter, Work};
use super::frontier::Frontier;
use super::learned::{Learned, SCALE};
use super::network::Network;
use super::score::Score;
use crate::Limit;
use crate::problem::Problem;
use crate::search::large::play::Play;

// These were chosen by trial on random and scrambled boards.
/// A beam has stalled once it has gained nothing for this many moves for each row and column, or for
/// the most moves.
const PATIENCE_PER_LINE: usize = 4;
const MOST_PATIENCE: usize = 200;
/// A narrower beam stalls too often to be worth its tables.
const NARROWEST: u64 = 4;
/// On up to this many cells a beam seldom stalls, so one run gets all the work.
const SURE_CELLS: usize = 100;
/// The most runs on a larger board, and the most that follow one that reaches the goal.
const MOST_RUNS: (u64, u64) = (16, 3);
/// Fewer runs are made rather than runs narrower than this.
const RUN_WIDTH: u64 = 16;
/// A run takes at most about twice the Manhattan distance in moves, and this many more.
const SPARE_MOVES: u64 = 50;
/// About how many moves it takes to go back for a tile, for each step that it has to go.
const MOVES_PER_STEP: usize = 10;

/// Plays to the goal, which is about so many `moves` away, or as near to it as `work` reaches. It is
/// `None` if the work is too little to try.
pub(crate) fn descend(
    problem: &Problem,
    work: Work,
    moves: u64,
    meter: &Meter,
) -> Result<Option<Play>, Limit> {
    let (mut best, shape) = (Play::new(problem), problem.shape);
    // A scramble takes far fewer moves than its quick answer suggests.
    let mut moves = moves.min(2 * best.grid.manhattan() as u64 + SPARE_MOVES);
    let mut nodes = work.0.saturating_sub(Learned::building_work(shape)) / Learned::NODE_WORK;
    if nodes < NARROWEST * moves {
        return Ok(None);
    }
    let most_runs = if shape.cells() <= SURE_CELLS { 1 } else { MOST_RUNS.0 };
    let mut runs = (nodes / moves / RUN_WIDTH).clamp(1, most_runs);
    let mut score = Learned::fitted(&best.grid, meter)?;
    let projected_length = |play: &Play| play.path.len() + MOVES_PER_STEP * play.grid.manhattan();
    while runs > 0 {
        let (mut play, width) = (Play::new(problem), meter.capped(nodes / runs / moves));
        let depth = run(&mut play, &score, width, meter, |_| ())? as u64;
        score.weigh_astray(&play.grid);
        (nodes, runs) = (nodes.saturating_sub(depth * width as u64), runs - 1);
        if play.grid.is_solved() {
            // These costs will do, so width is now worth more than runs.
            (moves, runs) = (depth.max(1), runs.min(MOST_RUNS.1));
        }
        best = std::cmp::min_by_key(best, play, projected_length);
    }
    Ok(Some(best))
}

/// One beam under any `network`. At each depth, `choose` gets the scores of the boards and names some.
/// The result is the beam's own path, and the paths to the boards that were named.
pub(crate) fn trial(
    problem: &Problem,
    network: &Network,
    width: usize,
    meter: &Meter,
    mut choose: impl FnMut(&[f32]) -> Vec<usize>,
) -> Result<(Path, Vec<Path>), Limit> {
    let (mut play, mut chosen) = (Play::new(problem), Vec::new());
    let score = Learned::new(&play.grid, network);
    run(&mut play, &score, width, meter, |frontier| {
        let nodes = frontier.nodes();
        let scores: Vec<_> = nodes.iter().map(|node| node.score() as f32 / SCALE).collect();
        chosen.extend(choose(&scores).into_iter().map(|index| frontier.path(nodes[index].route)));
    })?;
    Ok((play.path, chosen))
}

/// Plays to the goal, or else to the best board found before the search stalled or its work ran out.
/// It shows each depth to `watch`, and returns the last.
fn run(
    play: &mut Play,
    score: &Learned,
    width: usize,
    meter: &Meter,
    mut watch: impl FnMut(&Frontier),
) -> Result<usize, Limit> {
    let lines = play.grid.shape.rows() + play.grid.shape.cols();
    let patience = (PATIENCE_PER_LINE * lines).min(MOST_PATIENCE);
    let mut frontier = Frontier::new(&play.grid, width, meter);
    let (mut least, mut route, mut found_at) = (0, frontier.best().route, 0);
    while !frontier.best().is_solved()
        && frontier.depth() < found_at + patience
        && !meter.is_spent()
    {
        watch(&frontier);
        frontier.advance(score)?;
        if frontier.cost() < least || frontier.best().is_solved() {
            (least, route, found_at) = (frontier.cost(), frontier.best().route, frontier.depth());
        }
    }
    let depth = frontier.depth();
    frontier.play_out(route, play);
    Ok(depth)
}
