//! Notations, CSV, and the commands `apply`, `hint` and `improve`.

use board::{Board, Goal};
use insta::assert_snapshot;
use solver::generate::Kind;

use crate::run::{HARD, solver, solver_among, transcripts};
use crate::truth::boards;

#[test]
fn what_is_printed_in_a_notation_is_read_in_it() {
    for board in [
        boards("3x4", &Goal::Standard, Kind::Solvable, 2),
        boards("7x5", &Goal::Standard, Kind::Solvable, 1),
    ]
    .concat()
    {
        let (text, goal) = (board.to_string(), Board::solved(board.shape()));
        for notation in ["blank", "tile", "number"] {
            let solved =
                |format| solver(&format!("--fast --format {format} --notation {notation}"), &text);
            let moves = solved("moves").stdout;
            assert_eq!(solved("json").records()[0]["moves"], moves.trim());
            let apply = format!("apply - @moves --notation {notation}");
            let applied = solver_among(&[("moves", &moves)], &apply, &text);
            assert_eq!(applied.stdout, format!("{}\n", goal.one_line()));
        }
    }
}

#[test]
fn csv_has_a_row_for_each_board_and_no_formula() {
    let files = [("=1+1,\"a\".txt", "1 2/0 3"), ("more.txt", "2 1/3 0\n1 1/3 0\n1 2/3 0\n")];
    let files = &files[usize::from(cfg!(windows))..];
    let names: Vec<_> = files.iter().map(|(name, _)| *name).collect();
    let table =
        solver_among(files, &format!("{} --format csv --notation number", names.join(" ")), "")
            .stdout;
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    assert_eq!(
        reader.headers().unwrap(),
        vec!["name", "board", "status", "length", "optimal", "lower_bound", "moves"]
    );
    let rows: Vec<_> =
        reader.records().map(|row| Vec::from_iter(&row.unwrap()).join("|")).collect();
    let expected = [
        "'=1+1,\"a\".txt|1 2/0 3|solved|1|true|1|3",
        "more.txt#1|2 1/3 0|unsolvable||||",
        "more.txt#2||invalid||||",
        "more.txt#3|1 2/3 0|solved|0|true|0|",
    ];
    assert_eq!(rows, expected[usize::from(cfg!(windows))..]);
}

#[test]
fn a_hint_carries_its_solution_to_the_next() {
    let flags = "hint --fast --format json --notation tile";
    let first = &solver(flags, HARD).records()[0];
    let [step, rest] = [&first["best"][0]["move"], &first["rest"]].map(|it| it.as_str().unwrap());
    let next = solver(&format!("apply - {step} --notation tile"), HARD).stdout;
    let second = &solver(&format!("{flags} --solution {rest}"), &next).records()[0];
    assert!(second["length"].as_u64() < first["length"].as_u64());
}

#[test]
fn formats_and_messages() {
    let near = "1 2 3/4 0 6/7 5 8";
    let cases = [
        ("--notation number", near),
        ("apply - dr", near),
        ("apply - dd", near),
        ("apply - 1 --notation number", near),
        ("apply - 5,8", near),
        ("apply - -", near),
        ("apply - @missing", near),
        ("hint", "0 3/2 1\n1 2/3 0\n2 1/3 0\n1 1/3 0\n"),
        ("hint --format json --notation tile", "0 3/2 1\n1 2/3 0\n"),
        ("hint --algorithm reduce", "0 3/2 1"),
        ("hint --algorithm astar --memory-limit 1MB", HARD),
        ("hint --solution d", near),
        ("improve - dlrrud --notation blank", near),
        ("improve - 5,7,7,8 --notation number --format moves", near),
        ("improve - dlrr --format json", near),
        ("improve - dr --format csv", near),
        ("improve - d", near),
    ];
    let missing = std::fs::File::open("missing").unwrap_err().to_string();
    assert_snapshot!(transcripts("", &cases).replace(&missing, "<not found>"));
}
