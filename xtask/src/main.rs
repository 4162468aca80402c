//! Maintenance tasks of the workspace, a module each.

mod puzzles;

use std::path::Path;

use clap::Parser;

/// Maintenance tasks of the workspace
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Generate the bundled puzzles and their manifest
    Puzzles(puzzles::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Puzzles(args) => puzzles::run(&args),
    }
}

fn workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}
