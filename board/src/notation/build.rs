//! Making a board of some lines, or saying what is wrong with them.

use smallvec::SmallVec;

use super::entry;
use super::error::{Cause, ReadError};
use super::grammar::Header;
use super::line::{Line, Lines, MAX_RUN};
use super::quoted;
use super::tally::Tally;
use super::token::{MAX_CELLS, Token};
use crate::{Board, BoardError, Shape};

/// The board on `lines`, of which there is at least one. It must have any shape that is `asked` for,
/// and a flat list may have that of an `earlier` size line.
pub(super) fn build(
    lines: Lines,
    header: Header,
    asked: Option<Shape>,
    earlier: Option<Shape>,
) -> Result<Board, ReadError> {
    let top = lines.clone().next().ok_or_else(|| Cause::Empty.nowhere())?;
    let declared = declared_shape(top, header)?.or(top.shape);
    let numbers: Vec<Token>;
    let mut draft = Draft { top, rows: SmallVec::new() };
    for (index, line) in lines.enumerate() {
        if let Some(error) = &line.fault {
            return Err(error.clone());
        }
        match header {
            Header::Line if index == 0 => {}
            Header::Token if index == 0 => draft.rows.push(Row { line, tokens: &line.tokens[1..] }),
            _ => draft.rows.extend(line.rows().map(|tokens| Row { line, tokens })),
        }
    }
    if declared.or(asked).is_some_and(|shape| shape.cells() > MAX_RUN) {
        // Such a board cannot be written a tile a character: a run is one tile on its own line.
        numbers = draft.rows.iter().map(|row| row.line.as_one_token()).collect();
        for (row, number) in draft.rows.iter_mut().zip(numbers.chunks(1)) {
            if row.line.is_run {
                row.tokens = number;
            }
        }
    }
    draft.check_tokens()?;
    let shape = draft.shape(declared, asked, earlier)?;
    let is_sure = shape.is_square() || top.stands_alone || declared.or(asked).is_some();
    let board = draft.board(shape, is_sure)?;
    match asked {
        Some(asked) if asked != shape => Err(top.error(Cause::NotAsAsked { found: shape, asked })),
        _ => Ok(board),
    }
}

fn declared_shape(top: &Line, header: Header) -> Result<Option<Shape>, ReadError> {
    let size = match header {
        Header::None => None,
        Header::Line => top.as_size(),
        Header::Token => top.tiles().next().map(|side| (side as usize, side as usize)),
    };
    let out_of_range =
        |_| top.error(Cause::SizeOutOfRange(quoted(top.as_one_token().text(&top.text))));
    size.map(|(rows, cols)| Shape::new(rows, cols).map_err(out_of_range)).transpose()
}

struct Row<'a> {
    line: &'a Line,
    /// Never empty.
    tokens: &'a [Token],
}

impl Row<'_> {
    /// An error at token `index`, or just past the last.
    fn error(&self, index: usize, cause: Cause) -> ReadError {
        let past_last = self.tokens.last().map_or(0, |token| token.end);
        cause.at(self.line.mark(self.tokens.get(index).map_or(past_last, |token| token.start)))
    }
}

struct Draft<'a> {
    top: &'a Line,
    rows: SmallVec<[Row<'a>; 5]>,
}

