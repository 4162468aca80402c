//! The examples of courses and judges, and the mistakes that people report.

use board::{Board, Path};
use serde_json::json;

use crate::run::solver;

fn moves(flags: &str, input: &str) -> String {
    let finished = solver(&format!("--format moves {flags}"), input);
    assert_eq!(finished.status, 0, "{}", finished.stderr);
    finished.stdout
}

#[test]
fn princeton() {
    let expected = "Minimum number of moves = 1\n2\n 1  0 \n 3  2 \n\n2\n 1  2 \n 3  0 \n\n";
    assert_eq!(solver("", "2\n1 0\n3 2\n").stdout, expected);
    assert_eq!(solver("solve -", "2\n2 1\n3 0\n").stdout, "No solution possible\n");
}

#[test]
fn poj_1077_hdu_1043_and_uva_652() {
    let line = "2 3 4 1 5 x 7 6 8\n";
    for algorithm in ["auto", "astar", "bidirectional", "ida"] {
        let path: Path = moves(&format!("--algorithm {algorithm}"), line).trim().parse().unwrap();
        assert_eq!(path.len(), 19);
        assert!(line.parse::<Board>().unwrap().replay(&path).unwrap().is_goal());
    }
    let expected = moves("", line) + "unsolvable\n\n";
    let others = ["2 1 3 4 5 6 7 8 x\n", "1 2 3 4 5 6 7 8 x\n"];
    assert_eq!(moves("", &format!("{line}{}", others.concat())), expected);
    assert_eq!(moves("", &format!("3\n\n{line}\n{}", others.join("\n"))), expected);
}

#[test]
fn uva_10181() {
    let input =
        "2\n2 3 4 0\n1 5 7 8\n9 6 10 12\n13 14 11 15\n13 1 2 4\n5 0 3 7\n9 6 10 12\n15 8 11 14\n";
    assert_eq!(moves("", input), "llldrdrdr\nunsolvable\n");
}

#[test]
fn other_judges() {
    for (source, flags, input, expected) in [
        ("HDU 3567", "--goal 7568X4123", "564178X23", "urrulldr"),
        ("ColumbiaX", "--goal blank-first", "1,2,5,3,4,0,6,7,8", "ull"),
        ("42", "--goal snail", "# solvable\n3\n1 2 3 # top\n8 4 0\n7 6 5", "l"),
        ("42", "--goal snail", "4\n1 2 3 4\n12 13 14 5\n11 0 15 6\n10 9 8 7", ""),
        ("slidy", "", "1 2 3/4 5 6/0 7 8", "rr"),
        ("LeetCode 773", "", "[[1,2,3],[5,4,0]]", "unsolvable"),
    ] {
        assert_eq!(moves(flags, input).trim_end(), expected, "{source}");
    }
    for (source, flags, input, length) in [
        ("Aizu ALDS1_13", "", "1 3 0\n4 2 5\n7 8 6", 4),
        ("Luogu P1379", "--goal 123804765", "283104765", 4),
        ("LeetCode 773", "", "[[4,1,2],[5,0,3]]", 5),
    ] {
        assert_eq!(moves(flags, input).trim_end().len(), length, "{source}");
    }
}

#[test]
fn the_blank_is_not_counted() {
    let input = "1 0 2/3 4 5/6 7 8";
    let facts = &solver("inspect --goal blank-first --format json", input).records()[0];
    assert_eq!((&facts["hamming"], &facts["solvable"]), (&json!(1), &json!(true)));
    assert_eq!(moves("--goal blank-first", input), "l\n");
}

#[test]
fn an_unsolvable_board_is_told_of_a_goal_within_reach() {
    for (flags, input, hint) in [
        ("", "1 3 4/8 0 2/7 6 5", "4 moves from the snail goal (--goal snail)"),
        ("--goal blank-first", "0 1/3 2", "2 moves from the standard goal"),
        ("", "1 2 3 7/12 8 15 4/13 10 11 5/9 6 14 0", "can reach the"),
    ] {
        let finished = solver(flags, input);
        assert_eq!((finished.status, &*finished.stdout), (0, "No solution possible\n"));
        assert!(finished.stderr.contains(hint), "{}", finished.stderr);
    }
}

#[test]
fn a_short_list_names_its_missing_tile() {
    let finished = solver("", "1 0 6 8 7 5 4 2");
    assert_eq!((finished.status, &*finished.stdout), (2, ""));
    assert!(finished.stderr.contains("3x3 board lacks tile 3"));
}

#[test]
fn linear_conflict_stays_shortest_on_a_row_of_3_1_2() {
    for rest in ["4 5 6/7 8 0", "0 4 5/7 8 6", "4 0 6/7 5 8"] {
        let input = format!("3 1 2/{rest}");
        let guided = moves("--algorithm astar --heuristic linear-conflict", &input);
        assert_eq!(guided.len(), moves("--algorithm bidirectional", &input).len());
        assert_ne!(guided, "unsolvable\n");
    }
}
