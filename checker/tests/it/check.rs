//! `checker check`.

use insta::assert_snapshot;

use crate::command::Folder;

#[test]
fn lengths_come_from_the_board_or_the_folder_and_never_from_a_name() {
    let two_moves = "3\n1 2 3\n4 0 5\n7 8 6\n";
    let manifest = "\u{feff}File\tside\tShortest\r\nright.txt\t3\t2\r\nhigh.txt\t3\t4\r\n\
                    low.txt\t3\t0\r\ntwin.txt\t2\tunsolvable\r\nsolvable.txt\t3\tunsolvable\r\n";
    let folder = Folder::with(&[
        ("plain/3x3-04.txt", "2 3\n1 2 0\n4 5 3\n"),
        ("plain/renamed.txt", puzzles::by_name("3x3-12").unwrap().text),
        ("listed/right.txt", two_moves),
        ("listed/high.txt", two_moves),
        ("listed/low.txt", two_moves),
        ("listed/solvable.txt", two_moves),
        ("listed/twin.txt", "2\n2 1\n3 0\n"),
        ("listed/expected.tsv", manifest),
        ("commas/one.txt", two_moves),
        ("commas/expected.tsv", "file,shortest\none.txt,2\n"),
    ]);
    assert_snapshot!(folder.run_each(&[
        "plain",
        "check listed",
        "listed/low.txt --goal '1 2 3/4 5 0/7 8 6'",
        "commas",
        "missing.txt plain/renamed.txt",
    ]));
}

#[test]
fn the_bundled_puzzles_serve_every_goal() {
    let folder = Folder::with(&[]);
    assert_snapshot!(folder.run_each(&["--size 2x2", "--size 2x2 --goal snail", "--size 2x3"]));
}