impl Draft<'_> {
    fn count(&self) -> usize {
        self.rows.iter().map(|row| row.tokens.len()).sum()
    }

    fn tally(&self) -> Tally {
        Tally::of(self.rows.iter().flat_map(|row| row.tokens).map(|token| token.tile))
    }

    /// An error at tile `index`, or just past the last.
    fn error(&self, mut index: usize, cause: Cause) -> ReadError {
        for row in &self.rows {
            if index < row.tokens.len() {
                return row.error(index, cause);
            }
            index -= row.tokens.len();
        }
        match self.rows.last() {
            Some(row) => row.error(usize::MAX, cause),
            None => self.top.error(cause),
        }
    }

    fn check_tokens(&self) -> Result<(), ReadError> {
        for row in &self.rows {
            if let Some(index) = row.tokens.iter().position(|token| !token.is_tile()) {
                let text = quoted(row.tokens[index].text(&row.line.text));
                return Err(row.error(index, Cause::NotATile(text)));
            }
        }
        Ok(())
    }

    fn shape(
        &self,
        declared: Option<Shape>,
        asked: Option<Shape>,
        earlier: Option<Shape>,
    ) -> Result<Shape, ReadError> {
        let count = self.count();
        let width = self.rows.first().map_or(0, |row| row.tokens.len());
        let is_even = self.rows.iter().all(|row| row.tokens.len() == width);
        let laid_out = Shape::new(self.rows.len(), width);
        let has_own_rows = self.rows.first().is_some_and(|row| row.line.stands_alone);
        let Some(shape) = declared.or(asked) else {
            if self.rows.len() == 1 {
                let earlier = earlier.filter(|shape| shape.cells() == count);
                return earlier.map_or_else(|| self.flat_shape(), Ok);
            }
            self.check_widths(self.usual_width())?;
            return laid_out.map_err(|error| self.error(0, Cause::Board(error.into())));
        };
        // The tiles of a square may be wrapped in any way; others might be the wrong way round.
        let may_wrap = count == shape.cells() && !has_own_rows && (shape.is_square() || !is_even);
        match laid_out {
            Ok(found) if is_even && found != shape && !may_wrap && self.tally().is_whole() => {
                match declared {
                    Some(declared) => Err(self.top.error(Cause::NotAsDeclared { found, declared })),
                    None => Ok(found),
                }
            }
            _ if self.rows.len() == shape.rows() && !may_wrap => {
                self.check_widths(shape.cols()).map(|()| shape)
            }
            _ if has_own_rows => self.check_widths(width).map(|()| shape),
            _ => Ok(shape),
        }
    }

    /// The width that most rows have, or else that of a square, or else the greatest.
    fn usual_width(&self) -> usize {
        let mut widths: Vec<usize> = self.rows.iter().map(|row| row.tokens.len()).collect();
        widths.sort_unstable();
        let preference = |same: &&[usize]| (same.len(), same[0] == widths.len());
        widths.chunk_by(usize::eq).max_by_key(preference).map_or(0, |same| same[0])
    }

    fn check_widths(&self, expected: usize) -> Result<(), ReadError> {
        let Some(index) = self.rows.iter().position(|row| row.tokens.len() != expected) else {
            return Ok(());
        };
        let row = &self.rows[index];
        Err(row.error(
            expected,
            Cause::RowLength { row: index + 1, found: row.tokens.len(), expected },
        ))
    }

    /// The square that a flat list fills, or nearly fills.
    fn flat_shape(&self) -> Result<Shape, ReadError> {
        let count = self.count();
        let square = |cells: usize| {
            Shape::new(cells.isqrt(), cells.isqrt()).ok().filter(|shape| shape.cells() == cells)
        };
        if let Some(shape) = square(count) {
            return Ok(shape);
        }
        let rectangle = (2..=count.isqrt()).rev().filter(|&rows| count.is_multiple_of(rows));
        let rectangle = rectangle.take(1).find_map(|rows| Shape::new(rows, count / rows).ok());
        let cause = match (rectangle.filter(|_| self.tally().is_whole()), square(count + 1)) {
            (Some(rectangle), Some(square)) => Cause::LacksLastOrSize(square, rectangle),
            (Some(rectangle), None) => Cause::NeedsSize(count, rectangle),
            (None, Some(square)) => return Ok(square),
            (None, None) if count > MAX_CELLS => Cause::TooLong,
            (None, None) => Cause::NotSquare(count),
        };
        Err(self.error(0, cause))
    }

    /// Only if the shape `is_sure` may the number of cells be the blank: a row may be missing.
    fn board(&self, shape: Shape, is_sure: bool) -> Result<Board, ReadError> {
        let mut tiles = Vec::with_capacity(self.count());
        for row in &self.rows {
            tiles.extend(row.tokens.iter().map(|token| token.tile));
        }
        let board = if is_sure { entry::board(shape, tiles) } else { Board::new(shape, tiles) };
        board.map_err(|error| match error {
            BoardError::TileCount { found, .. } if found < shape.cells() => {
                let missing = self.tally().first_missing();
                self.error(found, Cause::TooFew { shape, found, missing })
            }
            BoardError::Repeated { index, .. } | BoardError::TooLarge { index, .. } => {
                self.error(index, Cause::Board(error))
            }
            _ => self.error(shape.cells(), Cause::Board(error)),
        })
    }
}
