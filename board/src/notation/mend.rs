//! Other readings of lines that make no board as they stand. Each is taken only if it gives a
//! whole board, so a mistyped board stays an error.

use std::io::Read;

use super::entry::{self, MOST_CHARACTERS};
use super::grammar::{Columns, Grammar};
use super::line::Line;
use super::tally::Tally;
use super::token::Token;
use super::words::Gap;
use crate::{BLANK, Shape, Tile};

/// How many numbers, such as an index or a length, may stand beside a flat board.
const MOST_EXTRAS: usize = 4;

impl<R: Read> Grammar<R> {
    /// Rewrites the lines of the next board, which may follow a count and a size, if another reading
    /// makes them a board.
    pub(super) fn mend(&mut self) -> bool {
        for at in 0..3 {
            let is_whole_line = self.window[at].stands_alone || (at == 0 && self.fills_size());
            if self.as_characters(at, is_whole_line)
                || self.with_gap(at, is_whole_line)
                || self.without_extras(at)
            {
                return true;
            }
            if is_whole_line
                || self.window[at].as_size().is_none()
                || self.window.get(at + 1).is_none()
            {
                break;
            }
        }
        false
    }

    /// One character a tile, in hexadecimal or in groups: `1234A068597BDEFC`, or `135 4b2 786`.
    fn as_characters(&mut self, first: usize, is_whole_line: bool) -> bool {
        let mut rows: Vec<Vec<Token>> = Vec::new();
        let bytes = |line: &Line, token: &Token| line.text.as_bytes()[token.start as usize];
        for at in first..first + if is_whole_line { 1 } else { MOST_CHARACTERS / 2 } {
            let Some(line) = self.window.get(at).filter(|line| line.len() <= MOST_CHARACTERS)
            else {
                break;
            };
            let characters = line.tokens.iter().flat_map(|word| word.characters());
            rows.push(characters.take(MOST_CHARACTERS + 1).collect());
            let cells: usize = rows.iter().map(Vec::len).sum();
            let width = |word: &Token| word.end - word.start;
            let is_spaced = line.tokens.iter().all(|word| width(word) == 1);
            let is_even = line.tokens.iter().all(|word| width(word) == width(&line.tokens[0]));
            if cells > MOST_CHARACTERS || rows[0].len() != rows[at - first].len() || !is_even {
                break;
            }
            for (line, row) in self.window.range(first..at + 1).zip(&mut rows) {
                for token in row {
                    token.tile = entry::character(bytes(line, token), cells).unwrap_or(u32::MAX);
                }
            }
            let is_sized = self
                .size
                .map_or(matches!(cells, 9 | 16) || is_whole_line, |it| it.cells() == cells);
            let is_new = cells > 10 || (rows.len() == 1 && !is_spaced);
            if is_sized && is_new && Tally::of(rows.iter().flatten().map(|it| it.tile)).is_whole() {
                rows.into_iter().zip(first..).for_each(|(row, at)| self.window.rewrite(at, row));
                return true;
            }
        }
        false
    }

    /// A grid in which one row is a tile short and shows a gap, or a flat list with an empty cell.
    fn with_gap(&mut self, first: usize, is_whole_line: bool) -> bool {
        let (mut tally, mut end, mut found) = (Tally::default(), first, None);
        let (mut least, mut width) = (usize::MAX, 0);
        while end < first + if is_whole_line { 1 } else { Shape::MAX_SIDE } {
            let Some(line) = self.window.get(end) else { break };
            tally.extend(line.tiles());
            (least, width) = (least.min(line.len()), width.max(line.len()));
            let is_apart = end > first && (line.gap == Gap::Title || line.stands_alone);
            if is_apart
                || tally.contains(BLANK)
                || !tally.fits_within(usize::MAX)
                || width > least + 1
            {
                break;
            }
            end += 1;
            let cells = tally.count() + 1;
            let is_grid = cells == width * (end - first) || (end == first + 1 && cells > 4);
            if is_grid && tally.fits_within(cells) {
                found = Some((end, cells, width));
            }
        }
        let Some((end, cells, width)) = found else { return false };
        // A few rows may be the top of a mistyped board, so they must be a square or end clearly.
        let is_square = cells == width * width;
        let is_plain = end == first + 1 || (is_square && cells > 4);
        if !is_plain
            && self.window.get(end).is_some_and(|next| {
                next.gap == Gap::None || next.is_mostly_new(&Tally::of(0..cells as Tile))
            })
        {
            return false;
        }
        let at = (first..end).find(|&at| self.window[at].len() < width).unwrap_or(first);
        let short = &self.window[at];
        let full: Vec<_> =
            self.window.range(first..end).filter(|line| line.len() > short.len()).collect();
        let column = match full.last() {
            Some(usual) => entry::gap(short.gaps(), usual.gaps(), cells)
                .or_else(|| ends_in_gap(short, &full).then_some(short.len())),
            None => empty_cell(short),
        };
        let may_be_cut_short = !is_plain && !is_square && first == 0 && at + 1 == end;
        let column = column.filter(|&column| !may_be_cut_short || column < short.len());
        let Some(column) = column else { return false };
        let mut tokens = short.tokens.clone();
        let start = tokens[column.saturating_sub(1)].start;
        let after = tokens[tokens.len() - 1].after;
        tokens[0].after = after;
        tokens.insert(column, Token { tile: BLANK, start, end: start, after });
        self.window.rewrite(at, tokens);
        true
    }

