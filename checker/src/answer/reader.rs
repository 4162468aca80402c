//! Goes through an output once, in memory that depends on the board and not on the output.

use std::io::{self, Read};

use board::{Board, Shape};

use super::count::Counts;
use super::directions::Directions;
use super::forecast::Forecast;
use super::grid::{Found, Grids, tile_of};
use super::text::Text;
use super::token::{Kind, LONGEST_WORD, Lexer, Token};
use super::{Label, Statement, quote, solvability, tiles};

/// A line with more tokens than this is read in pieces.
const MOST_TOKENS: usize = 2048;
/// The most text that is read at one go, unless a board takes more.
const STRIDE: usize = 1 << 16;

/// What an output looks like, whatever it says.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    /// Whether it has anything, even white space.
    pub(crate) has_text: bool,
    pub(crate) has_colours: bool,
    /// Its first line that is not blank, quoted.
    pub(crate) opening: Option<String>,
    /// The first line with words after its last board, quoted.
    pub(crate) after_boards: Option<String>,
}

/// Passes each statement of `output` to `visit`, in order and with its line number. `puzzle` gives
/// the shape of the boards to look for.
pub(crate) fn read(
    output: impl Read,
    puzzle: &Board,
    mut visit: impl FnMut(usize, Statement),
) -> io::Result<Outline> {
    let (mut text, mut reader) = (Text::new(output), Reader::new(puzzle));
    let reach = 2 * STRIDE + 3 * LONGEST_WORD + 32 * puzzle.shape().cells();
    loop {
        let ahead = text.ahead(reach)?;
        if ahead.is_empty() {
            return Ok(Outline { has_colours: text.has_colours(), ..reader.outline });
        }
        reader.outline.has_text = true;
        if reader.outline.opening.is_none() {
            reader.outline.opening = ahead.trim_start().lines().next().map(|it| quote(it.trim()));
        }
        let bytes = reader.read_stride(ahead, &mut visit);
        visit(reader.line, Statement::Verbatim(&ahead[..bytes]));
        text.consume(bytes);
    }
}

struct Reader {
    shape: Shape,
    line: usize,
    outline: Outline,
    grids: Grids,
    forecast: Forecast,
    counts: Counts,
    directions: Directions,
    /// Whether the last line with words said that the search was stopped.
    has_quit: bool,
    /// Whether the next tokens go on with a line that was cut for its length.
    goes_on: bool,
}

impl Reader {
    fn new(puzzle: &Board) -> Self {
        Self {
            shape: puzzle.shape(),
            line: 1,
            outline: Outline::default(),
            grids: Grids::new(puzzle),
            forecast: Forecast::default(),
            counts: Counts::default(),
            directions: Directions::new(puzzle.shape()),
            has_quit: false,
            goes_on: false,
        }
    }

    /// Reads about [`STRIDE`] bytes of `text`, and returns how many.
    fn read_stride(&mut self, text: &str, visit: &mut impl FnMut(usize, Statement)) -> usize {
        let (mut at, mut tokens) = (Lexer { text, at: 0 }, Vec::new());
        // Where the last board ended, if no words have come since.
        let mut board_end = None;
        while at.at < text.len().min(STRIDE) {
            if let Some((step, bytes)) = self.forecast.step(&self.grids.last, &text[at.at..]) {
                self.grids.last.slide([step]).expect("the step is legal");
                visit(self.line + self.forecast.lines.0, Statement::Board(&self.grids.last));
                self.line += self.forecast.lines.1;
                at.at += bytes;
                board_end = Some(at.at);
                continue;
            }
            self.forecast.clear();
            tokens.clear();
            let line_start = at.at;
            let (ending, start) = self.read_tokens(&mut at, &mut tokens);
            let line = self.line;
            if self.read_words(text, &mut tokens, &mut |statement| visit(line, statement)) {
                board_end = None;
            }
            self.goes_on = matches!(ending, Ending::Cut);
            match ending {
                Ending::Cut => {}
                Ending::Line => {
                    self.line += 1;
                    if matches!(tokens[..], [Token { kind: Kind::Direction, .. }]) {
                        at.at += self.read_list(&text[line_start..at.at], &text[at.at..], visit);
                    }
                    continue;
                }
                Ending::Grid(Found::Broken { reason, close, end }) => {
                    visit(line, Statement::BrokenBoard { reason, close });
                    (at.at, board_end) = (end, None);
                }
                Ending::Grid(Found::Board(board, end)) => {
                    if let Some(from) = board_end.filter(|_| text[start..end].is_ascii()) {
                        let spans = &mut self.grids.spans;
                        for span in &mut *spans {
                            *span = span.start - from..span.end - from;
                        }
                        self.forecast.follow(&text[from..], spans);
                    }
                    (self.grids.last, self.outline.after_boards) = (board, None);
                    visit(line, Statement::Board(&self.grids.last));
                    (at.at, board_end) = (end, Some(end));
                }
            }
            if at.at > start {
                self.line += memchr::memchr_iter(b'\n', &text.as_bytes()[start..at.at]).count();
            }
        }
        at.at
    }

