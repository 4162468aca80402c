//! `checker report`: scores stored results again, and reports them.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use board::notation::quoted;
use clap::Args;

use super::config::Config;
use super::output::OutputArgs;
use crate::results::{Marks, Stored};
use crate::score::score;

const EXAMPLES: &str = "\
Examples:
  checker report results.json --format html --output class.html
  checker report results.json --config grading.toml --format csv --roster gradebook.csv";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct ReportArgs {
    /// Read the results that `checker grade --format json` wrote to this file
    results: PathBuf,
    /// Take the points, the weights and the hidden groups from this configuration file
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Take the points off where a mark was held for you, unless the checker itself failed
    #[arg(long)]
    trust_commands: bool,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(args: &ReportArgs) -> anyhow::Result<ExitCode> {
    let Config { options: keys, groups, .. } = Config::read(args.config.as_deref())?;
    let output = args.output.resolve(&keys.output)?;
    output.spare(args.config.iter().chain([&args.results]))?;
    let stored = Stored::open(&args.results).with_context(|| args.results.display().to_string())?;
    output.settings.check(stored.size)?;

    let mut header = stored.header.clone();
    header.points = keys.course.points.unwrap_or(header.points);
    header.trusts_commands |= args.trust_commands || keys.machine.trust_commands;
    for entry in &groups {
        let group = header.groups.iter_mut().find(|group| group.name == entry.name);
        let group =
            group.with_context(|| format!("the results have no group {}", quoted(&entry.name)))?;
        group.weight = entry.weight.unwrap_or(group.weight);
        // A group that was hidden stays so: a mistake in this direction cannot be taken back.
        group.hidden |= entry.hidden;
    }
    ensure!(
        groups.is_empty() || header.groups.iter().any(|it| it.weight > 0.0),
        "every group has a weight of 0"
    );
    let class = |each: &mut dyn FnMut(Marks) -> io::Result<()>| {
        stored.read(&mut |mut marks| {
            score(&header, &mut marks);
            each(marks)
        })
    };
    let status = output.write(&header, &class)?;
    output.write_feedback(&header, &class)?;
    Ok(status.into())
}
