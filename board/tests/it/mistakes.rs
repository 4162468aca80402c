//! Text that is not a board.

use std::fmt::Write;

use board::{Board, notation};
use proptest::prelude::*;

use crate::{any_board, read_all, seeded};

#[test]
fn each_mistake_is_one_error_that_teaches() {
    let long_line = format!("{} 7?7 {}", "1 ".repeat(100), "2 ".repeat(100));
    let without_size = [
        "",
        "# only a comment\n\n",
        "hello world\n",
        "\u{89}PNG\r\n\x1a\n\0\0\0",
        "3\n",
        "3\n1 2 0\n",
        "3\n1 2 3\n4 5 6\n7\n",
        "3\n1 2 5\n4 5 6\n7 8 0\n",
        "3\n1 2 3\n4 0 6\n7 8 9\n",
        "3\n1 2 3\n4 5\n7 8 0\n",
        "3\n1 2 3\n4 5 6\n7 8 0 9\n",
        "3\n1 2 3\n4 5 6\n7 8 0\n9 10 11\n",
        "3\n1 2\n3 0\n",
        "2\n1 2 3\n4 5 6\n7 8 0\n",
        "4\n1 2 3 0\n",
        "2 3\n1 2\n3 4\n5 0\n",
        "0\n",
        "1\n0\n",
        "-3\n1 2 3\n4 5 6\n7 8 0\n",
        "1025\n1 2 3\n",
        "100000\n",
        "99999999999999999999999999999999\n1 2 3\n",
        "1 0 6 8 7 5 4 2",
        "10687542",
        "123456788",
        "1 2 3 4 5 6 7 0",
        "4 1 2 5 0 3",
        "1 2 3 4 0",
        "1 2 3/4 5/6 7 8 0",
        "1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 15\n",
        "1 2 3 0\n5 6\n",
        "5 6 7 7\n9 10 11 8\n13 14 15 12\n1 2 3 0\n",
        "1 2 3\n4 5 0\n1 2 3\n",
        "1 2 3\n4 5 0\n7 8 six\n",
        "1 2\n3 0\n4 five\n",
        "1 2 3\n4 5 6\n4 5 6\n7 8 0\n",
        "1 2 3\n4 5 6\n7 8 1O\n",
        "1\t2\t3\n4\t-2\t6\n7\t8\t5\n",
        "1,2.5\n3,0\n",
        "1,2,3\n4,,5\n7,8,0\n",
        "1 2/3 \x1b0",
        "[[1,2,3],[4,5,0]",
        "[1,2,3,0]]",
        "[\n  [1, 2],\n  [3, 3]\n]",
        "1 2 3 4 5 6 7 0 8 8",
        "- [1, 2, 3]\n- [4, 0, 5]\n- [7, 8, 6]\n",
        "[2/2, 1/3, 3/2, 2/3, 3/3, 3/1, 2/1, 1/1, 1/2]",
        "1 2 3    1 2 3\n4 0 5    4 5 6\n7 8 6    7 8 0\n",
        &long_line,
    ];
    let with_size = ["1 2/3 4/5 0", "1 2\n3 4\n5 0", "1 2 3 4 0", "123456780", "2\n1 2\n3 0"];
    let cases = without_size.map(|text| (text, None)).into_iter();
    let mut report = String::new();
    for (text, size) in cases.chain(with_size.map(|text| (text, "2x3".parse().ok()))) {
        writeln!(report, "{}", notation::quoted(text)).unwrap();
        match &notation::read(text.as_bytes(), size).collect::<Vec<_>>()[..] {
            [Err(error)] => writeln!(report, "{error:#}\n").unwrap(),
            other => panic!("{text:?} gave {other:?}"),
        }
    }
    insta::assert_snapshot!(report);
}

#[test]
fn a_bad_board_does_not_take_its_neighbors_along() {
    let good = "1 2 3/4 5 6/7 0 8";
    let layouts: [fn(&str) -> String; 7] = [
        |board| format!("{board}\n"),
        |board| format!("{}\n", board.replace('/', " ")),
        |board| format!("{}\n", board.replace(['/', ' '], "")),
        |board| format!("{}\n\n", board.replace('/', "\n")),
        |board| format!("{}\n", board.replace('/', "\n")),
        |board| format!("3\n{}\n", board.replace('/', "\n")),
        |board| format!("[[{}]]\n", board.replace('/', "],[")),
    ];
    for bad in ["1 2 3/4 5 6/7 8 8", "1 2 3/4 0 6/7 8 9", "1 2 3/4 5/7 8 0", "1 2 3/4 ? 6/7 8 0"] {
        for layout in layouts {
            for place in 0..3 {
                let (mut boards, mut expected) = ([good; 3], [good; 3]);
                (boards[place], expected[place]) = (bad, "!");
                let text = boards.map(layout).concat();
                assert_eq!(read_all(text.as_bytes(), None), expected, "{text}");
            }
        }
    }
    assert_eq!(read_all(&b"[[1,2],[3,\n[[1,2],[3,0]]\n"[..], None), ["!", "1 2/3 0"]);
    assert_eq!(read_all(&b"2\n1 2 3 4 5 6 7 8 8\n123456708\n"[..], None), ["!", good]);
}

