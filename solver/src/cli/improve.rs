//! `solver improve`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use board::{Board, MoveNotation, Path};
use clap::Args;
use serde_json::json;

use super::args::BoardArgs;
use super::engine_args::EngineArgs;
use super::files::Puzzle;
use super::formats::{self, Csv, Format, OutputArgs, counted};
use super::interrupt::Searches;
use crate::{Engine, Improvement, Loss};

const EXAMPLES: &str = "\
Examples:
  echo '1 2 3/4 0 6/7 5 8' | solver improve - dlrr
  solver improve board.txt @moves.txt --notation tile --format moves";

/// Text names this many losses. JSON has them all.
const MOST_LOSSES_TOLD: usize = 100;
/// Text quotes the moves of a loss if they are no more than this.
const MOST_MOVES_QUOTED: usize = 24;

#[derive(Clone, Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct ImproveArgs {
    /// The file that holds the board, or - for standard input
    #[arg(value_name = "FILE")]
    input: PathBuf,
    /// The moves that solve the board. Write @FILE to read them from a file, or - for standard input
    moves: String,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: &ImproveArgs) -> anyhow::Result<ExitCode> {
    let (Puzzle { name, board, goal: own_goal }, goal) = &args.board.read_one(&args.input)?;
    let mut engine = Engine::new(args.engine.options(goal.clone())?);
    let given = args.output.moves.read(&args.moves, board, &args.input)?;
    let (searches, notation) =
        (Searches::watch(&engine.options().monitor)?, args.output.moves.notation);
    searches.run(|| {
        let Improvement { answer, losses, .. } = &engine.improve(board, &given)?;
        let solution = answer.solution().expect("an improvement has a solution");
        let mut screen = searches.console.lock();
        let output = screen.output();
        match args.output.format {
            Format::Text => formats::write_text(output, board, solution, notation)?,
            Format::Moves => writeln!(output, "{}", notation.print(board, &solution.moves))?,
            Format::Csv => {
                let row = Some((board, &answer.outcome));
                Csv::new(notation).write_row(output, name, row, own_goal.as_ref())?;
            }
            Format::Json => {
                let entry = |Loss { moves, lost }: &Loss| json!({ "first": moves.start + 1, "last": moves.end, "lost": lost });
                let mut record =
                    formats::start_json(output, name, board, &answer.outcome, notation)?;
                record.field("given_length", given.len())?;
                record.field("losses", losses.iter().map(entry).collect::<Vec<_>>())?;
                formats::end_json(record, args.output.stats.then_some(answer))?;
                return Ok(ExitCode::SUCCESS);
            }
        }
        let verdict = match (given.len() - solution.moves.len(), solution.is_optimal()) {
            (0, true) => "it is a shortest one".to_owned(),
            (0, false) => "no shorter one was found".to_owned(),
            (saved, true) => format!("a shortest one has {saved} fewer"),
            (saved, false) => format!("the best one found has {saved} fewer"),
        };
        let length = counted(given.len(), "move");
        let mut lines = vec![format!("The given solution has {length}, and {verdict}.")];
        lines.extend(describe(board, &given, losses, notation));
        if args.output.format == Format::Text {
            writeln!(screen.output(), "{}", lines.join("\n"))?;
        } else {
            screen.tell(lines.join("\n"))?;
        }
        if args.output.stats {
            screen.tell(formats::stats(name, answer))?;
        }
        Ok(ExitCode::SUCCESS)
    })
}

/// A sentence for each of the first losses.
fn describe(start: &Board, given: &Path, losses: &[Loss], notation: MoveNotation) -> Vec<String> {
    let (mut board, mut rest) = (start.clone(), given.iter());
    let sentence = |Loss { moves, lost }: &Loss| {
        let made = given.len() - rest.len();
        board.slide(rest.by_ref().take(moves.start - made)).expect("the given moves are legal");
        let quote = match moves.len() {
            ..=MOST_MOVES_QUOTED => {
                format!(" ({})", notation.print(&board, &rest.clone().take(moves.len()).collect()))
            }
            _ => String::new(),
        };
        match (moves.start + 1, moves.end) {
            (first, last) if first == last => {
                format!("Move {first}{quote} leads away from the goal, and loses {lost} moves.")
            }
            (first, last) => format!("Moves {first} to {last}{quote} lose {lost} moves."),
        }
    };
    let mut lines: Vec<_> = losses.iter().take(MOST_LOSSES_TOLD).map(sentence).collect();
    if losses.len() > MOST_LOSSES_TOLD {
        lines.push(format!("--format json lists all {} places.", losses.len()));
    }
    lines
}
