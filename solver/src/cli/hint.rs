//! `solver hint`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use board::{Board, MoveNotation, Path};
use clap::Args;
use serde_json::json;

use super::args::TextOrJson;
use super::each_board::{InputArgs, is_answered};
use super::engine_args::EngineArgs;
use super::files::{self, Puzzle};
use super::formats::{counted, start_json};
use super::interrupt::Searches;
use super::moves::NotationArgs;
use super::other_goal::OtherGoals;
use super::terminal::UNANSWERED;
use crate::{BestMove, Engine, Hint, Outcome};

const EXAMPLES: &str = "\
Examples:
  solver hint puzzles/boards/3x3-20.txt
  echo '1 2 3/4 0 5/7 8 6' | solver hint --format json

If a board is too large for a proof, its hint also gives the moves that follow. Pass those
as --solution when you ask for the next hint. The hints are then sure to reach the goal.";

#[derive(Clone, Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct HintArgs {
    /// Choose how the hints are printed
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    /// Give moves that solve the board, and the hint will not be longer. Write @FILE to read them from a file, or - for standard input
    #[arg(long, value_name = "MOVES")]
    solution: Option<String>,
    #[command(flatten)]
    notation: NotationArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: &HintArgs) -> anyhow::Result<ExitCode> {
    let (goal, layout) = args.input.board.resolve()?;
    let mut engine = Engine::new(args.engine.options(goal.clone())?);
    let searches = Searches::watch(&engine.options().monitor)?;
    let (console, mut other_goals) = (&searches.console, OtherGoals::default());
    let is_json = args.format == TextOrJson::Json;
    let mut answer = |puzzle: &Puzzle, known: Option<&Path>| {
        searches.run(|| {
            let hint = engine.toward(puzzle.goal.as_ref()).hint(&puzzle.board, known)?;
            let mut screen = console.lock();
            let write = if is_json { write_json } else { write_text };
            write(screen.output(), puzzle, &hint, args.notation.notation)?;
            if hint.answer.outcome == Outcome::Unsolvable {
                other_goals.suggest(&puzzle.name, &puzzle.board, &mut screen)?;
            }
            is_answered(&puzzle.name, &hint.answer.outcome, &mut screen)
        })
    };
    let Some(solution) = &args.solution else {
        return args.input.each_board(layout, is_json, console, |puzzle| answer(puzzle, None));
    };
    let [file] = &args.input.paths[..] else { bail!("--solution is for one board") };
    let puzzle = files::read_board(file, layout)?;
    let known = args.notation.read(solution, &puzzle.board, file).context("--solution")?;
    let end = puzzle.board.replay(&known)?;
    ensure!(
        end == puzzle.goal_or(&goal).board(end.shape())?,
        "--solution: the moves do not reach the goal"
    );
    Ok(if answer(&puzzle, Some(&known))? { ExitCode::SUCCESS } else { UNANSWERED.into() })
}

fn write_text(
    output: &mut impl Write,
    puzzle: &Puzzle,
    hint: &Hint,
    notation: MoveNotation,
) -> io::Result<()> {
    let Puzzle { name, board, .. } = puzzle;
    let solution = match &hint.answer.outcome {
        Outcome::Solved(it) if it.moves.is_empty() => {
            return writeln!(output, "{name}: already solved");
        }
        Outcome::Solved(solution) => solution,
        Outcome::Unsolvable => return writeln!(output, "{name}: no solution possible"),
        Outcome::Limit(_) => return Ok(()),
    };
    let describe = |best: &BestMove| {
        let way = ["down", "left", "right", "up"][best.step.opposite() as usize];
        format!("{} (slide tile {} {way})", written(board, best, notation), best.tile)
    };
    let moves = hint.best.iter().map(describe).collect::<Vec<_>>().join(" or ");
    let length = counted(solution.moves.len(), "move");
    if solution.is_optimal() {
        let doubt = if hint.is_complete { "" } else { "; another move may be as good" };
        return writeln!(output, "{name}: {length} to go; play {moves}{doubt}");
    }
    writeln!(
        output,
        "{name}: at most {length} to go (lower bound {}); play {moves}",
        solution.lower_bound
    )?;
    writeln!(output, "then: {}", rest(board, hint, notation))
}

fn write_json(
    output: &mut impl Write,
    puzzle: &Puzzle,
    hint: &Hint,
    notation: MoveNotation,
) -> io::Result<()> {
    let Puzzle { name, board, .. } = puzzle;
    let entry = |best| json!({ "move": written(board, best, notation), "tile": best.tile });
    let mut record = start_json(output, name, board, &hint.answer.outcome, notation)?;
    record.field("best", hint.best.iter().map(entry).collect::<Vec<_>>())?;
    record.field("complete", hint.is_complete)?;
    if !hint.best.is_empty() {
        record.field("rest", rest(board, hint, notation))?;
    }
    record.end()
}

fn written(board: &Board, best: &BestMove, notation: MoveNotation) -> String {
    notation.print(board, &Path::from_iter([best.step])).to_string()
}

/// The moves that solve the board after the first of the best moves.
fn rest(board: &Board, hint: &Hint, notation: MoveNotation) -> String {
    let after =
        |best: &BestMove| Some(notation.print(&board.after(best.step)?, &best.rest).to_string());
    hint.best.first().and_then(after).unwrap_or_default()
}
