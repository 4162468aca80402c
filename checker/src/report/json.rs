//! One JSON document, with a line for each submission.

use std::io::{self, Write};

use super::Writer;
use crate::grade::Marks;

pub(super) struct Json {
    separator: &'static str,
}

impl Json {
    pub(super) fn begin(out: &mut dyn Write) -> io::Result<Self> {
        out.write_all(br#"{"version":1,"submissions":["#)?;
        Ok(Self { separator: "" })
    }
}

impl Writer for Json {
    fn add(&mut self, marks: &Marks, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", std::mem::replace(&mut self.separator, ","))?;
        Ok(serde_json::to_writer(out, marks)?)
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<Vec<String>> {
        writeln!(out, "\n]}}")?;
        Ok(Vec::new())
    }
}
