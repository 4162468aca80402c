//! Writes marks as a report, one submission at a time, in memory that does not grow with the class.
//!
//! ```
//! use checker::results::{Header, Marks};
//! use checker::report::{Format, Report, Settings};
//!
//! let marks =
//!     Marks { name: "submission-1".into(), score: 100.0, max_score: 100.0, ..Marks::default() };
//! let settings = Settings { format: Format::Csv, ..Settings::default() };
//! let mut csv = Vec::new();
//! let mut report = Report::new(&settings, &Header::default(), &mut csv)?;
//! report.add(&marks)?;
//! report.finish()?;
//! assert!(String::from_utf8_lossy(&csv).contains("submission-1,100,100"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod cause;
mod class_page;
mod classroom50;
mod feedback;
mod gradebook;
mod gradescope;
mod json;
pub(crate) mod junit;
mod page;
mod spreadsheet;
mod statistics;
mod student_page;
mod text;
mod withheld;

use std::io::{self, BufWriter, Write};

pub use self::gradebook::{Roster, RosterError};
pub use self::gradescope::Visibility;
pub use self::student_page::StudentPages;
use crate::results::{self, Header, Marks};

/// The kinds of report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// Each submission's failures, then the class
    #[default]
    Text,
    /// Every test of every submission
    Json,
    /// A row for each submission, or a gradebook if there is a roster
    Csv,
    /// XML for CI systems, with a test suite for each submission
    Junit,
    /// The results.json of one submission
    Gradescope,
    /// The scores of one submission, for Classroom 50's result.json
    Classroom50,
    /// One self-contained page, with the failures drawn as boards
    Html,
}

/// How to report.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The kind of report.
    pub format: Format,
    /// Whether [`Format::Text`] uses a terminal's colours.
    pub colour: bool,
    /// The gradebook that [`Format::Csv`] fills in.
    pub roster: Option<Roster>,
    /// When [`Format::Gradescope`] shows hidden tests to the student.
    pub visibility: Visibility,
}

impl Format {
    /// Whether a report holds only one submission.
    pub fn is_single(self) -> bool {
        matches!(self, Self::Gradescope | Self::Classroom50)
    }
}

impl Settings {
    /// Tells, before any grading, whether a class of this size can be reported so.
    ///
    /// # Errors
    /// With the reason, if it cannot.
    pub fn check(&self, submissions: usize) -> io::Result<()> {
        let reason = if self.format.is_single() && submissions > 1 {
            "this format holds one submission; for a class, use --format json or csv"
        } else if self.roster.is_some() && self.format != Format::Csv {
            "a roster is only used by --format csv"
        } else {
            return Ok(());
        };
        Err(io::Error::new(io::ErrorKind::InvalidInput, reason))
    }
}

/// One format. What it cannot write until the end, it keeps small or keeps on disk.
trait Writer {
    fn add(&mut self, marks: &Marks, out: &mut dyn Write) -> io::Result<()>;

    /// Returns what the instructor should be told besides.
    fn finish(&mut self, _: &mut dyn Write) -> io::Result<Vec<String>> {
        Ok(Vec::new())
    }
}

/// A report being written.
pub struct Report<'a, W: Write> {
    settings: &'a Settings,
    writer: Box<dyn Writer + Send + 'a>,
    out: BufWriter<W>,
    added: usize,
}

impl<'a, W: Write> Report<'a, W> {
    /// Starts a report.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn new(settings: &'a Settings, header: &Header, out: W) -> io::Result<Self> {
        let mut out = BufWriter::new(out);
        let writer: Box<dyn Writer + Send> = match (settings.format, &settings.roster) {
            (Format::Text, _) => Box::new(text::Text::new(settings.colour, header.seed)),
            (Format::Json, _) => Box::new(results::Writer::begin(header, &mut out)?),
            (Format::Csv, None) => Box::new(spreadsheet::Spreadsheet::new(header.seed)),
            (Format::Csv, Some(roster)) => {
                Box::new(gradebook::Gradebook::new(roster, header.points))
            }
            (Format::Junit, _) => Box::new(junit::Junit::begin(header.seed, &mut out)?),
            (Format::Gradescope, _) => Box::new(gradescope::Gradescope {
                visibility: settings.visibility,
                header: header.clone(),
            }),
            (Format::Classroom50, _) => Box::new(classroom50::Classroom50),
            (Format::Html, _) => Box::new(class_page::ClassPage::new(header)?),
        };
        Ok(Self { settings, writer, out, added: 0 })
    }

    /// Adds the next submission.
    ///
    /// # Errors
    /// If it cannot be written, or [`Settings::check`] fails.
    pub fn add(&mut self, marks: &Marks) -> io::Result<()> {
        self.added += 1;
        self.settings.check(self.added)?;
        self.writer.add(marks, &mut self.out)?;
        self.out.flush()
    }

    /// Ends the report, and returns warnings for the instructor, such as a submission that matches
    /// nobody on the roster.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn finish(mut self) -> io::Result<Vec<String>> {
        let warnings = self.writer.finish(&mut self.out)?;
        self.out.flush()?;
        Ok(warnings)
    }
}
