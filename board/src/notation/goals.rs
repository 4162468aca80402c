//! Gives each board the goal that its file has for it.
//!
//! A labelled goal belongs to the board just before it. One that has no such board belongs to every
//! board after it, up to the next goal.

use std::io::Read;

use super::error::{Cause, Mark, ReadError};
use super::heading::Role;
use super::reader::Reader;
use crate::{Board, BoardError, Shape};

/// What is known of a file from outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// The shape that every board must have.
    pub size: Option<Shape>,
    /// Whether the boards come in pairs: a start, and then its goal.
    pub is_paired: bool,
    /// Whether the writer may be waiting for an answer before it writes more.
    pub is_live: bool,
}

impl From<Option<Shape>> for Layout {
    fn from(size: Option<Shape>) -> Self {
        Self { size, ..Self::default() }
    }
}

/// A board, and its goal if the file gives one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The board.
    pub board: Board,
    /// Its goal, which has its shape.
    pub goal: Option<Board>,
    /// Whether a count or a heading in the file makes it a puzzle, and no unlabelled goal.
    pub is_announced: bool,
}

/// A goal or why it cannot be read, and where it is.
pub(super) type FoundGoal = (Result<Board, ReadError>, Mark);

pub(super) struct Problems<R> {
    pub(super) reader: Reader<R>,
    layout: Layout,
    /// The goal of the boards to come.
    leading: Option<FoundGoal>,
    /// The label of that goal, until it has had a board.
    unused: Option<&'static str>,
    has_goals: bool,
    /// Whether the last board was given without waiting to see if a goal follows.
    was_hasty: bool,
}

impl<R: Read> Problems<R> {
    pub(super) fn new(bytes: R, layout: Layout) -> Self {
        let reader = Reader::new(bytes, layout);
        Self { reader, layout, leading: None, unused: None, has_goals: false, was_hasty: false }
    }

    /// The goal that follows `board`, if it has one.
    fn own_goal(&mut self, board: Option<&Board>) -> Option<FoundGoal> {
        let Layout { is_paired, is_live, .. } = self.layout;
        let waits = !is_live || is_paired || self.has_goals;
        let is_own = match self.reader.next_role(waits) {
            Some(Role::OwnGoal(_)) => true,
            Some(Role::Goal(_)) => self.leading.is_none(),
            _ => is_paired && self.leading.is_none(),
        };
        self.was_hasty = !waits && !is_own;
        is_own.then(|| self.reader.next_goal(board.map(Board::shape)))?
    }
}

impl<R: Read> Iterator for Problems<R> {
    type Item = Result<Problem, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(Role::Goal(label) | Role::OwnGoal(label)) = self.reader.next_role(true) {
            let (goal, mark) = self.reader.next_goal(None)?;
            self.has_goals = true;
            if std::mem::take(&mut self.was_hasty) {
                return Some(Err(Cause::LateGoal.at(mark)));
            }
            let replaced = self.leading.replace((goal, mark));
            if let Some((label, (_, mark))) = self.unused.replace(label).zip(replaced) {
                return Some(Err(Cause::LoneGoal(label).at(mark)));
            }
        }
        let unused = self.unused.take();
        let Some(board) = self.reader.next() else {
            let (label, (goal, mark)) = unused.zip(self.leading.take())?;
            return Some(goal.and(Err(Cause::LoneGoal(label).at(mark))));
        };
        let is_announced = self.reader.is_announced;
        let own = self.own_goal(board.as_ref().ok());
        self.has_goals |= own.is_some();
        let goal = own.or_else(|| self.leading.clone());
        Some(board.and_then(|board| match goal {
            None if self.layout.is_paired => Err(Cause::Unpaired.nowhere()),
            None => Ok(Problem { board, goal: None, is_announced }),
            Some((Ok(goal), mark)) if goal.shape() != board.shape() => {
                let error = BoardError::GoalShape { board: board.shape(), goal: goal.shape() };
                Err(Cause::Board(error).at(mark))
            }
            Some((goal, _)) => Ok(Problem { board, goal: Some(goal?), is_announced }),
        }))
    }
}
