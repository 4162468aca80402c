//! Boards among other fields, other blanks, and goals.

use std::io::Read;

use board::notation::{self, Layout};

use crate::read_all;

const EIGHT: &str = "2 3 4/1 5 0/7 6 8";
const MIDDLE: &str = "1 3 5/4 0 2/7 8 6";
const FIFTEEN: &str = "5 1 3 4/9 0 6 8/2 10 7 11/13 14 15 12";

/// Each board as `board>goal`, or `!` and the cause.
fn problems(text: impl Read, layout: Layout) -> Vec<String> {
    let shown = |problem: Result<notation::Problem, notation::ReadError>| match problem {
        Ok(found) => {
            let goal = found.goal.map(|goal| format!(">{}", goal.one_line()));
            format!("{}{}", found.board.one_line(), goal.unwrap_or_default())
        }
        Err(error) => format!("!{error}"),
    };
    notation::read_problems(text, layout).map(shown).collect()
}

/// Asserts what each text holds, however its lines end. An error need only start as expected.
#[track_caller]
fn assert_read(layout: Layout, expected: &[&str], texts: &[&str]) {
    let saved = |text: &&str| [(*text).to_owned(), text.replace('\n', " \r\n") + "\r\n"];
    let misread = texts.iter().flat_map(saved).filter_map(|text| {
        let found = problems(text.as_bytes(), layout);
        let fits = |(found, expected): (&String, &&str)| {
            found == expected || (expected.starts_with('!') && found.starts_with(expected))
        };
        let is_right = found.len() == expected.len() && found.iter().zip(expected).all(fits);
        (!is_right).then(|| format!("{text:?} gave {found:?}\n"))
    });
    let misread: String = misread.collect();
    assert!(misread.is_empty(), "{misread}");
}

#[track_caller]
fn assert_holds(expected: &[&str], texts: &[&str]) {
    assert_read(Layout::default(), expected, texts);
}

#[test]
#[rustfmt::skip]
fn the_blank_is_the_one_entry_that_is_no_tile() {
    assert_holds(&[MIDDLE, EIGHT], &[
        "1 3 5\n4 9 2\n7 8 6\n\n2 3 4\n1 5 9\n7 6 8", "3\n1 3 5\n4 -1 2\n7 8 6\n3\n2 3 4\n1 5 *\n7 6 8",
        "1 3 5 4 9 2 7 8 6\n2 3 4 1 5 9 7 6 8", "1 3 5/4 B 2/7 8 6\n2 3 4/1 5 -/7 6 8", "135 4b2 786\n234 15b 768",
        "1354e2786\n23415-768", "1 3 5\n4   2\n7 8 6\n\n2 3 4\n1 5\n7 6 8", "1,3,5\n4,,2\n7,8,6\n2,3,4\n1,5,\n7,6,8",
        "2\n3\n1\t3\t5\n4\t\t2\n7\t8\t6\n3\n2\t3\t4\n1\t5\t\n7\t6\t8", "1,3,5,4,,2,7,8,6\n2,3,4,1,5,,7,6,8",
        "| 1 | 3 | 5 |\n|---|---|---|\n| 4 |   | 2 |\n| 7 | 8 | 6 |\n\n2 3 4\n1 5 □\n7 6 8",
        "[[1,3,5],[4,' ',2],[7,8,6]]\n[2,3,4,1,5,\"\",7,6,8]",
    ]);
    assert_holds(&[FIFTEEN], &[
        "5 1 3 4\n9 16 6 8\n2 10 7 11\n13 14 15 12", "4\n 5  1  3  4\n 9     6  8\n 2 10  7 11\n13 14 15 12",
        "5,1,3,4\n9,,6,8\n2,10,7,11\n13,14,15,12", "5 1 3 4\n9 -- 6 8\n2 10 7 11\n13 14 15 12",
        "513490682A7BDEFC", "5134/9068/2a7b/defc", "5134\n9068\n2A7B\nDEFC", "5 1 3 4\n9 0 6 8\n2 A 7 B\nD E F C",
    ]);
    assert_holds(&["!"], &[
        "1 2 3\n4 5 6", "1 3 5\n4 * 2\n7 8 ?", "1 3 5\n4 0 2\n7 9 6", "513490682A7BDEFF", "1 3 5\n4   2\n7 8 8",
        "5 1 3 4\n9 2 10 7\n6 8 11\n13 14 15 12",
    ]);
}

