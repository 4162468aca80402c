//! Judges what a program printed, by replaying it. Nothing here searches.
//!
//! ```
//! use board::{Board, Goal};
//! use checker::judge::{Rules, judge};
//! use checker::{Puzzle, Verdict};
//!
//! let board = Board::from_rows([[0, 1, 3], [4, 2, 5], [7, 8, 6]])?;
//! let puzzle = Puzzle { shortest: Some(4), ..Puzzle::new("example", board, &Goal::Standard)? };
//! let verdict = |output: &str| judge(&puzzle, Rules::default(), output.as_bytes()).verdict;
//! assert_eq!(verdict("['Right', 'Down', 'Right', 'Down']"), Verdict::Correct);
//! assert_eq!(verdict("rlrdrd"), Verdict::NotShortest);
//! # Ok::<(), board::BoardError>(())
//! ```

#![allow(clippy::result_large_err, reason = "an answer has one fault, so none is copied often")]

// A `reading` passes each statement to `counts` or to `paths`, which has a `board_trail`, and a
// `move_trail` for each form of moves. Each trail ends as one `candidate`, the last of those is the
// answer, and `ruling` gives the verdict on it.
mod board_trail;
mod candidate;
mod counts;
mod headings;
mod judgement;
mod move_trail;
mod paths;
mod reading;
mod replay;
mod rules;
mod ruling;
mod strict;
mod track;

pub use judgement::{Judgement, WrongStep};
pub(crate) use reading::Reading;
pub use rules::{Expect, Rules};

use crate::Puzzle;

/// Judges `output` as an answer to `puzzle`, in time linear in the output.
///
/// Where the verdict depends on a shortest length that `puzzle` lacks, it is `checker-error`.
#[expect(clippy::missing_panics_doc, reason = "reading from memory cannot fail")]
pub fn judge(puzzle: &Puzzle, rules: Rules, output: &[u8]) -> Judgement {
    Reading::new(puzzle, rules, output).expect("memory can always be read").judge(puzzle.shortest)
}

/// `1 move` or `4 moves`.
pub(crate) fn moves(count: usize) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}
