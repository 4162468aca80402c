//! Goals that files give their boards.

use crate::run::solver;

const PAIR: &str = "1 0\n3 2\n\n0 1\n3 2\n";

#[test]
fn each_board_is_solved_for_its_own_goal() {
    let text = "1 0/3 2\nGoal: 0 1/3 2\n1 0/3 2\n1 2 3/4 0 5/7 8 6\nGoal: 1 0 3/4 2 5/7 8 6\n";
    assert_eq!(solver("--format moves", text).stdout, "l\nd\nu\n");
    let hints = solver("hint --format json", text).records();
    let moves: Vec<_> = hints.iter().map(|hint| &hint["best"][0]["move"]).collect();
    assert_eq!(moves, ["l", "d", "u"]);
    assert!(solver("inspect", text).stdout.contains("goal       0 1/3 2"));
}

#[test]
fn a_goal_is_known_by_its_name_in_lisp_and_in_a_table_of_states() {
    for text in [
        "(define goal '((0 1)(3 2)))\n(define start '((1 0)(3 2)))\n",
        "(defvar *start* '((1 0) (3 2)))\n(defvar *goal* '((0 1) (3 2)))\n",
        "initial_state,solution_state\n1;0;3;2,0;1;3;2\n",
    ] {
        assert_eq!(solver("--format moves", text).stdout, "l\n", "{text}");
    }
}

#[test]
fn two_like_boards_are_a_pair_only_if_the_flag_says_so() {
    let apart = solver("--format moves", PAIR);
    assert_eq!(apart.stdout, "d\nrd\n");
    assert!(apart.stderr.contains("--goal paired"), "{}", apart.stderr);
    for listed in ["2\n123456708\n123456078\n", "Case 1\n1 0/3 2\nCase 2\n0 1/3 2\n"] {
        assert_eq!(solver("", listed).stderr, "");
    }
    let paired = solver("--format moves --goal paired", PAIR);
    assert_eq!((&*paired.stdout, &*paired.stderr), ("l\n", ""));
}

#[test]
fn json_and_csv_are_read_back() {
    let boards = "1 0/3 2\n4 1 2/5 0 3\n2 1/3 0\n2 3 4/1 5 0/7 6 8\n";
    let with_goals = ["1 0/3 2\nGoal: 0 1/3 2\n1 0/3 2\n", "1 0/3 2\n1 0/3 2\nGoal: 0 1/3 2\n"];
    for flags in ["--format json", "--format csv", "--format csv --notation number"] {
        for input in with_goals.iter().chain([&boards]) {
            let written = solver(flags, input).stdout;
            assert_eq!(solver(flags, &written).stdout, written);
        }
    }
}
