//! The verdict on an answer, once it has been found.

use std::cmp::Ordering;

use super::counts::Stated;
use super::track::Track;
use super::{Expect, Judgement, moves};
use crate::{Puzzle, Verdict};

/// What an output comes to.
pub(super) enum Answer {
    /// A legal path to the goal, and the length that is plainly given for it.
    Path(Track, Option<Stated>),
    /// A path that is not that, and why.
    Faulty(Judgement),
    /// The line that says that there is no solution.
    Unsolvable(usize),
    Count(Stated),
    Solvable,
    /// No answer, and why.
    Missing(Judgement),
}

pub(super) fn judge_unsolvable(answer: Answer) -> Judgement {
    let offence = match answer {
        Answer::Unsolvable(_) => {
            return Judgement::new(Verdict::Correct, "the board is unsolvable");
        }
        Answer::Missing(fault) => return fault,
        Answer::Path(..) | Answer::Faulty(_) => "gives a path",
        Answer::Count(_) => "gives a number of moves",
        Answer::Solvable => "calls it solvable",
    };
    let message = format!("the board is unsolvable, but the answer {offence}");
    Judgement::new(Verdict::WrongSolvability, message)
}

pub(super) fn judge_solvable(
    puzzle: &Puzzle,
    shortest: Option<usize>,
    expect: Expect,
    answer: Answer,
) -> Judgement {
    let no_path = || {
        Judgement::new(
            Verdict::NoPath,
            "the answer does not give the boards or the moves of a solution",
        )
    };
    match answer {
        Answer::Faulty(fault) | Answer::Missing(fault) => fault,
        Answer::Unsolvable(line) => {
            let message = format!("the board is solvable, but line {line} says that it is not");
            Judgement::new(Verdict::WrongSolvability, message)
        }
        Answer::Solvable => no_path(),
        Answer::Count(count) => {
            let found =
                if expect == Expect::Count { judge_count(shortest, &count) } else { no_path() };
            Judgement { length: count.number.value, ..found }
        }
        Answer::Path(path, count) => {
            let length = path.len();
            let found = match count.filter(|count| count.number.value != Some(length)) {
                Some(count) => wrong_count(&count, &format!("the path has {}", moves(length))),
                None => judge_length(puzzle, shortest, expect, length),
            };
            Judgement { length: Some(length), path: Some(path), ..found }
        }
    }
}

/// Judges a legal path to the goal of `length` moves.
fn judge_length(
    puzzle: &Puzzle,
    shortest: Option<usize>,
    expect: Expect,
    length: usize,
) -> Judgement {
    let has = moves(length);
    if !expect.needs_shortest() {
        return Judgement::new(Verdict::Correct, format!("the path reaches the goal in {has}"));
    }
    // No path beats the Manhattan distance, so one that meets it needs no other proof.
    let met_bound = || (length == puzzle.board.manhattan_to(&puzzle.goal)).then_some(length);
    let Some(shortest) = shortest.or_else(met_bound) else { return length_unknown() };
    let (verdict, message) = match length.cmp(&shortest) {
        Ordering::Less => (
            Verdict::CheckerError,
            format!("the known length, {shortest}, is false: this path has {has}"),
        ),
        Ordering::Equal => (Verdict::Correct, format!("a shortest path, of {has}")),
        Ordering::Greater => {
            (Verdict::NotShortest, format!("the path has {has}, and the shortest has {shortest}"))
        }
    };
    Judgement { shortest: Some(shortest), ..Judgement::new(verdict, message) }
}

/// Judges a count that comes without a path.
fn judge_count(shortest: Option<usize>, count: &Stated) -> Judgement {
    let Some(shortest) = shortest else { return length_unknown() };
    let truth = format!("the shortest path has {}", moves(shortest));
    if count.number.value == Some(shortest) {
        Judgement::new(Verdict::Correct, truth)
    } else {
        wrong_count(count, &truth)
    }
}

fn wrong_count(Stated { line, number, .. }: &Stated, truth: &str) -> Judgement {
    let message = format!("line {line} gives the count as {}, but {truth}", number.text);
    Judgement::new(Verdict::WrongCount, message)
}

fn length_unknown() -> Judgement {
    Judgement::new(
        Verdict::CheckerError,
        "the checker could not find the length of a shortest solution",
    )
}
