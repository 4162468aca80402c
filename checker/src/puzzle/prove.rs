//! Establishes shortest lengths with the solver.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::ops::ControlFlow;

use board::Goal;
use solver::{ALWAYS_PROVEN_CELLS, Effort, Engine, Options, Solution};

use super::Puzzle;
use crate::Verdict;
use crate::judge::{Judgement, Reading, Rules, moves};

/// Fills in each missing shortest length that the solver can prove within its budget of work.
pub fn prove(puzzles: &mut [Puzzle]) {
    let mut by_goal = BTreeMap::<_, Vec<_>>::new();
    for puzzle in puzzles.iter_mut().filter(|puzzle| lacks_length(puzzle)) {
        by_goal
            .entry((puzzle.goal.shape(), puzzle.goal.tiles().to_vec()))
            .or_default()
            .push(puzzle);
    }
    for mut puzzles in by_goal.into_values() {
        let boards: Vec<_> = puzzles.iter().map(|puzzle| puzzle.board.clone()).collect();
        let _ = engine(puzzles[0], Effort::Normal).solve_batch(&boards, |index, answer| {
            let solution = answer.as_ref().ok().and_then(|answer| answer.solution());
            puzzles[index].shortest = solution.and_then(Solution::proven_length);
            ControlFlow::<()>::Continue(())
        });
    }
}

/// Holds lengths that were listed for the standard goal against a search, which settles boards of
/// up to 16 cells and quickly bounds larger ones.
#[cfg(feature = "grading")]
pub(super) fn confirm_listed(puzzles: &[&Puzzle]) -> anyhow::Result<()> {
    const MOST_CELLS: usize = 100;
    let cells = |puzzle: &Puzzle| puzzle.board.shape().cells();
    let searched = puzzles.iter().copied().filter(|puzzle| cells(puzzle) <= MOST_CELLS);
    let (small, large): (Vec<_>, _) = searched.partition(|it| cells(it) <= ALWAYS_PROVEN_CELLS);
    confirm(&small, Effort::Normal).and_then(|()| confirm(&large, Effort::Fast))
}

#[cfg(feature = "grading")]
fn confirm(puzzles: &[&Puzzle], effort: Effort) -> anyhow::Result<()> {
    let boards: Vec<_> = puzzles.iter().map(|puzzle| puzzle.board.clone()).collect();
    let mut engine = Engine::new(Options { effort, ..Options::default() });
    let refuted = engine.solve_batch(&boards, |index, answer| {
        let Puzzle { name, shortest, .. } = puzzles[index];
        let ours = answer.as_ref().ok().and_then(|answer| answer.solution());
        match shortest.and_then(|listed| Some((moves(listed), refutation(ours?, listed)?))) {
            Some((listed, truth)) => ControlFlow::Break(anyhow::anyhow!(
                "{name}: expected.tsv says {listed}, but {truth}"
            )),
            None => ControlFlow::Continue(()),
        }
    });
    refuted.break_value().map_or(Ok(()), Err)
}

/// Why `length` is not the shortest, if `ours` shows that.
fn refutation(ours: &Solution, length: usize) -> Option<String> {
    if length > ours.moves.len() {
        Some(format!("there is a path of {}", moves(ours.moves.len())))
    } else if length < ours.lower_bound {
        Some(format!("no path has fewer than {}", moves(ours.lower_bound)))
    } else if length % 2 != ours.moves.len() % 2 {
        Some(format!("every path's length is {}", ["even", "odd"][ours.moves.len() % 2]))
    } else {
        None
    }
}

/// Judges one answer, and calls on the solver if the shortest length is missing. On a large board
/// that is done only if the verdict depends on it, and then a bound may be enough.
///
/// The answer may be of any length: it is read once, and not kept.
///
/// # Errors
/// When `output` cannot be read.
pub fn judge_with_proof(puzzle: &Puzzle, rules: Rules, output: impl Read) -> io::Result<Judgement> {
    let reading = Reading::new(puzzle, rules, output)?;
    Ok(if lacks_length(puzzle) && rules.expect.needs_shortest() {
        judge_with_solver(puzzle, &reading)
    } else {
        reading.judge(puzzle.shortest)
    })
}

fn judge_with_solver(puzzle: &Puzzle, reading: &Reading) -> Judgement {
    let solve = |effort| engine(puzzle, effort).solve(&puzzle.board).ok()?.solution().cloned();
    let judge_knowing = |shortest| reading.clone().judge(shortest);
    if puzzle.board.shape().cells() <= ALWAYS_PROVEN_CELLS {
        return judge_knowing(solve(Effort::Normal).as_ref().and_then(Solution::proven_length));
    }
    let unaided = judge_knowing(None);
    if unaided.verdict != Verdict::CheckerError {
        return unaided;
    }
    for ours in [Effort::Fast, Effort::Normal].into_iter().filter_map(solve) {
        // A path that meets the solver's lower bound is proven by it.
        let meets_bound = unaided.path.as_ref().is_some_and(|path| path.len() == ours.lower_bound);
        if ours.is_optimal() || meets_bound {
            return judge_knowing(Some(ours.lower_bound));
        }
        if let Some(length) = unaided.length
            && let Some(truth) = refutation(&ours, length)
        {
            let verdict =
                if unaided.path.is_some() { Verdict::NotShortest } else { Verdict::WrongCount };
            let message = format!("the answer has {}, and {truth}", moves(length));
            return Judgement { verdict, message, ..unaided };
        }
    }
    unaided
}

fn lacks_length(puzzle: &Puzzle) -> bool {
    puzzle.shortest.is_none() && puzzle.is_solvable()
}

fn engine(puzzle: &Puzzle, effort: Effort) -> Engine {
    Engine::new(Options { goal: Goal::Given(puzzle.goal.clone()), effort, ..Options::default() })
}
