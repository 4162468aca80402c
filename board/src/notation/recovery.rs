//! How far a bad board reaches, so that it is one error and the next board is still read.

use std::io::Read;

use super::error::{Cause, ReadError};
use super::grammar::{Grammar, Header, Span};
use super::line::Line;
use super::tally::Tally;
use super::token::NOT_A_TILE;
use super::words::Gap;
use crate::Shape;

impl<R: Read> Grammar<R> {
    /// The lines of a board that has no reading. None of them may be left to pass for a board.
    pub(super) fn bad_span(&mut self, at: usize) -> Span {
        let header = if self.is_meant_as_size(at) { Header::Line } else { Header::None };
        let first = at + usize::from(header == Header::Line);
        let Some(top) = self.window.get(first) else {
            return Span { header, end: first };
        };
        let (width, mut seen, stands_alone) = (top.len(), top.tally(), top.stands_alone);
        let is_flat = width >= 4
            && 4 * top.tiles().filter(|&tile| tile as usize <= width).count() >= 3 * width;
        let mut end = first + 1;
        if stands_alone {
            return Span { header, end };
        }
        let least = self.reading(at).map_or(0, |fragment| fragment.end + 1);
        let size_line = self.window[at].as_size().filter(|_| header == Header::Line);
        let rows = size_line.map(|size| size.0).or(self.size.map(Shape::rows)).unwrap_or(width);
        let declared = size_line.and_then(|(rows, cols)| Shape::new(rows, cols).ok()).or(self.size);
        let most_lines = declared.map_or(0, Shape::cells) + 2 * Shape::MAX_SIDE;
        while end < first + most_lines {
            let is_lone = is_flat && end == first + 1;
            let is_enough = end - first >= rows || (is_lone && width > 4);
            let Some(next) = self.window.get(end) else { break };
            let is_new = next.is_mostly_new(&seen);
            let belongs = match next.gap {
                _ if next.stands_alone || is_other_flat_board(next, width) => false,
                Gap::Title => false,
                Gap::Blank => is_new && next.len() == width,
                Gap::None
                    if is_enough && width > 2 && next.as_number().is_some() && next.len() <= 2 =>
                {
                    false
                }
                Gap::None => is_new || !(is_enough || is_lone),
            };
            if end >= least && (!belongs || (width > 2 && self.after_size_line(end).is_some())) {
                break;
            }
            seen.extend(self.window[end].tiles());
            end += 1;
        }
        Span { header, end }
    }

    /// The error of a bad board that is written in a well-known notation which is not read.
    pub(super) fn other_notation(&self, span: Span) -> Option<ReadError> {
        let lines = self.window.range(usize::from(span.header == Header::Line)..span.end);
        let top = lines.clone().next()?;
        let tiles = lines.clone().flat_map(Line::tiles).filter(|&tile| tile != NOT_A_TILE);
        let count = tiles.clone().count();
        let is_item = |line: &Line| line.text.trim_start().starts_with("- ");
        let side = (count / 2).isqrt();
        let distinct = Tally::of(tiles.clone()).distinct();
        let boards = count / distinct.max(1);
        let left_rows = lines.clone().flat_map(|line| line.tiles().take(line.len() / boards));
        let cause = if lines.clone().all(is_item) && (lines.len() > 1 || top.text.contains('[')) {
            Cause::YamlList
        } else if side > 2 && count == 2 * side * side && distinct == side {
            Cause::Coordinates
        } else if (boards > 1 && Tally::of(left_rows).is_whole())
            || top.text.matches('|').count() == 1
        {
            Cause::SideBySide
        } else {
            return None;
        };
        Some(top.error(cause))
    }

    /// Whether a line that is not the size of what follows was still meant as a size or a count,
    /// and not as tiles.
    pub(super) fn is_meant_as_size(&mut self, at: usize) -> bool {
        let line = &self.window[at];
        let Some((rows, cols)) = line.as_size() else { return false };
        let (width, is_run, is_number) = (line.len(), line.is_run, line.as_number().is_some());
        let is_varied = 2 * line.tally().distinct() > width;
        if width == 1 || (is_run && !is_varied) {
            return true;
        }
        if is_run && width >= 8 {
            return false;
        }
        match self.window.get(at + 1) {
            None => width < 4 && (is_number || rows.min(cols) >= Shape::MIN_SIDE),
            // It could be the top row, unless it describes the rows below.
            Some(next) if next.len() == width && next.is_run == is_run => {
                let has_rows = (1..=rows.min(Shape::MAX_SIDE))
                    .all(|row| self.window.get(at + row).is_some_and(|line| line.gap == Gap::None));
                !is_number && (rows == cols || (rows > 1 && cols == width && has_rows))
            }
            Some(_) => is_number || rows.min(cols) >= Shape::MIN_SIDE,
        }
    }
}

/// Whether `line` is a board, and too unlike a row `width` wide to be one by chance.
fn is_other_flat_board(line: &Line, width: usize) -> bool {
    line.len() > 4 && line.len() != width && line.tally().is_whole()
}
