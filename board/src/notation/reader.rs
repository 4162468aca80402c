//! The boards of a whole input, with the count that may head them.

use std::io::Read;

use super::build::build;
use super::error::{Cause, Mark, ReadError};
use super::goals::{FoundGoal, Layout};
use super::grammar::{Grammar, Header, Span};
use super::heading::{Positions, Role};
use super::line::{Line, Lines};
use super::plain;
use super::window::Window;
use super::words::Gap;
use crate::{Board, Shape};

/// Input that opens with this many errors is some other kind of file.
const MOST_OPENING_ERRORS: usize = 100;

pub(super) struct Reader<R> {
    grammar: Grammar<R>,
    /// The last size line's shape, which also serves the flat lists after it.
    declared: Option<Shape>,
    /// The number of boards announced, and where.
    count: Option<(usize, Mark)>,
    /// Whether a count or a heading announced the last board.
    pub(super) is_announced: bool,
    /// Whether the boards under the last heading are the position of each tile.
    lists_positions: bool,
    given: usize,
    goals: usize,
    any_good: bool,
}

impl<R: Read> Reader<R> {
    pub(super) fn new(bytes: R, Layout { size, is_paired, .. }: Layout) -> Self {
        let window = Window::new(bytes, is_paired);
        let grammar = Grammar { window, size, previous: None, columns: None };
        Self {
            grammar,
            declared: None,
            count: None,
            is_announced: false,
            lists_positions: false,
            given: 0,
            goals: 0,
            any_good: false,
        }
    }

    /// The `first` thing that was read, if nothing follows it. Anything that does is an `excess`.
    pub(super) fn only<T>(
        mut self,
        first: Option<Result<T, ReadError>>,
        excess: Cause,
    ) -> Result<T, ReadError> {
        let first = first.unwrap_or_else(|| Err(self.grammar.window.why_empty()))?;
        match self.grammar.window.get(0) {
            Some(line) => Err(line.error(excess)),
            None => self.closing_error().map_or(Ok(first), Err),
        }
    }

    /// What the next board's heading calls it. Unless it `waits`, only text at hand can say.
    #[inline]
    pub(super) fn next_role(&mut self, waits: bool) -> Option<Role> {
        let role = self.grammar.window.next_role(waits);
        // A size or a count may stand above the first heading.
        let window = &mut self.grammar.window;
        let is_under_size = self.given == 0
            && self.grammar.size.is_none()
            && window.get(0).is_some_and(|line| line.as_size().is_some() && line.len() < 4);
        if is_under_size { role.or(window.get(1)?.heading.role) } else { role }
    }

    /// The next board as a goal, and where it starts. It need not repeat the `shape` of its board.
    pub(super) fn next_goal(&mut self, shape: Option<Shape>) -> Option<FoundGoal> {
        let line = self.grammar.window.get(0)?;
        let (mark, size) = (line.mark(line.tokens[0].start), self.grammar.size);
        if line.len() <= 2
            && line.heading.is_goal()
            && self.grammar.window.get(1).is_some_and(|next| next.as_number().is_some())
        {
            self.grammar.size = shape.or(size);
        }
        self.declared = shape.or(self.declared);
        let goal = self.next();
        self.grammar.size = size;
        self.goals += 1;
        Some((goal?, mark))
    }

    /// The number on the first line, if it is not a size and boards follow it. Only the first of
    /// them is looked at, so the count is checked at the end.
    fn leading_count(&mut self) -> Option<usize> {
        let grammar = &mut self.grammar;
        let count = grammar.window[0].as_number().filter(|&count| count > 0)?;
        if !grammar.fills_size() && grammar.whole_reading(0).is_none() {
            grammar.mend();
            grammar.window[0].as_number()?;
        }
        if (grammar.fills_size() && grammar.window[0].tally().is_whole())
            || grammar.whole_reading(0).is_some_and(|reading| reading.end > 1)
            || !grammar.is_meant_as_size(0)
        {
            return None;
        }
        grammar.window.get(1)?;
        let first = grammar.whole_reading(1);
        let (end, cells) = if let Some(reading) = first {
            (reading.end, reading.cells)
        } else {
            let end = grammar.bad_span(1).end;
            let cells: usize = grammar.window.range(1..end).map(Line::len).sum();
            (end, Some(cells).filter(|&cells| cells > 1 && cells.isqrt().pow(2) == cells)?)
        };
        let is_last = grammar.window.get(end).is_none();
        let has_own_size = first.is_some_and(|reading| reading.header == Header::Line);
        let may_be_size = count.checked_mul(count) == Some(cells) && !has_own_size;
        (!may_be_size && (count == 1 || !is_last)).then_some(count)
    }

    /// The next board, if its line is plain enough to need none of the grammar.
    fn next_plain_board(&mut self) -> Option<Board> {
        let (size, flat) = (self.grammar.size, self.grammar.batch_shape());
        let line = plain::read(self.grammar.window.unread()?, size, flat)?;
        self.grammar.window.skip_line(line.bytes);
        self.is_announced = self.count.is_some();
        self.grammar.previous.take_if(|_| line.has_rows);
        Some(line.board)
    }

