//! A verdict with its evidence.

use board::Board;
use serde::{Deserialize, Serialize};

use crate::Verdict;

/// A verdict with its evidence. It serializes as `checker verify --format json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judgement {
    /// The verdict.
    pub verdict: Verdict,
    /// The reason, on one line and free of control characters.
    pub message: String,
    /// The moves of the answer's path, or its stated count if it has no path.
    pub length: Option<usize>,
    /// The fewest moves, if the board is solvable and they are known.
    pub shortest: Option<usize>,
    /// Where the path first goes wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wrong_step: Option<WrongStep>,
}

impl Judgement {
    /// A verdict with no evidence but its message.
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into(), length: None, shortest: None, wrong_step: None }
    }
}

/// The first place where a path goes wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WrongStep {
    /// The move, counted from 1; 0 is the path's first board.
    pub step: usize,
    /// One or two boards that show the fault, in reading order.
    pub boards: Vec<Captioned>,
}

/// A board, and what it is: `before`, `after`, `puzzle`, `first board`, `last board` or `goal`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Captioned {
    /// What the board is.
    pub caption: String,
    /// The board.
    pub board: Board,
}
