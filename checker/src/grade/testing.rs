//! Puts a built submission through its tests, and explains the puzzles that it fails.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::convert::Infallible;

use board::Board;
use solver::generate::Random;

use super::fault::Fault;
use super::finding::Finding;
use super::plan::{Case, Group, Plan, Tests};
use crate::attempt::Attempt;
use crate::diagnosis::{Diagnoser, Rerun, Trial, alike_failures, is_about_the_board, ran_out};
use crate::generated::Spares;
use crate::judge::Judgement;
use crate::run::Limits;
use crate::{Puzzle, Verdict};

/// Diagnosis may add 3 runs to every 20, or to fewer. It counts runs, as seconds would vary with
/// the load.
const RERUNS: (usize, usize) = (3, 20);

/// A built submission.
pub(super) trait Solves {
    /// Has it solve one puzzle, on the terms of `group` but within `limits`.
    fn attempt(&mut self, puzzle: &Puzzle, group: &Group, limits: Limits) -> Attempt;

    /// Whether the student decides which twin is searched.
    fn chooses_twin(&self) -> bool {
        true
    }

    /// Runs the tests of a group that holds no puzzles.
    fn own_tests(&mut self, group: &Group) -> Vec<Finding>;
}

impl From<Fault> for Attempt {
    fn from(Fault { verdict, message, .. }: Fault) -> Self {
        Self::new(Judgement::new(verdict, message), Vec::new())
    }
}

/// Each group's findings for a submission that could not be built. The compiler's words come once
/// a group.
pub(super) fn unbuilt(plan: &Plan, reason: &Fault) -> Vec<Vec<Finding>> {
    let message = reason.message.lines().next().unwrap_or_default().to_owned();
    let summary = Fault { message, ..reason.clone() };
    let failed = |group: &Group| {
        let names: Vec<_> = match &group.tests {
            Tests::Puzzles(cases) => cases.iter().map(|case| &case.puzzle.name).collect(),
            Tests::Estimates(_, surveys) => surveys.iter().map(|survey| &survey.name).collect(),
            _ => vec![&group.name],
        };
        let reasons = [reason].into_iter().chain(std::iter::repeat(&summary));
        names
            .into_iter()
            .zip(reasons.cloned())
            .map(|(name, why)| Finding::of(name, Err(why)))
            .collect()
    };
    plan.groups.iter().map(failed).collect()
}

/// Each group's findings. Without a `diagnoser`, failures are not diagnosed.
pub(super) fn test(
    plan: &Plan,
    diagnoser: Option<&Diagnoser>,
    stops_at_failure: bool,
    program: &mut dyn Solves,
) -> Vec<Vec<Finding>> {
    let has_failed = Cell::new(false);
    let goes_on = || !(stops_at_failure && has_failed.get());
    let note = |verdict: Verdict| has_failed.set(has_failed.get() || !verdict.is_correct());
    let may_show = |board: &Board| {
        let mut hidden = plan.groups.iter().filter(|it| it.hidden).flat_map(Group::cases);
        !hidden.any(|case| case.puzzle.board == *board)
    };
    let (mut tested, mut spent) = (0, 0);
    let test_group = |group: &Group| {
        let Tests::Puzzles(cases) = &group.tests else {
            let findings = if goes_on() { program.own_tests(group) } else { Vec::new() };
            for finding in &findings {
                note(finding.verdict);
            }
            return findings;
        };
        // Puzzles are run out of order, so that counting the runs tells a program nothing.
        let mut order: Vec<_> = cases.iter().enumerate().collect();
        Random::new(plan.seed.unwrap_or_default()).shuffle(&mut order);
        let (mut findings, mut trials) = (BTreeMap::new(), BTreeMap::new());
        let mut spares = program.chooses_twin().then(Spares::default);
        for (place, case) in order.into_iter().take_while(|_| goes_on()) {
            let mut run =
                |it: &Puzzle, limits| Ok::<_, Infallible>(program.attempt(it, group, limits));
            let Ok(attempt) = match &mut spares {
                Some(spares) => spares.attempt(case, group.limits, run),
                None => run(&case.puzzle, group.limits),
            };
            note(attempt.judgement.verdict);
            findings.insert(place, finding(case, &attempt));
            trials.extend(diagnoser.map(|_| (place, Trial::new(&case.puzzle, attempt))));
        }
        let mut findings: Vec<_> = findings.into_values().collect();
        let trials: Vec<_> = trials.into_values().collect();
        tested += trials.len();
        let classes = alike_failures(&trials);
        for (number, alike) in classes.iter().enumerate() {
            let left = (tested.max(RERUNS.1) * RERUNS.0).div_ceil(RERUNS.1).saturating_sub(spent);
            let is_costly = ran_out(trials[alike[0]].judgement.verdict);
            let allowed = if is_costly { 0 } else { left.div_ceil(classes.len() - number) };
            let mut again = Again { program, group, left: allowed };
            let diagnosis =
                diagnoser.and_then(|it| it.diagnose(&trials, alike, may_show, &mut again));
            spent += allowed - again.left;
            for &place in alike {
                findings[place].diagnosis.clone_from(&diagnosis);
            }
        }
        findings
    };
    plan.groups.iter().map(test_group).collect()
}

fn finding(case: &Case, attempt: &Attempt) -> Finding {
    let mut finding =
        Finding { credit: case.credit, ..Finding::of_attempt(&case.puzzle.name, attempt) };
    if is_about_the_board(finding.verdict) {
        finding.draw("puzzle", &case.puzzle.board);
        let shown = attempt.judgement.wrong_step.iter().flat_map(|step| &step.boards);
        shown
            .filter(|it| it.caption != "puzzle")
            .for_each(|it| finding.draw(&it.caption, &it.board));
    }
    finding
}

/// A submission that diagnosis may run a few more times.
struct Again<'a> {
    program: &'a mut dyn Solves,
    group: &'a Group,
    left: usize,
}

impl Rerun for Again<'_> {
    fn may_run(&self) -> bool {
        self.left > 0
    }

    fn run(&mut self, puzzle: &Puzzle) -> Judgement {
        let judgement = self.program.attempt(puzzle, self.group, self.group.limits).judgement;
        self.left = if ran_out(judgement.verdict) { 0 } else { self.left - 1 };
        judgement
    }
}
