//! The flags that say how hard the engine works.

use std::num::NonZeroUsize;
use std::time::Duration;

use board::Goal;
use clap::Args;

use super::args::{ArgsError, SearchArgs, parse_memory, parse_seconds};
use crate::{Effort, Options};

#[derive(Clone, Debug, Args)]
pub(super) struct EngineArgs {
    #[command(flatten)]
    pub(super) search: SearchArgs,
    /// Search until a solution is proven shortest, however long that takes
    #[arg(long)]
    optimal: bool,
    /// Print a good solution at once. On a hard board it may not be a shortest one
    #[arg(long, conflicts_with = "optimal")]
    fast: bool,
    /// Spend up to this long on each board, looking for a shorter solution or a proof
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// Let the searches and their tables use at most this much memory, such as 200MB [default: half of what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory_limit: Option<u64>,
    /// Use this many threads. The lengths do not depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl EngineArgs {
    /// The options that the flags ask for.
    pub(super) fn options(&self, goal: Goal) -> Result<Options, ArgsError> {
        let effort = match (self.optimal, self.fast) {
            (true, _) => Effort::Optimal,
            (_, true) => Effort::Fast,
            _ => Effort::Normal,
        };
        let options = Options {
            effort,
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            threads: self.threads.and_then(|threads| NonZeroUsize::new(threads.into())),
            ..self.search.options(goal)?
        };
        options.check().map_err(ArgsError::Options)?;
        Ok(options)
    }
}
