//! An answer as `text`, `json` and `csv`.

use std::io::{self, Write};

use board::notation::spreadsheet_cell;
use board::{Board, MoveNotation};
use bytesize::ByteSize;
use clap::{Args, ValueEnum};

use super::files::Name;
use super::json::{Record, status};
use super::moves::NotationArgs;
use crate::{Answer, Outcome, Solution};

/// A solution whose boards would hold more tiles than this is given as letters.
const MOST_TILES_PRINTED: usize = 1 << 24;

/// The flags that say how answers are printed.
#[derive(Clone, Copy, Debug, Args)]
pub(super) struct OutputArgs {
    /// Choose how the answers are printed
    #[arg(long, value_enum, default_value_t)]
    pub(super) format: Format,
    #[command(flatten)]
    pub(super) moves: NotationArgs,
    /// Also report the algorithm that solved each board, and the nodes and seconds that it took
    #[arg(long)]
    pub(super) stats: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    /// Print the number of moves, and then every board on the way
    #[default]
    Text,
    /// Print each board's moves on one line
    Moves,
    /// Print one JSON object for each board, on a line of its own
    Json,
    /// Print a table for a spreadsheet, with a row for each board
    Csv,
}

/// `1 move` or `2 moves`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The assignment's output if the solution is proven shortest. Whoever names another notation wants to
/// see moves, and gets them in place of the boards.
pub(super) fn write_text(
    output: &mut impl Write,
    board: &Board,
    solution: &Solution,
    notation: MoveNotation,
) -> io::Result<()> {
    let Solution { moves, lower_bound } = solution;
    let length = moves.len();
    if solution.is_optimal() {
        writeln!(output, "Minimum number of moves = {length}")?;
    } else {
        writeln!(
            output,
            "Number of moves = {length} (not proven shortest; lower bound {lower_bound})"
        )?;
    }
    let is_long = (length + 1).saturating_mul(board.shape().cells()) > MOST_TILES_PRINTED;
    if is_long || !solution.is_optimal() || notation != MoveNotation::Blank {
        return writeln!(output, "{}\n", notation.print(board, moves));
    }
    let mut board = board.clone();
    writeln!(output, "{board}")?;
    for step in moves.iter() {
        board.slide([step]).map_err(io::Error::other)?;
        writeln!(output, "{board}")?;
    }
    Ok(())
}

/// Starts a line of `--format json`, to which a command may add fields of its own.
pub(super) fn start_json<'a, W: Write>(
    output: &'a mut W,
    name: &Name,
    board: &Board,
    outcome: &Outcome,
    notation: MoveNotation,
) -> io::Result<Record<'a, W>> {
    let mut record = Record::start(output, name)?;
    record.field("rows", board.shape().rows())?;
    record.field("cols", board.shape().cols())?;
    record.status(outcome)?;
    if let Outcome::Solved(solution) = outcome {
        record.field("length", solution.moves.len())?;
        record.field("optimal", solution.is_optimal())?;
        record.field("lower_bound", solution.lower_bound)?;
        record.plain("moves", notation.print(board, &solution.moves))?;
    }
    Ok(record)
}

/// Ends the line, with what the answer cost if `stats` holds it.
pub(super) fn end_json(mut record: Record<impl Write>, stats: Option<&Answer>) -> io::Result<()> {
    if let Some(answer) = stats {
        record.field("algorithm", answer.method)?;
        record.field("nodes", answer.nodes)?;
        record.field("seconds", answer.elapsed.as_micros() as f64 / 1e6)?;
    }
    record.end()
}

/// What `--stats` says on stderr.
pub(super) fn stats(name: &Name, answer: &Answer) -> String {
    format!(
        "{name}: algorithm {}, {} nodes, {:.6} seconds, {} of memory",
        answer.method,
        answer.nodes,
        answer.elapsed.as_secs_f64(),
        ByteSize(answer.peak_memory).display().si(),
    )
}

/// The table of `--format csv`. It gains the column `goal` at the first board that has its own, and
/// repeats its header if that is not the first row.
pub(super) struct Csv {
    notation: MoveNotation,
    has_header: bool,
    has_goals: bool,
}

impl Csv {
    pub(super) fn new(notation: MoveNotation) -> Self {
        Self { notation, has_header: false, has_goals: false }
    }

    /// A board that cannot be read has no `answer`.
    pub(super) fn write_row(
        &mut self,
        output: &mut impl Write,
        name: &Name,
        answer: Option<(&Board, &Outcome)>,
        goal: Option<&Board>,
    ) -> io::Result<()> {
        if !self.has_header || (goal.is_some() && !self.has_goals) {
            (self.has_header, self.has_goals) = (true, goal.is_some());
            let last = if self.has_goals { ",goal" } else { "" };
            writeln!(output, "name,board,status,length,optimal,lower_bound,moves{last}")?;
        }
        // Only the name is the user's text. The other cells never need quoting, and can be huge.
        match spreadsheet_cell(&name.to_string()) {
            cell if cell.contains([',', '"']) => {
                write!(output, "\"{}\"", cell.replace('"', "\"\""))?;
            }
            cell => write!(output, "{cell}")?,
        }
        match answer {
            Some((board, Outcome::Solved(it))) => {
                let (length, optimal, bound) = (it.moves.len(), it.is_optimal(), it.lower_bound);
                let moves = self.notation.print(board, &it.moves);
                write!(output, ",{},solved,{length},{optimal},{bound},{moves}", board.one_line())?;
            }
            Some((board, other)) => write!(output, ",{},{},,,,", board.one_line(), status(other))?,
            None => write!(output, ",,invalid,,,,")?,
        }
        match goal {
            Some(goal) => writeln!(output, ",{}", goal.one_line()),
            None => writeln!(output, "{}", if self.has_goals { "," } else { "" }),
        }
    }
}
