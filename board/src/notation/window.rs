//! The lines of tiles that have been looked at, but not yet made into boards.

use std::collections::VecDeque;
use std::io::Read;
use std::ops::{Index, Range};

use super::error::{Cause, Mark, Position, ReadError};
use super::heading::{Heading, Role};
use super::line::{Line, Lines, rows_end_at};
use super::record::{Records, is_object};
use super::source::{Source, Stop, check_room};
use super::token::{Lexer, MAX_CELLS, MAX_TOKENS, Token};
use super::words::{self, Gap, Lookalike};

const MAX_BYTES: usize = 48 << 20;
const MAX_LINES: usize = MAX_CELLS + 16;
const MAX_TITLE_LINES: usize = 1000;

pub(super) struct Window<R> {
    source: Source<R>,
    lines: VecDeque<Line>,
    bytes: usize,
    tokens: usize,
    /// A line of text that was read too early.
    put_back: Option<(String, Position)>,
    /// What has been passed since the last line of tiles.
    gap: Gap,
    heading: Heading,
    records: Records,
    /// Whether any line has had other fields beside its board.
    pub(super) has_records: bool,
    titles: usize,
    first_title: Option<Mark>,
    /// The title just passed, if it could be a row.
    lookalike: Option<Lookalike>,
    stop: Option<Stop>,
}

impl<R: Read> Window<R> {
    pub(super) fn new(bytes: R, is_paired: bool) -> Self {
        Self {
            source: Source::new(bytes),
            lines: VecDeque::new(),
            bytes: 0,
            tokens: 0,
            put_back: None,
            gap: Gap::Title,
            heading: Heading::default(),
            records: Records::new(is_paired),
            has_records: false,
            titles: 0,
            first_title: None,
            lookalike: None,
            stop: None,
        }
    }

    /// Line `index`, which is read now if need be.
    pub(super) fn get(&mut self, index: usize) -> Option<&Line> {
        while self.lines.len() <= index && self.stop.is_none() {
            self.stop = self.read_line().err();
        }
        self.lines.get(index)
    }

    /// Some of the bytes that come next, if they directly follow the last board.
    pub(super) fn unread(&mut self) -> Option<&[u8]> {
        let has_looked_ahead = !self.lines.is_empty() || self.put_back.is_some();
        let is_headed = self.gap != Gap::None || self.heading != Heading::default();
        (!has_looked_ahead && !is_headed && self.stop.is_none()).then(|| self.source.buffered())
    }

    /// The role of the next line of tiles. Unless it `waits`, only text that is at hand can give one.
    #[inline]
    pub(super) fn next_role(&mut self, waits: bool) -> Option<Role> {
        let is_read = !self.lines.is_empty();
        let is_worth_reading = match self.unread() {
            Some([b'0'..=b'9', ..]) => false,
            _ if waits || is_read => true,
            _ => {
                let next = self.source.buffered().trim_ascii_start();
                let label = next.split(|byte| b":=\r\n".contains(byte)).next().unwrap_or_default();
                Heading::of(&format!("{}:", String::from_utf8_lossy(label))).is_goal()
            }
        };
        is_worth_reading.then(|| self.get(0)?.heading.role)?
    }

    /// Gives line `index` other tokens, which are each one tile.
    pub(super) fn rewrite(&mut self, index: usize, tokens: Vec<Token>) {
        let line = &mut self.lines[index];
        self.tokens = self.tokens - line.len() + tokens.len();
        line.rows_end_at = rows_end_at(&tokens);
        (line.tokens, line.is_run) = (tokens, false);
    }

    /// Makes line `index` a whole board, whatever stands around it.
    pub(super) fn set_apart(&mut self, index: usize) {
        self.lines[index].stands_alone = true;
    }

    /// Passes a line of [`Self::unread`] that is `bytes` long with its ending.
    pub(super) fn skip_line(&mut self, bytes: usize) {
        self.source.skip_line(bytes);
    }

