//! A puzzle as a test.

use crate::Puzzle;
use crate::results::Credit;

#[derive(Debug)]
pub(crate) struct Case {
    pub(crate) puzzle: Puzzle,
    pub(crate) credit: Credit,
    /// Whether a right program may reach a limit by its choice of twin, and so gets spare boards.
    pub(crate) has_spares: bool,
}

impl Case {
    pub(crate) fn new(puzzle: Puzzle, credit: Credit) -> Self {
        Self { puzzle, credit, has_spares: false }
    }
}
