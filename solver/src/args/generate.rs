//! The flags of `solver generate`.

use std::path::PathBuf;

use board::Shape;
use clap::Args;

use crate::generate::Kind;

const EXAMPLES: &str = "\
Examples:
  solver generate --size 4x4 --count 100 --seed 1 | solver --format moves
  solver generate --size 3x3 --moves 20 --count 5 --output homework
  solver generate --size 3x5 --goal snail --unsolvable

A seed gives the same boards on every platform and in every release.";

/// The flags of `solver generate`.
#[derive(Clone, Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct GenerateArgs {
    /// The boards' rows and columns, such as 3x5
    #[arg(long, value_name = "RxC", required_unless_present = "goal")]
    pub size: Option<Shape>,
    /// How many boards to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub count: u64,
    /// A number that fixes the boards [default: a fresh one]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Make boards whose shortest solution has exactly this many moves
    #[arg(long, value_name = "D")]
    moves: Option<usize>,
    /// Make boards that cannot reach the goal
    #[arg(long, conflicts_with = "moves")]
    unsolvable: bool,
    /// What counts as solved: standard (the default), blank-first, snail, a board, or a file that
    /// holds one
    #[arg(long)]
    pub goal: Option<String>,
    /// Write each board to a file in this folder, in the assignment's format
    #[arg(long, value_name = "FOLDER")]
    pub output: Option<PathBuf>,
}

impl GenerateArgs {
    /// The kind of board that the flags ask for.
    pub fn kind(&self) -> Kind {
        match self.moves {
            Some(moves) => Kind::Moves(moves),
            None if self.unsolvable => Kind::Unsolvable,
            None => Kind::Solvable,
        }
    }
}
