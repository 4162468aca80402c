//! The command line of `checker`.

mod judging;
mod verify;

use clap::{Parser, Subcommand};

pub use judging::JudgeArgs;
pub use verify::VerifyArgs;

/// Checks, grades and snapshots sliding-puzzle solvers
#[derive(Debug, Parser)]
#[command(name = "checker", version)]
pub struct Cli {
    /// What to do.
    #[command(subcommand)]
    pub command: Command,
}

/// The subcommands.
#[derive(Debug, Subcommand)]
pub enum Command {
    /// Judge one answer to one puzzle
    Verify(VerifyArgs),
}
