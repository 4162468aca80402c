//! `solver apply`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::args::BoardArgs;
use super::moves::NotationArgs;

const EXAMPLES: &str = "\
Examples:
  solver apply puzzles/boards/3x3-04.txt ul
  echo '1 2 3/0 4 5/7 8 6' | solver apply - '4 5 6' --notation number";

#[derive(Clone, Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct ApplyArgs {
    /// The file that holds the board, or - for standard input
    #[arg(value_name = "FILE")]
    input: PathBuf,
    /// The moves to play. Write @FILE to read them from a file, or - for standard input
    moves: String,
    #[command(flatten)]
    notation: NotationArgs,
    #[command(flatten)]
    board: BoardArgs,
}

pub(super) fn run(args: &ApplyArgs) -> anyhow::Result<ExitCode> {
    let board = args.board.read_one(&args.input)?.0.board;
    let moves = args.notation.read(&args.moves, &board, &args.input)?;
    writeln!(io::stdout(), "{}", board.replay(&moves)?.one_line())?;
    Ok(ExitCode::SUCCESS)
}
