//! The `checker` command.

use std::io;
use std::process::ExitCode;

use checker::Status;
use checker::args::{Cli, Command};
use clap::Parser;

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(code) => code,
        Err(error) => {
            if !is_closed_pipe(&error) {
                eprintln!("error: {error:#}");
            }
            Status::Failed.into()
        }
    }
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Verify(_) => Ok(Status::Failed.into()),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
