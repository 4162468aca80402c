//! Notices a class that all fails alike, which says more of the set-up than of the students.

use std::collections::BTreeMap;

use crate::Verdict;
use crate::results::{Header, Marks, TestMark};

/// Takes a class's scored marks one at a time.
#[derive(Debug)]
pub struct Alike<'a> {
    header: &'a Header,
    submissions: usize,
    programs: BTreeMap<usize, Program>,
}

/// How the class did with one command or call.
#[derive(Debug, Default)]
struct Program {
    has_earned: bool,
    /// For each verdict on an answer, and for giving none, the submissions that mostly fail so.
    failures: BTreeMap<Option<Verdict>, Failures>,
}

#[derive(Debug, Default)]
struct Failures {
    count: usize,
    /// The first of them, unless a later one has a known cause.
    example: Option<Example>,
}

#[derive(Debug)]
struct Example {
    name: String,
    notes: Vec<String>,
    test: TestMark,
}

impl<'a> Alike<'a> {
    /// Starts on a class.
    pub fn new(header: &'a Header) -> Self {
        Self { header, submissions: 0, programs: BTreeMap::new() }
    }

    /// Adds the next submission.
    pub fn add(&mut self, marks: &Marks) {
        self.submissions += 1;
        let mut failed = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
        for test in &marks.tests {
            let Some(group) = self.header.group(&test.group).filter(|it| it.weight > 0.0) else {
                continue;
            };
            self.programs.entry(group.program).or_default().has_earned |= test.score > 0.0;
            if !test.passed() {
                let is_answer =
                    test.verdict.is_of_an_answer() || test.verdict == Verdict::WrongResult;
                let kind = is_answer.then_some(test.verdict);
                failed.entry(group.program).or_default().entry(kind).or_default().push(test);
            }
        }
        for (program, kinds) in failed {
            let Some((kind, tests)) = kinds.into_iter().max_by_key(|(_, tests)| tests.len()) else {
                continue;
            };
            let failures =
                self.programs.entry(program).or_default().failures.entry(kind).or_default();
            failures.count += 1;
            if failures
                .example
                .as_ref()
                .is_none_or(|old| old.test.doubt.is_none() && tests[0].doubt.is_some())
            {
                let (name, notes) = (marks.name.clone(), marks.notes.clone());
                failures.example = Some(Example { name, notes, test: tests[0].clone() });
            }
        }
    }

    /// The likely cause, if some command earns nobody a point and most of several fail it alike.
    pub fn cause(&self) -> Option<String> {
        let fruitless = self.programs.values().filter(|program| !program.has_earned);
        let mut failures = fruitless.flat_map(|program| program.failures.values());
        let most = failures.find(|it| it.count > 1 && 2 * it.count > self.submissions)?;
        let Example { name, notes, test } = most.example.as_ref()?;
        let TestMark { group, verdict, message, doubt, .. } = test;
        let notes: Vec<_> = notes.iter().map(|note| format!("{name}: note: {note}\n")).collect();
        let cause = doubt.as_deref().unwrap_or(match verdict {
            Verdict::CheckerError => "Mend that, and grade again.",
            Verdict::BuildFailed => "Check --build, and the compiler that it calls.",
            Verdict::NotShortest | Verdict::NoPath | Verdict::WrongCount => "Check --expect.",
            Verdict::IllegalMove => "Check --notation, which says whether a direction is the blank's or the tile's.",
            Verdict::NotSolved | Verdict::WrongSolvability | Verdict::WrongResult => "Check --goal and --size.",
            _ => "Check that the programs get the puzzle as they expect it: in the right place, form, size and goal.",
        });
        Some(format!(
            "nobody earns a point in the group {group}, and {} of {} submissions fail alike\n\
             {name}: {verdict}: {message}\n{}{cause}",
            most.count,
            self.submissions,
            notes.concat()
        ))
    }
}
