//! Where submissions are staged, built and run, and how trouble there becomes a verdict.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bytesize::ByteSize;
use solver::terminal::printable_lines;

use super::finding::Fault;
use crate::Verdict;
use crate::judge::{Judgement, judge_ending};
use crate::run::{Ending, Error, Limit, Limits, Outcome, Program, Sandbox, Scratch};

const BUILD_TIME: Duration = Duration::from_mins(2);
const BUILD_MEMORY: u64 = 4_000_000_000;
const EXCERPT_LINES: usize = 20;
const EXCERPT_WIDTH: usize = 200;

/// The sandbox that a class shares, and the flag that stops the work.
pub(super) struct Bench {
    pub(super) sandbox: Sandbox,
    pub(super) interrupted: Arc<AtomicBool>,
}

impl Bench {
    /// Fails once the run is interrupted, so that the remaining tests end at once.
    pub(super) fn go_on(&self) -> Result<(), Fault> {
        if self.interrupted.load(Ordering::Relaxed) { Err(interrupted()) } else { Ok(()) }
    }

    pub(super) fn run(&self, scratch: &Scratch, program: &Program) -> Result<Outcome, Fault> {
        self.go_on()?;
        let outcome = self.sandbox.run(scratch, program).map_err(own_failure)?;
        Ok(Outcome { stderr: relative(&outcome.stderr, scratch), ..outcome })
    }

    /// A failure's first line says that it failed, and the rest is what the compiler said.
    pub(super) fn build(&self, scratch: &Scratch, program: Program) -> Result<(), Fault> {
        let limits = Limits { cpu: BUILD_TIME, memory: BUILD_MEMORY, ..Limits::default() };
        let Outcome { ending, stdout, stderr, .. } = self.run(scratch, &program.limits(limits))?;
        if ending.is_success() {
            return Ok(());
        }
        let said = if stderr.trim().is_empty() { crate::answer::decode(&stdout) } else { stderr };
        let said = relative(&said, scratch).replace('\t', " ");
        let message = format!("the build {ending}\n{}", excerpt(&said));
        Err(Fault::new(Verdict::BuildFailed, message.trim_end()))
    }

    /// A scratch copy of a submission, after its `build` command if it has one.
    pub(super) fn built(
        &self,
        submission: &Path,
        build: Option<&str>,
        run: &str,
    ) -> Result<Scratch, Fault> {
        let scratch = stage(submission, &[build.unwrap_or_default(), run])?;
        build.map_or(Ok(()), |line| self.build(&scratch, Program::shell(line)))?;
        Ok(scratch)
    }
}

pub(super) fn stage(submission: &Path, commands: &[&str]) -> Result<Scratch, Fault> {
    Scratch::stage(submission, commands).map_err(|error| match error {
        Error::Rejected(reason) => Fault::new(Verdict::BuildFailed, excerpt(&reason.to_string())),
        error => own_failure(error),
    })
}

/// A program's words without the scratch folder's path, which differs from run to run.
pub(super) fn relative(text: &str, scratch: &Scratch) -> String {
    text.replace(&*scratch.folder().to_string_lossy(), ".")
}

pub(super) fn interrupted() -> Fault {
    own_failure("not graded: the run was interrupted")
}

pub(super) fn own_failure(cause: impl Display) -> Fault {
    Fault::new(Verdict::CheckerError, excerpt(&cause.to_string()))
}

/// The verdict on a driver that ended while it was busy with `what`.
pub(super) fn failed_run(what: &str, outcome: &Outcome, limits: &Limits) -> Fault {
    let early = || Judgement::new(Verdict::Crash, "the program ended itself");
    let Judgement { verdict, message, .. } = judge_ending(outcome).unwrap_or_else(early);
    let limit = match outcome.ending {
        Ending::Exceeded(Limit::Cpu) => format!(" ({} s)", limits.cpu.as_secs_f64()),
        Ending::Exceeded(Limit::Memory) => format!(" ({})", ByteSize(limits.memory).display().si()),
        _ => String::new(),
    };
    Fault::new(verdict, format!("in {what}, {message}{limit}"))
}

/// The start of someone else's text, safe to show.
pub(super) fn excerpt(text: &str) -> String {
    let shortened = |line: &str| line.chars().take(EXCERPT_WIDTH).collect::<String>();
    printable_lines(&text.lines().take(EXCERPT_LINES).map(shortened).collect::<Vec<_>>().join("\n"))
}
