//! `checker snapshot`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{bail, ensure};
use board::Goal;
use clap::Args;
use indicatif::ProgressBar;
use solver::Options;
use solver::cli::args::{BoardArgs, SearchArgs};

use super::judging::JudgeArgs;
use super::program::ProgramArgs;
use super::{show, signals};
use crate::attempt::Command;
use crate::snapshot::{Entry, Format, Report, Settings, Snapshot, Subject, compare};
use crate::{Status, Verdict, puzzle};

const EXAMPLES: &str = "\
Examples:
  checker snapshot answers.toml --run 'python3 solve.py {puzzle}'
  checker snapshot answers.toml --run 'python3 solve.py {puzzle}' --cost nodes --accept
  checker snapshot astar.toml --algorithm astar --puzzles homework --format junit

The first run writes FILE, unless the variable CI is set. Later runs compare with it, and exit with
1 on a regression.";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct SnapshotArgs {
    /// Keep the snapshot in this file
    file: PathBuf,
    /// Record the answers of this shell command [default: this project's solver]
    ///
    /// The command runs in the current folder without containment. It gets the puzzle on standard
    /// input, and it may hold the placeholders of `checker grade`, such as {puzzle}.
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["algorithm", "heuristic"])]
    run: Option<String>,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    search: SearchArgs,
    /// Solve the puzzles in this folder [default: the bundled puzzles]
    #[arg(long, value_name = "FOLDER")]
    puzzles: Option<PathBuf>,
    /// Also record the figure that the solver prints beside this word, such as nodes
    #[arg(long, value_name = "LABEL", value_parser = parse_label)]
    cost: Option<String>,
    /// Let a cost rise by this many percent before it counts as a regression
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent, default_value = "5", requires = "cost")]
    tolerance: f64,
    /// Overwrite the snapshot with this run's answers
    #[arg(long)]
    accept: bool,
    /// Choose how the result is printed
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    judging: JudgeArgs,
    #[command(flatten)]
    board: BoardArgs,
}

fn parse_label(text: &str) -> Result<String, &'static str> {
    let is_label = text.len() <= 100 && text.contains(char::is_alphanumeric);
    is_label.then(|| text.to_owned()).ok_or("a label is a few words, such as nodes")
}

fn parse_percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim_end_matches('%').parse().ok();
    percent
        .filter(|it| (0.0..f64::INFINITY).contains(it))
        .ok_or("a percentage is a number such as 5")
}

/// Whether a CI system is running the command. They all set this variable.
fn is_ci() -> bool {
    std::env::var_os("CI")
        .is_some_and(|it| !["", "0", "false"].iter().any(|no| it.eq_ignore_ascii_case(no)))
}

impl SnapshotArgs {
    /// The solver to record.
    fn subject(&self, goal: Goal) -> anyhow::Result<Subject> {
        let ProgramArgs { ref input, time_limit, memory_limit } = self.program;
        if let Some(line) = &self.run {
            return Ok(Subject::Program(
                Command::new(line, input.as_deref(), None)?,
                self.program.limits(),
            ));
        }
        ensure!(
            self.cost.as_ref().is_none_or(|label| label == "nodes"),
            "without --run, the only cost is nodes"
        );
        Ok(Subject::Own(Options { time_limit, memory_limit, ..self.search.options(goal)? }))
    }

    /// Fails unless this run may be compared with `old`, or take its place.
    fn check(&self, old: Option<&Snapshot>, settings: &Settings) -> anyhow::Result<()> {
        let file = self.file.display();
        let recorded = match old {
            _ if self.accept => return Ok(()),
            None if is_ci() => bail!(
                "{file} is missing or empty, and under CI it is not written; record it with --accept, \
                 and commit it"
            ),
            Some(old) if old.settings != *settings => old.settings.to_string(),
            // A dropped --run would test this project's solver, and pass for ever.
            Some(Snapshot { solver: Some(was), .. }) if was.is_own() != self.run.is_none() => {
                was.to_string()
            }
            _ => return Ok(()),
        };
        bail!("{file} was recorded with {recorded}; give just those options, or --accept")
    }

    /// Fails if `entries` would make a snapshot that can catch nothing.
    fn check_worth_recording(&self, entries: &[Entry]) -> anyhow::Result<()> {
        let (file, Some(Entry { name, verdict, message, .. })) =
            (self.file.display(), entries.first())
        else {
            bail!("there are no puzzles to record");
        };
        ensure!(
            entries.iter().any(|entry| entry.verdict.is_of_an_answer()),
            "no puzzle was answered, so {file} is not written\n{name}: {verdict}: {message}"
        );
        if let Some(label) =
            self.cost.as_ref().filter(|_| entries.iter().all(|it| it.cost.is_none()))
        {
            bail!("the solver never printed a figure beside `{label}`, so {file} is not written");
        }
        Ok(())
    }
}

pub(super) fn run(args: &SnapshotArgs) -> anyhow::Result<ExitCode> {
    signals::clean_up_first()?;
    let (goal, layout) = args.board.resolve()?;
    let (subject, rules) = (args.subject(goal.clone())?, args.judging.rules());
    let settings = Settings::new(&goal, rules, args.cost.clone());
    let old = Snapshot::read(&args.file)?;
    args.check(old.as_ref(), &settings)?;

    let mut puzzles = match &args.puzzles {
        Some(folder) => puzzle::load(&[folder], &goal, layout)?,
        None => super::bundled(&goal, layout.size, subject.reach())?,
    };
    if rules.expect.needs_shortest() {
        puzzle::prove(&mut puzzles);
    }
    let bar = ProgressBar::new(puzzles.len() as u64);
    let entries = subject.record(&puzzles, rules, args.cost.as_deref(), || bar.inc(1));
    bar.finish_and_clear();
    let new = Snapshot::new(settings, subject.solver(), entries?);
    if let Some(failed) = new.entries.iter().find(|entry| entry.verdict == Verdict::CheckerError) {
        let Entry { name, message, .. } = failed;
        bail!("{name}: {message}; list it in expected.tsv, or use --expect any-path");
    }

    let recorded = old.is_none() || args.accept;
    if recorded {
        args.check_worth_recording(&new.entries)?;
        new.write(&args.file)?;
    }
    let changes = old.map(|old| compare(&old, &new, args.tolerance / 100.0)).unwrap_or_default();
    let file = args.file.display().to_string();
    let report = Report { file, recorded, changes, puzzles: &new.entries };
    show(report.written(args.format)?)?;
    Ok(if report.passed() { Status::Accepted } else { Status::Rejected }.into())
}
