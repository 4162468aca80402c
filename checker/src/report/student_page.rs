//! A page for each student, with the true mark and nothing of the hidden tests.

use std::collections::HashSet;
use std::io::{self, Write};

use askama::Template;

use super::page::{Findings, Goals, plain};
use super::withheld::{for_student, tallies};
use super::{Roster, feedback};
use crate::results::{Header, Marks};

/// The most letters of a name that go into a file's. At four bytes each, they fit any file system.
const LONGEST: usize = 56;

/// Makes the pages of one class.
pub struct StudentPages {
    goals: Goals,
    /// The points to which the gradebook scales the marks.
    worth: Option<f64>,
    /// The names given so far, in lower case, as some file systems ignore case.
    taken: HashSet<String>,
}

#[derive(Template)]
#[template(path = "report/student.html")]
struct Page<'a> {
    findings: Findings<'a>,
    has_hidden: bool,
    /// The mark and its maximum in the gradebook, if that has another scale.
    scaled: Option<(f64, f64)>,
}

impl StudentPages {
    /// Starts on a class, whose marks may also go into a `roster`.
    pub fn new(header: &Header, roster: Option<&Roster>) -> Self {
        let worth = roster
            .and_then(|roster| roster.points)
            .filter(|worth| feedback::points(worth - header.points) != 0.0);
        Self { goals: Goals::of(header, |group| !group.hidden), worth, taken: HashSet::new() }
    }

    /// A name for a submission's page that is safe on any system, and that no earlier page has.
    pub fn file_name(&mut self, submission: &str) -> String {
        let is_safe = |letter: char| letter.is_alphanumeric() || " ()+,-.@_".contains(letter);
        let letters = submission.chars().take(LONGEST);
        let mut stem: String = letters.map(|it| if is_safe(it) { it } else { '_' }).collect();
        // Windows keeps these names for devices, whatever follows a dot.
        let start = stem.split('.').next().unwrap_or_default().trim_end().to_lowercase();
        let is_device = ["con", "prn", "aux", "nul"].contains(&&*start)
            || start.len() == 4
                && ["com", "lpt"].contains(&start.trim_end_matches(char::is_numeric));
        if is_device || !stem.starts_with(|first: char| first.is_alphanumeric() || first == '_') {
            stem.insert(0, '_');
        }
        let (mut name, mut number) = (format!("{stem}.html"), 1);
        while !self.taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{stem} ({number}).html");
        }
        name
    }

    /// Writes one student's page.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn write(&self, marks: &Marks, out: &mut dyn Write) -> io::Result<()> {
        let seen = for_student(marks);
        let findings =
            Findings { marks: &seen, tallies: tallies(marks), goals: &self.goals, draws_all: true };
        let has_hidden = marks.tests.iter().any(|test| test.hidden);
        let scaled = self.worth.and_then(|worth| Some((feedback::scaled(marks, worth)?, worth)));
        Page { findings, has_hidden, scaled }.write_into(out)
    }
}
