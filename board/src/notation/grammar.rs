//! Which lines make one board.
//!
//! ```text
//! file  = [count] board...
//! board = alone                 a line with rows of its own: 1 2/3 0, [[1, 2], [3, 0]]
//!       | size tiles            a size, then as many tiles as it says, spaced in any way
//!       | grid                  as many lines of one width as hold each tile once; maybe just one
//! ```
//!
//! A reading is dropped when the next line looks like more of the same board, so that a fragment is
//! never answered. Lines that have no reading are left to `recovery`.

use std::io::Read;

use super::line::MAX_RUN;
use super::tally::Tally;
use super::token::MAX_CELLS;
use super::window::Window;
use super::words::Gap;
use crate::Shape;

/// The first lines of the window, taken as one board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Span {
    pub(super) header: Header,
    /// The line after its last.
    pub(super) end: usize,
}

impl Span {
    const ONE_LINE: Self = Self { header: Header::None, end: 1 };
}

/// Where a board states its size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Header {
    None,
    Line,
    /// Just before the first tile, on the same line.
    Token,
}

/// Lines from `first` up to `end` that hold each of `cells` tiles once.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) header: Header,
    first: usize,
    pub(super) end: usize,
    pub(super) cells: usize,
    /// Whether the lines are hardly the top of a larger board.
    is_plain: bool,
}

/// Where the board is in a line of numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Columns {
    pub(super) before: usize,
    pub(super) cells: usize,
    pub(super) after: usize,
}

pub(super) struct Grammar<R> {
    pub(super) window: Window<R>,
    pub(super) size: Option<Shape>,
    /// The last board's lines and shape. The next is likely to be laid out in the same way.
    pub(super) previous: Option<(Span, Shape)>,
    /// Where the last board stood among other numbers.
    pub(super) columns: Option<Columns>,
}

impl<R: Read> Grammar<R> {
    /// The lines of the next board, if they have a reading. The window must have a line.
    pub(super) fn next_span(&mut self) -> Option<Span> {
        if self.window[0].stands_alone || self.fills_size() || self.continues_batch() {
            return Some(Span::ONE_LINE);
        }
        self.whole_reading(0).map(|Reading { header, end, .. }| Span { header, end })
    }

    /// Whether the first line is as long as the board that is asked for. Four numbers may be a row.
    pub(super) fn fills_size(&self) -> bool {
        self.size.is_some_and(|size| size.cells() > 4 && size.cells() == self.window[0].len())
    }

    /// The shape that a flat list has if it goes on with a batch of them.
    pub(super) fn batch_shape(&self) -> Option<Shape> {
        self.previous.filter(|&(span, _)| span == Span::ONE_LINE).map(|(_, shape)| shape)
    }

    /// Whether the first line is one more in a run of flat boards, give or take a slip.
    fn continues_batch(&self) -> bool {
        let line = &self.window[0];
        let Some(cells) = self.batch_shape().map(Shape::cells) else { return false };
        line.gap == Gap::None
            && if cells > 4 {
                line.len().abs_diff(cells) <= 1
            } else {
                line.len() == 4 && line.tally().is_whole()
            }
    }

    /// The board that starts at line `at`, unless it is a fragment.
    pub(super) fn whole_reading(&mut self, at: usize) -> Option<Reading> {
        let sized = self.reading(at).filter(|&reading| !self.is_fragment(reading));
        // The top row of a board two wide can pass for a size.
        sized.or_else(|| self.grid(at).filter(|&reading| !self.is_fragment(reading)))
    }

    pub(super) fn reading(&mut self, at: usize) -> Option<Reading> {
        if self.window[at].stands_alone {
            let (header, cells) = (Header::None, self.window[at].len());
            return Some(Reading { header, first: at, end: at + 1, cells, is_plain: true });
        }
        self.after_size_line(at)
            .or_else(|| self.fitting(Header::None, at, self.size?))
            .or_else(|| self.grid(at))
            .or_else(|| {
                let side = self.window[at].tokens[0].tile as usize;
                let shape = Shape::new(side, side).ok().filter(|_| self.size.is_none())?;
                (!self.window[at].is_run).then(|| self.fitting(Header::Token, at, shape))?
            })
    }

    pub(super) fn after_size_line(&mut self, at: usize) -> Option<Reading> {
        let (rows, cols) = self.window[at].as_size()?;
        let shape = Shape::new(rows, cols).ok()?;
        if self.window[at].len() > 1 && self.is_paragraph_grid(at) {
            return None;
        }
        self.fitting(Header::Line, at + 1, shape)
    }

    /// Whether a grid starts at `at` and fills a paragraph, so that its top row is no size.
    fn is_paragraph_grid(&mut self, at: usize) -> bool {
        self.grid(at).is_some_and(|Reading { end, .. }| {
            end > at + 1
                && self.window.range(at + 1..end).all(|line| line.gap == Gap::None)
                && self.window.get(end).is_none_or(|next| next.gap != Gap::None)
        })
    }

