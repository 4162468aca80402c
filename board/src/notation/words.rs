//! Telling titles, labels and ruled lines from mistyped tiles.

use super::entry;
use super::error::{Cause, Mark, Position, ReadError};
use super::heading::{Heading, Role};
use super::quoted;
use super::tally::Tally;
use super::token::{Lexer, Token};
use crate::{Shape, Tile};

/// Words that people write in place of a tile.
const TILE_WORDS: &str = "blank empty nan zero one two three four five six seven eight nine ten \
    eleven twelve thirteen fourteen fifteen";

/// What lies between a line of tiles and the one before. Comments count for nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    None,
    Blank,
    Title,
}

/// A label and the tokens after it, as in `board = [[1, 2], [3, 0]]`, `Puzzle 3: 1 2/3 0` or
/// `setState b12 345 678`. `tokens` are those of the whole text.
pub(super) fn after_label(text: &str, tokens: &[Token]) -> Option<(Heading, Lexer)> {
    let end =
        text.find([':', '=']).map(|at| at + 1).or_else(|| rows_of_characters(text, tokens))?;
    let label = &text[..end];
    if !label.trim_start().starts_with(char::is_alphabetic) || label.contains('#') {
        return None;
    }
    let (heading, rest) = (Heading::of(label), Lexer::new(text, end));
    let (count, slips) = (rest.tokens.len(), rest.tokens.len() - tiles_of(&rest.tokens).count());
    let is_board = match slips {
        _ if rows_of_characters(text, &rest.tokens).is_some() => true,
        0 if heading.role > Some(Role::Board) && count >= 2 => true,
        0 if !rest.tokens.iter().any(|token| token.is_number(text)) => rest.is_inside_brackets(),
        0 => count >= 4 || rest.is_inside_brackets(),
        1 => count >= 4 && tiles_of(&rest.tokens).all(|tile| (tile as usize) < count),
        _ => false,
    };
    is_board.then_some((heading, rest))
}

fn tiles_of(tokens: &[Token]) -> impl Iterator<Item = Tile> + Clone {
    tokens.iter().filter(|token| token.is_tile()).map(|token| token.tile)
}

/// Where some words start that are a board's rows at a character a tile, give or take a slip.
fn rows_of_characters(text: &str, tokens: &[Token]) -> Option<usize> {
    let is_board = |rows: &&[Token]| {
        let cells = rows.len().pow(2);
        let bytes = rows.iter().flat_map(|row| row.text(text).bytes());
        rows.iter().all(|row| row.text(text).len() == rows.len())
            && Tally::of(bytes.filter_map(|it| entry::character(it, cells))).distinct() + 1 >= cells
    };
    tokens.windows(4).chain(tokens.windows(3)).find(is_board).map(|rows| rows[0].start as usize)
}

/// Whether every token is an entry of a board. Marks alone are a title or a rule, such as `A B C` or
/// `* * *`, unless they are one blank on its own line or tiles in hexadecimal.
pub(super) fn is_tiles(text: &str, tokens: &[Token], is_under_row: bool) -> bool {
    let is_hexadecimal = || {
        let digits = text.bytes().filter(|byte| !b" \t/".contains(byte));
        let is_row = is_under_row || text.contains(|it: char| it.is_ascii_digit());
        digits.clone().all(|byte| byte.is_ascii_hexdigit())
            && matches!(digits.count(), 4 | 16)
            && is_row
    };
    let is_blank = || matches!(tokens, [one] if ["x", "X", "_", ".", "None", "null"].contains(&one.text(text)));
    let has_number = tokens.iter().any(|token| token.is_number(text));
    (tokens.iter().all(|token| token.is_tile()) && (has_number || tokens.is_empty() || is_blank()))
        || is_hexadecimal()
}

/// Whether the line is only a rule, such as `+---+---+`, or a fence of backticks.
pub(super) fn is_rule(text: &str, tokens: &[Token]) -> bool {
    tokens.iter().all(|token| token.text(text).chars().all(|stroke| "-+=*~_:`".contains(stroke)))
}

/// Whether the line is words, such as `Puzzle 3`, and not tiles with a slip, such as `7 8 O`.
/// Right under a row, words must work harder to be taken for a title.
pub(super) fn is_title(text: &str, tokens: &[Token], is_under_row: bool) -> bool {
    if Tally::of(tiles_of(tokens)).is_whole() || rows_of_characters(text, tokens).is_some() {
        return false;
    }
    let tiles = tokens.iter().filter(|token| token.is_number(text)).count();
    let others = tokens.len() - tiles;
    let is_word = |token: &Token| {
        let letters = token.text(text).chars().filter(|letter| letter.is_alphabetic()).count();
        let digits = token.text(text).bytes().filter(u8::is_ascii_digit).count();
        !token.is_tile() && letters >= digits.max(2)
    };
    let is_name = |token: &Token| token.text(text).starts_with(char::is_alphabetic);
    if !tokens.iter().any(is_word) {
        let is_setting = is_name(&tokens[0]) && text.contains([':', '=']) && tiles <= 2;
        let is_names =
            tiles == 0 && tokens.iter().all(|token| is_name(token) && token.text(text).len() <= 3);
        return is_setting || (is_names && !is_under_row);
    }
    tiles <= others || (is_word(&tokens[0]) && tiles <= others + 2 && !is_under_row)
}

/// A title that could also be a mistyped row, such as `4 five`. The board beside it tells which.
#[derive(Clone)]
pub(super) struct Lookalike {
    width: usize,
    least_tile: Option<usize>,
    greatest_tile: Option<usize>,
    /// What parts it from the line of tiles beside it.
    gap: Gap,
    /// What is wrong with it as a row.
    pub(super) error: ReadError,
}

impl Lookalike {
    pub(super) fn of(text: &str, start: Position, tokens: &[Token]) -> Option<Self> {
        let mut words = tokens.iter().filter(|token| !token.is_tile());
        let first_word = *words.clone().next()?;
        let tiles = tiles_of(tokens).map(|tile| tile as usize);
        let is_spelled_out = words.all(|word| {
            TILE_WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word.text(text)))
        });
        let is_heading = !tokens[0].is_tile() && 2 * tiles.clone().count() <= tokens.len();
        let least_tile = tiles.clone().min();
        (is_spelled_out || (least_tile.is_some() && !is_heading)).then(|| Self {
            width: tokens.len(),
            least_tile,
            greatest_tile: tiles.max(),
            gap: Gap::None,
            error: Cause::TitleOrRow(quoted(first_word.text(text))).at(Mark::new(
                text,
                start,
                first_word.start as usize,
            )),
        })
    }

    /// The same title, on the far side of `gap`.
    pub(super) fn beyond(&self, gap: Gap) -> Self {
        Self { gap: self.gap.max(gap), ..self.clone() }
    }

    /// Whether it could be one more row, `width` wide, of a board whose rows are `spacing` apart.
    pub(super) fn is_row_of(&self, shape: Shape, width: usize, spacing: Gap) -> bool {
        // A square is seldom part of a taller board, so it takes the very tiles of one more row.
        let (cells, is_plain) = (shape.cells(), shape.is_square() && shape.cells() > 4);
        self.width == width
            && self.gap <= spacing
            && self.least_tile.is_none_or(|tile| tile >= cells)
            && self.greatest_tile.is_none_or(|tile| !is_plain || tile < cells + width)
    }
}