#[test]
#[rustfmt::skip]
fn a_record_gives_the_one_board_among_its_fields() {
    assert_holds(&[MIDDLE, EIGHT], &[
        "1  1 3 5 4 0 2 7 8 6\n2  2 3 4 1 5 0 7 6 8", "6 1 3 5 4 0 2 7 8 6\n9 2 3 4 1 5 0 7 6 8",
        "9  1 3 5 4 0 2 7 8 6\n10  2 3 4 1 5 0 7 6 8",
        "1,1,3,5,4,0,2,7,8,6,6\n2,2,3,4,1,5,0,7,6,8,19", "1 3 5 4 0 2 7 8 6 6 120\n2 3 4 1 5 0 7 6 8 19 4000",
        "1. 1 3 5/4 0 2/7 8 6\n2. 2 3 4/1 5 0/7 6 8", "1) 1 3 5 4 0 2 7 8 6\n2: 2 3 4 1 5 0 7 6 8",
        "(3x3) 1 3 5 4 0 2 7 8 6\n(3x3) 2 3 4 1 5 0 7 6 8", "easy 135402786 6\nhard 234150768 19",
        "setState 135 4b2 786\n2 3 4\n1 5 0\n7 6 8", "135402786,6\n234150768,19", "[1,3,5,4,0,2,7,8,6] 6\n[[2,3,4],[1,5,0],[7,6,8]], 19",
        "tiles;length\n\"[[1, 3, 5], [4, 0, 2], [7, 8, 6]]\";6\n\"(2, 3, 4, 1, 5, 0, 7, 6, 8)\";19",
        "name,board,status,length,optimal,lower_bound,moves\nstdin#1,1 3 5/4 0 2/7 8 6,solved,6,true,6,2 5 3 2 5 6\n\
         \"a,1.txt#2\",2 3 4/1 5 0/7 6 8,limit,,,,",
        "{\"id\":1,\"tiles\":[1,3,5,4,0,2,7,8,6]}\n{\"name\":\"a #2\",\"board\":\"2 3 4/1 5 0/7 6 8\",\"next\":[[1,2],[3,0]]}",
        "[\n {\n  \"grid\": [[1,3,5],\n[4,0,2],[7,8,6]]\n },\n {\"x\": \"234150768\"}\n]",
        "{\"version\":1,\"cases\":[{\"start\":[1,3,5,4,0,2,7,8,6]},{\"start\":\"2 3 4\\n1 5 0\\n7 6 8\"}]}",
        "{'id': 1, 'board': [[1, 3, 5], [4, 0, 2], [7, 8, 6]]}\n{'board': (2, 3, 4, 1, 5, 0, 7, 6, 8), 'cost': 19}",
        "array([[1, 3, 5],\n       [4, 0, 2],\n       [7, 8, 6]], dtype=int8)\nb = np.array([2, 3, 4, 1, 5, 0, 7, 6, 8])",
        "[ # the first\n[1,3,5],\n[4,0,2],[7,8,6]]\n234150768",
        "[[[1 3 5]\n  [4 0 2]\n  [7 8 6]]\n\n [[2 3 4]\n  [1 5 0]\n  [7 6 8]]]",
    ]);
    assert_holds(&["4 1 2/5 0 3"], &[r#"{"rows":2,"cols":3,"tiles":[4,1,2,5,0,3]}"#]);
    assert_holds(&["!line 1, column 34: tile 8 appears twice"], &[r#"{"id":7,"board":[1,3,5,4,0,2,7,8,8]}"#]);
    assert_holds(&["!line 2, column 20: tile 8 appears twice"], &["id,board\n7,\"1 3 5 4 0 2 7 8 8\""]);
    assert_holds(&["!line 1, column 1: this line holds several"], &["135402786,234150768"]);
    assert_holds(&["!"], &[
        "6 1 3 5 4 0 2 7 8 6", "1 2 3 0, 5 6 7 4, 9 10 11 8, 13 14 15 15", r#"{"id":7}"#,
        "1 2 3 4 5 6 7 8 0 ten 11 12 13 14 15 9", "1 2 3 4 5 6 7 8 0 9 10 10",
        "1 1 2 3 4 5 6 7 0 8", "1 2 3 4 5 6 7 0 8 9", "[1,2,3,4,5,6,7,0,8,8]", "easy: 1234567089",
        r#"{"board":[1,2,3,4,5,6,7,0,8,8]}"#,
    ]);
    assert_holds(&["!", "!"], &["1 2 3 4 5 6 7 0 8 9\n1 2 3 4 5 6 0 7 8 9"]);
    assert_holds(&[FIFTEEN], &["55 5 1 3 4 9 0 6 8 2 10 7 11 13 14 15 12", "case 5134 9068 2A7B DEFC"]);
    assert_eq!(read_all(&b"1 3 5 4 0 2 7 8 6\n1 3 5 4 0 2 7 8 6 3"[..], None), [MIDDLE, "!"]);
}

#[test]
#[rustfmt::skip]
fn a_labelled_goal_is_that_of_its_board() {
    let pair = &*format!("{MIDDLE}>{EIGHT}");
    assert_holds(&[pair], &[
        "Initial state:\n1 3 5\n4 0 2\n7 8 6\n\nGoal state:\n2 3 4\n1 5 0\n7 6 8", "3\n1 3 5\n4 0 2\n7 8 6\nGOAL\n2 3 4\n1 5 0\n7 6 8",
        "Target\n2 3 4\n1 5 0\n7 6 8\nStart\n1 3 5\n4 0 2\n7 8 6", "# start\n135402786\n# goal\n234150768",
        "1 3 5/4 0 2/7 8 6\ngoal: 2 3 4/1 5 0/7 6 8", "goal_state = [2,3,4,1,5,0,7,6,8]\nstart=[1,3,5,4,0,2,7,8,6]",
        "Start: 1 3 5\n       4 0 2\n       7 8 6\nEnd:   2 3 4\n       1 5 0\n       7 6 8", "start: 135402786 goal: 234150768",
        "goal,start\n234150768,135402786", r#"{"goalState":[2,3,4,1,5,0,7,6,8],"initial":[1,3,5,4,0,2,7,8,6]}"#,
        "3\nGoal:\n2 3 4\n1 5 0\n7 6 8\nStart:\n1 3 5\n4 0 2\n7 8 6", "1\nStart\n135402786\nFinal board\n234150768",
        "3 3\nthe position of each tile:\n4\n0\n5\n1\n3\n2\n8\n6\n7\ngoal positions:\n5\n3\n0\n1\n2\n4\n7\n6\n8",
    ]);
    assert_holds(&[pair, pair], &["Goal: 234150768\nPuzzle 1\n135402786\nPuzzle 2\n135402786"]);
    assert_holds(&[pair, MIDDLE], &["135402786\nGoal: 234150768\nNext\n135402786"]);
    assert_holds(&[MIDDLE, EIGHT], &[
        "135402786\nEND\n234150768", "135402786\nFinal puzzle\n234150768", "135402786\nGoal: 19 moves\n234150768",
        "135402786\n# The goal is the usual one\n234150768",
    ]);
    assert_holds(&["!line 2, column 1: the label \"final\""], &["Final\n234150768", "# final\n234150768"]);
    assert_holds(&[MIDDLE], &[
        "# the position of each tile, row by row\n1 3 5 4 0 2 7 8 6", "# position of each tile\n3\n1\n3\n5\n4\n0\n2\n7\n8\n6",
        "The position of each tile, row by row\n135402786", "The position of each tile:\n1 3 5\n4 0 2\n7 8 6",
    ]);
    assert_holds(&["!line 2, column 7: the board is 3x3, but the goal is 2x2"], &["135402786\nGoal: 1 2/3 0"]);
    assert_holds(&["!"], &["135402786\nGoal: 2 3 4 1 5 0 7 6 6", "Tile positions:\n4 0 5 1 3 2 8 6 7", "Position of each tile\n135402786"]);

    let paired = Layout { is_paired: true, ..Layout::default() };
    assert_read(paired, &[pair, pair], &[
        "1 3 5\n4 0 2\n7 8 6\n\n2 3 4\n1 5 0\n7 6 8\n\n135402786 234150768", "2\n1354X2786\n23415X768\n\n1354X2786\n23415X768",
    ]);
    assert_read(paired, &[pair, "!with --goal paired"], &["135402786\n234150768\n135402786"]);
}

#[test]
fn a_goal_that_comes_after_its_board_was_taken_is_an_error() {
    let live = Layout { is_live: true, ..Layout::default() };
    let (board, goal) = (&b"start = [[1,0],[3,2]]\n"[..], &b"Goal: 0 1/3 2\n"[..]);
    assert_eq!(problems(&[board, goal].concat()[..], live), ["1 0/3 2>0 1/3 2"]);
    let late = problems(board.chain(goal), live);
    assert!(late[0] == "1 0/3 2" && late[1].contains("came after its board"), "{late:?}");
    assert_eq!(problems(board.chain(goal), Layout::default()), ["1 0/3 2>0 1/3 2"]);
}

#[test]
fn a_long_row_is_no_record() {
    for side in (2..=26).chain([37, 100, 121, 129]) {
        for goal in board::Goal::NAMED {
            let board = goal.board(board::Shape::new(side, side).unwrap()).unwrap();
            let (sized, line) = (board.to_string(), board.one_line().to_string());
            let grid = line.replace('/', "\n");
            let texts =
                [&*sized, sized.split_once('\n').unwrap().1, &grid, &grid.replace(' ', ",")];
            for text in texts {
                assert!(read_all(text.as_bytes(), None) == [&*line], "{goal}, side {side}");
            }
        }
    }
}
