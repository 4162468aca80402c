//! The options of every command that says how submissions are built and run.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

/// `--run`, `--build`, `--preset` and `--classpath`.
#[derive(Debug, Args)]
pub struct ProgramArgs {
    /// The shell command that solves a puzzle, which is in the file {puzzle} and on stdin
    #[arg(long, value_name = "COMMAND")]
    pub run: Option<String>,
    /// The shell command that builds a submission
    #[arg(long, value_name = "COMMAND")]
    pub build: Option<String>,
    /// Test Board.java and Solver.java against an edition of the assignment
    #[arg(long, value_enum)]
    pub preset: Option<Preset>,
    /// A jar that submissions may import, such as algs4.jar; may be repeated
    #[arg(long, value_name = "JAR")]
    pub classpath: Vec<PathBuf>,
}

/// A ready-made way to build and test a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Preset {
    /// Coursera's Algorithms, Part I
    CourseraJava,
    /// Princeton's COS 226
    Cos226Java,
}
