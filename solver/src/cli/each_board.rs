//! The loop of the commands that take their boards one at a time.

use std::path::PathBuf;
use std::process::ExitCode;

use board::notation::Layout;
use clap::Args;

use super::args::BoardArgs;
use super::console::{Console, Screen};
use super::files::{self, Name, Puzzle};
use super::terminal::{BAD_INPUT, UNANSWERED, prompt_if_typed};
use crate::Outcome;

#[derive(Clone, Debug, Args)]
pub(super) struct InputArgs {
    /// The files or folders that hold the boards. A folder stands for its .txt files, and - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub(super) paths: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) board: BoardArgs,
}

impl InputArgs {
    /// Gives `answer` each board, tells of those that cannot be read, and returns the exit status.
    /// `answer` says whether the board got its answer.
    pub(super) fn each_board(
        &self,
        layout: Layout,
        is_json: bool,
        console: &Console,
        mut answer: impl FnMut(&Puzzle) -> anyhow::Result<bool>,
    ) -> anyhow::Result<ExitCode> {
        let mut status = None;
        prompt_if_typed(&self.paths);
        for puzzle in files::read_boards(&self.paths, layout) {
            match puzzle {
                Ok(puzzle) if answer(&puzzle)? => {}
                Ok(_) => status = status.or(Some(UNANSWERED)),
                Err(error) => {
                    console.lock().tell_invalid(&error, is_json)?;
                    status = Some(BAD_INPUT);
                }
            }
        }
        console.lock().flush()?;
        Ok(status.map_or(ExitCode::SUCCESS, ExitCode::from))
    }
}

/// Whether `outcome` is an answer. If not, stderr says why.
pub(super) fn is_answered(
    name: &Name,
    outcome: &Outcome,
    screen: &mut Screen,
) -> anyhow::Result<bool> {
    let Outcome::Limit(limit) = outcome else { return Ok(true) };
    screen.tell(format_args!("error: {name}: {limit}"))?;
    Ok(false)
}