    /// The board at the top of the window, its lines, and whether the grammar has a reading of them.
    fn attempt(&mut self) -> (Result<Board, ReadError>, Span, bool) {
        let reading = self.grammar.next_span();
        let span = reading.unwrap_or_else(|| self.grammar.bad_span(0));
        let lines = self.grammar.window.range(0..span.end);
        (build(lines, span.header, self.grammar.size, self.declared), span, reading.is_some())
    }

    /// `board` as its heading says to read it: as tiles, or as the cell of each tile.
    fn under_heading(&mut self, board: Board, span: Span) -> Result<Board, ReadError> {
        let window = &self.grammar.window;
        let first = usize::from(span.header == Header::Line);
        let (top, mut lines) = (&window[first], window.range(first..span.end));
        let said = top.heading.under(window[0].heading).positions;
        let goes_on = self.lists_positions && (said.is_some() || top.gap != Gap::Title);
        self.lists_positions = goes_on || said == Some(Positions::OfEachTile);
        let is_column = lines.len() == board.tiles().len();
        let is_list = is_column || (lines.len() == 1 && top.rows_end_at.is_none());
        if !is_list || !(self.lists_positions || said == Some(Positions::Perhaps)) {
            return Ok(board);
        }
        // People also say "the position of each tile" of tiles. Only a column from 0 is sure.
        if !(self.lists_positions && is_column && lines.any(|line| line.as_number() == Some(0))) {
            return Err(top.error(Cause::UnclearPositions));
        }
        let mut tiles = board.tiles().to_vec();
        board.tiles().iter().zip(0..).for_each(|(&cell, tile)| tiles[cell as usize] = tile);
        Board::new(board.shape(), tiles).map_err(|error| top.error(Cause::Board(error)))
    }

    fn next_board(&mut self) -> Result<Board, ReadError> {
        let (mut board, mut span, mut has_reading) = self.attempt();
        if board.is_err() && self.grammar.mend() {
            (board, span, has_reading) = self.attempt();
        }
        board = match board {
            Ok(board) => self.under_heading(board, span),
            Err(error) => Err(self.grammar.other_notation(span).unwrap_or(error)),
        };
        let window = &mut self.grammar.window;
        let stands_alone = window[0].stands_alone;
        self.is_announced =
            self.count.is_some() || window[0].gap == Gap::Title || window[0].heading.role.is_some();
        if !has_reading && window.fails_after(span.end) {
            board = window.take_failure().map_or(board, Err);
        }
        if span.header == Header::None && !stands_alone && self.grammar.size.is_none() {
            board = board.and_then(|board| check_around(board, window.range(0..span.end)));
        }
        window.advance(span.end);
        match &board {
            Ok(board) => {
                self.grammar.previous = (!stands_alone).then(|| (span, board.shape()));
                if span.header == Header::Line {
                    self.declared = Some(board.shape());
                }
            }
            // A bad board may be several, or part of one.
            Err(_) => self.count = None,
        }
        board
    }

    fn closing_error(&mut self) -> Option<ReadError> {
        let miscount = self
            .count
            .take()
            .filter(|(count, _)| ![self.given, self.given - self.goals].contains(count));
        let window = &mut self.grammar.window;
        window
            .take_failure()
            .or_else(|| miscount.map(|(_, mark)| Cause::WrongCount(self.given).at(mark)))
            .or_else(|| (self.given == 0).then(|| window.why_empty()))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_hopeless = !self.any_good && self.given >= MOST_OPENING_ERRORS;
        let item = if self.any_good
            && !self.lists_positions
            && let Some(board) = self.next_plain_board()
        {
            Ok(board)
        } else if self.grammar.window.get(0).is_none() {
            Err(self.closing_error()?)
        } else if is_hopeless {
            let error = self.grammar.window[0].error(Cause::GaveUp(self.given));
            self.grammar.window.close();
            Err(error)
        } else {
            if self.given == 0
                && let Some(count) = self.leading_count()
            {
                let line = &self.grammar.window[0];
                self.count = Some((count, line.mark(line.tokens[0].start)));
                self.grammar.window.advance(1);
            }
            self.next_board()
        };
        self.given += 1;
        self.any_good |= item.is_ok();
        Some(item)
    }
}

/// `board`, whose `lines` state no size, unless a title beside them looks like one more row of it.
fn check_around(board: Board, lines: Lines) -> Result<Board, ReadError> {
    let spacing = lines.clone().nth(1).map_or(Gap::None, |line| line.gap);
    let mut rows = lines.flat_map(|line| {
        line.lookalikes.iter().filter(|title| title.is_row_of(board.shape(), line.len(), spacing))
    });
    rows.next().map(|title| title.error.clone()).map_or(Ok(board), Err)
}
