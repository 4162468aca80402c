//! `solver solve`.

use std::io::{self, Write};
use std::process::ExitCode;

use solver::args::SolveArgs;
use solver::{Engine, files};

pub(crate) fn run(args: &SolveArgs) -> anyhow::Result<ExitCode> {
    let (goal, size) = args.board.resolve()?;
    let mut engine = Engine::new(args.options(goal)?);
    for puzzle in files::read_boards(&args.inputs, size) {
        match engine.solve(&puzzle?.board)?.solution() {
            Some(solution) => writeln!(io::stdout(), "{}", solution.moves)?,
            None => writeln!(io::stdout(), "unsolvable")?,
        }
    }
    Ok(ExitCode::SUCCESS)
}
