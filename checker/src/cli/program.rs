//! The options of the commands that run the user's own solver.

use std::time::Duration;

use clap::Args;
use solver::cli::args::{parse_memory, parse_seconds};

use crate::run::Limits;

#[derive(Debug, Args)]
pub(super) struct ProgramArgs {
    /// Write the puzzle with this template, in which the placeholders of --run are replaced
    ///
    /// The text goes to standard input and to the file {puzzle}. Without a template, it has the
    /// side on one line and then the rows.
    #[arg(long, value_name = "TEMPLATE", requires = "run")]
    pub input: Option<String>,
    /// Allow this much time for each puzzle [default with --run: 5 seconds of processor time]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub time_limit: Option<Duration>,
    /// Allow this much memory for each puzzle [default with --run: 1GB]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    pub memory_limit: Option<u64>,
}

impl ProgramArgs {
    pub(super) fn limits(&self) -> Limits {
        let usual = Limits::default();
        let cpu = self.time_limit.unwrap_or(usual.cpu);
        Limits { cpu, memory: self.memory_limit.unwrap_or(usual.memory), ..usual }
    }
}
