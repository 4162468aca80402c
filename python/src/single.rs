//! The calls on one board. Each returns the fields of a named tuple.

use std::slice;

use board::{Board, MoveNotation, Path, Tile};
use checker::judge::Rules;
use checker::puzzle::{self, Puzzle};
use pyo3::prelude::*;
use solver::{Answer, Engine, Outcome, Solution};

use crate::LimitError;
use crate::convert::{self, invalid};
use crate::engines::Settings;

/// The moves, their number, whether they are proven shortest, and the lower bound.
type Fields = (String, usize, bool, usize);
/// A best move, its tile, and the moves that follow it.
type Best = (String, Tile, String);
/// The verdict, its message, the answer's length, the shortest, and the moves still needed.
type Ruling = (String, String, Option<usize>, Option<usize>, Option<usize>);

fn solution(answer: &Answer) -> PyResult<Option<&Solution>> {
    match &answer.outcome {
        Outcome::Limit(limit) => Err(LimitError::new_err(format!("the search {limit}"))),
        _ => Ok(answer.solution()),
    }
}

fn fields(solution: &Solution, moves: String) -> Fields {
    (moves, solution.moves.len(), solution.is_optimal(), solution.lower_bound)
}

#[pyfunction]
pub(crate) fn solve(
    board: &Bound<PyAny>,
    mut settings: Settings,
    notation: &str,
) -> PyResult<Option<Fields>> {
    let (py, notation) = (board.py(), convert::named::<MoveNotation>(notation)?);
    let board = settings.read(board)?;
    settings.run(py, (slice::from_ref(&board), 1), None, |engine, _| {
        let answer = engine.solve(&board).map_err(invalid)?;
        Ok(solution(&answer)?.map(|it| fields(it, notation.print(&board, &it.moves).to_string())))
    })
}

#[pyfunction]
pub(crate) fn hint(
    board: &Bound<PyAny>,
    mut settings: Settings,
    known: Option<&str>,
) -> PyResult<Option<(Fields, Vec<Best>)>> {
    let (py, known) = (board.py(), known.map(str::parse::<Path>).transpose().map_err(invalid)?);
    let board = settings.read(board)?;
    settings.run(py, (slice::from_ref(&board), 1), None, |engine, _| {
        let hint = engine.hint(&board, known.as_ref()).map_err(invalid)?;
        let best = hint.best.iter().map(|it| (it.step.to_string(), it.tile, it.rest.to_string()));
        Ok(solution(&hint.answer)?.map(|it| (fields(it, it.moves.to_string()), best.collect())))
    })
}

#[pyfunction]
pub(crate) fn verify(
    board: &Bound<PyAny>,
    text: &str,
    mut settings: Settings,
    rules: (String, String, bool),
) -> PyResult<Ruling> {
    let (expect, notation, strict) = rules;
    let rules =
        Rules { expect: convert::named(&expect)?, notation: convert::named(&notation)?, strict };
    let (py, board) = (board.py(), settings.read(board)?);
    let puzzle = Puzzle::new("", board, &settings.goal).map_err(invalid)?;
    settings.run(py, (slice::from_ref(&puzzle.board), 1), None, |engine, _| {
        // Where a proof is certain, this engine's tables give it sooner than the judge's own would.
        let is_certain = puzzle.board.shape().cells() <= solver::ALWAYS_PROVEN_CELLS;
        let shortest = is_certain.then(|| distance(engine, &puzzle.board)).flatten();
        let puzzle = Puzzle { shortest, ..puzzle.clone() };
        let found = puzzle::judge_with_proof(&puzzle, rules, text.as_bytes())?;
        let remaining = found.reached(&puzzle).and_then(|board| distance(engine, board));
        Ok((found.verdict.to_string(), found.message, found.length, found.shortest, remaining))
    })
}

fn distance(engine: &mut Engine, board: &Board) -> Option<usize> {
    engine.solve(board).ok()?.solution()?.proven_length()
}