    /// A flat board with other numbers before or after it.
    fn without_extras(&mut self, at: usize) -> bool {
        let readings = self.readings(&self.window[at]);
        let known = self.columns.filter(|columns| readings.contains(columns));
        let found = known.or_else(|| self.first_record(at, readings));
        let Some(Columns { before, cells, .. }) = found else { return false };
        self.columns = found;
        let tokens = self.window[at].tokens[before..before + cells].to_vec();
        self.window.rewrite(at, tokens);
        self.window.set_apart(at);
        true
    }

    /// The one of `readings` that the lines after `at` bear out. A line by itself could be a larger
    /// board or have a doubled tile, unless its other numbers are too large to be tiles.
    fn first_record(&mut self, at: usize, mut readings: Vec<Columns>) -> Option<Columns> {
        let line = &self.window[at];
        let (length, seen) = (line.len(), line.tally());
        // In a batch of bare boards, a number too many is a slip. So is a board that is too long.
        if self.batch_shape().is_some() && line.gap == Gap::None {
            return None;
        }
        readings.retain(|&Columns { before, cells, after }| {
            let extras = line.tiles().take(before).chain(line.tiles().skip(before + cells));
            let later = extras.filter(|&tile| (cells..length).contains(&(tile as usize))).count();
            let has_blank = line.tiles().skip(before).take(cells).any(|tile| tile == BLANK);
            (has_blank || (cells >= 16 && !seen.contains(BLANK)))
                && (before + after == 1 || later < 2)
        });
        let is_tile = |tile: &Tile| *tile as usize <= length;
        let cells = readings.first()?.cells;
        let mut is_shown = line.tiles().filter(is_tile).count() == cells;
        for next in at + 1..=at + MOST_EXTRAS {
            let Some(line) = self.window.get(next) else { break };
            let is_row = line.len() == length && line.is_mostly_new(&seen);
            let is_bare = cells == line.len() && !line.stands_alone;
            if line.gap == Gap::None && (is_row || is_bare) {
                return None;
            }
            let are_boards = seen.is_full() && line.tally().is_full();
            let theirs = self.readings(&self.window[next]);
            if readings.iter().any(|reading| theirs.contains(reading)) {
                readings.retain(|reading| theirs.contains(reading));
                is_shown |= !are_boards;
            }
            if is_shown && readings.len() == 1 {
                break;
            }
        }
        // Among records, a line is whole by chance if its index is the number of cells.
        is_shown |= self.window.has_records && seen.is_full() && !self.window[at].stands_alone;
        (is_shown && readings.len() == 1).then_some(readings[0])
    }

    /// Each way in which `line` is a board and a few other numbers.
    fn readings(&self, line: &Line) -> Vec<Columns> {
        let cells = self.size.map_or(line.len().saturating_sub(1).isqrt().pow(2), Shape::cells);
        let extras = line.len().saturating_sub(cells);
        let fits = cells > 4
            && (1..=MOST_EXTRAS).contains(&extras)
            && line.rows().count() == 1
            && !line.is_run;
        let holds_board =
            |&before: &usize| Tally::of(line.tiles().skip(before).take(cells)).is_full();
        let befores = (0..=extras).filter(|_| fits).filter(holds_board);
        befores.map(|before| Columns { before, cells, after: extras - before }).collect()
    }
}

/// Whether the `short` row's last column is empty: it has its delimiter, or the columns are aligned.
fn ends_in_gap(short: &Line, full: &[&Line]) -> bool {
    let delimiters = |line: &Line| line.text.matches([',', ';', '|', '\t']).count();
    let is_aligned = |edge: fn(&Token) -> u32| {
        full.iter()
            .all(|line| line.tokens.iter().zip(&short.tokens).all(|(a, b)| edge(a) == edge(b)))
    };
    match delimiters(short) {
        0 => is_aligned(|token| token.end) || is_aligned(|token| token.start),
        // An editor may strip the last tab.
        count => short.text.contains('\t') || full.iter().all(|line| delimiters(line) == count),
    }
}

/// The one empty cell of a flat list, as in `1,,3,2`.
fn empty_cell(line: &Line) -> Option<usize> {
    let cells: Vec<_> = line.text.split([',', ';', '\t']).collect();
    let is_empty = |cell: &&str| !cell.contains(|it: char| it.is_ascii_digit());
    let column = cells.iter().position(is_empty).filter(|_| cells.len() == line.len() + 1)?;
    Some(column).filter(|_| line.rows().count() == 1)
}
