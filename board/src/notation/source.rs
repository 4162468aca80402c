//! Bytes to lines of text, each of bounded length.

use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::mem;

use super::error::{Cause, Mark, Position, ReadError};

/// Room for the largest board on one line, generously spaced.
const MAX_LINE_BYTES: usize = 16 << 20;

/// Why there is no next line.
pub(super) enum Stop {
    /// The writer has paused; there may be more later.
    Paused,
    End,
    Failed(ReadError),
}

/// Lines that end in LF, CRLF or CR.
pub(super) struct Source<R> {
    bytes: BufReader<R>,
    /// The part of a line read so far, which outlives a pause.
    partial: Vec<u8>,
    lines: usize,
    after_carriage_return: bool,
    ended: bool,
}

impl<R: Read> Source<R> {
    pub(super) fn new(bytes: R) -> Self {
        let bytes = BufReader::new(bytes);
        Self { bytes, partial: Vec::new(), lines: 0, after_carriage_return: false, ended: false }
    }

    /// The next line and where it starts.
    pub(super) fn next_line(&mut self) -> Result<(String, Position), Stop> {
        let start = Position { line: self.lines + 1, column: 1 };
        while !self.ended {
            let block = match self.bytes.fill_buf() {
                Ok(block) => block,
                Err(error) => match error.kind() {
                    ErrorKind::WouldBlock if self.partial.is_empty() => return Err(Stop::Paused),
                    ErrorKind::WouldBlock | ErrorKind::Interrupted => continue,
                    _ => return Err(Stop::Failed(Cause::Io(error.to_string()).nowhere())),
                },
            };
            self.ended = block.is_empty();
            if mem::take(&mut self.after_carriage_return) && block.first() == Some(&b'\n') {
                self.bytes.consume(1);
                continue;
            }
            let length = block.iter().position(|&byte| !is_text(byte)).unwrap_or(block.len());
            let ending = block.get(length).copied();
            self.partial.extend_from_slice(&block[..length]);
            self.bytes.consume(length + usize::from(ending.is_some()));
            if self.partial.len() > MAX_LINE_BYTES {
                let opening = String::from_utf8_lossy(&self.partial[..256]);
                return Err(Stop::Failed(Cause::TooLong.at(Mark::new(&opening, start, 0))));
            }
            match ending {
                Some(b'\n' | b'\r') => self.after_carriage_return = ending == Some(b'\r'),
                Some(_) => return Err(Stop::Failed(Cause::Binary.nowhere())),
                None if self.ended && !self.partial.is_empty() => {}
                None => continue,
            }
            self.lines += 1;
            let text = String::from_utf8(mem::take(&mut self.partial))
                .unwrap_or_else(|invalid| String::from_utf8_lossy(invalid.as_bytes()).into_owned());
            return Ok((text, start));
        }
        Err(Stop::End)
    }
}

/// Whether `byte` can stand inside a line: of the control codes, only those that editors and
/// terminals leave in text files.
fn is_text(byte: u8) -> bool {
    byte >= b' ' || matches!(byte, 0x07..=0x09 | 0x0b | 0x0c | 0x1a | 0x1b)
}
