//! Establishes shortest lengths with the solver.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use board::Goal;
use solver::{Engine, Options, Solution};

use super::Puzzle;
use crate::Verdict;
use crate::judge::{Judgement, Rules, judge, moves};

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
        let _ = engine(puzzles[0]).solve_batch(&boards, |index, answer| {
            let solution = answer.as_ref().ok().and_then(|answer| answer.solution());
            puzzles[index].shortest = solution.and_then(proven_length);
            ControlFlow::<()>::Continue(())
        });
    }
}

/// Judges one answer, and calls on the solver if the shortest length is missing. On a large board
/// that is done only if the verdict depends on it, and then a bound may be enough.
pub fn judge_with_proof(puzzle: &Puzzle, rules: Rules, output: &[u8]) -> Judgement {
    const QUICKLY_PROVEN_CELLS: usize = 16;
    if !(lacks_length(puzzle) && rules.expect.needs_shortest()) {
        return judge(puzzle, rules, output);
    }
    let is_large = puzzle.board.shape().cells() > QUICKLY_PROVEN_CELLS;
    let unaided = is_large.then(|| judge(puzzle, rules, output));
    if let Some(settled) = unaided.clone().filter(|found| found.verdict != Verdict::CheckerError) {
        return settled;
    }
    let answer = engine(puzzle).solve(&puzzle.board).ok();
    let solution = answer.as_ref().and_then(|answer| answer.solution());
    if let (Some(Judgement { length: Some(length), path, .. }), Some(ours)) = (&unaided, solution)
        && !ours.is_optimal()
        && ours.moves.len() < *length
    {
        let verdict = if path.is_some() { Verdict::NotShortest } else { Verdict::WrongCount };
        let message =
            format!("the answer has {}, and a path of {} exists", moves(*length), ours.moves.len());
        return Judgement { length: Some(*length), ..Judgement::new(verdict, message) };
    }
    // A path that meets the solver's lower bound is proven by it.
    let met_bound = unaided.and_then(|found| found.path).map(|path| path.len());
    let met_bound =
        met_bound.filter(|&length| solution.is_some_and(|ours| ours.lower_bound == length));
    let shortest = solution.and_then(proven_length).or(met_bound);
    judge(&Puzzle { shortest, ..puzzle.clone() }, rules, output)
}

fn lacks_length(puzzle: &Puzzle) -> bool {
    puzzle.shortest.is_none() && puzzle.is_solvable()
}

fn proven_length(solution: &Solution) -> Option<usize> {
    solution.is_optimal().then(|| solution.moves.len())
}

fn engine(puzzle: &Puzzle) -> Engine {
    Engine::new(Options { goal: Goal::Given(puzzle.goal.clone()), ..Options::default() })
}
