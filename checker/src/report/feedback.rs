//! What the reports have in common: which failures to show, and in what words.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use crate::results::{Diagnosis, Marks, TestMark};
use crate::{Figure, Verdict};

/// Failures of one kind that come first. The rest are folded away, or only named.
const SHOWN: usize = 3;

pub(super) const HELD: &str = "This mark is held for the instructor.";
pub(super) const LATE: &str = "This was handed in late. No points are taken off for that here.";

/// Points to two decimals, without trailing zeros.
pub(super) fn points(value: f64) -> f64 {
    // Adding zero turns the -0 of an empty sum into 0.
    (value * 100.0).round() / 100.0 + 0.0
}

pub(super) fn percent(marks: &Marks) -> f64 {
    if marks.max_score > 0.0 {
        (100.0 * marks.score / marks.max_score).clamp(0.0, 100.0)
    } else {
        0.0
    }
}

/// The mark in a gradebook where the assignment is `worth` so many points, unless it is held.
pub(super) fn scaled(marks: &Marks, worth: f64) -> Option<f64> {
    (!marks.incomplete).then(|| points(percent(marks) * worth / 100.0))
}

/// A verdict in a student's words.
pub(super) fn meaning(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Correct => "the answer is right",
        Verdict::NotShortest => "the solution is not a shortest one",
        Verdict::IllegalMove => "a move is not legal",
        Verdict::NotSolved => "the path does not lead from the puzzle to the goal",
        Verdict::WrongCount => "the number of moves is wrong",
        Verdict::WrongSolvability => "the answer is wrong about whether the puzzle can be solved",
        Verdict::NoPath => "the moves are missing",
        Verdict::Unreadable => "no answer was found in the output",
        Verdict::WrongResult => "a result is wrong",
        Verdict::WorkLimit => "the search does more work than A* needs",
        Verdict::TimeLimit => "the program ran out of time",
        Verdict::MemoryLimit => "the program ran out of memory",
        Verdict::OutputLimit => "the program wrote too much",
        Verdict::Crash => "the program crashed",
        Verdict::BuildFailed => "the program could not be built",
        Verdict::CheckerError => "the checker could not judge this",
    }
}

/// A phrase as the start of a sentence.
pub(super) fn capitalised(phrase: &str) -> String {
    let mut letters = phrase.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The points of some tests, added up.
pub(super) struct Tally<'a> {
    pub name: &'a str,
    pub score: f64,
    pub max_score: f64,
    pub passed: usize,
    pub count: usize,
}

impl<'a> Tally<'a> {
    pub(super) fn of<'t>(name: &'a str, tests: impl Iterator<Item = &'t TestMark> + Clone) -> Self {
        Self {
            name,
            score: points(tests.clone().map(|test| test.score).sum()),
            max_score: points(tests.clone().map(|test| test.max_score).sum()),
            passed: tests.clone().filter(|test| test.passed()).count(),
            count: tests.count(),
        }
    }
}

pub(super) fn groups(marks: &Marks) -> impl Iterator<Item = Tally<'_>> {
    marks.groups().map(|tests| Tally::of(&tests[0].group, tests.iter()))
}

/// The tests that failed with one verdict.
pub(super) struct Failures<'a> {
    pub verdict: Verdict,
    pub shown: Vec<&'a TestMark>,
    pub others: Vec<&'a TestMark>,
}

impl Failures<'_> {
    /// Whether a failure's message is that of one that is shown, or the start of it.
    pub(super) fn repeats(&self, test: &TestMark) -> bool {
        self.shown.iter().any(|shown| shown.message.starts_with(&test.message))
    }
}

/// A message is shown once, so that a failed build does not repeat for every test.
pub(super) fn failures(marks: &Marks) -> Vec<Failures<'_>> {
    let mut kinds: Vec<Failures> = Vec::new();
    for test in marks.tests.iter().filter(|test| !test.passed()) {
        match kinds.iter_mut().find(|kind| kind.verdict == test.verdict) {
            None => {
                kinds.push(Failures { verdict: test.verdict, shown: vec![test], others: vec![] });
            }
            Some(kind) if kind.shown.len() == SHOWN || kind.repeats(test) => kind.others.push(test),
            Some(kind) => kind.shown.push(test),
        }
    }
    kinds
}

/// Each diagnosis once, the named mistakes first.
pub(super) fn diagnoses(marks: &Marks) -> Vec<&Diagnosis> {
    let mut distinct = Vec::new();
    for diagnosis in marks.tests.iter().filter_map(|test| test.diagnosis.as_ref()) {
        if !distinct.contains(&diagnosis) {
            distinct.push(diagnosis);
        }
    }
    distinct.sort_by_key(|diagnosis| diagnosis.mistake.is_none());
    distinct
}

/// The remarks on a submission and its tests, each once.
pub(super) fn notes(marks: &Marks) -> Vec<&str> {
    let mut seen: BTreeSet<_> = marks.reason.iter().collect();
    let all = marks.notes.iter().chain(marks.tests.iter().flat_map(remarks));
    all.filter(|note| seen.insert(note)).map(String::as_str).collect()
}

fn remarks(test: &TestMark) -> impl Iterator<Item = &String> {
    [&test.discount, &test.doubt, &test.note].into_iter().flatten()
}

/// What a failed run printed, each part with its heading.
pub(super) fn outputs(test: &TestMark) -> impl Iterator<Item = (&'static str, &str)> {
    let streams = [("Output", &test.stdout), ("Error messages", &test.stderr)].into_iter();
    streams
        .filter_map(|(heading, text)| Some((heading, text.as_deref().filter(|it| !it.is_empty())?)))
}

/// A diagnosis in plain lines.
pub(super) fn explanation(diagnosis: &Diagnosis) -> impl Display {
    fmt::from_fn(|f| {
        if let Some(mistake) = diagnosis.mistake {
            writeln!(f, "Likely mistake: {mistake}.\n{}", mistake.advice())?;
        }
        if Figure::is_drawable(&diagnosis.board) {
            writeln!(f, "This is the smallest board on which the program was seen to fail:")?;
            Figure::rows(&diagnosis.board).try_for_each(|row| writeln!(f, "   {row}"))?;
        }
        f.write_str(&diagnosis.evidence)
    })
}

/// All that there is to say of one test, in plain paragraphs.
pub(super) fn account(test: &TestMark) -> String {
    let heading = format!("{} ({}).", capitalised(meaning(test.verdict)), test.verdict);
    let mut parts = vec![
        format!("{heading}\n{}", test.message).trim_end().to_owned(),
        Figure::side_by_side(&test.boards),
    ];
    parts.extend(outputs(test).map(|(heading, text)| format!("{heading}:\n{text}")));
    parts.extend(remarks(test).cloned());
    parts.extend(test.diagnosis.iter().map(|diagnosis| explanation(diagnosis).to_string()));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}
