//! Input that trickles, fails or never ends.

use std::io::{self, ErrorKind, Read};

use board::notation;
use proptest::prelude::*;

use crate::{read_all, seeded};

/// Input whose every read is a call of the function.
struct Writer<F>(F);

impl<F: FnMut(&mut [u8]) -> io::Result<usize>> Read for Writer<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0(buffer)
    }
}

fn endless(pattern: &str) -> impl Read {
    let mut bytes = pattern.bytes().cycle();
    Writer(move |buffer: &mut [u8]| {
        buffer.fill_with(|| bytes.next().unwrap());
        Ok(buffer.len())
    })
}

#[test]
fn a_line_that_must_be_a_whole_board_is_given_while_the_writer_waits() {
    for (text, size, is_good) in [
        ("1 2/3 0\n", "", true),
        ("[[1,2],[3,0]]\n", "", true),
        ("234/150/768\r", "", true),
        ("2 3 4 1 5 x 7 6 8\n", "3x3", true),
        ("412503\r\n", "2x3", true),
        ("1 2/3 3\n", "", false),
        ("1 2 3 4 5 6 7 8 8\n", "3x3", false),
        ("123456788\n", "3x3", false),
    ] {
        let waiting = || Writer(|_: &mut [u8]| panic!("the reader waits for a writer who waits"));
        let lines = text.repeat(3);
        let boards = notation::read(lines.as_bytes().chain(waiting()), size.parse().ok());
        assert!(boards.take(3).all(|board| board.is_ok() == is_good), "{text:?}");
        assert!(
            notation::read(text.as_bytes().chain(waiting()), size.parse().ok()).next().is_some()
        );
    }
}

#[test]
fn a_failure_is_one_error_and_gives_no_fragment() {
    let broken = Writer(|_: &mut [u8]| Err(ErrorKind::ConnectionReset.into()));
    assert_eq!(read_all(b"1 2 3 0\n".chain(broken), None), ["!"]);
    assert_eq!(read_all(&b"1 2/3 0\n1 2 3 0\n5 6\0"[..], None), ["1 2/3 0", "!"]);
}

#[test]
fn endless_input_that_is_no_board_is_refused() {
    for pattern in ["\0", "1", "1 ", "[", "1,\n", "words\n"] {
        let endless = "[ ".as_bytes().chain(endless(pattern));
        assert_eq!(read_all(endless, None), ["!"], "{pattern:?}");
    }
}

#[test]
fn endless_errors_are_given_up_on() {
    for pattern in ["?\n", "1\n", "1 2 3\n", "1 2/3 3\n"] {
        let found = read_all(endless(pattern), None);
        assert_eq!(found, ["!"; 101], "{pattern:?}");
    }
}

#[test]
fn an_endless_batch_is_read_on_demand() {
    for pattern in ["1 2/3 0\n", "1 2 3 0\n", "2\n1 2\n3 0\n", "1 2\n3 0\n"] {
        let boards = notation::read(endless(pattern), None);
        assert_eq!(boards.take(1000).flatten().filter(board::Board::is_goal).count(), 1000);
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    /// A trickle also keeps the reader from its short cut, which needs a whole line at hand.
    #[test]
    fn boards_and_errors_do_not_depend_on_how_the_bytes_arrive(
        text in "((1 [02][ /,]3 [02x]|4 1 2[ /]5 [01] 3|1 2 3[ /]4 5 6[ /]0?7 8 [08]|1 2|2 3|3|\
            10/32|Case 4|4 five|)( |/1||||||)(\n|\n|\n|\r\n|\r)){0,8}",
        size in prop::option::of(prop::sample::select(&["2x2", "2x3", "3x3"][..])),
    ) {
        let size = size.map(|size| size.parse().unwrap());
        let at_once: Vec<_> = notation::read(text.as_bytes(), size).collect();
        let mut rest = text.as_bytes();
        let trickle = Writer(|buffer: &mut [u8]| rest.read(&mut buffer[..1]));
        prop_assert_eq!(at_once, notation::read(trickle, size).collect::<Vec<_>>());
    }
}
