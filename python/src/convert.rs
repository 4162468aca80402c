//! Turns Python's values into the libraries' own.

use std::borrow::Cow;
use std::fmt::Display;

use board::{Board, Goal, Shape, Tile, notation};
use numpy::{Element, PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde::de::value::{self, StrDeserializer};
use solver::best_first::{Key, Packed};

pub(crate) fn invalid(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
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

/// The boards of one call. An array of small boards stays packed, since finding fresh memory for a
/// million `Board`s takes about as long as solving them.
pub(crate) enum Batch {
    Boards(Vec<Board>),
    Packed(Shape, Vec<Packed>),
}

impl Batch {
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Boards(boards) => boards.len(),
            Self::Packed(_, boards) => boards.len(),
        }
    }

    /// Up to `count` boards, from the index `first`.
    pub(crate) fn part(&self, first: usize, count: usize) -> Cow<'_, [Board]> {
        let range = first..self.len().min(first + count);
        match self {
            Self::Boards(boards) => boards[range].into(),
            Self::Packed(shape, boards) => {
                boards[range].iter().map(|it| it.board(*shape)).collect()
            }
        }
    }
}

/// An array of N x rows x cols, or any iterable of boards.
pub(crate) fn boards(values: &Bound<PyAny>, size: Option<Shape>) -> PyResult<Batch> {
    if let Some(batch) = plain::<i32>(values, size).or_else(|| plain::<i64>(values, size)) {
        return Ok(batch);
    }
    let one = |(index, value): (usize, PyResult<Bound<PyAny>>)| {
        board(&value?, size)
            .map_err(|it| invalid(format!("board {index}: {}", it.value(values.py()))))
    };
    values.try_iter()?.enumerate().map(one).collect::<PyResult<_>>().map(Batch::Boards)
}

/// The boards of an array of `T`, read in place, if each is plainly a board.
fn plain<T: Element + Copy + TryInto<Tile>>(
    values: &Bound<PyAny>,
    size: Option<Shape>,
) -> Option<Batch> {
    let array = values.extract::<PyReadonlyArray3<T>>().ok().filter(|it| it.is_c_contiguous())?;
    let shape = Shape::new(array.shape()[1], array.shape()[2]).ok()?;
    let boards = array.as_slice().ok()?.chunks(shape.cells()).map(|tiles| {
        let tiles: Box<_> =
            tiles.iter().map(|&tile| tile.try_into().unwrap_or(Tile::MAX)).collect();
        Board::new(shape, tiles).ok().filter(|_| size.is_none_or(|size| size == shape))
    });
    Some(if shape.cells() <= Packed::MAX_CELLS {
        Batch::Packed(shape, boards.map(|it| Some(Packed::of(&it?))).collect::<Option<_>>()?)
    } else {
        Batch::Boards(boards.collect::<Option<_>>()?)
    })
}
