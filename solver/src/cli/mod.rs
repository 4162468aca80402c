//! The `solver` command: a module for each subcommand, with its flags, and what they share.
//!
//! Nothing outside this folder knows of flags, files or the terminal. `args` and
//! `terminal` are public only for `checker`, and may change in any release.

mod apply;
pub mod args;
pub mod compare;
mod console;
mod each_board;
mod engine_args;
pub mod files;
mod formats;
mod generate;
mod hint;
mod improve;
mod inspect;
mod interrupt;
mod json;
mod moves;
mod other_goal;
pub mod render;
mod solve;
pub mod terminal;
mod trace;

use std::path::Path;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::terminal::{BAD_INPUT, is_closed_pipe, tell};

/// Solves sliding puzzles. Each move says where the blank goes: u (up), d (down), l (left) or r (right)
#[derive(Debug, Parser)]
#[command(name = "solver", version, args_conflicts_with_subcommands = true)]
#[command(after_help = solve::EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::SolveArgs,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Solve boards. This is what happens if you name no command
    Solve(solve::SolveArgs),
    /// Show every move that starts a shortest solution
    Hint(hint::HintArgs),
    /// Play some moves on a board, and print the board that they lead to
    Apply(apply::ApplyArgs),
    /// Shorten a solution, and show where it wasted moves
    Improve(improve::ImproveArgs),
    /// Show a textbook search step by step, and count its nodes
    Trace(trace::TraceArgs),
    /// Show a board's distances, neighbors and twin, and why it is or is not solvable
    Inspect(inspect::InspectArgs),
    /// Draw a board or its solution, as a picture or as a page that plays it
    Render(render::RenderArgs),
    /// Run each algorithm and heuristic on the same boards, and show what they cost
    Compare(compare::CompareArgs),
    /// Make random boards, or boards whose shortest solution has a given length
    Generate(generate::GenerateArgs),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    if let Some(refusal) = terminal::refuse_submission() {
        return refusal;
    }
    let cli = Cli::parse();
    // After a flag, a command's name is parsed as a file's.
    let mut names = cli.solve.inputs.iter().filter_map(|path| path.to_str());
    if let Some(name) = names.find(|it| Command::has_subcommand(it) && !Path::new(it).exists()) {
        tell(format_args!("error: write the command first, as in solver {name} FILE --goal snail"));
        return BAD_INPUT.into();
    }
    let finished = match cli.command.unwrap_or(Command::Solve(cli.solve)) {
        Command::Solve(args) => solve::run(&args),
        Command::Hint(args) => hint::run(&args),
        Command::Apply(args) => apply::run(&args),
        Command::Improve(args) => improve::run(&args),
        Command::Trace(args) => trace::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Inspect(args) => inspect::run(&args),
        Command::Render(args) => render::run(&args),
        Command::Compare(args) => compare::run(&args),
    };
    finished.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        tell(format_args!("error: {error:#}"));
        BAD_INPUT.into()
    })
}
