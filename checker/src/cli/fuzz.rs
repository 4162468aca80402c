//! `checker fuzz`.

use std::ffi::OsString;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;
use board::Board;
use clap::Args;
use indicatif::ProgressBar;
use solver::cli::args::{BoardArgs, parse_seconds};

use super::judging::JudgeArgs;
use super::program::ProgramArgs;
use super::{show, signals};
use crate::attempt::Command;
use crate::fuzz::{Finding, Fuzzer};
use crate::results::Diagnosis;
use crate::settings::Testing;
use crate::{Puzzle, Status, puzzle};

const EXAMPLES: &str = "\
Examples:
  checker fuzz --run 'python3 solve.py {puzzle}'
  checker fuzz --run './solve {tiles:,}' --size 3x3 --seconds 60 --seed 7

The exit status is 0 if the solver passes every board, 1 if it fails one, and 2 if the options are
at fault.";

/// The usual help also offers `paired`, which is for boards that are read.
const GOAL: &str = "Choose what counts as solved. This is standard (the default), blank-first, \
    snail, a board, or a file that holds one";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, mut_arg("goal", |goal| goal.help(GOAL)))]
pub(super) struct FuzzArgs {
    /// Solve each puzzle with this shell command
    ///
    /// The command runs in the current folder without containment. It gets the puzzle on standard
    /// input, and it may hold the placeholders of `checker grade`, such as {puzzle}.
    #[arg(long, value_name = "COMMAND")]
    run: String,
    /// Look for a failure for this many seconds
    ///
    /// Making the failing board smaller may take as long again.
    #[arg(long, value_name = "N", value_parser = parse_seconds, default_value = "10")]
    seconds: Duration,
    /// Generate the boards from this seed
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Try only this board, such as '1 2/0 3'
    #[arg(long = "board", value_name = "BOARD")]
    only: Option<Board>,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    judging: JudgeArgs,
    #[command(flatten)]
    boards: BoardArgs,
}

/// `words` is the command line, from which the command that repeats a failure is made.
pub(super) fn run(args: &FuzzArgs, words: &[OsString]) -> anyhow::Result<ExitCode> {
    signals::clean_up_first()?;
    let command = Command::new(&args.run, args.program.input.as_deref(), None)?;
    let (goal, layout) = args.boards.resolve()?;
    ensure!(!layout.is_paired, "--goal paired is for files of boards, and fuzz makes its own");
    let size = layout.size;
    ensure!(
        !command.runs_tiles_together() || size.is_some_and(|size| size.cells() <= 10),
        "{{tiles:}} cannot write tiles of two digits; add --size 3x3"
    );
    let (rules, limits) = (args.judging.rules(), args.program.limits());
    let testing = Testing { rules, goal, size, limits, ..Testing::default() };
    let fuzzer = Fuzzer::new(&command, &testing)?;
    if let Some(board) = &args.only {
        let mut puzzles = [Puzzle::new("", board.clone(), &testing.goal)?];
        if rules.expect.needs_shortest() {
            puzzle::prove(&mut puzzles);
        }
        let judgement = fuzzer.judge(&puzzles[0])?;
        show(&judgement)?;
        return Ok(Status::from(judgement.verdict).into());
    }

    let bar = ProgressBar::new_spinner();
    let found = fuzzer.run(args.seed, args.seconds, || bar.inc(1));
    bar.finish_and_clear();
    let Finding { passed, failure, is_constant } = found?;
    let Some((verdict, Diagnosis { mistake, board, evidence })) = failure else {
        show(format_args!("passed all {passed} boards"))?;
        return Ok(Status::Accepted.into());
    };
    let board = board.one_line().to_string();
    show(format_args!("smallest failing board found: {board}\n{verdict}: {evidence}"))?;
    if is_constant {
        show("The program fails in this way on every board, so check the command in --run.")?;
    }
    if let Some(mistake) = mistake {
        show(format_args!("likely mistake: {mistake}. {}", mistake.advice()))?;
    }
    let given: Vec<_> = words.iter().skip(1).map(|word| word.to_string_lossy()).collect();
    let again = ["checker"].into_iter().chain(given.iter().map(|word| &**word));
    show(format_args!("repeat with: {}", shlex::try_join(again.chain(["--board", &board]))?))?;
    Ok(Status::from(verdict).into())
}
