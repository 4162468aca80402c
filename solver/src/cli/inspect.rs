//! `solver inspect`: the facts about a board that need no search.

use std::io::{self, Write};
use std::process::ExitCode;

use board::{Board, Move};
use clap::Args;

use super::args::TextOrJson;
use super::console::Console;
use super::each_board::InputArgs;
use super::files::Puzzle;
use super::json::Record;
use super::other_goal::OtherGoals;

const EXAMPLES: &str = "\
Examples:
  solver inspect puzzles/boards/3x3-04.txt
  echo '1 3 4/8 0 2/7 6 5' | solver inspect --goal snail --format json";

#[derive(Clone, Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct InspectArgs {
    /// Choose how the facts are printed
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    input: InputArgs,
}

pub(super) fn run(args: &InspectArgs) -> anyhow::Result<ExitCode> {
    let (goal, layout) = args.input.board.resolve()?;
    let (console, mut other_goals) = (Console::watched()?, OtherGoals::default());
    let is_json = args.format == TextOrJson::Json;
    args.input.each_board(layout, is_json, &console, |puzzle| {
        let goal = puzzle.goal_or(&goal).board(puzzle.board.shape())?;
        let mut screen = console.lock();
        let write = if is_json { write_json } else { write_text };
        write(screen.output(), puzzle, &goal)?;
        if !puzzle.board.can_reach(&goal) {
            other_goals.suggest(&puzzle.name, &puzzle.board, &mut screen)?;
        }
        Ok(true)
    })
}

fn write_text(output: &mut impl Write, puzzle: &Puzzle, goal: &Board) -> io::Result<()> {
    let Puzzle { name, board, .. } = puzzle;
    writeln!(output, "name       {name}")?;
    writeln!(output, "size       {}", board.shape())?;
    writeln!(output, "board      {}", board.one_line())?;
    writeln!(output, "goal       {}", goal.one_line())?;
    writeln!(output, "hamming    {}", board.hamming_to(goal))?;
    writeln!(output, "manhattan  {}", board.manhattan_to(goal))?;
    for step in Move::ALL {
        if let Some(neighbor) = board.after(step) {
            writeln!(output, "neighbor   {} ({step})", neighbor.one_line())?;
        }
    }
    writeln!(output, "twin       {}", board.twin().one_line())?;
    writeln!(output, "solvable   {}", if board.can_reach(goal) { "yes" } else { "no" })?;
    writeln!(output, "reason     {}\n", board.explain_parity(goal))
}

fn write_json(output: &mut impl Write, puzzle: &Puzzle, goal: &Board) -> io::Result<()> {
    let Puzzle { name, board, .. } = puzzle;
    let mut record = Record::start(output, name)?;
    record.field("rows", board.shape().rows())?;
    record.field("cols", board.shape().cols())?;
    record.field("board", board)?;
    record.field("goal", goal)?;
    record.field("hamming", board.hamming_to(goal))?;
    record.field("manhattan", board.manhattan_to(goal))?;
    record.field("is_goal", board == goal)?;
    record.field("solvable", board.can_reach(goal))?;
    record.field("reason", board.explain_parity(goal))?;
    record.field("neighbors", board.neighbors().collect::<Vec<_>>())?;
    record.field("twin", board.twin())?;
    record.end()
}
