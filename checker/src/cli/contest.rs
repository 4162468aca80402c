//! `checker judge`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap::{Args, Subcommand};
use solver::cli::args::BoardArgs;
use solver::cli::files;

use super::judging::JudgeArgs;
use crate::contest::{TESTLIB_FAILURE, Testlib, judge_test, kattis_status};
use crate::judge::Judgement;
use crate::{Verdict, puzzle};

const EXAMPLES: &str = "\
Examples:
  checker judge kattis 1.in 1.ans feedback/ --expect any-path < team.out
  checker judge testlib input.txt output.txt answer.txt";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct ContestArgs {
    #[command(subcommand)]
    contest: Contest,
}

/// A contest system, with its own arguments.
#[derive(Debug, Subcommand)]
pub(super) enum Contest {
    /// Judge the output on standard input, and exit with 42 to accept it or 43 to reject it
    Kattis {
        #[command(flatten)]
        test: TestArgs,
        /// The system passes the jury's answer here, but the checker does not read it
        answer: PathBuf,
        /// Write judgemessage.txt into this folder
        feedback_dir: PathBuf,
    },
    /// Judge an output file as a testlib checker does
    ///
    /// The exit status is 0 for a right answer, 1 for a wrong one, 2 for an unreadable one, and 3
    /// if the checker itself fails.
    Testlib {
        #[command(flatten)]
        test: TestArgs,
        /// Judge the output in this file
        output: PathBuf,
        /// The system passes the jury's answer here, but the checker does not read it
        answer: PathBuf,
        /// Also write the message to this file
        report: Option<PathBuf>,
        /// Write the report as XML
        #[arg(value_name = "-appes", value_parser = ["-appes", "-APPES"], allow_hyphen_values = true)]
        #[arg(hide_possible_values = true)]
        appes: Option<String>,
        /// Passed by some systems, and not used
        #[arg(long, hide = true)]
        testset: Option<String>,
        /// Passed by some systems, and not used
        #[arg(long, hide = true)]
        group: Option<String>,
    },
}

/// What both systems give.
#[derive(Debug, Args)]
pub(super) struct TestArgs {
    /// Read the test's boards from this file
    input: PathBuf,
    #[command(flatten)]
    judging: JudgeArgs,
    #[command(flatten)]
    board: BoardArgs,
}

pub(super) fn run(args: &ContestArgs) -> anyhow::Result<ExitCode> {
    match &args.contest {
        Contest::Kattis { test, feedback_dir, .. } => {
            let found = judge(test, Path::new("-"));
            files::replace(&feedback_dir.join("judgemessage.txt"), |file| {
                writeln!(file, "{found}")
            })?;
            if found.verdict == Verdict::CheckerError {
                super::tell(&found);
            }
            Ok(kattis_status(found.verdict).into())
        }
        Contest::Testlib { test, output, report, appes, .. } => {
            let found = judge(test, output);
            let testlib = Testlib::of(found.verdict);
            let message = format!("{}: {}", found.verdict, found.message);
            let text = if appes.is_some() { testlib.xml(&message) } else { message.clone() };
            let write = |path| files::replace(path, |file| file.write_all(text.as_bytes()));
            if let Some(Err(error)) = report.as_deref().map(write) {
                super::tell(format_args!("FAIL {error}"));
                return Ok(TESTLIB_FAILURE.into());
            }
            super::tell(format_args!("{} {message}", testlib.prefix));
            Ok(testlib.status.into())
        }
    }
}

/// A fault of the set-up is a verdict here, as each system has its own way to hear of it.
fn judge(test: &TestArgs, output: &Path) -> Judgement {
    let judged = || {
        let (goal, layout) = test.board.resolve()?;
        let mut puzzles = puzzle::load(&[&test.input], &goal, layout)?;
        anyhow::ensure!(!puzzles.is_empty(), "the input holds no board");
        if output != "-" && !output.exists() {
            return Ok(Judgement::new(Verdict::Unreadable, "the program wrote no output file"));
        }
        judge_test(&mut puzzles, test.judging.rules(), files::open(output)?)
            .with_context(|| output.display().to_string())
    };
    judged().unwrap_or_else(|error| Judgement::new(Verdict::CheckerError, format!("{error:#}")))
}
