//! CSV that a platform imports: the roster's students, and one assignment's column.

mod layout;
mod owners;
mod roster;

use std::io::{self, Write};

use self::layout::{LOCK, Role, Worth};
use self::owners::{Owner, Owners};
use self::roster::Row;
pub use self::roster::{Roster, RosterError};
use super::Writer;
use super::feedback::scaled;
use super::spreadsheet::write_row;
use crate::results::Marks;

/// What a gradebook holds for a student who need not do the assignment.
const EXCUSED: [&str; 3] = ["EX", "Excused", "Exempt"];

pub(super) struct Gradebook<'a> {
    roster: &'a Roster,
    owners: Owners<'a>,
    /// For each row, the submissions that are the student's, with the score unless it is held.
    claims: Vec<Vec<(String, Option<f64>)>>,
    points: f64,
    /// What a gradebook has no place for.
    warnings: Vec<String>,
}

impl<'a> Gradebook<'a> {
    /// `points` are the assignment's worth if the gradebook does not say.
    pub(super) fn new(roster: &'a Roster, points: f64) -> Self {
        let is_new = roster.points.is_none().then(|| {
            let (heading, platform) = (&roster.assignment.0, roster.layout.platform);
            format!("the gradebook has no column {heading:?}, so {platform:?} will take it for a new assignment")
        });
        Self {
            roster,
            owners: Owners::new(roster),
            claims: vec![Vec::new(); roster.rows.len()],
            points: roster.points.unwrap_or(points),
            warnings: is_new.into_iter().collect(),
        }
    }

    /// The mark for a row, or why its submissions are left out.
    fn mark(&self, row: &Row, claims: &[(String, Option<f64>)]) -> Result<String, String> {
        let mut cells = self.roster.columns.iter().zip(&row.cells);
        let is_locked = cells.any(|((heading, _), cell)| heading == LOCK && cell == "No");
        let is_excused = EXCUSED.iter().any(|word| word.eq_ignore_ascii_case(&row.present));
        match claims {
            [] => Ok(row.present.clone()),
            [(label, _)] if is_excused => {
                Err(format!("{label} is left out: the student is excused"))
            }
            [(label, _)] if is_locked => Err(format!("{label} is left out: the mark is locked")),
            [(label, None)] => Err(format!("{label} is left out: its mark is held")),
            [(_, Some(score))] => Ok(score.to_string()),
            _ => {
                let labels: Vec<_> = claims.iter().map(|(label, _)| label.as_str()).collect();
                let name: Vec<_> = self.roster.cells(row, Role::Name).collect();
                Err(format!(
                    "{} are left out: they all belong to {}",
                    labels.join(" and "),
                    name.join(", ")
                ))
            }
        }
    }

    fn write<'c>(
        &self,
        cells: impl Iterator<Item = &'c str>,
        mark: &'c str,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut cells: Vec<_> = cells.collect();
        cells.insert(self.roster.assignment.1, mark);
        write_row(cells, out)
    }
}

impl Writer for Gradebook<'_> {
    fn add(&mut self, marks: &Marks, _: &mut dyn Write) -> io::Result<()> {
        let (name, worth) = (&marks.name, self.points);
        let score = scaled(marks, worth);
        let label = score.map_or_else(|| name.clone(), |score| format!("{name} ({score}/{worth})"));
        if marks.student.late {
            self.warnings.push(format!("{label} was late; no points are taken off"));
        }
        match self.owners.of(marks) {
            Owner::Rows(rows) => {
                for row in rows {
                    self.claims[row].push((label.clone(), score));
                }
            }
            Owner::Nobody => {
                self.warnings.push(format!("{label} is left out: it matches nobody on the roster"));
            }
            Owner::Several => {
                self.warnings.push(format!("{label} is left out: it matches several students"));
            }
        }
        Ok(())
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<Vec<String>> {
        let (roster, mut warnings) = (self.roster, std::mem::take(&mut self.warnings));
        self.write(
            roster.columns.iter().map(|(heading, _)| heading.as_str()),
            &roster.assignment.0,
            out,
        )?;
        if let Worth::Row(name) = roster.layout.worth {
            let cells = [name].into_iter().chain(std::iter::repeat(""));
            self.write(cells.take(roster.columns.len()), &self.points.to_string(), out)?;
        }
        for (row, claims) in roster.rows.iter().zip(&self.claims) {
            let mark = self.mark(row, claims).unwrap_or_else(|warning| {
                warnings.push(warning);
                row.present.clone()
            });
            self.write(row.cells.iter().map(String::as_str), &mark, out)?;
        }
        Ok(warnings)
    }
}
