//! The flags of `solver render`.

use std::path::PathBuf;
use std::time::Duration;

use board::draw::Animation;
use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::{BoardArgs, SearchArgs, parse_seconds};
use crate::render::Medium;

const EXAMPLES: &str = "\
Examples:
  solver render puzzles/boards/3x3-20.txt --output solution.svg
  solver render puzzles/boards/3x3-20.txt --output player.html
  solver render puzzles/boards/3x3-20.txt --output board.svg --still
  echo 283104765 | solver render --goal snail --speed 1 --output slow.gif";

/// The flags of `solver render`.
#[derive(Clone, Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct RenderArgs {
    /// A file that holds one board, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub input: PathBuf,
    /// The file to write: an animated .svg or .gif, or an .html page with a player
    #[arg(long, short, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(with_medium))]
    pub output: (PathBuf, Medium),
    /// Draw the board alone, without solving it
    #[arg(long, conflicts_with_all = ["speed", "algorithm", "heuristic", "time_limit"])]
    pub still: bool,
    /// Moves a second [default: 3, or enough to finish in a minute]
    #[arg(long, value_name = "N", value_parser = parse_speed, allow_negative_numbers = true)]
    pub speed: Option<f64>,
    /// The goal and the size.
    #[command(flatten)]
    pub board: BoardArgs,
    /// The algorithm and the heuristic.
    #[command(flatten)]
    pub search: SearchArgs,
    /// Spend up to this long on a shorter answer or a proof
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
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
