//! Finds moves that are written as directions: letters, words or arrows.

use board::notation::entry;
use board::{Path, Shape, Tile};

use super::token::{Kind, LONGEST_WORD, Token, has_any};
use super::vocabulary::{ACTION, ANSWER, OTHER_MOVES, SOLUTION, THEN};
use super::{Form, Place, Statement};

/// Reads the directions of one output, a line at a time.
pub(super) struct Directions {
    shape: Shape,
    path: Path,
    tiles: Vec<Tile>,
    /// Where the last directions stood, if they ended their line or its piece.
    open: Option<Place>,
    /// Whether the next token is more of a very long word that is not moves.
    in_other_word: bool,
    /// Lines that were found to hold one direction and nothing else, each with its moves.
    lone_lines: Vec<(String, Path)>,
}

/// A list with a word on each line has only four different lines. This leaves room for others.
const MOST_LONE_LINES: usize = 8;

impl Directions {
    pub(super) fn new(shape: Shape) -> Self {
        let (path, tiles, open, in_other_word, lone_lines) = Default::default();
        Self { shape, path, tiles, open, in_other_word, lone_lines }
    }

    /// Notes that the whole of `line`, with its end, was just read as one direction.
    pub(super) fn remember(&mut self, line: &str) {
        if self.lone_lines.len() < MOST_LONE_LINES && self.recall(line).is_none() {
            self.lone_lines.push((line.to_owned(), self.path.clone()));
        }
    }

    /// If `text` starts with a remembered line, what that says and its length.
    #[inline]
    pub(super) fn recall(&self, text: &str) -> Option<(Statement<'_>, usize)> {
        let starts = |line: &str| {
            line.len() <= text.len() && line.bytes().zip(text.bytes()).all(|(a, b)| a == b)
        };
        let (line, path) = self.lone_lines.iter().find(|(line, _)| starts(line))?;
        let place = Place { form: Form::Listed, label: None, goes_on: false };
        Some((Statement::Moves { path, tiles: &[], place }, line.len()))
    }

    /// Marks the tokens that name moves, and says whether there are any.
    pub(super) fn mark(&mut self, tokens: &mut [Token]) -> bool {
        let mut found = false;
        for token in &mut *tokens {
            let is_moves = (token.is_word() || !token.text.is_ascii())
                && !self.in_other_word
                && self.spells_moves(token.text);
            if is_moves {
                (token.kind, found) = (Kind::Direction, true);
            }
            self.in_other_word = !is_moves && token.text.len() > LONGEST_WORD;
        }
        if !found || tokens.len() == 1 {
            return found;
        }
        let is_arrow = |token: &Token| token.kind == Kind::Direction && !token.text.is_ascii();
        let only_points = tokens.iter().all(|token| !is_arrow(token) || token.text == "→");
        let is_value = |token: &Token| token.is_word() || token.kind == Kind::Number;
        for at in 0..tokens.len() {
            if tokens[at].kind != Kind::Direction {
                continue;
            }
            let (before, [token, after @ ..]) = tokens.split_at_mut(at) else { continue };
            match (&*before, after) {
                // A label, as in `d = 4`, or a legend, as in `U = up`.
                (_, [colon, value, ..]) if colon.kind == Kind::Colon && !value.is_word() => {
                    if value.kind == Kind::Direction && is_same_move(token, value) {
                        value.kind = Kind::Word;
                    }
                    if value.kind != Kind::Open {
                        token.kind = Kind::Word;
                    }
                }
                // `3 moves left`, but not `tile 3 moves left`.
                ([start @ .., number, plural], _) if is_remainder(start, number, plural, token) => {
                    token.kind = Kind::Word;
                }
                ([.., last], [next, ..])
                    if only_points
                        && is_arrow(token)
                        && is_value(last)
                        && !next.ends_clause()
                        && next.kind != Kind::Close
                        && !is_arrow(next) =>
                {
                    token.kind = Kind::Pointer;
                }
                _ => {}
            }
        }
        tokens.iter().any(|token| token.kind == Kind::Direction)
    }

    fn spells_moves(&mut self, word: &str) -> bool {
        // Letters alone need not be read twice to know that they are moves.
        let is_letter = |byte: u8| matches!(byte | 0x20, b'd' | b'l' | b'r' | b'u');
        self.path.truncate(0);
        !word.is_empty()
            && (word.bytes().fold(true, |all, byte| all & is_letter(byte))
                || self.path.push_word(word, self.shape))
    }

    /// Reads each run of marked `tokens`. A run ends at a word.
    pub(super) fn read(
        &mut self,
        tokens: &[Token],
        goes_on: bool,
        say: &mut impl FnMut(Statement),
    ) {
        let (mut from, mut open) = (0, self.open.take().filter(|_| goes_on));
        // The label of the last run, if that was one step.
        let mut step = None;
        let is_direction = |token: &Token| token.kind == Kind::Direction;
        let ends_run = |token: &Token| token.kind == Kind::Word && !token.has(THEN);
        while let Some(first) = tokens[from..].iter().position(is_direction).map(|at| from + at) {
            let ends_key =
                |at: usize| tokens[at].kind == Kind::Colon && tokens[at - 1].kind == Kind::Close;
            let limit = (first + 1..tokens.len()).find(|&at| ends_run(&tokens[at]) || ends_key(at));
            let limit = limit.unwrap_or(tokens.len());
            let end = tokens[..limit].iter().rposition(is_direction).map_or(limit, |at| at + 1);
            let (before, run, after) = (&tokens[from..first], &tokens[first..end], &tokens[end..]);
            let open = open.take().filter(|_| !before.iter().any(ends_run));
            self.spell(before, run, after);
            let place = open.map(|place| Place { goes_on: true, ..place });
            // In `Right - the tile slides left`, the second direction only explains the first.
            let is_joined =
                |it: &Token| matches!(it.kind, Kind::Number | Kind::Colon) || it.has(THEN);
            let explains = |place: &Place| {
                step.is_some_and(|label| label != place.label)
                    && self.path.len() == 1
                    && !before.iter().any(is_joined)
            };
            if let Some(place) =
                place.or_else(|| self.place(before, run, after).filter(|it| !explains(it)))
            {
                step = (self.path.len() == 1 && place.form != Form::Aside).then_some(place.label);
                say(Statement::Moves { path: &self.path, tiles: &self.tiles, place });
                self.open = Some(place).filter(|_| limit == tokens.len());
            }
            from = end;
        }
    }

