//! The report for a terminal. Whatever a submission wrote is indented and cannot act on it.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use board::notation::printable;

use super::Writer;
use super::feedback::{self, Failures, points};
use super::statistics::Statistics;
use crate::Figure;
use crate::results::{Marks, TestMark};

const BOLD: Style = Style::new().bold();
const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();
const DOUBTFUL: Style = AnsiColor::Yellow.on_default();

/// How many further tests are named before the rest are only counted.
const NAMED: usize = 6;
/// How much of what a program printed is shown. The pages have more.
const LAST_LINES: usize = 6;

pub(super) struct Text {
    colour: bool,
    seed: Option<u64>,
    class: Statistics,
}

impl Text {
    pub(super) fn new(colour: bool, seed: Option<u64>) -> Self {
        Self { colour, seed, class: Statistics::default() }
    }

    fn paint(&self, style: Style, text: impl Display) -> String {
        let style = if self.colour { style } else { Style::new() };
        format!("{style}{text}{style:#}")
    }

    fn failures(&self, kind: &Failures, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out)?;
        for test in &kind.shown {
            writeln!(out, "  {} {}", self.paint(BAD, kind.verdict), title(test))?;
            indented(&test.message, 6, out)?;
            indented(&Figure::side_by_side(&test.boards), 8, out)?;
            for (heading, text) in feedback::outputs(test) {
                let lines: Vec<_> = text.lines().collect();
                let (earlier, last) = lines.split_at(lines.len().saturating_sub(LAST_LINES));
                writeln!(
                    out,
                    "      {heading}{}:",
                    if earlier.is_empty() { "" } else { ", at the end" }
                )?;
                indented(&last.join("\n"), 8, out)?;
            }
        }
        if kind.others.is_empty() {
            return Ok(());
        }
        let mut names: Vec<_> = kind.others.iter().take(NAMED).map(|test| title(test)).collect();
        names.extend((kind.others.len() > NAMED).then(|| "...".to_owned()));
        writeln!(
            out,
            "  {} on {} more: {}",
            self.paint(BAD, kind.verdict),
            kind.others.len(),
            names.join(", ")
        )
    }

    fn ranking(
        &self,
        heading: &str,
        counts: &[(impl Display, usize)],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if !counts.is_empty() {
            writeln!(out, "\n{}", self.paint(BOLD, heading))?;
        }
        counts.iter().try_for_each(|(kind, count)| {
            writeln!(out, "{count:>5}  {}", printable(&kind.to_string()))
        })
    }
}

impl Writer for Text {
    fn add(&mut self, marks: &Marks, out: &mut dyn Write) -> io::Result<()> {
        if self.class.submissions > 0 {
            writeln!(out)?;
        }
        self.class.add(marks);
        let (style, remark) = match (marks.incomplete, marks.is_accepted()) {
            (true, _) => (DOUBTFUL, " (incomplete)"),
            (false, true) => (GOOD, ""),
            (false, false) => (BAD, ""),
        };
        let total = format!("{}/{}{remark}", points(marks.score), points(marks.max_score));
        writeln!(
            out,
            "{}: {}",
            self.paint(BOLD, printable(&marks.name)),
            self.paint(style, total)
        )?;
        if let Some(reason) = &marks.reason {
            indented(reason, 2, out)?;
        }
        if marks.student.late {
            indented(feedback::LATE, 2, out)?;
        }
        let width =
            feedback::groups(marks).map(|group| group.name.chars().count()).max().unwrap_or(0);
        for group in feedback::groups(marks) {
            let (name, score) =
                (printable(group.name).to_string(), format!("{}/{}", group.score, group.max_score));
            writeln!(
                out,
                "  {name:width$}  {score:>9}  {} of {} passed",
                group.passed, group.count
            )?;
        }
        for kind in feedback::failures(marks) {
            self.failures(&kind, out)?;
        }
        for diagnosis in feedback::diagnoses(marks) {
            writeln!(out, "\n  {}", self.paint(DOUBTFUL, "diagnosis"))?;
            indented(&feedback::explanation(diagnosis).to_string(), 6, out)?;
        }
        for note in feedback::notes(marks) {
            writeln!(out, "  {} {}", self.paint(DOUBTFUL, "note:"), printable(note))?;
        }
        Ok(())
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<Vec<String>> {
        let class = &self.class;
        if class.submissions > 1 {
            let count = self.paint(BOLD, format_args!("{} submissions", class.submissions));
            write!(out, "\n{count}: {} passed every test", class.accepted)?;
            if class.incomplete > 0 {
                write!(out, ", {} incomplete", class.incomplete)?;
            }
            if let (Some(mean), Some(median)) = (class.mean(), class.median()) {
                write!(out, "; mean {mean}%, median {median}%")?;
            }
            writeln!(out)?;
            self.ranking("Commonest mistakes", &class.causes(), out)?;
            self.ranking("Submissions with each verdict", &class.verdicts(), out)?;
        }
        if let Some(seed) = self.seed {
            writeln!(out, "\nseed: {seed}")?;
        }
        Ok(Vec::new())
    }
}

fn title(test: &TestMark) -> String {
    format!("{}{}", printable(&test.name), if test.hidden { " (hidden)" } else { "" })
}

fn indented(text: &str, depth: usize, out: &mut dyn Write) -> io::Result<()> {
    text.lines().try_for_each(|line| {
        let line = format!("{:depth$}{}", "", printable(&line.replace('\t', "    ")));
        writeln!(out, "{}", line.trim_end())
    })
}
