//! `solver inspect`: the facts about a board that need no search.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use board::{Board, Move};
use serde::Serialize;
use serde_json::json;
use solver::args::{InspectArgs, InspectFormat};
use solver::files::{self, Name};
use solver::terminal::BAD_INPUT;

use crate::{hint, tell};

#[derive(Serialize)]
struct Facts<'a> {
    name: &'a Name,
    rows: usize,
    cols: usize,
    board: &'a Board,
    goal: &'a Board,
    hamming: usize,
    manhattan: usize,
    is_goal: bool,
    solvable: bool,
    reason: String,
    neighbors: Vec<Board>,
    twin: Board,
}

pub(crate) fn run(args: &InspectArgs) -> anyhow::Result<ExitCode> {
    let (goal, size) = args.board.resolve()?;
    let mut output = BufWriter::new(io::stdout().lock());
    let mut status = ExitCode::SUCCESS;
    for puzzle in files::read_boards(&args.inputs, size) {
        match puzzle {
            Ok(puzzle) => {
                let goal = goal.board(puzzle.board.shape())?;
                Facts::new(&puzzle.name, &puzzle.board, &goal).write(args.format, &mut output)?;
                output.flush()?;
                if !puzzle.board.can_reach(&goal)
                    && let Some(hint) = hint::other_goal(&puzzle.name, &puzzle.board)
                {
                    tell(hint);
                }
            }
            Err(error) => {
                if args.format == InspectFormat::Json {
                    writeln!(
                        output,
                        "{}",
                        json!({"name": error.name(), "status": "invalid", "message": error.message()})
                    )?;
                    output.flush()?;
                }

                tell(format_args!("error: {error}"));
                status = BAD_INPUT.into();
            }
        }
    }
    Ok(status)
}

impl<'a> Facts<'a> {
    fn new(name: &'a Name, board: &'a Board, goal: &'a Board) -> Self {
        Self {
            name,
            rows: board.shape().rows(),
            cols: board.shape().cols(),
            board,
            goal,
            hamming: board.hamming_to(goal),
            manhattan: board.manhattan_to(goal),
            is_goal: board == goal,
            solvable: board.can_reach(goal),
            reason: reason(board, goal),
            neighbors: board.neighbors().collect(),
            twin: board.twin(),
        }
    }

    fn write(&self, format: InspectFormat, output: &mut impl Write) -> io::Result<()> {
        if format == InspectFormat::Json {
            serde_json::to_writer(&mut *output, self)?;
            return writeln!(output);
        }
        writeln!(output, "name       {}", self.name)?;
        writeln!(output, "size       {}", self.board.shape())?;
        writeln!(output, "board      {}", self.board.one_line())?;
        writeln!(output, "goal       {}", self.goal.one_line())?;
        writeln!(output, "hamming    {}", self.hamming)?;
        writeln!(output, "manhattan  {}", self.manhattan)?;
        for step in Move::ALL {
            if let Some(neighbor) = self.board.after(step) {
                writeln!(output, "neighbor   {} ({step})", neighbor.one_line())?;
            }
        }
        writeln!(output, "twin       {}", self.twin.one_line())?;
        writeln!(output, "solvable   {}", if self.solvable { "yes" } else { "no" })?;
        writeln!(output, "reason     {}\n", self.reason)
    }
}

fn reason(board: &Board, goal: &Board) -> String {
    let counted = |count: usize, noun: &str| {
        let (plural, parity) = (if count == 1 { "" } else { "s" }, ["even", "odd"][count % 2]);
        format!("{count} {noun}{plural} ({parity})")
    };
    format!(
        "The board is {} from the goal, and the blank is {} from its place. A move is one swap \
         and one step, so the parities must agree, and they {}.",
        counted(board.exchanges_to(goal), "swap"),
        counted(board.shape().distance(board.blank(), goal.blank()), "step"),
        if board.can_reach(goal) { "do" } else { "do not" },
    )
}
