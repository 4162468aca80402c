//! The `checker` command: its flags, its configuration file, and all that it prints.

mod check;
mod choices;
mod config;
mod contest;
mod course;
mod fuzz;
mod grade;
mod init;
mod judging;
mod machine;
mod output;
mod program;
mod report;
mod signals;
mod snapshot;
mod testing;
mod verify;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use board::notation::printable_lines;
use board::{Goal, Shape};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use solver::cli::terminal::is_closed_pipe;

use crate::contest::TESTLIB_FAILURE;
use crate::puzzle::{self, Reach};
use crate::{Puzzle, Status};

/// What a shell reports for a closed pipe. Unlike 0, it cannot pass for an acceptance.
const CLOSED_PIPE: u8 = 141;

/// Checks, grades and snapshots sliding-puzzle solvers
#[derive(Debug, Parser)]
#[command(name = "checker", version, args_conflicts_with_subcommands = true)]
#[command(after_help = check::EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    check: check::CheckArgs,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Test this project's solver against known shortest lengths (the default command)
    Check(check::CheckArgs),
    /// Judge one answer to one puzzle
    Verify(verify::VerifyArgs),
    /// Build, run and mark students' submissions
    Grade(Box<grade::GradeArgs>),
    /// Make a report from stored results, without running anything
    Report(report::ReportArgs),
    /// Record a solver's answers, and show what has changed in later runs
    Snapshot(snapshot::SnapshotArgs),
    /// Run your solver on generated boards, and show the smallest board that it fails
    Fuzz(fuzz::FuzzArgs),
    /// Judge a contestant's output for a contest system, such as Kattis
    Judge(contest::ContestArgs),
    /// Write the files that grade submissions on Gradescope, Classroom 50 or GitHub
    Init(Box<init::InitArgs>),
}

/// Runs the command. The first of `words` is its own name.
pub fn main(words: &[OsString]) -> ExitCode {
    if let Some(refusal) = solver::cli::terminal::refuse_submission() {
        return refusal;
    }
    let parsed = Cli::command().try_get_matches_from(words);
    let (cli, matches) = match parsed.and_then(|it| Ok((Cli::from_arg_matches(&it)?, it))) {
        Ok(parsed) => parsed,
        // To testlib, the usual status for bad usage would blame the contestant.
        Err(error)
            if error.use_stderr() && words.iter().skip(1).take(2).eq(["judge", "testlib"]) =>
        {
            tell(format_args!("FAIL {}", error.to_string().trim_end()));
            return TESTLIB_FAILURE.into();
        }
        Err(error) => error.exit(),
    };
    let finished = match cli.command.unwrap_or(Command::Check(cli.check)) {
        Command::Check(args) => check::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Grade(args) => grade::run(&args),
        Command::Report(args) => report::run(&args),
        Command::Snapshot(args) => snapshot::run(&args),
        Command::Fuzz(args) => fuzz::run(&args, words),
        Command::Judge(args) => contest::run(&args),
        Command::Init(args) => init::run(&args, matches.subcommand().map_or(&matches, |it| it.1)),
    };
    finished.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return CLOSED_PIPE.into();
        }
        tell(format_args!("error: {error:#}"));
        Status::Failed.into()
    })
}

/// Writes a result to stdout.
fn show(result: impl Display) -> anyhow::Result<()> {
    Ok(io::stdout().write_all(printable_lines(&format!("{result}\n")).as_bytes())?)
}

/// Writes a message to stderr. Unlike `eprintln!`, it survives a closed stderr.
fn tell(message: impl Display) {
    let _ = io::stderr().write_all(printable_lines(&format!("{message}\n")).as_bytes());
}

/// The bundled puzzles that a command works on when it is given none.
fn bundled(goal: &Goal, size: Option<Shape>, reach: Reach) -> anyhow::Result<Vec<Puzzle>> {
    let puzzles = puzzle::bundled(goal, size, reach);
    anyhow::ensure!(
        !puzzles.is_empty(),
        "no bundled puzzle has that size; give a folder of your own"
    );
    Ok(puzzles)
}
