//! Telling titles, labels and ruled lines from mistyped tiles.

use super::token::{Lexer, Token};

/// The tokens after a label, as in `board = [[1, 2], [3, 0]]` or `Puzzle 3: 1 2/3 0`.
pub(super) fn after_label(text: &str) -> Option<Lexer> {
    let (label, _) = text.split_once([':', '='])?;
    if !label.trim_start().starts_with(char::is_alphabetic) || label.contains('#') {
        return None;
    }
    let rest = Lexer::new(text, label.len() + 1);
    let is_board = rest.tokens.len() >= 4 || rest.is_inside_brackets();
    (is_board && rest.is_all_tiles()).then_some(rest)
}

/// Whether the line is only a rule, such as `+---+---+`, or a fence of backticks.
pub(super) fn is_rule(text: &str, tokens: &[Token]) -> bool {
    tokens.iter().all(|token| {
        !token.is_tile() && token.text(text).chars().all(|stroke| "-+=*~_:`".contains(stroke))
    })
}

/// Whether the line is words, such as `Puzzle 3`, and not tiles with a slip, such as `7 8 O`.
/// Right under a row, words must work harder to be taken for a title.
pub(super) fn is_title(text: &str, tokens: &[Token], is_under_row: bool) -> bool {
    let tiles = tokens.iter().filter(|token| token.is_tile()).count();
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
