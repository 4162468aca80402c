//! The exact layouts that `--strict` demands.

use super::{Expect, Judgement};
use crate::{Puzzle, Verdict};

/// Checks the layout of an answer that is otherwise `accepted`.
pub(super) fn check(
    text: &str,
    puzzle: &Puzzle,
    expect: Expect,
    accepted: &Judgement,
) -> Result<(), Judgement> {
    let (length, path) = (accepted.length, accepted.path.as_ref());
    let heading = length.map_or("No solution possible".to_owned(), |length| {
        format!("Minimum number of moves = {length}")
    });
    let is_only = |line: &str| text.strip_suffix('\n') == Some(line);
    let is_short_form = match (expect, length) {
        (_, None) if is_only("Unsolvable puzzle") => true,
        (Expect::ShortestPath, _) => false,
        (Expect::AnyPath, None) => is_only("unsolvable"),
        (Expect::AnyPath, Some(_)) => path.is_some_and(|path| is_only(&path.to_string())),
        (Expect::Count, None) => is_only("-1"),
        (Expect::Count, Some(length)) => is_only(&length.to_string()) || is_only(&heading),
    };
    if is_short_form {
        return Ok(());
    }
    let mut lines = Lines { rest: text, read: 0 };
    lines.expect(&format!("{heading}\n"))?;
    if let Some(path) = path {
        let mut board = puzzle.board.clone();
        lines.expect(&format!("{board}\n"))?;
        for step in path.iter() {
            board.slide([step]).expect("the path has been replayed");
            lines.expect(&format!("{board}\n"))?;
        }
    }
    if lines.rest.is_empty() { Ok(()) } else { Err(lines.differs("nothing")) }
}

struct Lines<'a> {
    rest: &'a str,
    read: usize,
}

impl Lines<'_> {
    fn expect(&mut self, text: &str) -> Result<(), Judgement> {
        for line in text.split_inclusive('\n') {
            self.rest = self.rest.strip_prefix(line).ok_or_else(|| self.differs(&quote(line)))?;
            self.read += 1;
        }
        Ok(())
    }

    fn differs(&self, expected: &str) -> Judgement {
        let found = self.rest.split_inclusive('\n').next().map_or("nothing".to_owned(), quote);
        let line = self.read + 1;
        let message = format!(
            "the answer is right, but not in the exact layout: line {line} has {found}, \
             and should have {expected}"
        );
        Judgement::new(Verdict::Unreadable, message)
    }
}

/// The start of `text` in quotes, with control characters escaped.
pub(super) fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    let start: String = text.chars().take(LONGEST).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}
