//! The options of `checker grade` that concern this machine and this run, and not the assignment.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use crate::run::{Access, Containment};
use crate::settings::Run;

#[derive(Debug, Default, Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(super) struct MachineArgs {
    /// Grade your own solution first, and stop unless it passes every test
    #[arg(long, value_name = "FOLDER")]
    pub reference: Option<PathBuf>,
    /// Take the points off where a mark would be held for you
    ///
    /// Pass this if you are sure that the set-up is right.
    #[arg(long)]
    pub trust_commands: bool,
    /// Repeat the puzzles of an earlier run that drew this seed
    ///
    /// That run prints the option to pass.
    #[arg(long, value_name = "S")]
    pub drawn_seed: Option<u64>,
    /// Do not look for the smallest board on which a submission fails
    #[arg(long)]
    no_diagnosis: bool,
    /// Grade this many submissions at once [default: one for each core, as far as memory allows]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Let submissions read this file or folder, such as a compiler in an unusual place
    ///
    /// Repeat the option to give several paths.
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,
    /// Run submissions without containment, so that they can do all that you can
    #[arg(long)]
    no_sandbox: bool,
    /// Run submissions as an unprivileged user if the system offers no other containment
    ///
    /// This is meant for root in a throwaway container. A submission can then read and write
    /// whatever any user can.
    #[arg(long)]
    unprivileged: bool,
}

impl MachineArgs {
    /// The run that these flags ask for, over the keys of a configuration.
    pub(super) fn resolve(&self, keys: &Self) -> anyhow::Result<Run> {
        let is_set = |flag: fn(&Self) -> bool| flag(self) || flag(keys);
        let containment = match (is_set(|it| it.no_sandbox), is_set(|it| it.unprivileged)) {
            (true, true) => anyhow::bail!("--unprivileged cannot be used with --no-sandbox"),
            (true, false) => Containment::Off,
            (false, true) => Containment::Unprivileged,
            (false, false) => Containment::Full,
        };
        let readable = [&keys.allow_read[..], &self.allow_read].concat();
        Ok(Run {
            containment,
            access: Access { readable, ..Access::default() },
            jobs: self.jobs.or(keys.jobs),
            trusts_commands: is_set(|it| it.trust_commands),
            skips_diagnosis: is_set(|it| it.no_diagnosis),
            stops_at_failure: false,
            journal: None,
        })
    }
}