    /// The lines from `first` that hold exactly the tiles of `shape`.
    fn fitting(&mut self, header: Header, first: usize, shape: Shape) -> Option<Reading> {
        let cells = shape.cells();
        let (mut tally, mut end) = (Tally::default(), first);
        while tally.count() < cells {
            let line = self.window.get(end)?;
            if end > first && (line.gap == Gap::Title || line.stands_alone) {
                return None;
            }
            if line.is_run && cells > MAX_RUN {
                tally.extend([line.as_one_token().tile]);
            } else {
                tally.extend(
                    line.tiles().skip(usize::from(header == Header::Token && end == first)),
                );
            }
            if !(tally.fits_within(cells) || (header != Header::Token && tally.may_fill(cells))) {
                return None;
            }
            end += 1;
        }
        let is_in_rows = header == Header::Line && end - first == shape.rows();
        let is_plain = cells > 4 || header == Header::None || is_in_rows;
        Some(Reading { header, first, end, cells, is_plain })
    }

    /// The most lines of one width, from `first`, that hold each tile once.
    fn grid(&mut self, first: usize) -> Option<Reading> {
        let (width, is_run) = (self.window[first].len(), self.window[first].is_run);
        let (mut tally, mut longest) = (Tally::default(), None::<Reading>);
        let mut at_last_paragraph = None;
        let mut is_double_spaced = false;
        for end in first + 1..=first + Shape::MAX_SIDE {
            let Some(line) = self.window.get(end - 1) else { break };
            let is_alike = line.len() == width && line.is_run == is_run && !line.stands_alone;
            if width < Shape::MIN_SIDE || !is_alike || (end > first + 1 && line.gap == Gap::Title) {
                break;
            }
            // A whole paragraph is a board, even if the next size line would fit under it.
            let starts_paragraph = end > first + 1 && line.gap == Gap::Blank;
            if starts_paragraph
                && !is_double_spaced
                && end > first + 2
                && longest.is_some_and(|it| it.end + 1 == end)
            {
                break;
            }
            is_double_spaced |= starts_paragraph;
            // Nor does a board that spans paragraphs end inside one.
            if starts_paragraph {
                at_last_paragraph = longest;
            } else if is_double_spaced {
                longest = at_last_paragraph;
            }
            tally.extend(line.tiles());
            if !tally.may_fill(if is_run { MAX_RUN } else { MAX_CELLS }) {
                break;
            }
            let (rows, cells) = (end - first, tally.count());
            let is_square = if rows == 1 { cells.isqrt().pow(2) == cells } else { rows == width };
            // The top rows of a solved board have no blank, so only a square may do without one.
            if tally.is_whole() || (is_square && tally.is_full() && (rows > 1 || cells > 4)) {
                let is_plain = is_square && cells > 4 && tally.is_whole();
                longest = Some(Reading { header: Header::None, first, end, cells, is_plain });
            }
        }
        longest
    }

    /// Whether the line after `reading` seems to be more of the same board.
    fn is_fragment(&mut self, reading: Reading) -> bool {
        let Reading { header, first, end, cells, is_plain } = reading;
        let repeats_previous = self
            .previous
            .is_some_and(|(span, shape)| span == Span { header, end } && shape.cells() == cells)
            && (header == Header::Line || self.window[0].gap == Gap::None);
        if repeats_previous || self.window[end - 1].stands_alone {
            return false;
        }
        let (rows, width) = (end - first, self.window[end - 1].len());
        let Some(next) = self.window.get(end) else {
            return !is_plain && self.window.fails_after(end);
        };
        let is_new = 2 * next.tiles().filter(|&tile| tile as usize >= cells).count() >= next.len();
        let is_as_wide = next.len() == width;
        let belongs = match next.gap {
            _ if next.stands_alone => false,
            Gap::Title => false,
            Gap::Blank => is_new && is_as_wide,
            // Two numbers may be the size of a bad board, unless they complete a taller grid.
            Gap::None if is_new && is_plain && next.len() <= 2 => {
                is_as_wide && self.grid(first).is_some_and(|grid| grid.end > end)
            }
            Gap::None if is_new => !is_plain || next.len().abs_diff(width) <= 1,
            Gap::None if !is_plain && rows > 1 => true,
            // Too few rows for another board like this one are rows too many.
            Gap::None => is_as_wide && self.window.get(end + rows - 1).is_none(),
        };
        belongs
            && self.reading(end).is_none_or(|next| {
                (!is_plain || next.header == Header::None)
                    && self.grid(first).is_some_and(|grid| grid.end > end)
            })
    }
}
