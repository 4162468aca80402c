//! `checker grade`: collects a class, runs it, scores the results and reports them.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{bail, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::config::{Config, Options};
use super::output::Output;
use super::{signals, tell};
use crate::Status;
use crate::class::{self, Submission};
use crate::grade::{Grading, Summary};
use crate::report::{Report, Settings};
use crate::results::Marks;
use crate::score::{Alike, score};
use crate::settings::{Course, Run, Seed};

const EXAMPLES: &str = "\
Examples:
  checker grade class/* --run 'python3 solve.py {puzzle}'
  checker grade submissions.zip --python solve --call 'solve(tiles)' --format csv --output marks.csv
  checker grade class/* --preset coursera-java --classpath algs4.jar
  checker grade class/* --config grading.toml --format json --output results.json

The exit status is 0 if every test passes, and 1 if some fail. It is 2 if a mark is held for you, if
the options or the set-up are at fault, or if the run is interrupted.";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, args_override_self = true)]
pub(super) struct GradeArgs {
    /// Grade these submissions
    ///
    /// Each one is a folder, a zip or a file. You can also give a whole class, as a platform's
    /// download or as a folder of submissions.
    #[arg(required = true, value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    /// Grade the folder or zip as one submission, even if it looks like a class
    #[arg(long)]
    single: bool,
    /// Read options from this TOML file
    ///
    /// Each option is also a key of the file, which can add groups, weights and hidden tests.
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

/// All that the flags and the configuration ask for.
struct Resolved {
    course: Course,
    run: Run,
    reference: Option<PathBuf>,
    output: Output,
}

impl GradeArgs {
    fn resolve(&self) -> anyhow::Result<Resolved> {
        let (flags, Config { options: keys, groups, .. }) =
            (&self.options, Config::read(self.config.as_deref())?);
        let mut course = flags.course.resolve(&keys.course, &groups)?;
        if let Some(seed) = flags.machine.drawn_seed.or(keys.machine.drawn_seed) {
            ensure!(course.seed == Seed::Drawn, "--drawn-seed cannot be used with --seed");
            course.seed = Seed::Repeated(seed);
        }
        let output = flags.output.resolve(&keys.output)?;
        let zips = self.submissions.iter().filter(|path| class::is_zip(path));
        let jars = flags.course.classpath.iter().chain(&keys.course.classpath);
        output.spare(self.config.iter().chain(jars).chain(zips))?;

        let reference = flags.machine.reference.clone().or(keys.machine.reference.clone());
        let mut run = flags.machine.resolve(&keys.machine)?;
        let secrets = self.submissions.iter().chain(&self.config).chain(&reference);
        run.access.hidden.extend(secrets.cloned().chain(output.secrets()));
        // A device or a pipe has no place for a journal beside it.
        let file = output.file.as_ref().filter(|path| path.is_file() || !path.exists());
        run.journal = file.map(|path| path.with_added_extension("partial"));
        Ok(Resolved { course, run, reference, output })
    }
}

pub(super) fn run(args: &GradeArgs) -> anyhow::Result<ExitCode> {
    signals::clean_up_first()?;
    let Resolved { course, run, reference, output } = args.resolve()?;
    let commands = course.commands();
    let commands: Vec<_> = commands.iter().map(String::as_str).collect();
    let mut submissions = match &args.submissions[..] {
        [path] if args.single || output.settings.format.is_single() => vec![Submission::at(path)?],
        _ if args.single => bail!("--single takes one submission"),
        paths => class::collect(paths, &commands)?,
    };
    // The pages of an earlier run may lie among the students' folders.
    if let Some(Ok(pages)) = output.feedback.as_ref().map(|folder| folder.canonicalize()) {
        let is_pages = |path: &PathBuf| path.canonicalize().is_ok_and(|it| it == pages);
        submissions.retain(|submission| !submission.paths().iter().any(is_pages));
        ensure!(!submissions.is_empty(), "--feedback needs a folder other than the submission");
    }
    let size = submissions.len();
    output.settings.check(size)?;

    let interrupted = Arc::new(AtomicBool::new(false));
    let mut grading = Grading::new(&course, &run, submissions, interrupted.clone())?;
    if let Some(folder) = &reference {
        try_reference(&grading, &Submission::at(folder)?)?;
    }
    signals::ask_first(&interrupted)?;
    let style = ProgressStyle::with_template("grading {wide_bar} {pos}/{len}, {eta} left")?;
    let bar = ProgressBar::new(size as u64).with_style(style);
    bar.tick();
    let summary = grading.grade(|| bar.inc(1));
    bar.finish_and_clear();
    let Summary { resumed, left_out } = summary?;

    let header = grading.header();
    let scored = |each: &mut dyn FnMut(Marks) -> io::Result<()>| {
        grading.results().try_for_each(|marks| {
            let mut marks = marks?;
            score(header, &mut marks);
            each(marks)
        })
    };
    if left_out > 0 {
        let is_reported =
            run.journal.is_some() && output.file.as_ref().is_some_and(|it| it.exists());
        let status = if is_reported { Status::Failed } else { output.write(header, &scored)? };
        let advice = if run.journal.is_some() { "; the same command grades the rest" } else { "" };
        let kept = if is_reported { ", so the earlier report is left as it is" } else { "" };
        tell(format_args!("interrupted: {left_out} of {size} are not graded{kept}{advice}"));
        return Ok(status.into());
    }
    if !run.trusts_commands && reference.is_none() {
        let mut alike = Alike::new(header);
        scored(&mut |marks| {
            alike.add(&marks);
            Ok(())
        })?;
        if let Some(cause) = alike.cause() {
            grading.finish()?;
            bail!(
                "no marks are given: {cause}\nIf you are sure that the set-up is right, pass \
                 --trust-commands."
            );
        }
    }
    let status = output.write(header, &scored)?;
    output.write_feedback(header, &scored)?;
    if resumed > 0 {
        tell(format_args!("note: the marks of {resumed} of {size} come from an interrupted run"));
    }
    if let (Some(seed), Seed::Drawn) = (header.seed, course.seed) {
        // Beside a folder of puzzles or a group's own seed, --seed would do more than repeat them.
        let is_plain =
            course.folders().count() == 0 && course.groups.iter().all(|it| it.seed.is_none());
        let flag = if is_plain { "--seed" } else { "--drawn-seed" };
        tell(format_args!("note: to grade on the same puzzles again, pass {flag} {seed}"));
    }
    grading.finish()?;
    Ok(status.into())
}

/// Fails, with the report on it, unless the instructor's own solution passes every test.
fn try_reference(grading: &Grading, solution: &Submission) -> anyhow::Result<()> {
    let mut marks = grading.try_out(solution);
    score(grading.header(), &mut marks);
    if marks.is_accepted() {
        return Ok(());
    }
    let (settings, mut text) = (Settings::default(), Vec::new());
    let mut report = Report::new(&settings, grading.header(), &mut text)?;
    report.add(&marks)?;
    report.finish()?;
    bail!(
        "the reference solution fails, so nobody is graded\n{}",
        String::from_utf8_lossy(&text).trim_end()
    )
}
