//! Input that pauses, fails or never ends.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};

use board::notation;

use crate::read_all;

/// A writer who pauses after each piece. Reading past the last pause would wait for ever.
struct Writer(VecDeque<Option<&'static str>>);

impl Writer {
    fn new(pieces: &[&'static str]) -> Self {
        Self(pieces.iter().flat_map(|&piece| [Some(piece), None]).collect())
    }
}

impl Read for Writer {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let piece = self.0.pop_front().ok_or(ErrorKind::Deadlock)?.ok_or(ErrorKind::WouldBlock)?;
        let (now, later) = piece.split_at(piece.len().min(buffer.len()));
        if !later.is_empty() {
            self.0.push_front(Some(later));
        }
        now.as_bytes().read(buffer)
    }
}

struct Endless(std::iter::Cycle<std::str::Bytes<'static>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(buffer.iter_mut().zip(&mut self.0).map(|(slot, byte)| *slot = byte).count())
    }
}

/// Notices a read that would wait for ever.
struct Impatient(Writer);

impl Read for Impatient {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(!self.0.0.is_empty(), "the reader waited for a writer who waits for it");
        self.0.read(buffer)
    }
}

#[test]
fn a_whole_board_is_given_while_the_writer_waits() {
    for (text, is_good) in [
        ("1 2/3 0\n", true),
        ("[[1,2],[3,0]]\n", true),
        ("2 3 4 1 5 x 7 6 8\n", true),
        ("234150768\r\n", true),
        ("2\n\n2 3 4 1 5 x 7 6 8\n", true),
        ("1 2 3\n4 5 6\n7 8 0\n\n", true),
        ("2\n1 2\n3 0\n", true),
        ("3 2\n1 2\n3 0\n4 5\n", true),
        ("1 2 3 0\n\n", true),
        ("1 2/3 3\n", false),
        ("1 2 3 4 5 6 7 8 8\n", false),
        ("123456788\n", false),
        ("3\n1 2 3\n4 5 6\n7 8 8\n", false),
    ] {
        let first = notation::read(Impatient(Writer::new(&[text])), None).next().unwrap();
        assert_eq!(first.is_ok(), is_good, "{text:?}");
    }
}

#[test]
fn a_pause_inside_a_board_gives_no_fragment() {
    let slow = Writer::new(&["1 2 3 0\n", "5 6 7 4\n", "9 10 1", "1 8\n", "13 14 15 12\n"]);
    assert_eq!(read_all(slow, None)[0], "1 2 3 0/5 6 7 4/9 10 11 8/13 14 15 12");
    let slow = Writer::new(&["1 2 3\n", "4 5 0\n", "7 8 6\n"]);
    assert_eq!(read_all(slow, None)[0], "1 2 3/4 5 0/7 8 6");
    let slow = Writer::new(&["1 2 3\n", "4 5 0\n", "7 8 6\n", "9 10 11\n", "\n"]);
    assert_eq!(read_all(slow, None)[0], "1 2 3/4 5 0/7 8 6/9 10 11");
}

#[test]
fn a_failure_is_one_error_and_gives_no_fragment() {
    assert_eq!(read_all(Writer::new(&["1 2 3 0\n"]), None), ["!"]);
    assert_eq!(read_all(&b"1 2/3 0\n1 2 3 0\n5 6\0"[..], None), ["1 2/3 0", "!"]);
}

#[test]
fn endless_input_that_is_no_board_is_refused() {
    for pattern in ["\0", "1", "1 ", "[", "1,\n", "words\n"] {
        let endless = "[ ".as_bytes().chain(Endless(pattern.bytes().cycle()));
        assert_eq!(read_all(endless, None), ["!"], "{pattern:?}");
    }
}

#[test]
fn endless_errors_are_given_up_on() {
    for pattern in ["?\n", "1\n", "1 2 3\n", "1 2/3 3\n"] {
        let found = read_all(Endless(pattern.bytes().cycle()), None);
        assert_eq!(found, ["!"; 101], "{pattern:?}");
    }
}

#[test]
fn an_endless_batch_is_read_on_demand() {
    for pattern in ["1 2/3 0\n", "1 2 3 0\n", "2\n1 2\n3 0\n", "1 2\n3 0\n"] {
        let boards = notation::read(Endless(pattern.bytes().cycle()), None);
        assert_eq!(boards.take(1000).flatten().filter(board::Board::is_goal).count(), 1000);
    }
}
