//! Running the real `solver` command in a scratch folder.

use std::fs::{self, File};
use std::process::Command;

use tempfile::TempDir;

/// A 5x5 board that no exact search finishes while a test waits.
pub(crate) const HARD: &str = "0 24 23 22 21/20 19 18 17 16/15 14 13 12 11/10 9 8 7 6/5 4 3 2 1\n";

pub(crate) struct Finished {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// `solver` with `args`, which are parted by spaces.
pub(crate) fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_solver"));
    command.args(args.split_whitespace());
    command
}

pub(crate) fn solver(args: &str, stdin: &str) -> Finished {
    solver_among(&[], args, stdin)
}

/// Runs in a folder that holds `files`, each a path and its text.
pub(crate) fn solver_among(files: &[(&str, &str)], args: &str, stdin: &str) -> Finished {
    let folder = TempDir::new().unwrap();
    for (name, text) in files.iter().chain(&[("stdin", stdin)]) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let stdin = File::open(folder.path().join("stdin")).unwrap();
    let output = command(args).current_dir(&folder).stdin(stdin).output().unwrap();
    Finished {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// What `subcommand` prints for each of `cases`, which are its flags and its input.
pub(crate) fn transcripts(subcommand: &str, cases: &[(&str, &str)]) -> String {
    let run = |(flags, stdin): &(&str, &str)| {
        let line = format!("{subcommand} {flags}");
        format!("$ {}\n{}", line.trim_start(), solver(&line, stdin).transcript())
    };
    cases.iter().map(run).collect::<Vec<_>>().join("\n").replace("solver.exe", "solver")
}

impl Finished {
    pub(crate) fn records(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub(crate) fn transcript(&self) -> String {
        let Self { status, stdout, stderr } = self;
        format!("status {status}\n--- stdout\n{stdout}--- stderr\n{stderr}")
    }
}
