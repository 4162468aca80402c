//! Establishes shortest lengths with the solver.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use anyhow::anyhow;
use board::Goal;
use solver::{Effort, Engine, Options, Solution};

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
        let _ = engine(puzzles[0], Effort::Normal).solve_batch(&boards, |index, answer| {
            let solution = answer.as_ref().ok().and_then(|answer| answer.solution());
            puzzles[index].shortest = solution.and_then(proven_length);
            ControlFlow::<()>::Continue(())
        });
    }
}

/// Holds lengths that were listed for the standard goal against a quick search. It settles all but
/// the hardest boards of up to 16 cells, and bounds the others.
pub(super) fn confirm_listed(puzzles: &[&Puzzle]) -> anyhow::Result<()> {
    const MOST_CELLS: usize = 100;
    let is_quick = |puzzle: &&&Puzzle| puzzle.board.shape().cells() <= MOST_CELLS;
    let puzzles: Vec<_> = puzzles.iter().filter(is_quick).collect();
    let boards: Vec<_> = puzzles.iter().map(|puzzle| puzzle.board.clone()).collect();
    let mut engine = Engine::new(Options { effort: Effort::Fast, ..Options::default() });
    let refuted = engine.solve_batch(&boards, |index, answer| {
        let Puzzle { name, shortest, .. } = puzzles[index];
        let ours = answer.as_ref().ok().and_then(|answer| answer.solution());
        match shortest.and_then(|listed| Some((moves(listed), refutation(ours?, listed)?))) {
            Some((listed, truth)) => {
                ControlFlow::Break(anyhow!("{name}: expected.tsv says {listed}, but {truth}"))
            }
            None => ControlFlow::Continue(()),
        }
    });
    refuted.break_value().map_or(Ok(()), Err)
}

/// Why `length` is not the shortest, if `ours` shows that.
fn refutation(ours: &Solution, length: usize) -> Option<String> {
    if length > ours.moves.len() {
        Some(format!("a path of {} exists", ours.moves.len()))
    } else if length < ours.lower_bound {
        Some(format!("no path has fewer than {}", ours.lower_bound))
    } else if length % 2 != ours.moves.len() % 2 {
        Some(format!("every path's length is {}", ["even", "odd"][ours.moves.len() % 2]))
    } else {
        None
    }
}

/// Judges one answer, and calls on the solver if the shortest length is missing. On a large board
/// that is done only if the verdict depends on it, and then a bound may be enough.
pub fn judge_with_proof(puzzle: &Puzzle, rules: Rules, output: &[u8]) -> Judgement {
    const QUICKLY_PROVEN_CELLS: usize = 16;
    if !(lacks_length(puzzle) && rules.expect.needs_shortest()) {
        return judge(puzzle, rules, output);
    }
    let solve = |effort| engine(puzzle, effort).solve(&puzzle.board).ok()?.solution().cloned();
    let judge_knowing = |shortest| judge(&Puzzle { shortest, ..puzzle.clone() }, rules, output);
    if puzzle.board.shape().cells() <= QUICKLY_PROVEN_CELLS {
        return judge_knowing(solve(Effort::Normal).as_ref().and_then(proven_length));
    }
    let unaided = judge(puzzle, rules, output);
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

fn proven_length(solution: &Solution) -> Option<usize> {
    solution.is_optimal().then(|| solution.moves.len())
}

fn engine(puzzle: &Puzzle, effort: Effort) -> Engine {
    Engine::new(Options { goal: Goal::Given(puzzle.goal.clone()), effort, ..Options::default() })
}