#[test]
fn a_wrong_count_is_reported_after_the_boards() {
    assert_eq!(read_all(&b"5\n1 2/3 0\n1 0/3 2\n"[..], None), ["1 2/3 0", "1 0/3 2", "!"]);
}

#[test]
fn parsing_wants_exactly_one_board() {
    let error = "1 2/3 0\n1 0/3 2".parse::<Board>().unwrap_err();
    assert_eq!(error.to_string(), "line 2, column 1: only one board is wanted, but more follows");
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_text_panics(
        text in "([0-4 \n]{1,6}|[0-9x_/;,#:=é\r\\[\\]{}()\"]|goal|1 2 3 0|Puzzle|1023){0,14}",
        size in prop::option::of(prop::sample::select(&["2x2", "2x3", "4x4"][..])),
    ) {
        prop_assert!(!read_all(text.as_bytes(), size).is_empty());
    }

    #[test]
    fn a_grid_with_one_wrong_tile_gives_no_board(
        board in any_board(5), cell in 0..25_usize, change in 1..4_u32, sized: bool,
    ) {
        let mut tiles = board.tiles().to_vec();
        tiles[cell % board.shape().cells()] += change;
        let mut text = if sized { format!("{} {}\n", board.dimension(), board.shape().cols()) } else { String::new() };
        for row in tiles.chunks(board.shape().cols()) {
            text += &(row.iter().map(u32::to_string).collect::<Vec<_>>().join(" ") + "\n");
        }
        prop_assert_eq!(read_all(text.as_bytes(), None), ["!"], "{}", text);
    }
}

/// Asserts that each of `texts` gives boards alone, or else errors alone.
#[track_caller]
fn assert_all_are(good: bool, texts: &[&str]) {
    for text in texts {
        let found = read_all(text.as_bytes(), None);
        assert!(found.iter().all(|board| (board != "!") == good), "{text:?} gives {found:?}");
    }
}

#[test]
#[rustfmt::skip]
fn a_stray_line_or_a_lost_tile_leaves_no_smaller_board() {
    assert_all_are(false, &[
        "0 1 2\n3 4 5\n5\n6 7 8\n",
        "4 1 2 3\n8 5 6 7\n9 0 10 11\n12\n12 13 14 15\n",
        "2 3\n1,2,0\n,5,3\n",
        "2\n1 2\n3 0\n4 5\n",
    ]);
}

#[test]
#[rustfmt::skip]
fn a_row_with_words_in_it_is_no_title() {
    assert_all_are(false, &[
        "4 five\n1 2\n3 0\n",
        "1 2\n3 0\nfour 5\n",
        "1 2\n3 0\nfour five\n",
        "1 2\n3 0\n7 oops\n4 6\n",
        "1 2\n\n3 0\n\n4 oops\n\n",
        "oops 7 8\n1 2 3\n4 5 0\n",
        "1,2,3\n4,5,0\nNaN,7,NaN\n",
        "1 2 3\n4 5 6\n7 8 0\n9 oops oops\n",
        "1 2 3 0\n5 six seven 4\n9 10 11 8\n13 14 15 12\n",
    ]);
}

#[test]
#[rustfmt::skip]
fn a_title_with_a_number_in_it_is_no_row() {
    assert_all_are(true, &[
        "Case 4\n1 2\n3 0\nCase 5\n1 2\n3 0\n",
        "Test case 10\n1 2 3\n4 5 6\n7 8 0\nTest case 11\n1 2 3\n4 5 6\n7 0 8\n",
        "Puzzle 10 (hard)\n1 2 3\n4 5 0\n",
        "Level 10 of 50\n1 2 3 0\n",
        "Puzzle one\n1 2\n3 0\n",
        "1 0\n3 2\n1 move\n",
        "0 2\n1 3\n\n4 moves\n",
        "2\n1 2\n3 0\n4 moves\n",
        "2 3 4\n1 5 0\n7 6 8\n19 moves needed\n",
    ]);
}

#[test]
fn a_board_among_words_is_not_skipped_as_a_title() {
    for line in [
        "easy 283104766",
        "my first board 1 2/3 3",
        "Puzzle 2: 1 2/3 oh",
        "b = [1, 2, o, 0]",
        "setState b12 345 677",
        "#DIV/0!,2,3,4,5,6,7,0,8",
    ] {
        let text = format!("1 0/3 2\n{line}\n1 0/3 2\n");
        assert_eq!(read_all(text.as_bytes(), None), ["1 0/3 2", "!", "1 0/3 2"], "{line}");
    }
}
