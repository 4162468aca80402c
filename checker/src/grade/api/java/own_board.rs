//! Finds out whether a `Solver` works only with the `Board` that it was handed in with.
//!
//! Some such needs stop the compiler, as an extra method does. Others show only in a run: that
//! `Board` is `Comparable`, say, or that `neighbors()` returns a `Stack`.

use crate::Verdict;
use crate::grade::api::answer::Asker;
use crate::grade::api::board_tests::Tester;
use crate::grade::api::timing_puzzles::Timed;
use crate::grade::api::{Driver, Edition, puzzle};
use crate::grade::fault::Fault;
use crate::grade::pattern;
use crate::grade::plan::{Plan, Tests};
use crate::run::Limits;

/// Boards and their lengths. Any search solves the first, and meets equal priorities on the others.
const PROBES: [(&str, usize); 3] =
    [("1 2 3/4 0 5/7 8 6", 2), ("0 3/2 1", 6), ("1 6 2/4 8 0/7 3 5", 11)];

/// A `Solver` in its driver, or why it did not compile.
type Built<'a> = Result<Driver<'a>, Fault>;

/// The `Solver` with its own `Board`, and how it fails with ours, if its own is what it lacks.
pub(super) fn needed<'a>(
    with_ours: &mut Built<'a>,
    plan: &Plan,
    edition: Edition,
    with_own: impl FnOnce() -> Result<Built<'a>, Fault>,
) -> Result<Option<(Built<'a>, String)>, Fault> {
    let ours = match with_ours {
        Ok(driver) => driver,
        Err(failure) => return Ok(with_own()?.ok().map(|own| (Ok(own), failure.message.clone()))),
    };
    let limits = limits(plan);
    let attempt = |driver: &mut Driver, probe: &Timed| {
        let mut asker = Asker { driver, limits: &limits, edition, rules: plan.rules };
        asker.test(|asking| asking.within_budget(probe)).err()
    };
    for (index, probe) in PROBES.map(probe).iter().enumerate() {
        let Some(fault) = attempt(ours, probe) else { continue };
        let has_crashed = fault.verdict == Verdict::Crash;
        // On a harder board, a wrong answer may come and go with the order of the neighbors.
        if has_crashed || index == 0 {
            let Ok(mut own) = with_own()? else { return Ok(None) };
            let is_cured = attempt(&mut own, probe)
                .is_none_or(|it| has_crashed && it.verdict.is_of_an_answer());
            let symptom = format!("With a Board that has only the API, {}", fault.message);
            return Ok(is_cured.then_some((Ok(own), symptom)));
        }
        if !fault.verdict.is_of_an_answer() {
            break;
        }
    }
    Ok(None)
}

/// Why the failed searches of a `Solver` that needs this `Board` may be no mistake of its own.
pub(super) fn doubt(board: &mut Driver, plan: &Plan, edition: Edition) -> Option<String> {
    let method = Tester::new(board, &limits(plan)).misleading_method(edition)?;
    Some(format!(
        "Solver works only with its own Board, whose {method} is wrong, so its failures may have \
         the same cause. Mend {method}, or let Solver use only the API of Board."
    ))
}

fn limits(plan: &Plan) -> Limits {
    let group = plan.groups.iter().find(|group| matches!(group.tests, Tests::Solver));
    group.map_or_else(Limits::default, |group| group.limits)
}

/// Like a timing test, it has a budget and leaves `moves()` to the puzzles.
fn probe((board, moves): (&str, usize)) -> Timed {
    let board = board.parse().expect("the text is a board");
    Timed { puzzle: puzzle(board, Some(moves)), expansions: 50_000 }
}

/// The text of a `Board` that spends the budget of a timing test. Lines keep their numbers.
pub(super) fn counting(board: &str) -> String {
    let head = pattern(r"\bneighbors\s*\(\s*\)\s*\{");
    head.replace_all(board, "$0 driver.Tally.NEIGHBORS.add();").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_probes_have_their_true_lengths() {
        for Timed { puzzle, .. } in PROBES.map(probe) {
            assert_eq!(solver::Solver::new(&puzzle.board).unwrap().moves(), puzzle.shortest);
        }
    }
}
