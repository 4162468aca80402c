//! Tokens to lines of tiles.

use super::entry;
use super::error::{Cause, Mark, Position, ReadError};
use super::heading::Heading;
use super::tally::Tally;
use super::token::{Lexer, Separator, Token, tile_of};
use super::words::{Gap, Lookalike};
use crate::{BLANK, Shape, Tile};

/// The most tiles that can be written one character each.
pub(super) const MAX_RUN: usize = 10;

pub(super) type Lines<'a> = std::collections::vec_deque::Iter<'a, Line>;

/// A line of tiles, or a list in brackets over however many lines.
#[derive(Default)]
pub(super) struct Line {
    pub(super) text: String,
    pub(super) start: Position,
    /// Never empty.
    pub(super) tokens: Vec<Token>,
    pub(super) gap: Gap,
    /// The separator between its rows, if it has several.
    pub(super) rows_end_at: Option<Separator>,
    /// Whether it is a whole board or nothing, so that the lines around it have no bearing.
    pub(super) stands_alone: bool,
    /// Whether it is one word such as `123456780`, taken as a tile a character.
    pub(super) is_run: bool,
    /// What is wrong with it whatever its tiles, such as a bracket without its partner.
    pub(super) fault: Option<ReadError>,
    pub(super) heading: Heading,
    /// The shape that its record states.
    pub(super) shape: Option<Shape>,
    /// The titles just above and below it that could be rows.
    pub(super) lookalikes: Vec<Lookalike>,
}

impl Line {
    /// The lines in some text that has tokens: one, unless it is a list of boards.
    pub(super) fn split(text: String, start: Position, lexer: Lexer, mut add: impl FnMut(Self)) {
        let unbalanced =
            lexer.unbalanced().map(|(cause, offset)| cause.at(Mark::new(&text, start, offset)));
        let Some(separator) = board_separator(&lexer.tokens).filter(|_| unbalanced.is_none())
        else {
            let line = Self::new(text, start, lexer.tokens);
            let stands_alone = line.stands_alone || unbalanced.is_some();
            return add(Self { stands_alone, fault: unbalanced, ..line });
        };
        let (mut start, mut passed) = (start, 0);
        for board in groups(&lexer.tokens, separator) {
            let (from, to) = (board[0].start, board[board.len() - 1].end);
            start = start.after(&text[passed..from as usize]);
            passed = from as usize;
            let shifted = |token: &Token| Token {
                start: token.start - from,
                end: token.end - from,
                ..*token
            };
            let tokens = board.iter().map(shifted).collect();
            let line = Self::new(text[passed..to as usize].to_owned(), start, tokens);
            add(Self { stands_alone: true, ..line });
        }
    }

    fn new(text: String, start: Position, tokens: Vec<Token>) -> Self {
        let characters = runs_as_tiles(&text, &tokens);
        let is_run = characters.is_some() && tokens.len() == 1;
        let tokens = characters.unwrap_or(tokens);
        let rows_end_at = rows_end_at(&tokens);
        let stands_alone = rows_end_at.is_some();
        Self { text, start, tokens, rows_end_at, stands_alone, is_run, ..Self::default() }
    }

    /// A line that is only an error.
    pub(super) fn faulty(start: Position, fault: ReadError) -> Self {
        let line = Self::new("?".to_owned(), start, Lexer::new("?", 0).tokens);
        Self { stands_alone: true, fault: Some(fault), ..line }
    }

    /// The text before each of its tokens.
    pub(super) fn gaps(&self) -> impl Iterator<Item = &str> {
        let mut end = 0;
        self.tokens.iter().map(move |token| {
            &self.text[std::mem::replace(&mut end, token.end as usize)..token.start as usize]
        })
    }

