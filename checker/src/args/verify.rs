//! The options of `checker verify`.

use clap::Args;

use super::JudgeArgs;

/// The options of `checker verify`.
#[derive(Debug, Args)]
pub struct VerifyArgs {
    /// How to judge.
    #[command(flatten)]
    pub judging: JudgeArgs,
}
