//! The flags of `solver solve`.

use std::path::PathBuf;

use board::Goal;
use clap::Args;

use crate::cli::args::{ArgsError, BoardArgs};
use crate::cli::engine_args::EngineArgs;
use crate::cli::formats::OutputArgs;
use crate::{Algorithm, Effort, Options};

pub(crate) const EXAMPLES: &str = "\
Examples:
  solver puzzles/boards/3x3-04.txt
  solver puzzles/boards --format json
  echo '2 3 4 1 5 x 7 6 8' | solver --format moves
  echo 283104765 | solver --goal snail --all

The exit status is 0 if every board is answered, and 2 if a board or an option is wrong.
It is 3 if a limit left a board unanswered, and 130 after Ctrl-C.";

#[derive(Clone, Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct SolveArgs {
    /// The files or folders that hold the boards. A folder stands for its .txt files, and - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub(crate) inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) output: OutputArgs,
    #[command(flatten)]
    pub(super) board: BoardArgs,
    /// Print every shortest solution, in alphabetical order
    #[arg(long, conflicts_with = "fast")]
    pub(super) all: bool,
    /// As --optimal, but keep the progress of long proofs in FILE, and go on from what it holds
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fast", "all"])]
    pub(super) checkpoint: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineArgs,
}

impl SolveArgs {
    /// The options that the flags ask for.
    pub(super) fn options(&self, goal: Goal) -> Result<Options, ArgsError> {
        match self.engine.search.algorithm {
            _ if !self.all && self.checkpoint.is_none() => self.engine.options(goal),
            Algorithm::Auto | Algorithm::Ida => {
                Ok(Options { effort: Effort::Optimal, ..self.engine.options(goal)? })
            }
            algorithm if self.all => Err(ArgsError::All(algorithm)),
            algorithm => Err(ArgsError::Checkpoint(algorithm)),
        }
    }
}
