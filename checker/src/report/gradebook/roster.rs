//! Reads the gradebook that a platform exports.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use board::notation;
use csv::{ReaderBuilder, StringRecord};

use super::layout::{LAYOUTS, Layout, Role, Worth};
use super::owners::letters;
use crate::pattern;

const MAX_BYTES: u64 = 50_000_000;
const DEFAULT_ASSIGNMENT: &str = "Sliding puzzle";

/// A platform's class list, with the assignment that the marks are for.
#[derive(Clone, Debug)]
pub struct Roster {
    pub(super) layout: &'static Layout,
    /// Those of the layout's columns that the file has, each with its heading there.
    pub(super) columns: Vec<(String, Role)>,
    /// The assignment's heading, and its place among `columns`.
    pub(super) assignment: (String, usize),
    /// What the assignment is worth, if the platform has it already.
    pub(in crate::report) points: Option<f64>,
    pub(super) rows: Vec<Row>,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub cells: Vec<String>,
    /// The mark that the platform has now.
    pub present: String,
}

/// Why a roster cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: {reason}", path.display())]
pub struct RosterError {
    path: PathBuf,
    reason: String,
}

impl Roster {
    /// Reads a gradebook. `assignment` is the title of one of its columns, or of a new one.
    ///
    /// # Errors
    /// If the file cannot be read or is not a gradebook.
    pub fn read(path: &Path, assignment: Option<&str>) -> Result<Self, RosterError> {
        (read_text(path).map_err(|error| error.to_string()))
            .and_then(|text| Self::parse(&text, assignment.unwrap_or(DEFAULT_ASSIGNMENT)))
            .map_err(|reason| RosterError { path: path.to_owned(), reason })
    }

    fn parse(text: &str, title: &str) -> Result<Self, String> {
        let (separator, layout, header, records) = (b",;\t".iter().find_map(|&it| table(text, it))).ok_or(
            "not a gradebook that Canvas, Moodle, Blackboard or Brightspace exports in English: no \
             row has its headings",
        )?;
        let placed = |columns: &[(&str, Role)]| -> Vec<_> {
            columns
                .iter()
                .filter_map(|&(name, role)| Some((column(&header, name)?, role)))
                .collect()
        };
        let columns = placed(layout.columns);
        let place = placed(&layout.columns[..layout.columns.len() - layout.trailing]).len();
        let found = assignment(layout, &header, title)?;
        let heading = found.map_or_else(
            || layout.new_heading.replace("{}", title),
            |(index, _)| header[index].to_owned(),
        );
        let mut worth = found.and_then(|(_, points)| points).map(str::to_owned);
        let mut rows = Vec::new();
        for record in records {
            let cell =
                |index: Option<usize>| index.and_then(|it| record.get(it)).unwrap_or_default();
            let cells: Vec<_> =
                columns.iter().map(|&(index, _)| cell(Some(index)).to_owned()).collect();
            let present = with_decimal_point(cell(found.map(|(index, _)| index)), separator);
            match layout.worth {
                Worth::Row(name) if cells.iter().any(|cell| letters(cell) == letters(name)) => {
                    worth = Some(present);
                    continue;
                }
                Worth::Column(name) => {
                    worth.get_or_insert_with(|| cell(column(&header, name)).to_owned());
                }
                _ => {}
            }
            if cells.iter().skip(1).any(|cell| !cell.is_empty()) {
                rows.push(Row { cells, present });
            }
        }
        let points = worth.and_then(|it| with_decimal_point(&it, separator).parse().ok());
        let points = points.filter(|points: &f64| points.is_normal() && *points > 0.0);
        if found.is_some() && points.is_none() {
            return Err(format!(
                "{heading:?} has no points in this gradebook, so marks cannot be scaled to it"
            ));
        }
        let columns =
            columns.into_iter().map(|(index, role)| (header[index].to_owned(), role)).collect();
        Ok(Self { layout, columns, assignment: (heading, place), points, rows })
    }

    /// What a row's cells say in one role. Brightspace puts a `#` before numbers and logins.
    pub(super) fn cells<'a>(&'a self, row: &'a Row, role: Role) -> impl Iterator<Item = &'a str> {
        let cells = self.columns.iter().zip(&row.cells).filter(move |((_, it), _)| *it == role);
        cells.map(|(_, cell)| cell.trim_start_matches('#')).filter(|cell| !cell.is_empty())
    }
}

/// The column that has this title or this whole heading, and the points that its heading gives.
fn assignment<'a>(
    layout: &Layout,
    header: &'a StringRecord,
    title: &str,
) -> Result<Option<(usize, Option<&'a str>)>, String> {
    let form = pattern(layout.heading);
    let mut fitting = header.iter().enumerate().filter_map(|(index, heading)| {
        let parts = form.captures(heading)?;
        let fits = parts.name("title").is_none_or(|it| it.as_str().eq_ignore_ascii_case(title));
        (fits || heading.eq_ignore_ascii_case(title))
            .then(|| (index, parts.name("points").map(|it| it.as_str())))
    });
    match (fitting.next(), fitting.next()) {
        (Some((first, _)), Some((second, _))) => Err(format!(
            "{:?} and {:?} both fit; give one of them in full",
            &header[first], &header[second]
        )),
        (only, _) => Ok(only),
    }
}

fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    notation::decode(File::open(path)?).take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(io::Error::other("a roster may hold at most 50 MB"));
    }
    String::from_utf8(bytes)
        .map_err(|_| io::Error::other("not UTF-8 text; save it as \"CSV UTF-8\""))
}

/// The heading row and the rows after it, if this separator gives one that a platform writes.
fn table(
    text: &str,
    separator: u8,
) -> Option<(u8, &'static Layout, StringRecord, impl Iterator<Item = StringRecord>)> {
    let mut reader = ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    let mut rows = reader.from_reader(text.as_bytes()).into_records().flatten();
    let (layout, header) = rows.find_map(|row| {
        let fits = |layout: &&Layout| layout.marks.iter().all(|name| column(&row, name).is_some());
        Some((LAYOUTS.iter().find(fits)?, row))
    })?;
    Some((separator, layout, header, rows))
}

fn column(header: &StringRecord, name: &str) -> Option<usize> {
    header.iter().position(|heading| letters(heading) == letters(name))
}

/// A comma in a number is the decimal mark unless a point is, or it parts thousands in a file of commas.
fn with_decimal_point(cell: &str, separator: u8) -> String {
    let groups_digits = cell.rfind('.') > cell.rfind(',')
        || separator == b',' && cell.rsplit(',').next().is_some_and(|digits| digits.len() == 3);
    if !cell.contains(',') || cell.contains(char::is_alphabetic) {
        cell.to_owned()
    } else if groups_digits {
        cell.replace(',', "")
    } else {
        cell.replace('.', "").replace(',', ".")
    }
}