    pub(super) fn range(&self, range: Range<usize>) -> Lines<'_> {
        self.lines.range(range)
    }

    /// Forgets the first `count` lines.
    pub(super) fn advance(&mut self, count: usize) {
        for line in self.lines.drain(..count) {
            self.bytes -= line.text.len();
            self.tokens -= line.len();
        }
    }

    /// Reads no more.
    pub(super) fn close(&mut self) {
        self.advance(self.lines.len());
        self.stop = Some(Stop::End);
    }

    /// Whether reading failed right after the first `count` lines.
    pub(super) fn fails_after(&self, count: usize) -> bool {
        matches!(self.stop, Some(Stop::Failed(_))) && count == self.lines.len()
    }

    /// Why reading failed, given once.
    pub(super) fn take_failure(&mut self) -> Option<ReadError> {
        match self.stop.replace(Stop::End) {
            Some(Stop::Failed(error)) => Some(error),
            _ => None,
        }
    }

    /// Why there were no lines at all.
    pub(super) fn why_empty(&self) -> ReadError {
        self.first_title.clone().map_or(Cause::Empty.nowhere(), |mark| Cause::OnlyWords.at(mark))
    }

    fn read_line(&mut self) -> Result<(), Stop> {
        let (mut text, start) = self.put_back.take().map_or_else(|| self.source.next_line(), Ok)?;
        let (mut lexer, is_under_row) = (Lexer::new(&text, 0), self.gap == Gap::None);
        let is_tiles = words::is_tiles(&text, &lexer.tokens, is_under_row);
        let labelled = if is_tiles { None } else { words::after_label(&text, &lexer.tokens) };
        let is_labelled = labelled.is_some();
        if let Some((label, rest)) = labelled {
            (lexer, self.heading) = (rest, label.under(self.heading));
            self.gap = if self.heading.role > Some(Role::Board) { Gap::Title } else { self.gap };
        } else if !is_tiles && words::is_rule(&text, &lexer.tokens) {
            return Ok(());
        }
        let is_words =
            !is_tiles && !is_labelled && words::is_title(&text, &lexer.tokens, is_under_row);
        if lexer.is_inside_brackets() && (is_object(&text) || !is_words) {
            self.read_to_closing_bracket(&mut text, &mut lexer)?;
        }
        if self.is_too_much(&text, &lexer) {
            return Err(Stop::Failed(Cause::TooLong.at(Mark::new(&text, start, 0))));
        }
        check_room((self.tokens + lexer.tokens.len()) * size_of::<Token>())?;
        if lexer.tokens.is_empty() {
            let gap = if text.contains('#') { Gap::None } else { Gap::Blank };
            self.gap = self.gap.max(gap);
            self.lookalike = self.lookalike.take().map(|lookalike| lookalike.beyond(gap));
            // A comment may label a board, but never changes how its numbers are read.
            self.heading.role = Heading::of(&text).role.or(self.heading.role);
            return Ok(());
        }
        let is_one_field = is_labelled && lexer.tokens.iter().all(|token| token.is_tile());
        let record = match (is_labelled, is_one_field) {
            (false, _) => self.records.read(&text, start, &lexer.tokens),
            (true, false) => self.records.read(&text, start, &Lexer::new(&text, 0).tokens),
            (true, true) => None,
        };
        self.has_records |= record.is_some();
        match record {
            Some(lines) => lines.into_iter().for_each(|line| self.push(line)),
            None if is_words => return self.pass_title(&text, start, &lexer.tokens),
            None => Line::split(text, start, lexer, |line| self.push(line)),
        }
        Ok(())
    }

    fn push(&mut self, mut line: Line) {
        self.titles = 0;
        self.bytes += line.text.len();
        self.tokens += line.len();
        line.gap = std::mem::replace(&mut self.gap, Gap::None);
        line.heading = line.heading.under(std::mem::take(&mut self.heading));
        line.lookalikes.extend(self.lookalike.take());
        self.lines.push_back(line);
    }

    fn pass_title(&mut self, text: &str, start: Position, tokens: &[Token]) -> Result<(), Stop> {
        self.records.note_title(text);
        self.heading = Heading::of(text).under(self.heading);
        self.lookalike = Lookalike::of(text, start, tokens);
        if let (Some(above), Some(lookalike)) = (self.lines.back_mut(), &self.lookalike) {
            above.lookalikes.extend((self.gap != Gap::Title).then(|| lookalike.beyond(self.gap)));
        }
        self.gap = Gap::Title;
        self.titles += 1;
        self.first_title.get_or_insert_with(|| Mark::new(text, start, 0));
        if self.titles > MAX_TITLE_LINES {
            return Err(Stop::Failed(Cause::OnlyWords.at(Mark::new(text, start, 0))));
        }
        Ok(())
    }

    fn read_to_closing_bracket(
        &mut self,
        text: &mut String,
        lexer: &mut Lexer,
    ) -> Result<(), Stop> {
        // In a file of one list a line, a list that is cut short must not swallow the next.
        let opening = |line: &str| line.bytes().take_while(|byte| b"[({".contains(byte)).count();
        let restart = Some(opening(text)).filter(|&count| count > 0 && !lexer.tokens.is_empty());
        while lexer.is_inside_brackets() && !self.is_too_much(text, lexer) {
            check_room(lexer.tokens.len() * size_of::<Token>())?;
            match self.source.next_line() {
                Ok(next) if Some(opening(&next.0)) == restart => {
                    self.put_back = Some(next);
                    break;
                }
                Ok((next, _)) => {
                    let from = text.len();
                    text.extend(["\n", &next]);
                    lexer.feed(text, from);
                }
                Err(Stop::End) => break,
                Err(failed) => return Err(failed),
            }
        }
        Ok(())
    }

    fn is_too_much(&self, text: &str, lexer: &Lexer) -> bool {
        self.bytes + text.len() > MAX_BYTES
            || self.tokens + lexer.tokens.len() > MAX_TOKENS
            || self.lines.len() > MAX_LINES
    }
}

/// A line that [`Window::get`] has already given.
impl<R> Index<usize> for Window<R> {
    type Output = Line;

    fn index(&self, index: usize) -> &Line {
        &self.lines[index]
    }
}
