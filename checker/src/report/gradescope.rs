//! Gradescope's `results.json`, which students read.

use std::io::{self, Write};

use board::notation::printable_lines;
use serde::Serialize;
use serde_json::{Value, json};

use super::Writer;
use super::feedback::{self, points};
use super::withheld::for_student;
use crate::results::{Header, Marks, TestMark};
use crate::score::credit;

/// When Gradescope shows a hidden test to the student.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    /// Never.
    #[default]
    Hidden,
    /// Once the due date has passed.
    AfterDueDate,
    /// Once the instructor publishes the marks.
    AfterPublished,
}

pub(super) struct Gradescope {
    pub visibility: Visibility,
    pub header: Header,
}

const ADJUSTMENT: &str = "An answer that could be guessed counts only as far as other puzzles are \
    solved. The hidden tests change what such answers earn by this much.";

impl Writer for Gradescope {
    fn add(&mut self, marks: &Marks, out: &mut dyn Write) -> io::Result<()> {
        let mut seen = for_student(marks);
        let adjustment = self.without_hidden_credit(marks, &mut seen);
        let held = seen.reason.iter().map(|reason| format!("{} {reason}", feedback::HELD));
        let late = marks.student.late.then(|| feedback::LATE.to_owned());
        let notes = feedback::notes(&seen).into_iter().map(|note| format!("Note: {note}"));
        let unbuilt = seen.tests.iter().filter(|test| test.hidden).map(feedback::account);
        let diagnoses =
            feedback::diagnoses(&seen).into_iter().map(|it| feedback::explanation(it).to_string());
        let summary: Vec<_> =
            held.chain(late).chain(unbuilt).chain(diagnoses).chain(notes).collect();
        let open = seen.tests.iter().filter(|test| !test.hidden);
        let tests = open.chain(marks.tests.iter().filter(|test| test.hidden));
        let results = json!({
            "score": points(marks.score),
            "output": printable_lines(&summary.join("\n\n")),
            // Gradescope would otherwise render it as HTML.
            "output_format": "text",
            "stdout_visibility": "hidden",
            // This is stored, and not shown. The seed is text, as a JavaScript number would lose digits.
            "extra_data": {
                "incomplete": marks.incomplete,
                "reason": marks.reason,
                "seed": self.header.seed.map(|seed| seed.to_string()),
            },
            "tests": tests.map(|test| self.test_case(test)).chain(adjustment).collect::<Vec<_>>(),
        });
        serde_json::to_writer_pretty(&mut *out, &results)?;
        writeln!(out)
    }
}

impl Gradescope {
    /// What an open test earns may depend on the hidden ones, and so tell how they went. This
    /// credits the `seen` tests by themselves, and returns a hidden entry for the difference.
    fn without_hidden_credit(&self, marks: &Marks, seen: &mut Marks) -> Option<Value> {
        marks.tests.iter().find(|test| test.hidden)?;
        let sum = |seen: &Marks| seen.tests.iter().map(|test| test.score).sum::<f64>();
        let earned = sum(seen);
        credit(&self.header, &mut seen.tests);
        let difference = earned - sum(seen);
        (points(difference) != 0.0).then(|| {
            json!({
                "name": "adjustment",
                "score": difference,
                "output": ADJUSTMENT,
                "output_format": "text",
                "visibility": self.visibility,
            })
        })
    }

    fn test_case(&self, test: &TestMark) -> Value {
        json!({
            "name": printable_lines(&format!("{}: {}", test.group, test.name)),
            "name_format": "text",
            "score": test.score,
            "max_score": test.max_score,
            "status": if test.passed() { "passed" } else { "failed" },
            "output": printable_lines(&feedback::account(test)),
            "output_format": "text",
            "visibility": if test.hidden { json!(self.visibility) } else { json!("visible") },
        })
    }
}
