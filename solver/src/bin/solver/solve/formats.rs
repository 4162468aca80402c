//! An answer as `text` and as `json`.

use std::io::{self, Write};

use board::{Board, Path};
use serde::Serialize;
use solver::files::{FileError, Name};
use solver::{Algorithm, Answer, Outcome};

/// A solution whose boards would hold more tiles than this is given as letters.
const MOST_TILES_PRINTED: usize = 1 << 24;

/// The assignment's output if `moves` are proven shortest.
pub(super) fn write_text(
    output: &mut impl Write,
    board: &Board,
    moves: &Path,
    lower_bound: usize,
) -> io::Result<()> {
    let length = moves.len();
    if length > lower_bound {
        writeln!(
            output,
            "Number of moves = {length} (not proven shortest; lower bound {lower_bound})"
        )?;
        return writeln!(output, "{moves}\n");
    }
    writeln!(output, "Minimum number of moves = {length}")?;
    if (length + 1).saturating_mul(board.shape().cells()) > MOST_TILES_PRINTED {
        return writeln!(output, "{moves}\n");
    }
    let mut board = board.clone();
    writeln!(output, "{board}")?;
    for step in moves.iter() {
        board.slide([step]).map_err(io::Error::other)?;
        writeln!(output, "{board}")?;
    }
    Ok(())
}

/// One line of `--format json`.
#[derive(Serialize)]
pub(super) struct Record<'a> {
    name: &'a Name,
    #[serde(flatten)]
    size: Option<Size>,
    #[serde(flatten)]
    status: Status<'a>,
    #[serde(flatten)]
    stats: Option<Stats>,
}

#[derive(Serialize)]
struct Size {
    rows: usize,
    cols: usize,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Status<'a> {
    Solved { length: usize, optimal: bool, lower_bound: usize, moves: &'a Path },
    Unsolvable,
    Limit { message: String },
    Invalid { message: String },
}

#[derive(Serialize)]
struct Stats {
    algorithm: Algorithm,
    nodes: u64,
    seconds: f64,
}

impl<'a> Record<'a> {
    pub(super) fn solved(
        name: &'a Name,
        board: &Board,
        moves: &'a Path,
        lower_bound: usize,
    ) -> Self {
        let (length, optimal) = (moves.len(), moves.len() == lower_bound);
        Self::new(name, board, Status::Solved { length, optimal, lower_bound, moves })
    }

    pub(super) fn answer(
        name: &'a Name,
        board: &Board,
        answer: &'a Answer,
        with_stats: bool,
    ) -> Self {
        let record = match &answer.outcome {
            Outcome::Solved(found) => Self::solved(name, board, &found.moves, found.lower_bound),
            Outcome::Unsolvable => Self::new(name, board, Status::Unsolvable),
            Outcome::Limit(limit) => {
                Self::new(name, board, Status::Limit { message: limit.to_string() })
            }
        };
        let stats = with_stats.then(|| Stats {
            algorithm: answer.algorithm,
            nodes: answer.nodes,
            seconds: answer.elapsed.as_micros() as f64 / 1e6,
        });
        Self { stats, ..record }
    }

    pub(super) fn invalid(error: &'a FileError) -> Self {
        let status = Status::Invalid { message: error.message() };
        Self { name: error.name(), size: None, status, stats: None }
    }

    fn new(name: &'a Name, board: &Board, status: Status<'a>) -> Self {
        let size = Size { rows: board.shape().rows(), cols: board.shape().cols() };
        Self { name, size: Some(size), status, stats: None }
    }

    pub(super) fn write(&self, output: &mut impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut *output, self)?;
        output.write_all(b"\n")
    }
}
