//! Turns results into points. It needs nothing but the results, so weights can change without a run.

mod alike;

use std::collections::HashMap;

pub use alike::Alike;

use crate::Verdict;
use crate::results::{Credit, Header, Marks, TestMark};

/// Shares the points among the groups by weight, and holds the mark if a failure is in doubt. A test
/// that the checker failed to judge is worth nothing either way: its share goes to the others.
pub fn score(header: &Header, marks: &mut Marks) {
    let mut judged = HashMap::<String, f64>::new();
    for test in marks.tests.iter().filter(|test| is_judged(test)) {
        *judged.entry(test.group.clone()).or_default() += 1.0;
    }
    let counted = header.groups.iter().filter(|group| judged.contains_key(&group.name));
    let total_weight: f64 = counted.map(|group| group.weight).sum();

    for test in &mut marks.tests {
        let group = header.group(&test.group).cloned().unwrap_or_default();
        test.hidden |= group.hidden;
        test.max_score = if is_judged(test) && total_weight > 0.0 {
            header.points * group.weight / total_weight / judged[&test.group]
        } else {
            0.0
        };
    }
    credit(header, &mut marks.tests);
    let earned = marks.tests.iter().fold(0.0, |sum, test| sum + test.score);
    marks.score = (earned * 100.0).round() / 100.0;
    marks.max_score = if total_weight > 0.0 { header.points } else { 0.0 };
    marks.reason = marks.tests.iter().find_map(|test| match &test.doubt {
        _ if !is_judged(test) => Some(test.message.clone()),
        // A puzzle that is worth nothing itself may still decide how the others count.
        Some(_) if test.max_score <= 0.0 && test.credit == Credit::Plain => None,
        Some(doubt) if !header.trusts_commands => Some(doubt.clone()),
        _ => None,
    });
    marks.incomplete = marks.reason.is_some();
}

/// Gives each of `tests` the part of its points that it earns, in view of the others.
pub(crate) fn credit(header: &Header, tests: &mut [TestMark]) {
    let program = |test: &TestMark| header.group(&test.group).map_or(0, |group| group.program);
    let mut programs = HashMap::<usize, Solved>::new();
    for test in tests.iter().filter(|test| is_judged(test)) {
        programs.entry(program(test)).or_default().add(test);
    }
    for test in tests {
        let (share, discount) =
            if test.passed() { programs[&program(test)].share(test.credit) } else { (0.0, None) };
        (test.score, test.discount) = (test.max_score * share, discount);
    }
}

fn is_judged(test: &TestMark) -> bool {
    test.verdict != Verdict::CheckerError
}

/// How one program did on solvable puzzles, as the number passed and the number judged.
#[derive(Default)]
struct Solved {
    searched: (u32, u32),
    short: (u32, u32),
    /// Whether it found a way to the goal, of any length, where no stored answer would serve.
    has_searched: bool,
}

impl Solved {
    fn add(&mut self, test: &TestMark) {
        self.has_searched |= match test.credit {
            Credit::Searched if test.passed() => true,
            Credit::Searched | Credit::Recurring => test.verdict == Verdict::NotShortest,
            _ => false,
        };
        let (passed, judged) = match test.credit {
            Credit::Searched => &mut self.searched,
            Credit::Short | Credit::Recurring => &mut self.short,
            _ => return,
        };
        *passed += u32::from(test.passed());
        *judged += 1;
    }

    /// The part of its points that a pass earns, and the reason if that is not all of them.
    fn share(&self, credit: Credit) -> (f64, Option<String>) {
        let Self { searched, short, has_searched } = *self;
        let searches = has_searched || searched.1 == 0;
        let (passed, solvable) =
            (if searches { searched.0 + short.0 } else { 0 }, searched.1 + short.1);
        let reason = match credit {
            Credit::Short if !searches => {
                "The shortest puzzles earn no points, because none of the longer ones was solved."
                    .into()
            }
            Credit::Recurring if !searches => {
                "Puzzles that many classes get earn no points, because none of the puzzles that \
                 were drawn for this class was solved."
                    .into()
            }
            Credit::Unsolvable if passed == 0 && solvable > 0 => format!(
                "Unsolvable puzzles earn no points, because none of the {solvable} solvable ones \
                 earned any."
            ),
            Credit::Unsolvable if passed < solvable => format!(
                "Unsolvable puzzles earn {passed}/{solvable} of their points, because {passed} of \
                 the {solvable} solvable ones were solved."
            ),
            Credit::Share(share) => {
                return (share, Some("This answer could be guessed, so it earns less.".into()));
            }
            _ => return (1.0, None),
        };
        (f64::from(passed) / f64::from(solvable), Some(reason))
    }
}

#[cfg(test)]
mod tests {
    use Credit::{Plain, Searched, Short, Unsolvable};
    use Verdict::{CheckerError, Correct, Crash};

    use super::*;
    use crate::results::Group;

    fn total(groups: &[(f64, &[(Verdict, Credit)])]) -> (String, bool) {
        let marks = scored(groups, |_| 0);
        (format!("{}/{}", marks.score, marks.max_score), marks.incomplete)
    }

    fn scored(groups: &[(f64, &[(Verdict, Credit)])], program: fn(usize) -> usize) -> Marks {
        let (mut header, mut marks) =
            (Header { points: 100.0, ..Header::default() }, Marks::default());
        for (number, &(weight, tests)) in groups.iter().enumerate() {
            let name = number.to_string();
            marks.tests.extend(tests.iter().map(|&(verdict, credit)| TestMark {
                group: name.clone(),
                verdict,
                credit,
                ..TestMark::default()
            }));
            header.groups.push(Group {
                name,
                weight,
                program: program(number),
                ..Group::default()
            });
        }
        score(&header, &mut marks);
        marks
    }

    #[test]
    fn one_programs_failures_cost_another_program_nothing() {
        let right = [(Correct, Searched), (Correct, Unsolvable)];
        let groups = [(1.0, &right[..]), (1.0, &[(Crash, Searched)])];
        assert_eq!(scored(&groups, |group| group).score.to_string(), "50");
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
    fn answers_that_could_be_stored_count_beside_any_path_that_could_not() {
        let beside = |verdict| {
            let tests = [
                (Correct, Short),
                (Correct, Credit::Recurring),
                (verdict, Searched),
                (Crash, Searched),
            ];
            total(&[(1.0, &tests)]).0
        };
        assert_eq!([Verdict::IllegalMove, Verdict::NotShortest].map(beside), ["0/100", "50/100"]);
    }

    #[test]
    fn the_checkers_failure_lowers_no_total() {
        let tests = [(Correct, Unsolvable), (Correct, Searched), (CheckerError, Searched)];
        let unjudged = [(CheckerError, Plain)];
        assert_eq!(total(&[(1.0, &tests), (5.0, &unjudged)]), ("100/100".into(), true));
        assert_eq!(total(&[(5.0, &unjudged)]), ("0/0".into(), true));
    }
}
