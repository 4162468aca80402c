//! One JSON object a line.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

use crate::Outcome;
use crate::cli::files::{FileError, Name};

/// An object that is written a field at a time. Escaping its keys, as a derived `Serialize` does,
/// would take longer than solving a small board.
pub(crate) struct Record<'a, W>(&'a mut W);

impl<'a, W: Write> Record<'a, W> {
    /// Starts the object about the board `name`.
    pub(crate) fn start(output: &'a mut W, name: &Name) -> io::Result<Self> {
        output.write_all(br#"{"name":"#)?;
        serde_json::to_writer(&mut *output, name)?;
        Ok(Self(output))
    }

    #[inline]
    pub(crate) fn field(&mut self, key: &'static str, value: impl Serialize) -> io::Result<()> {
        self.key(key)?;
        Ok(serde_json::to_writer(&mut *self.0, &value)?)
    }

    /// Adds a string that needs no escaping.
    #[inline]
    pub(crate) fn plain(&mut self, key: &'static str, value: impl Display) -> io::Result<()> {
        self.key(key)?;
        write!(self.0, "\"{value}\"")
    }

    #[inline]
    fn key(&mut self, key: &'static str) -> io::Result<()> {
        self.0.write_all(b",\"")?;
        self.0.write_all(key.as_bytes())?;
        self.0.write_all(b"\":")
    }

    /// Adds the `status`, and for a limit its `message`.
    pub(crate) fn status(&mut self, outcome: &Outcome) -> io::Result<()> {
        self.field("status", status(outcome))?;
        match outcome {
            Outcome::Limit(limit) => self.field("message", limit.to_string()),
            _ => Ok(()),
        }
    }

    pub(crate) fn end(self) -> io::Result<()> {
        self.0.write_all(b"}\n")
    }
}

pub(crate) fn status(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Solved(_) => "solved",
        Outcome::Unsolvable => "unsolvable",
        Outcome::Limit(_) => "limit",
    }
}

/// The record of a board that cannot be read.
pub(crate) fn write_invalid(output: &mut impl Write, error: &FileError) -> io::Result<()> {
    let mut record = Record::start(output, error.name())?;
    record.field("status", "invalid")?;
    record.field("message", error.message())?;
    record.end()
}
