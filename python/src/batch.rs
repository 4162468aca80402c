//! The calls on many boards, which return flat arrays.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

use board::{Board, Move};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use solver::generate::{Generator, Kind};
use solver::{Answer, Outcome};

use crate::LimitError;
use crate::convert::{self, invalid, invalid_at};
use crate::engines::Settings;

/// Boards are taken this many at a time, so that progress shows and memory stays small.
const BOARDS_AT_ONCE: usize = 4096;

type Array<'py, T> = PyResult<Bound<'py, PyArray1<T>>>;
type Progress<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// The boards, each of which suits the goal.
fn read(boards: &Bound<PyAny>, settings: &Settings) -> PyResult<Vec<Board>> {
    let size = convert::size_of(&settings.goal);
    let boards = convert::boards(boards, size)?;
    let unfit =
        boards.iter().enumerate().find(|(_, it)| size.is_some_and(|size| it.shape() != size));
    match unfit.and_then(|(index, board)| Some((index, settings.goal.board(board.shape()).err()?)))
    {
        Some((index, error)) => Err(invalid_at(index, error)),
        None => Ok(boards),
    }
}

/// The proven length, or -1 if there is no solution.
fn distance(index: usize, answer: &Answer) -> PyResult<i32> {
    let why = match &answer.outcome {
        Outcome::Solved(it) if it.is_optimal() => return Ok(it.moves.len() as i32),
        Outcome::Unsolvable => return Ok(-1),
        Outcome::Solved(it) => format!(
            "its distance is from {} to {}, and is not proven; optimal=True searches until it is",
            it.lower_bound,
            it.moves.len()
        ),
        Outcome::Limit(limit) => format!("the search {limit}"),
    };
    Err(LimitError::new_err(format!("board {index}: {why}")))
}

#[pyfunction]
pub(crate) fn distances<'py>(
    boards: &Bound<'py, PyAny>,
    settings: Settings,
    progress: Progress,
) -> Array<'py, i32> {
    let (py, boards) = (boards.py(), read(boards, &settings)?);
    let found = settings.run(py, &boards, progress, |engine, done| {
        let mut found = Vec::with_capacity(boards.len());
        let failed = engine.solve_batch(&boards, |index, answer| {
            let length = answer.map_err(invalid).and_then(|answer| distance(index, &answer));
            found.push(length.map_or_else(ControlFlow::Break, ControlFlow::Continue)?);
            done.store(found.len(), Relaxed);
            ControlFlow::Continue(())
        });
        failed.break_value().map_or(Ok(found), Err)
    });
    Ok(found?.into_pyarray(py))
}

#[pyfunction]
pub(crate) fn best_moves<'py>(
    boards: &Bound<'py, PyAny>,
    settings: Settings,
    progress: Progress,
) -> Array<'py, bool> {
    let (py, boards) = (boards.py(), read(boards, &settings)?);
    let found = settings.run(py, &boards, progress, |engine, done| {
        let mut found = Vec::with_capacity(4 * boards.len());
        for some in boards.chunks(BOARDS_AT_ONCE) {
            for hint in engine.hint_batch(some).map_err(invalid)? {
                let index = done.fetch_add(1, Relaxed);
                distance(index, &hint.answer)?;
                if !hint.is_complete {
                    return Err(LimitError::new_err(format!(
                        "board {index}: not every move could be judged within the limits"
                    )));
                }
                let order = [Move::Up, Move::Down, Move::Left, Move::Right];
                found.extend(order.map(|step| hint.best.iter().any(|best| best.step == step)));
            }
        }
        Ok(found)
    });
    Ok(found?.into_pyarray(py))
}

#[pyfunction]
pub(crate) fn lower_bounds<'py>(
    boards: &Bound<'py, PyAny>,
    settings: Settings,
    progress: Progress,
) -> Array<'py, i32> {
    let (py, boards) = (boards.py(), read(boards, &settings)?);
    let found = settings.run(py, &boards, progress, |engine, done| {
        let mut found = Vec::with_capacity(boards.len());
        for some in boards.chunks(BOARDS_AT_ONCE) {
            found.extend(engine.estimates(some).map_err(invalid)?.into_iter().map(|it| it as i32));
            done.store(found.len(), Relaxed);
        }
        Ok(found)
    });
    Ok(found?.into_pyarray(py))
}

#[pyfunction]
pub(crate) fn generate<'py>(
    py: Python<'py>,
    size: (usize, usize),
    draws: (usize, u64),
    kind: (Option<usize>, bool),
    goal: Option<&Bound<PyAny>>,
) -> Array<'py, i32> {
    /// Ctrl-C is looked for after this many tiles, and after each board that takes a search.
    const TILES_AT_ONCE: usize = 1 << 16;
    let (shape, goal) = (convert::shape(size)?, convert::goal(goal)?);
    let (count, seed) = draws;
    let (kind, at_once) = match kind {
        (Some(_), true) => return Err(invalid("an unsolvable board has no number of moves")),
        (Some(moves), false) => (Kind::Moves(moves), 1),
        (None, true) => (Kind::Unsolvable, TILES_AT_ONCE),
        (None, false) => (Kind::Solvable, TILES_AT_ONCE),
    };
    let mut generator = py.detach(|| Generator::new(shape, &goal, kind, seed)).map_err(invalid)?;
    let (mut tiles, total) = (Vec::new(), count.saturating_mul(shape.cells()));
    tiles
        .try_reserve_exact(total)
        .map_err(|error| pyo3::exceptions::PyMemoryError::new_err(error.to_string()))?;
    while tiles.len() < total {
        let end = total.min(tiles.len() + at_once);
        py.detach(|| {
            while tiles.len() < end {
                tiles.extend(
                    generator.board().map_err(invalid)?.tiles().iter().map(|&tile| tile as i32),
                );
            }
            PyResult::Ok(())
        })?;
        py.check_signals()?;
    }
    Ok(tiles.into_pyarray(py))
}
