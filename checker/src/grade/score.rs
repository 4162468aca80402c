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

    let all = groups.iter().flat_map(|group| &group.findings).filter(is_judged);
    let searched = all.filter(|finding| finding.credit == Credit::Searched);
    let passed = searched.clone().filter(|finding| finding.verdict.is_correct()).count();
    let searched = searched.count();

    let mut tests = Vec::new();
    for group in groups {
        let worth = points * group.weight / total_weight / judged(&group) as f64;
        for finding in group.findings {
            let counts = is_judged(&&finding) && total_weight > 0.0;
            let max_score = if counts { worth } else { 0.0 };
            let Finding { name, verdict, mut message, credit, diagnosis, boards } = finding;
            let mut score = if verdict.is_correct() { max_score } else { 0.0 };
            if verdict.is_correct() && credit == Credit::Guessable && passed < searched {
                score *= passed as f64 / searched as f64;
                message = format!(
                    "{message}; this could be guessed, so it counts as far as the puzzles that \
                     need a search were passed: {passed} of {searched}"
                );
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
    use Credit::{Guessable, Plain, Searched};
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
        assert_eq!(total(&[(1.0, &[(Correct, Guessable), (Crash, Searched)])]).0, "0/100");
        let half = [(Correct, Searched), (Crash, Searched)];
        assert_eq!(total(&[(1.0, &[(Correct, Guessable)]), (1.0, &half)]).0, "50/100");
        assert_eq!(total(&[(1.0, &[(Correct, Guessable)])]).0, "100/100");
    }

    #[test]
    fn the_checkers_failure_lowers_no_total() {
        let tests = [(Correct, Guessable), (Correct, Searched), (CheckerError, Searched)];
        let unjudged = [(CheckerError, Plain)];
        assert_eq!(total(&[(1.0, &tests), (5.0, &unjudged)]), ("100/100".into(), true));
        assert_eq!(total(&[(5.0, &unjudged)]), ("0/0".into(), true));
    }
}
