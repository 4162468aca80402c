//! Generates the bundled puzzles and their manifest.

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: &Args) -> anyhow::Result<()> {
    anyhow::bail!("{} has no recipe yet", crate::workspace_root().join("puzzles").display())
}
