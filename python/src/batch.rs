//! The calls on many boards, which return flat arrays.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use board::{Board, Move};
use numpy::{Element, IntoPyArray, PyArray1};
use pyo3::prelude::*;
use solver::generate::{Generator, Kind};
use solver::{Answer, Engine, Outcome};

use crate::LimitError;
use crate::convert::{self, invalid};
use crate::engines::{BRIEF_BOARDS, Settings};

/// Boards are taken this many at a time, so that progress shows and memory stays small.
const BOARDS_AT_ONCE: usize = 1 << 14;

type Array<'py, T> = PyResult<Bound<'py, PyArray1<T>>>;
type Progress<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// What `work` adds to the array for each part of `boards`. It counts the boards that it has done.
fn in_parts<'py, T: Element>(
    boards: &Bound<'py, PyAny>,
    settings: &Settings,
    progress: Progress,
    work: impl Fn(&mut Engine, &[Board], &AtomicUsize, &mut Vec<T>) -> PyResult<()> + Sync,
) -> Array<'py, T> {
    let (py, batch) = (boards.py(), convert::boards(boards, convert::size_of(&settings.goal))?);
    let found =
        settings.run(py, (&batch.part(0, BRIEF_BOARDS), batch.len()), progress, |engine, done| {
            let mut found = Vec::with_capacity(batch.len());
            for first in (0..batch.len()).step_by(BOARDS_AT_ONCE) {
                work(engine, &batch.part(first, BOARDS_AT_ONCE), done, &mut found)?;
            }
            Ok(found)
        });
    Ok(found?.into_pyarray(py))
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
    in_parts(boards, &settings, progress, |engine, boards, done, found| {
        let failed = engine.solve_batch(boards, |_, answer| {
            let length = answer.map_err(invalid).and_then(|answer| distance(found.len(), &answer));
            found.push(length.map_or_else(ControlFlow::Break, ControlFlow::Continue)?);
            done.store(found.len(), Relaxed);
            ControlFlow::Continue(())
        });
        failed.break_value().map_or(Ok(()), Err)
    })
}

#[pyfunction]
pub(crate) fn best_moves<'py>(
    boards: &Bound<'py, PyAny>,
    settings: Settings,
    progress: Progress,
) -> Array<'py, bool> {
    in_parts(boards, &settings, progress, |engine, boards, done, found| {
        for hint in engine.hint_batch(boards).map_err(invalid)? {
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
        Ok(())
    })
}

#[pyfunction]
pub(crate) fn lower_bounds<'py>(
    boards: &Bound<'py, PyAny>,
    settings: Settings,
    progress: Progress,
) -> Array<'py, i32> {
    in_parts(boards, &settings, progress, |engine, boards, done, found| {
        found.extend(engine.estimates(boards).map_err(invalid)?.into_iter().map(|it| it as i32));
        done.store(found.len(), Relaxed);
        Ok(())
    })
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
