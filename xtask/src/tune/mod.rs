//! `cargo xtask tune`: fits the beams' learned score from nothing, on seeded random boards.
//!
//! A beam is its own teacher. Its path shows, in hindsight, which board of each depth it should have
//! liked best. So each step of the fitting runs some beams, and lowers the score of that board against
//! rivals of the same depth. A rival is drawn with a chance that falls exponentially with its score,
//! which makes this a descent on the cross-entropy of the choice.

mod gradient;

use std::path::PathBuf;

use anyhow::Result;
use board::{Board, Goal, Path, Shape};
use solver::generate::{Generator, Kind, Random};
use solver::tuning::{self, Network, PARTS};

use self::gradient::Gradient;

/// The boards that the steps take in turn: rows, columns, and how they are drawn.
const LESSONS: [(usize, usize, Kind); 12] = [
    (7, 7, Kind::Solvable),
    (5, 5, Kind::Solvable),
    (10, 10, Kind::Solvable),
    (3, 9, Kind::Solvable),
    (6, 6, Kind::Solvable),
    (20, 20, Kind::Scramble(400)),
    (8, 8, Kind::Solvable),
    (2, 12, Kind::Solvable),
    (12, 12, Kind::Solvable),
    (6, 6, Kind::Solvable),
    (5, 10, Kind::Solvable),
    (7, 7, Kind::Scramble(500)),
];
/// The rivals at each depth, and the fewest in one step.
const RIVALS: (usize, usize) = (2, 3000);
/// The beams' width at first, and in the end. A wide beam sees further, but is slower.
const WIDTHS: (f32, f32) = (24.0, 160.0);
/// About how far a step moves a weight at first. It falls evenly to nothing.
const RATE: f32 = 0.015;
/// How hard each weight is drawn towards zero, which keeps the rarely used ones small.
const DECAY: f32 = 0.01;
/// How many times the progress is printed.
const REPORTS: u32 = 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many steps to take
    #[arg(long, value_name = "N", default_value_t = 6000)]
    steps: u32,
    /// The seed of the boards and of the first weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The file to write [default: the weights in use]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut network = fit(args.steps, &mut Random::new(args.seed))?;
    let numbers: Vec<_> =
        network.weights().map(|weight| ((*weight * PARTS).round() as i16).to_string()).collect();
    let lines = numbers.chunks(2 * tuning::FILTERS).map(|line| line.join(" ") + "\n");
    let in_use = crate::workspace_root().join("solver/src/search/large/beam/network.txt");
    Ok(std::fs::write(args.output.as_ref().unwrap_or(&in_use), lines.collect::<String>())?)
}

fn fit(steps: u32, random: &mut Random) -> Result<Network> {
    // The first beams follow squared distances, and small random filters.
    let mut network = Network::zero();
    network.weights().for_each(|weight| *weight = (share(random) - 0.5) * 0.08);
    network.cells[0][0] = 0.8;
    let mut moments = vec![(0.0, 0.0); network.weights().count()];
    let mut tally = Tally::default();
    for (step, &(rows, cols, kind)) in (1..=steps).zip(LESSONS.iter().cycle()) {
        let done = step as f32 / steps as f32;
        let width = (WIDTHS.0 + (WIDTHS.1 - WIDTHS.0) * done) as usize;
        let (shape, standard) = (Shape::new(rows, cols)?, Goal::Standard);
        // A beam from the goal back to the board ends with the blank anywhere.
        let goal = match random.below(2) {
            0 => Board::solved(shape),
            _ => Generator::new(shape, &standard, Kind::Solvable, random.seed())?.board()?,
        };
        let mut boards = Generator::new(shape, &Goal::Given(goal.clone()), kind, random.seed())?;
        let (mut gradient, mut count) = (Gradient::new(&network, &goal), 0);
        while count < RIVALS.1 {
            let board = boards.board()?;
            let (path, rivals) =
                tuning::trial([&board, &goal], &network, width, |scores| draw(scores, random));
            count += rivals.len().max(1);
            let end = compare(&mut gradient, &board, &path, &rivals)?;
            tally.add(&board, &path, &end, &goal);
        }
        // This is the Adam optimizer: each weight moves by its mean slope, over the slope's usual size.
        let (mut slopes, rate) =
            (gradient.total(), RATE * (1.0 - done) * (step as f32 / 20.0).min(1.0));
        for ((weight, slope), (mean, square)) in
            network.weights().zip(slopes.weights()).zip(&mut moments)
        {
            let slope = *slope / count as f32;
            *mean += (slope - *mean) / step.min(5) as f32;
            *square += (slope * slope - *square) / step.min(100) as f32;
            *weight -= rate * (*mean / (square.sqrt() + 0.001) + DECAY * *weight);
        }
        if step % steps.div_ceil(REPORTS) == 0 {
            let Tally { boards, solved, moves, manhattan } = std::mem::take(&mut tally);
            let ratio = moves as f64 / manhattan as f64;
            eprintln!(
                "step {step}: {solved} of {boards} solved, in {ratio:.3} times the Manhattan distance"
            );
        }
    }
    Ok(network)
}

/// The boards tried since the last report, and the sums over those that were solved.
#[derive(Default)]
struct Tally {
    boards: usize,
    solved: usize,
    moves: usize,
    manhattan: usize,
}

impl Tally {
    fn add(&mut self, board: &Board, path: &Path, end: &Board, goal: &Board) {
        self.boards += 1;
        if end == goal {
            self.solved += 1;
            self.moves += path.len();
            self.manhattan += board.manhattan_to(goal);
        }
    }
}

/// Compares each rival with the board of its depth on `path`, and returns where the path ends.
fn compare(gradient: &mut Gradient, board: &Board, path: &Path, rivals: &[Path]) -> Result<Board> {
    let (mut winner, mut rivals) = (board.clone(), rivals.iter().peekable());
    for (depth, step) in path.iter().enumerate() {
        while let Some(rival) = rivals.next_if(|rival| rival.len() == depth) {
            gradient.compare(&winner, &board.replay(rival)?);
        }
        winner.slide([step])?;
    }
    Ok(winner)
}

/// Draws the rivals from among boards with these `scores`.
fn draw(scores: &[f32], random: &mut Random) -> Vec<usize> {
    let (best, mut total) = (scores.iter().copied().fold(f32::MAX, f32::min), 0.0);
    let running = scores.iter().map(|score| {
        total += (best - score).exp();
        total
    });
    let sums: Vec<_> = running.collect();
    let one = |_| {
        let point = share(random) * total;
        sums.partition_point(|&sum| sum < point)
    };
    (0..RIVALS.0).map(one).collect()
}

/// A number from 0 to 1.
fn share(random: &mut Random) -> f32 {
    random.below(1 << 24) as f32 / (1 << 24) as f32
}
