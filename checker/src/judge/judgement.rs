//! A verdict with its evidence.

use std::fmt;

use board::{Board, Path};
use serde::Serialize;

use super::track::Track;
use crate::{Figure, Puzzle, Verdict};

/// A verdict with its evidence. It serializes as `checker verify --format json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrong_step: Option<WrongStep>,
    /// The answer's path, if it is legal and reaches the goal.
    #[serde(skip)]
    pub(crate) path: Option<Track>,
}

impl Judgement {
    /// A verdict with no evidence but its message.
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self {
            verdict,
            message: message.into(),
            length: None,
            shortest: None,
            wrong_step: None,
            path: None,
        }
    }

    /// The answer's path, if it is legal, reaches the goal and has at most 16 million moves.
    pub fn moves(&self) -> Option<&Path> {
        self.path.as_ref()?.moves()
    }

    /// A remark on a right answer.
    pub fn note(&self) -> Option<&'static str> {
        let lacks_first_board = self.path.as_ref().is_some_and(|path| path.lacks_first_board);
        (lacks_first_board && self.verdict.is_correct())
            .then_some("The path leaves out the initial board.")
    }

    /// The board at which the answer's legal moves end, if it has moves that start from the puzzle.
    pub fn reached<'a>(&'a self, puzzle: &'a Puzzle) -> Option<&'a Board> {
        match &self.wrong_step {
            Some(wrong) => wrong.boards.first().filter(|_| wrong.step > 0).map(|it| &it.board),
            None => self.path.as_ref().map(|_| &puzzle.goal),
        }
    }

    pub(super) fn at<const N: usize>(self, step: usize, boards: [(&str, &Board); N]) -> Self {
        let captioned = |(caption, board)| Figure::new(caption, board);
        Self { wrong_step: Some(WrongStep { step, boards: boards.map(captioned).into() }), ..self }
    }
}

/// The verdict and its message, and under them the boards of the wrong step.
impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.verdict, self.message)?;
        self.note().iter().try_for_each(|note| write!(f, "\nnote: {note}"))?;
        self.wrong_step.iter().try_for_each(|step| write!(f, "{step}"))
    }
}

/// The first place where a path goes wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct WrongStep {
    /// The move, counted from 1; 0 is the path's first board.
    pub step: usize,
    /// One or two boards that show the fault, in reading order.
    pub boards: Vec<Figure>,
}

/// The boards side by side, each line after a line break. Boards too large to take in are left out.
impl fmt::Display for WrongStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.boards.iter().all(|shown| Figure::is_drawable(&shown.board)) {
            return Ok(());
        }
        Figure::side_by_side(&self.boards).lines().try_for_each(|line| write!(f, "\n    {line}"))
    }
}
