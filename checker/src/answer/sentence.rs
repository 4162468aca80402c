//! Reads what words say: whether the board is solvable, and in how many moves.

use super::{Number, Statement};

/// A number that these words label or follow is a statistic, and no count of moves.
const STATISTICS: &str = "available bound boards bytes checked closed considered dequeued elapsed \
    enqueued estimate estimated evaluated examined expanded explored far fringe frontier generated \
    iterations kb left legal limit max maximum mb memory milliseconds ms nodes ns open per \
    queue remaining s searched sec seconds secs states time tried visited";
const UNSOLVABLE: &str = "unsolvable unsolveable insolvable insoluble impossible infeasible";
const SOLVABLE: &str = "solvable solveable issolvable";
/// A clause with one of these asks, or speaks of another board.
const NO_CLAIM: &str = "if whether checking twin";

const LONGEST_LABEL: usize = 20;

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Word(&'a str),
    Number(&'a str),
    /// The end of a clause.
    Stop,
}

use Token::{Stop, Word};

impl Token<'_> {
    fn is_any(self, words: &str) -> bool {
        matches!(self, Word(word) if words.split(' ').any(|listed| listed == word))
    }
}

fn has_any(tokens: &[Token], words: &str) -> bool {
    tokens.iter().any(|token| token.is_any(words))
}

/// Passes the statements of `line` to `say`.
pub(super) fn read(line: &str, say: &mut impl FnMut(Statement)) {
    if !line.bytes().any(|byte| byte.is_ascii_alphabetic()) {
        return;
    }
    let line = line.to_ascii_lowercase().replace("at least", "bound").replace("'s ", " ");
    let tokens = tokens(&line);
    if !numbers_a_step(&tokens) {
        say(Statement::Heading);
    }
    // The assignment shows a search node as its priority, its moves so far and its distance.
    if tokens.windows(2).any(|pair| matches!(pair, [Word("priority"), Token::Number(_)])) {
        return;
    }
    for clause in tokens.split(|&token| token == Stop) {
        solvability(clause).into_iter().for_each(&mut *say);
        counts(clause, say);
    }
}

/// The statement of a line that is one number.
pub(super) fn bare_number(line: &str) -> Option<Statement> {
    let text = line.trim();
    let digits = text.strip_prefix('-').unwrap_or(text);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| Number::new(text).states(Statement::Bare))
}

/// Whether `line` is the label of a statistic that stands on the next line.
pub(super) fn announces_statistic(line: &str) -> bool {
    line.trim_end().ends_with([':', '='])
        && has_any(&tokens(&line.to_ascii_lowercase()), STATISTICS)
}

fn numbers_a_step(tokens: &[Token]) -> bool {
    match tokens {
        [label, Token::Number(_), ..] => label.is_any("step move board state after depth"),
        [label] => label.is_any("step move action"),
        _ => false,
    }
}

fn solvability(clause: &[Token]) -> Option<Statement> {
    if has_any(clause, NO_CLAIM) {
        return None;
    }
    let before = |index: usize| &clause[index.saturating_sub(3)..index];
    let negated = |index: usize| has_any(before(index), "not cannot t non");
    let follows = |index: usize, words| before(index).last().is_some_and(|word| word.is_any(words));
    let solvable = clause.iter().enumerate().find_map(|(index, word)| {
        if word.is_any(SOLVABLE) || word.is_any(UNSOLVABLE) {
            let denied = matches!(clause[index + 1..], [answer] if answer.is_any("false no"));
            return Some(word.is_any(SOLVABLE) ^ negated(index) ^ denied);
        }
        let has_none = word.is_any("solution solutions")
            && (follows(index, "no") || (negated(index) && follows(index, "a any")));
        let cannot_be_solved = word.is_any("solved") && follows(index, "be") && negated(index);
        (has_none || cannot_be_solved).then_some(false)
    })?;
    Some(if solvable { Statement::Solvable } else { Statement::Unsolvable })
}

/// Finds the numbers of `moves = 4` and `solved in 4 moves`, but not of `step 4` or `4 ms`.
fn counts(clause: &[Token], say: &mut impl FnMut(Statement)) {
    let mut label_start = 0;
    for (index, token) in clause.iter().enumerate() {
        let Token::Number(text) = token else { continue };
        let word_after = |offset: usize| clause.get(index + offset).copied().unwrap_or(Stop);
        let label = &clause[index.saturating_sub(LONGEST_LABEL).max(label_start)..index];
        let is_labelled = names_the_count(label) && !has_any(label, STATISTICS);
        // In `moves: 4 nodes: 9`, the word after a number labels the next one.
        let has_unit = !matches!(word_after(2), Token::Number(_));
        let is_count = if has_unit && word_after(1).is_any("moves move steps step") {
            let nearest = &label[label.len().saturating_sub(2)..];
            !numbers_a_step(clause)
                && !has_any(nearest, STATISTICS)
                && !word_after(2).is_any(STATISTICS)
        } else {
            is_labelled && !(has_unit && word_after(1).is_any(STATISTICS))
        };
        if word_after(1).is_any("puzzle") {
            continue;
        }
        if is_count {
            say(Number::new(text).states(Statement::Count));
        } else if matches!(label, [word] if word.is_any("answer result output")) {
            say(Number::new(text).states(Statement::Bare));
        }
        label_start = index + 1;
    }
}

fn names_the_count(label: &[Token]) -> bool {
    has_any(label, "moves steps length")
        || (has_any(label, "cost count") && has_any(label, "path solution move step"))
}

fn tokens(line: &str) -> Vec<Token<'_>> {
    let bytes = line.as_bytes();
    let digit_at = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let continues_number = |at: usize| match bytes.get(at) {
        Some(b'.') => digit_at(at + 1),
        Some(b',') => (1..=3).all(|offset| digit_at(at + offset)) && !digit_at(at + 4),
        _ => digit_at(at),
    };
    let word_end = |at| at + bytes[at..].iter().take_while(|b| b.is_ascii_alphanumeric()).count();
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += 1;
        if byte.is_ascii_digit() || (byte == b'-' && digit_at(at)) {
            while continues_number(at) {
                at += 1;
            }
            if bytes.get(at) == Some(&b'x') {
                at = word_end(at);
            } else {
                tokens.push(Token::Number(&line[start..at]));
            }
        } else if byte.is_ascii_alphabetic() {
            at = word_end(at);
            tokens.push(Word(&line[start..at]));
        } else if matches!(byte, b',' | b';' | b'.' | b'!' | b'|') {
            tokens.push(Stop);
        }
    }
    tokens
}
