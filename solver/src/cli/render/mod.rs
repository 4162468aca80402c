//! `solver render`: a board or its solution as a picture.
//!
//! ```
//! use board::{Board, Path};
//! use solver::render::{Medium, Scene};
//!
//! let board = Board::from_rows([[1, 0], [3, 2]])?;
//! let (goal, moves) = (Board::solved(board.shape()), "d".parse::<Path>()?);
//! let scene =
//!     Scene { title: "Easy", caption: "1 move", board: &board, goal: &goal, moves: &moves, speed: None };
//! assert!(scene.render(Medium::Html)?.starts_with(b"<!doctype html>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod scene;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use board::Path;
use board::draw::Animation;
use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use indicatif::HumanCount;

pub use self::scene::{Medium, RenderError, Scene};
use super::args::{BoardArgs, SearchArgs, parse_seconds};
use super::console::{Console, Work};
use super::files::{self, Puzzle};
use super::terminal::{UNANSWERED, tell};
use crate::{Options, Outcome, Solution};

const EXAMPLES: &str = "\
Examples:
  solver render puzzles/boards/3x3-20.txt --output solution.svg
  solver render puzzles/boards/3x3-20.txt --output player.html
  solver render puzzles/boards/3x3-20.txt --output board.svg --still
  echo 283104765 | solver render --goal snail --speed 1 --output slow.gif";

#[derive(Clone, Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct RenderArgs {
    /// The file that holds the board, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    input: PathBuf,
    /// Write this file. A name that ends in .svg or .gif gives an animation, and .html gives a page with a player
    #[arg(long, short, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(with_medium))]
    output: (PathBuf, Medium),
    /// Draw the board alone, without solving it
    #[arg(long, conflicts_with_all = ["speed", "algorithm", "heuristic", "time_limit"])]
    still: bool,
    /// Play this many moves a second [default: 3, or enough to finish in a minute]
    #[arg(long, value_name = "N", value_parser = parse_speed, allow_negative_numbers = true)]
    speed: Option<f64>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    search: SearchArgs,
    /// Spend up to this long looking for a shorter solution or a proof
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
}

fn with_medium(path: PathBuf) -> Result<(PathBuf, Medium), &'static str> {
    let medium = Medium::of(&path).ok_or("the name must end in .svg, .gif or .html")?;
    Ok((path, medium))
}

fn parse_speed(text: &str) -> Result<f64, String> {
    let (slowest, fastest) = Animation::SPEEDS.into_inner();
    let speed = text.parse().ok().filter(|speed| Animation::SPEEDS.contains(speed));
    speed.ok_or_else(|| format!("a speed is from {slowest} to {fastest} moves a second"))
}

pub(super) fn run(args: &RenderArgs) -> anyhow::Result<ExitCode> {
    let (Puzzle { name, board, .. }, goal) = args.board.read_one(&args.input)?;
    let options = Options { time_limit: args.time_limit, ..args.search.options(goal)? };
    let goal = options.goal.board(board.shape())?;
    let (file, medium) = &args.output;

    // A lower bound is enough to refuse, and spares the search.
    let is_played = !args.still && board.can_reach(&goal);
    medium.check(board.shape(), if is_played { board.manhattan_to(&goal) } else { 0 })?;
    let console = Console::watched()?;
    let (caption, moves) = if args.still {
        (if board.can_reach(&goal) { "solvable" } else { "unsolvable" }.to_owned(), Path::new())
    } else {
        let search = Work::Search(options.monitor.clone());
        match console.during(search, || Ok(crate::solve(&board, &options)?))?.outcome {
            Outcome::Solved(solution) => (length(&solution), solution.moves),
            Outcome::Unsolvable => ("unsolvable, so drawn still".to_owned(), Path::new()),
            Outcome::Limit(limit) => {
                tell(format_args!("error: {name}: {limit}"));
                return Ok(UNANSWERED.into());
            }
        }
    };

    let (title, speed) = (&name.to_string(), args.speed);
    let scene =
        Scene { title, caption: &caption, board: &board, goal: &goal, moves: &moves, speed };
    console.during(Work::Drawing, || {
        let bytes = scene.render(*medium)?;
        Ok(files::replace(file, |output| output.write_all(&bytes))?)
    })?;
    tell(format_args!("wrote {}: {caption}", file.display()));
    Ok(ExitCode::SUCCESS)
}

fn length(solution: &Solution) -> String {
    let [moves, bound] = [solution.moves.len(), solution.lower_bound].map(|n| HumanCount(n as u64));
    match solution.moves.len() {
        0 => "already solved".to_owned(),
        1 => "1 move, the fewest possible".to_owned(),
        _ if solution.is_optimal() => format!("{moves} moves, the fewest possible"),
        _ => format!("{moves} moves; the shortest has at least {bound}"),
    }
}
