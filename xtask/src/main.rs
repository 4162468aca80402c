//! Maintenance tasks of the workspace, a module each.

mod bench;
mod dist;
mod mutants;
mod puzzles;
mod tune;
mod web;

use std::path::Path;

use clap::Parser;

/// Maintenance tasks of the workspace
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Time the solver beside its peers, and check every answer
    Bench(bench::Args),
    #[command(subcommand, hide = true)]
    BenchChild(bench::Child),
    /// Generate the bundled puzzles and their manifest
    Puzzles(puzzles::Args),
    /// Grade small changes to the right samples, and list those that still pass
    Mutants(mutants::Args),
    /// Build the Python wheel, and an archive of both programs with their manual
    Dist(dist::Args),
    /// Fit the beams' learned score on seeded random boards
    Tune(tune::Args),
    /// Build the solving page, as target/web/index.html
    Web,
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(args) => bench::run(&args),
        Task::BenchChild(child) => child.run(),
        Task::Puzzles(args) => puzzles::run(&args),
        Task::Mutants(args) => mutants::run(&args),
        Task::Dist(args) => dist::run(&args),
        Task::Tune(args) => tune::run(&args),
        Task::Web => web::run(),
    }
}

fn workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}
