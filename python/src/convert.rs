//! Turns Python's values into the libraries' own.

use std::fmt::Display;

use board::{Board, Goal, Shape, Tile, notation};
use numpy::{PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde::de::value::{self, StrDeserializer};

pub(crate) fn invalid(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// The error of one board of a batch.
pub(crate) fn invalid_at(index: usize, error: impl Display) -> PyErr {
    invalid(format_args!("board {index}: {error}"))
}

/// The choice that has this name in JSON and in the commands.
pub(crate) fn named<'a, T: serde::Deserialize<'a>>(name: &'a str) -> PyResult<T> {
    T::deserialize(StrDeserializer::<value::Error>::new(name)).map_err(invalid)
}

pub(crate) fn shape((rows, cols): (usize, usize)) -> PyResult<Shape> {
    Shape::new(rows, cols).map_err(invalid)
}

/// A `Board`, rows, an array or text, and the goal if the text gives one. Whatever is not plainly rows
/// of tiles goes to the reader as it prints, so lists and text follow the same rules.
pub(crate) fn problem(
    value: &Bound<PyAny>,
    size: Option<Shape>,
) -> PyResult<(Board, Option<Board>)> {
    if let Ok(text) = value.cast::<PyString>() {
        let read = notation::read_problem(text.to_cow()?.as_bytes(), size.into());
        return read.map(|it| (it.board, it.goal)).map_err(invalid);
    }
    let plain = match value.cast::<crate::board::Board>() {
        Ok(board) => Some(board.get().0.clone()),
        Err(_) if value.hasattr("tolist")? => return problem(&value.call_method0("tolist")?, size),
        Err(_) => value.extract::<Vec<Vec<Tile>>>().ok().and_then(|it| Board::from_rows(it).ok()),
    };
    if let Some(board) = plain.filter(|board| size.is_none_or(|size| board.shape() == size)) {
        return Ok((board, None));
    }
    // The caller never saw this text, so a place in it would mean nothing.
    let read = notation::read_one(value.str()?.to_cow()?.as_bytes(), size);
    read.map(|board| (board, None)).map_err(|error| invalid(error.cause()))
}

/// A board that has no goal of its own.
pub(crate) fn board(value: &Bound<PyAny>, size: Option<Shape>) -> PyResult<Board> {
    match problem(value, size)? {
        (board, None) => Ok(board),
        _ => Err(invalid("this text holds a goal too, which only solve, hint and verify can read")),
    }
}

/// `None`, a goal's name or a board.
pub(crate) fn goal(value: Option<&Bound<PyAny>>) -> PyResult<Goal> {
    let Some(value) = value else { return Ok(Goal::Standard) };
    let given = match value.extract::<String>() {
        Ok(name) if let Some(goal) = Goal::named(&name) => return Ok(goal),
        Ok(text) => text.parse().map_err(invalid),
        Err(_) => board(value, None),
    };
    given.map(Goal::Given).map_err(|error| {
        let cause = error.value(value.py());
        invalid(format_args!("the goal is not standard, blank-first, snail or a board: {cause}"))
    })
}

/// The shape that a given goal demands, by which a flat list of tiles is read.
pub(crate) fn size_of(goal: &Goal) -> Option<Shape> {
    if let Goal::Given(board) = goal { Some(board.shape()) } else { None }
}

/// An array of N x rows x cols, or any iterable of boards.
pub(crate) fn boards(values: &Bound<PyAny>, size: Option<Shape>) -> PyResult<Vec<Board>> {
    let one = |index: usize, value: PyResult<Bound<PyAny>>| {
        board(&value?, size).map_err(|error| invalid_at(index, error.value(values.py())))
    };
    if let Ok(array) = values.extract::<PyReadonlyArray3<i64>>()
        && let (Ok(tiles), &[_, rows, cols]) = (array.as_slice(), array.shape())
        && array.is_c_contiguous()
        && let Ok(shape) = Shape::new(rows, cols)
    {
        let plain = |tiles: &[i64]| {
            let tiles = tiles.iter().map(|&tile| Tile::try_from(tile).unwrap_or(Tile::MAX));
            Board::new(shape, tiles.collect::<Box<[_]>>())
        };
        let all = tiles.chunks(shape.cells()).enumerate();
        return all
            .map(|(index, tiles)| plain(tiles).or_else(|_| one(index, values.get_item(index))))
            .collect();
    }
    values.try_iter()?.enumerate().map(|(index, value)| one(index, value)).collect()
}