    /// Fills `path` with the moves of `run`, and `tiles` with the number beside each, if each has one.
    fn spell(&mut self, before: &[Token], run: &[Token], after: &[Token]) {
        self.path.truncate(0);
        self.tiles.clear();
        let number = |token: &Token| entry::tile(token.text).filter(|_| token.kind == Kind::Number);
        // In `Right (R)` and `R → D`, only one way of spelling is the moves.
        let spelling = |token: &Token| (token.text.is_ascii(), is_letters(token.text));
        let directions = || run.iter().filter(|token| token.kind == Kind::Direction);
        let wanted = (run.len() > 1).then(|| directions().map(spelling).max()).flatten();
        let last_number = before.iter().rposition(|token| token.kind == Kind::Number);
        let is_index = |at: usize| before.get(at + 1).is_some_and(|next| next.kind == Kind::Colon);
        let mut tile = last_number.filter(|&at| !is_index(at)).and_then(|at| number(&before[at]));
        let tiles_follow = tile.is_none();
        for token in run {
            if token.kind == Kind::Direction && wanted.is_none_or(|it| it == spelling(token)) {
                self.path.push_word(token.text, self.shape);
                self.tiles.extend(tile.take());
            } else if token.kind == Kind::Number {
                tile = number(token);
            }
        }
        if tiles_follow {
            self.tiles.extend(after.iter().take(4).find_map(number));
        }
        if self.tiles.len() != self.path.len() {
            self.tiles.clear();
        }
    }

    /// How the moves of `run` stand in their line, unless they are only words of a sentence.
    fn place(&self, before: &[Token], run: &[Token], after: &[Token]) -> Option<Place> {
        let word = before.iter().rfind(|token| token.kind == Kind::Word && !token.has(THEN));
        let is_word =
            |token: Option<&Token>| token.is_some_and(|it| it.kind == Kind::Word && !it.has(THEN));
        let (follows_word, precedes_word) = (is_word(before.last()), is_word(after.first()));
        let is_repeat = run.len() == 1
            && run[0].text.len() <= 5
            && run[0].text.get(1..).is_some_and(|it| it.parse::<u16>().is_ok());
        let is_several = self.path.len() > 1 && !is_repeat;
        let is_cued = word.is_none() || has_any(before, ACTION | ANSWER);
        // A key in brackets, as in `Moves (U/D/L/R): rd`.
        let is_key = matches!(after, [close, colon, ..] if close.kind == Kind::Close && colon.kind == Kind::Colon);
        let names_tiles = is_several
            && self.tiles.is_empty()
            && before.iter().any(|it| it.is("tile") || it.is("tiles"))
            && !before.iter().any(|it| it.is("blank") || it.is("empty"));
        // In `After 2 moves: up` the word is a unit, and labels nothing.
        let last_word = before.iter().rposition(Token::is_word).map_or(0, |at| at + 1);
        let mut label = (0..last_word).rev().take_while(|&at| before[at].is_word());
        let is_unit = |at: usize| at > 0 && before[at - 1].kind == Kind::Number;
        let is_whole = label.any(|at| before[at].has(ANSWER) && !is_unit(at))
            || before.last().is_some_and(|it| it.text == "[");
        let form = match word {
            _ if self.path.is_empty() => return None,
            _ if is_key
                || names_tiles
                || (has_any(before, OTHER_MOVES) && !has_any(before, SOLUTION)) =>
            {
                Form::Aside
            }
            _ if is_several && precedes_word && follows_word && !is_cued => Form::Aside,
            _ if is_several => Form::Listed,
            _ if (follows_word || precedes_word) && !is_cued => return None,
            None if !precedes_word => Form::Listed,
            Some(_) if is_whole && !precedes_word => Form::Listed,
            _ => Form::Narrated,
        };
        Some(Place { form, label: word.map(Token::label), goes_on: false })
    }
}

fn is_letters(word: &str) -> bool {
    word.bytes().take(8).all(|byte| b"udlrUDLR0123456789".contains(&byte))
}

/// Whether two words are one move's letter and its name.
fn is_same_move(one: &Token, other: &Token) -> bool {
    is_letters(one.text) != is_letters(other.text)
        && one.text.as_bytes()[0].eq_ignore_ascii_case(&other.text.as_bytes()[0])
}

fn is_remainder(start: &[Token], number: &Token, plural: &Token, word: &Token) -> bool {
    word.is("left")
        && number.kind == Kind::Number
        && plural.is_word()
        && !start.last().is_some_and(|it| it.is("tile"))
        && plural.text.ends_with('s')
}
