//! `checker verify`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::{Args, ValueEnum};
use solver::cli::args::BoardArgs;
use solver::cli::files;

use super::judging::JudgeArgs;
use crate::Status;
use crate::puzzle::{self, judge_with_proof};

const EXAMPLES: &str = "\
Examples:
  solver puzzles/boards/3x3-04.txt | checker verify 3x3-04 -
  checker verify puzzle.txt answer.txt --expect any-path --format json

The exit status is 0 if the answer is right, and 1 if it is wrong. It is 2 if the input or the
options are at fault, or if the checker cannot find the shortest length.";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct VerifyArgs {
    /// Read the board from this file, or take the bundled puzzle with this name, such as 3x3-04
    puzzle: PathBuf,
    /// Read the answer from this file, or from standard input if it is -
    answer: PathBuf,
    /// Choose how the verdict is printed
    #[arg(long, value_enum, default_value_t)]
    format: VerifyFormat,
    #[command(flatten)]
    judging: JudgeArgs,
    #[command(flatten)]
    board: BoardArgs,
}

/// How a verdict is printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum VerifyFormat {
    /// Print the verdict, its reason, and the boards of the wrong step
    #[default]
    Text,
    /// Print one JSON object
    Json,
}

pub(super) fn run(args: &VerifyArgs) -> anyhow::Result<ExitCode> {
    ensure!(
        args.puzzle != *"-" || args.answer != *"-",
        "the puzzle and the answer cannot both come from standard input"
    );
    let (goal, layout) = args.board.resolve()?;
    let puzzle = puzzle::find(&args.puzzle, &goal, layout)?;
    let judgement = judge_with_proof(&puzzle, args.judging.rules(), files::open(&args.answer)?)
        .with_context(|| args.answer.display().to_string())?;
    match args.format {
        VerifyFormat::Text => super::show(&judgement)?,
        VerifyFormat::Json => super::show(serde_json::to_string(&judgement)?)?,
    }
    Ok(Status::from(judgement.verdict).into())
}
