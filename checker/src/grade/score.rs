//! Turns findings into points.

use super::finding::{Credit, Finding};
use super::plan::Group;
use super::{Marks, TestMark};
use crate::Verdict;

/// The findings of tests that share a weight equally.
pub(super) struct Tested<'a> {
    pub(super) group: &'a str,
    pub(super) weight: f64,
    pub(super) hidden: bool,
    pub(super) findings: Vec<Finding>,
}

impl<'a> Tested<'a> {
    pub(super) fn new(group: &'a Group, findings: Vec<Finding>) -> Self {
        Self { group: &group.name, weight: group.weight, hidden: group.hidden, findings }
    }
}

/// Shares `points` among the groups by weight. A test that the checker failed to judge is worth
/// nothing either way: its share goes to the others.
pub(super) fn score(name: &str, points: f64, groups: Vec<Tested>) -> Marks {
    let is_judged = |finding: &&Finding| finding.verdict != Verdict::CheckerError;
    let judged = |group: &Tested| group.findings.iter().filter(is_judged).count();
    let weights = groups.iter().filter(|group| judged(group) > 0).map(|group| group.weight);
    let total_weight: f64 = weights.sum();

    let tally = |credit| {
        let all = groups.iter().flat_map(|group| &group.findings).filter(is_judged);
        let tests = all.filter(|finding| finding.credit == credit);
        (tests.clone().filter(|finding| finding.verdict.is_correct()).count(), tests.count())
    };
    let (searched, short) = (tally(Credit::Searched), tally(Credit::Short));
    let shorts_count = searched.0 > 0 || searched.1 == 0;
    let (passed, solvable) =
        (if shorts_count { searched.0 + short.0 } else { 0 }, searched.1 + short.1);

    let mut tests = Vec::new();
    for group in groups {
        let worth = points * group.weight / total_weight / judged(&group) as f64;
        for finding in group.findings {
            let counts = is_judged(&&finding) && total_weight > 0.0;
            let max_score = if counts { worth } else { 0.0 };
            let Finding { name, verdict, mut message, credit, diagnosis, boards } = finding;
            let mut score = if verdict.is_correct() { max_score } else { 0.0 };
            match credit {
                _ if !verdict.is_correct() => {}
                Credit::Short if !shorts_count => {
                    score = 0.0;
                    message.push_str("; this could be guessed, and no longer puzzle was passed");
                }
                Credit::Unsolvable if passed < solvable => {
                    score *= passed as f64 / solvable as f64;
                    message = format!(
                        "{message}; this could be guessed, so it counts as far as the solvable \
                         puzzles do: {passed} of {solvable}"
                    );
                }
                _ => {}
            }
            let (group, hidden) = (group.group.to_owned(), group.hidden);
            tests.push(TestMark {
                name,
                group,
                verdict,
                message,
                score,
                max_score,
                hidden,
                diagnosis,
                boards,
            });
        }
    }
    let earned = tests.iter().fold(0.0, |sum, test| sum + test.score);
    Marks {
        name: name.to_owned(),
        score: (earned * 100.0).round() / 100.0,
        max_score: if total_weight > 0.0 { points } else { 0.0 },
        incomplete: tests.iter().any(|test| test.verdict == Verdict::CheckerError),
        tests,
    }
}

#[cfg(test)]
mod tests {
    use Credit::{Plain, Searched, Short, Unsolvable};
    use Verdict::{CheckerError, Correct, Crash};

    use super::*;

    fn total(groups: &[(f64, &[(Verdict, Credit)])]) -> (String, bool) {
        let finding = |&(verdict, credit): &(Verdict, Credit)| Finding {
            credit,
            ..Finding::new("test", verdict, "")
        };
        let tested = groups.iter().map(|&(weight, tests)| Tested {
            group: "group",
            weight,
            hidden: false,
            findings: tests.iter().map(finding).collect(),
        });
        let marks = score("submission-1", 100.0, tested.collect());
        (format!("{}/{}", marks.score, marks.max_score), marks.incomplete)
    }

    #[test]
    fn groups_share_by_weight_and_tests_equally() {
        let third = [(Correct, Plain), (Crash, Plain), (Crash, Plain)];
        assert_eq!(
            total(&[(1.0, &third), (3.0, &[(Correct, Plain)])]),
            ("83.33/100".into(), false)
        );
    }

    #[test]
    fn a_guess_counts_as_far_as_the_searches_do() {
        assert_eq!(total(&[(1.0, &[(Correct, Unsolvable), (Crash, Searched)])]).0, "0/100");
        let half = [(Correct, Searched), (Crash, Searched)];
        assert_eq!(total(&[(1.0, &[(Correct, Unsolvable)]), (1.0, &half)]).0, "50/100");
        assert_eq!(total(&[(1.0, &[(Correct, Unsolvable)])]).0, "100/100");
    }

    #[test]
    fn a_short_puzzle_counts_in_full_once_a_longer_one_is_passed() {
        let stored = [(Correct, Short), (Correct, Unsolvable), (Crash, Searched)];
        assert_eq!(total(&[(1.0, &stored)]).0, "0/100");
        assert_eq!(total(&[(3.0, &stored), (1.0, &[(Correct, Searched)])]).0, "66.67/100");
        let no_short = [(Crash, Short), (Correct, Unsolvable), (Correct, Searched)];
        assert_eq!(total(&[(1.0, &no_short)]).0, "50/100");
    }

    #[test]
    fn the_checkers_failure_lowers_no_total() {
        let tests = [(Correct, Unsolvable), (Correct, Searched), (CheckerError, Searched)];
        let unjudged = [(CheckerError, Plain)];
        assert_eq!(total(&[(1.0, &tests), (5.0, &unjudged)]), ("100/100".into(), true));
        assert_eq!(total(&[(5.0, &unjudged)]), ("0/0".into(), true));
    }
}