    pub(super) fn len(&self) -> usize {
        self.tokens.len()
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = Tile> + Clone {
        self.tokens.iter().map(|token| token.tile)
    }

    pub(super) fn tally(&self) -> Tally {
        Tally::of(self.tiles())
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &[Token]> {
        self.tokens.chunk_by(|_, next| Some(next.after) != self.rows_end_at)
    }

    /// Whether at least half of its tiles are not among `seen`, as in another row of one board.
    pub(super) fn is_mostly_new(&self, seen: &Tally) -> bool {
        2 * self.tiles().filter(|&tile| !seen.contains(tile)).count() >= self.len()
    }

    /// The line as one token: a run is then a number.
    pub(super) fn as_one_token(&self) -> Token {
        let token = Token { end: self.tokens[self.len() - 1].end, ..self.tokens[0] };
        Token { tile: tile_of(token.text(&self.text)), ..token }
    }

    /// The number that is all the line holds.
    pub(super) fn as_number(&self) -> Option<usize> {
        (self.is_run || self.len() == 1).then(|| number(self.as_one_token().text(&self.text)))?
    }

    /// The line as a size, in range or not: `3`, `3 4` or `3x4`.
    pub(super) fn as_size(&self) -> Option<(usize, usize)> {
        let (rows, cols) = match self.tokens[..] {
            _ if self.stands_alone => return None,
            [rows, cols] if !self.is_run => (rows.text(&self.text), cols.text(&self.text)),
            _ if self.is_run || self.len() <= 3 => {
                let text = self.as_one_token().text(&self.text);
                text.split_once(['x', 'X', '×']).unwrap_or((text, text))
            }
            _ => return None,
        };
        Some((number(rows.trim())?, number(cols.trim())?))
    }

    pub(super) fn mark(&self, offset: u32) -> Mark {
        Mark::new(&self.text, self.start, offset as usize)
    }

    pub(super) fn error(&self, cause: Cause) -> ReadError {
        cause.at(self.mark(self.tokens[0].start))
    }
}

/// The separator between the rows of `tokens`, if they have several.
pub(super) fn rows_end_at(tokens: &[Token]) -> Option<Separator> {
    let separators = || tokens[1..].iter().map(|token| token.after);
    separators().max().filter(|&strongest| separators().any(|separator| separator < strongest))
}

fn number(text: &str) -> Option<usize> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(usize::MAX))
}

fn groups(tokens: &[Token], separator: Separator) -> impl Iterator<Item = &[Token]> {
    tokens.chunk_by(move |_, next| next.after < separator)
}

/// What parts the boards, if `tokens` are a list of several.
fn board_separator(tokens: &[Token]) -> Option<Separator> {
    let strongest = tokens[1..].iter().map(|token| token.after).max()?;
    let is_whole = |list: &&[Token]| Tally::of(list.iter().map(|token| token.tile)).is_whole();
    match strongest {
        Separator::ListOfLists => Some(strongest),
        // No two rows of one board can each be a board.
        Separator::List => groups(tokens, strongest).filter(is_whole).nth(1).map(|_| strongest),
        _ => None,
    }
}

/// A token for each character of `123456780` or `123/456/780`.
fn runs_as_tiles(text: &str, tokens: &[Token]) -> Option<Vec<Token>> {
    let is_run = |(index, token): (usize, &Token)| {
        token.end - token.start >= 2 && (index == 0 || token.after == Separator::Slash)
    };
    if !tokens.iter().enumerate().all(is_run) {
        return None;
    }
    let mut tiles = Vec::with_capacity(MAX_RUN + 1);
    for token in tokens.iter().flat_map(|run| run.characters()).take(MAX_RUN + 1) {
        let tile = entry::character(text.as_bytes()[token.start as usize], MAX_RUN)?;
        tiles.push(Token { tile, ..token });
    }
    // A word is no run of blanks, and `-3` no blank and tile.
    let marks = tiles.iter().filter(|token| token.tile == BLANK && !token.is_number(text)).count();
    let is_number = tiles.len() == 2 && text[tiles[0].start as usize..].starts_with('-');
    (tiles.len() <= MAX_RUN && marks <= 1 && !is_number).then_some(tiles)
}