    /// A short cut through the lines of `rest` that, like `line` above them, hold only a direction.
    /// It returns how many bytes it has read.
    fn read_list(
        &mut self,
        line: &str,
        rest: &str,
        visit: &mut impl FnMut(usize, Statement),
    ) -> usize {
        if line.ends_with('\n') {
            self.directions.remember(line);
        }
        let mut read = 0;
        while let Some((moves, bytes)) = self.directions.recall(&rest[read..]) {
            visit(self.line, moves);
            self.line += 1;
            read += bytes;
        }
        read
    }

    /// Collects tokens up to the end of the line or to a board, and says where that starts.
    fn read_tokens<'a>(
        &mut self,
        at: &mut Lexer<'a>,
        tokens: &mut Vec<Token<'a>>,
    ) -> (Ending, usize) {
        let (first, cells, mut in_group) = (at.at, self.shape.cells(), 0);
        loop {
            let before = *at;
            let Some(token) = at.next().filter(|token| token.kind != Kind::LineEnd) else {
                return (Ending::Line, at.at);
            };
            // A cut before a number keeps a tile with its direction.
            let most = MOST_TOKENS / if token.kind == Kind::Number { 2 } else { 1 };
            if !tokens.is_empty() && (tokens.len() >= most || token.start - first >= STRIDE) {
                *at = before;
                return (Ending::Cut, at.at);
            }
            let is_entry = tile_of(&token, *at).is_some();
            // A word may be a board of one character a tile.
            let may_start = is_entry
                || token.kind == Kind::Number
                || (token.text.len() <= cells
                    && token.text.contains(|it: char| it.is_ascii_digit()));
            if may_start
                && (in_group % cells == 0 || token.text.len() == cells)
                && let Some(found) = self.grids.find(Lexer { at: token.start, ..before })
            {
                return (Ending::Grid(found), token.start);
            }
            in_group = match token.kind {
                Kind::Comma => in_group,
                kind if is_entry && (in_group > 0 || kind == Kind::Number) => in_group + 1,
                _ => 0,
            };
            tokens.push(token);
        }
    }

    /// Reads a line or the part of one between boards, and says whether it has words.
    fn read_words(
        &mut self,
        text: &str,
        tokens: &mut [Token],
        say: &mut impl FnMut(Statement),
    ) -> bool {
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return false };
        let line = &text[first.start..last.end()];
        let has_directions = self.directions.mark(tokens);
        let mut heading = None;
        for word in tokens.iter_mut().filter(|token| token.is_word()) {
            let label = word.label();
            word.roles = label.roles();
            heading = Some(heading.map_or(label, |heading: Label| heading.and(label)));
        }
        let mut has_claim = false;
        if let Some(heading) = heading {
            say(Statement::Heading(heading));
            self.outline.after_boards.get_or_insert_with(|| quote(line));
            let claim = solvability::read(tokens, line, self.has_quit);
            self.has_quit = solvability::quits(tokens);
            has_claim = matches!(claim, Some(Statement::Unsolvable | Statement::GaveUp(_)));
            claim.into_iter().for_each(&mut *say);
        }
        let has_count = !has_claim && self.counts.read(tokens, text, say);
        if has_directions {
            self.directions.read(tokens, self.goes_on, say);
        } else {
            tiles::read(tokens, self.shape, has_count, self.goes_on, say);
            solvability::empty_value(tokens).into_iter().for_each(say);
        }
        heading.is_some() || has_directions
    }
}

/// What a run of tokens stops at.
enum Ending {
    Line,
    Cut,
    Grid(Found),
}
