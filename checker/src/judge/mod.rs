//! Judges what a program printed, by replaying it.

mod judgement;
mod rules;

pub use judgement::{Captioned, Judgement, WrongStep};
pub use rules::{Expect, Rules};

use crate::{Puzzle, Verdict};

/// Judges `output` as an answer to `puzzle`.
pub fn judge(puzzle: &Puzzle, _rules: Rules, _output: &[u8]) -> Judgement {
    let unread = Judgement::new(Verdict::CheckerError, "answers cannot be read yet");
    Judgement { shortest: puzzle.shortest, ..unread }
}
