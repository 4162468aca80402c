//! One path that an output gives, replayed.

use std::ops::RangeInclusive;

use board::{Board, Goal};

use super::Judgement;
use super::track::Track;
use crate::answer::step_between;
use crate::{Puzzle, Verdict};

/// How surely some boards or moves are meant as a path.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    /// They may well be something else, such as the puzzle shown again, or a row of figures.
    Slight,
    /// They are the answer if the output has no other.
    Likely,
    /// They replace whatever came before.
    Firm,
}

pub(super) struct Candidate {
    /// The statements that it is made of, counted through the output.
    pub(super) span: RangeInclusive<usize>,
    pub(super) weight: Weight,
    /// Its moves. Those of boards and tile numbers stop at the first fault.
    pub(super) path: Track,
    /// Why it is not a legal path from the puzzle to the goal.
    pub(super) fault: Option<Judgement>,
}

/// The fault of a legal path of `length` moves that stops at `last`, unless that is the goal.
pub(super) fn wrong_end(puzzle: &Puzzle, last: &Board, length: usize) -> Option<Judgement> {
    let is_last = |goal: &&Goal| goal.board(last.shape()).is_ok_and(|board| board == *last);
    let hint = match Goal::NAMED.iter().find(is_last) {
        _ if *last == puzzle.goal => return None,
        Some(goal) if length > 0 => format!(", but at the {goal} goal"),
        _ if step_between(last, &puzzle.goal).is_some() => ", but one move short of it".to_owned(),
        _ => String::new(),
    };
    let message = format!("the path does not end at the goal{hint}");
    let fault = Judgement { length: Some(length), ..Judgement::new(Verdict::NotSolved, message) };
    Some(fault.at(length, [("last board", last), ("goal", &puzzle.goal)]))
}
