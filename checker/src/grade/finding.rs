//! How one test ended, before any points are given.

use board::Board;

use super::excerpt::excerpt;
use super::fault::Fault;
use super::plan::Group;
use crate::attempt::Attempt;
use crate::results::TestMark;
use crate::{Figure, Verdict};

/// A test's results while they are being gathered.
pub(super) type Finding = TestMark;

impl Finding {
    pub(super) fn new(
        name: impl Into<String>,
        verdict: Verdict,
        message: impl Into<String>,
    ) -> Self {
        Self { name: name.into(), verdict, message: message.into(), ..Self::default() }
    }

    /// A pass, or the failure that `outcome` holds.
    pub(super) fn of(name: impl Into<String>, outcome: Result<(), Fault>) -> Self {
        match outcome {
            Ok(()) => Self::new(name, Verdict::Correct, ""),
            Err(Fault { verdict, message, doubt }) => {
                Self { doubt, ..Self::new(name, verdict, message) }
            }
        }
    }

    /// What a run gave, with what it printed if it failed.
    pub(super) fn of_attempt(
        name: &str,
        Attempt { judgement, output, stderr, note, doubt }: &Attempt,
    ) -> Self {
        let has_failed = !judgement.verdict.is_correct();
        Self {
            note: note.clone().or_else(|| judgement.note().map(str::to_owned)),
            doubt: doubt.clone(),
            stdout: has_failed.then(|| excerpt(&String::from_utf8_lossy(output))),
            stderr: has_failed.then(|| excerpt(stderr)),
            ..Self::new(name, judgement.verdict, &judgement.message)
        }
    }

    pub(super) fn draw(&mut self, caption: &str, board: &Board) {
        if Figure::is_drawable(board) {
            self.boards.push(Figure::new(caption, board));
        }
    }

    pub(super) fn in_group(self, group: &Group) -> Self {
        Self { group: group.name.clone(), hidden: group.hidden, ..self }
    }
}
