//! Bytes to lines of text, each of bounded length.

use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::{hint, mem};

use super::error::{Cause, Mark, Position, ReadError};

/// Room for the largest board on one line, generously spaced.
const MAX_LINE_BYTES: usize = 16 << 20;

/// Why there is no next line.
pub(super) enum Stop {
    End,
    Failed(ReadError),
}

/// Lines that end in LF, CRLF or CR.
pub(super) struct Source<R> {
    bytes: BufReader<R>,
    lines: usize,
    after_carriage_return: bool,
    ended: bool,
}

impl<R: Read> Source<R> {
    pub(super) fn new(bytes: R) -> Self {
        Self { bytes: BufReader::new(bytes), lines: 0, after_carriage_return: false, ended: false }
    }

    /// The bytes from the start of the next line that are at hand without reading.
    pub(super) fn buffered(&mut self) -> &[u8] {
        self.finish_line_ending();
        self.bytes.buffer()
    }

    /// Passes a line of [`Self::buffered`] that is `bytes` long with its ending.
    pub(super) fn skip_line(&mut self, bytes: usize) {
        self.bytes.consume(bytes);
        self.lines += 1;
    }

    /// The next line and where it starts.
    pub(super) fn next_line(&mut self) -> Result<(String, Position), Stop> {
        let start = Position { line: self.lines + 1, column: 1 };
        let mut line = Vec::new();
        while !self.ended {
            match self.bytes.fill_buf() {
                Ok(block) => self.ended = block.is_empty(),
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(Stop::Failed(Cause::Io(error.to_string()).nowhere())),
            }
            let block = self.buffered();
            let length = block.iter().position(|&byte| !is_text(byte)).unwrap_or(block.len());
            let ending = block.get(length).copied();
            line.extend_from_slice(&block[..length]);
            self.bytes.consume(length + usize::from(ending.is_some()));
            if line.len() > MAX_LINE_BYTES {
                let opening = String::from_utf8_lossy(&line[..256]);
                return Err(Stop::Failed(Cause::TooLong.at(Mark::new(&opening, start, 0))));
            }
            check_room(4 * line.len())?;
            match ending {
                Some(b'\n' | b'\r') => self.after_carriage_return = ending == Some(b'\r'),
                Some(_) => return Err(Stop::Failed(Cause::Binary.nowhere())),
                None if self.ended && !line.is_empty() => {}
                None => continue,
            }
            self.lines += 1;
            let text = String::from_utf8(line)
                .unwrap_or_else(|invalid| String::from_utf8_lossy(invalid.as_bytes()).into_owned());
            return Ok((text, start));
        }
        Err(Stop::End)
    }

    /// Passes the LF of a CRLF. It is not waited for, as a CR may be the whole ending.
    fn finish_line_ending(&mut self) {
        if let Some(&next) = self.bytes.buffer().first()
            && mem::take(&mut self.after_carriage_return)
        {
            self.bytes.consume(usize::from(next == b'\n'));
        }
    }
}

/// Asks whether the system has `bytes` more to give, since a failed allocation would abort.
pub(super) fn check_room(bytes: usize) -> Result<(), Stop> {
    const TRIFLE: usize = 1 << 18;
    let has_room =
        bytes < TRIFLE || hint::black_box(&mut Vec::<u8>::new()).try_reserve(bytes).is_ok();
    if has_room { Ok(()) } else { Err(Stop::Failed(Cause::OutOfMemory.nowhere())) }
}

/// Whether `byte` can stand inside a line: of the control codes, only those that editors and
/// terminals leave in text files.
fn is_text(byte: u8) -> bool {
    byte >= b' ' || matches!(byte, 0x07..=0x09 | 0x0b | 0x0c | 0x1a | 0x1b)
}
