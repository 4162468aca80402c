//! What the judge makes of the ways in which programs print.

use board::{Board, Goal, MoveNotation};
use checker::judge::{Expect, Rules, judge};
use checker::{Puzzle, Verdict, Verdict::*, puzzle};

/// Solved by `rd`.
const START: &str = "1 2 3\n4 0 5\n7 8 6\n";
const MIDDLE: &str = "1 2 3\n4 5 0\n7 8 6\n";
const GOAL: &str = "1 2 3\n4 5 6\n7 8 0\n";
const UNSOLVABLE: &str = "2 1 3/4 5 6/7 8 0";

/// Asserts the verdict on each output, in which `<S>`, `<M>` and `<G>` stand for the boards above.
#[track_caller]
fn assert_under(rules: Rules, board: &str, verdict: Verdict, outputs: &[&str]) {
    let board: Board = board.trim().replace('\n', "/").parse().unwrap();
    let mut puzzles = [Puzzle::new("test", board, &Goal::Standard).unwrap()];
    puzzle::prove(&mut puzzles);
    let misjudged = outputs.iter().filter_map(|output| {
        let text = output.replace("<S>", START).replace("<M>", MIDDLE).replace("<G>", GOAL);
        let found = judge(&puzzles[0], rules, text.as_bytes());
        (found.verdict != verdict).then(|| format!("{output:?}\n    {found}\n"))
    });
    let misjudged: String = misjudged.collect();
    assert!(misjudged.is_empty(), "not {verdict}:\n{misjudged}");
}

#[track_caller]
fn assert_verdict(board: &str, verdict: Verdict, outputs: &[&str]) {
    assert_under(Rules::default(), board, verdict, outputs);
}

#[test]
#[rustfmt::skip]
fn moves_are_read_as_letters_and_words() {
    assert_verdict(START, Correct, &[
        "rd", "RD\n", "r d", "r\nd\n", "R, D", "right down", "Right -> Down", "2\nrd", "2 rd",
        "rd\n2", "rd (2 moves)", "1. Right\n2. Down", "Move 1: right\nMove 2: down",
        "move blank right\nmove blank down", "The solution is rd", "Moves: rd", "rd\nrd",
        "Hamming: rd\nManhattan: rd", "\u{feff}rd\r\n", "\x1b[32mrd\x1b[0m",
        "path_to_goal: ['Right', 'Down']\ncost_of_path: 2\nnodes_expanded: 9\nsearch_depth: 2\n\
         max_search_depth: 3\nrunning_time: 0.001\nmax_ram_usage: 0.07",
        r#"{"name":"a1.txt","rows":3,"cols":3,"length":2,"lower_bound":2,"moves":"rd"}"#,
        r#"{"moves": ["right", "down"], "length": 2, "seconds": 0.5}"#,
        "Legal moves: up, down\nrd\nTime is up",
    ]);
    assert_verdict("1 2 3/4 5 6/0 7 8", Correct, &["R2"]);
    let list = "Left\nRight\n".repeat(3);
    assert_verdict(START, NotShortest, &[&format!("{list}Right\nDown")]);
    assert_verdict(START, Correct, &[&format!("{list}Solution:\nRight\nDown\n")]);
}

#[test]
#[rustfmt::skip]
fn boards_are_read_in_any_layout() {
    assert_verdict(START, Correct, &[
        "<S><M><G>", "3\n<S>3\n<M>3\n<G>", "0\n<S>\n1\n<M>\n2\n<G>",
        "Step 0:\n<S>Step 1:\n<M>Step 2:\n<G>", "<S>Move: R\n<M>Move: D\n<G>",
        "1 2 3/4 0 5/7 8 6\n1 2 3/4 5 0/7 8 6\n1 2 3/4 5 6/7 8 0",
        "Step 0: [1, 2, 3, 4, 0, 5, 7, 8, 6]\nStep 1: [1, 2, 3, 4, 5, 0, 7, 8, 6]\n<G>",
        "123405786\n123450786\n123456780", "123\n405\n786\n\n123\n450\n786\n\n123\n456\n780",
        "[[1 2 3]\n [4 0 5]\n [7 8 6]]\n<M><G>", "1 2 3\n4 _ 5\n7 8 6\n1 2 3\n4 5 x\n7 8 6\n<G>",
        "1 2 3\n4   5\n7 8 6\n\n1 2 3\n4 5\n7 8 6\n\n<G>", "1\t2\t3\n4\t\t5\n7\t8\t6\n<M><G>",
        "+---+\n| 1 | 2 | 3 |\n+---+\n| 4 |   | 5 |\n+---+\n| 7 | 8 | 6 |\n+---+\n  |\n  V\n<M><G>",
        "│ 1 │ 2 │ 3 │\n│ 4 │   │ 5 │\n│ 7 │ 8 │ 6 │\n<M><G>",
    ]);
    let start = " 1 2 3 4\n 5 6 7 8\n 9101112\n1314 015\n";
    let spaced = " 1  2  3  4\n 5  6  7  8\n 9 10 11 12\n13 14    15\n";
    let goal = " 1 2 3 4\n 5 6 7 8\n 9101112\n131415 0\n";
    let outputs = [&*format!("4\n{start}4\n{goal}"), &format!("{spaced}{goal}")];
    assert_verdict("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15", Correct, &outputs);
}

#[test]
#[rustfmt::skip]
fn a_size_line_is_not_taken_for_a_row() {
    assert_verdict("2 0/1 3", Correct, &[
        "2\n2 0\n1 3\n2\n0 2\n1 3\n2\n1 2\n0 3\n2\n1 2\n3 0",
        "2  \n1 3\n\n  2\n1 3\n\n1 2\n  3\n\n1 2\n3  \n",
        "2\n2  \n1 3\n2\n  2\n1 3\n2\n1 2\n  3\n2\n1 2\n3  \n",
    ]);
    assert_verdict("1 2/3 4/0 5", Correct, &["3 2\n1 2\n3 4\n0 5\n3 2\n1 2\n3 4\n5 0"]);
}

#[test]
#[rustfmt::skip]
fn statistics_and_echoes_are_passed_over() {
    assert_verdict(START, Correct, &[
        "Moves : 2\n<S><M><G>17\n", "<S><M><G>Number of states enqueued = 7\nNumber of moves = 2",
        "Solved in 2 moves, 0.01 s and 12 nodes\nrd", "moves: 2 nodes: 14 time: 3 ms\nrd",
        "Found a solution of 2 moves in 5 ms\nrd", "Nodes expanded:\n17\nrd", "<S>0.25\n<M><G>",
        "Minimum number of moves for the 8 puzzle (3x3) = 2\nrd", "Moves explored: 1,234\nrd",
        "Checking if the board is unsolvable...\nSolvable: true\nrd", "unsolvable = false\nrd",
        "It needs at least 1 move\nrd",
        "The twin has no solution\nrd", "After 0 moves:\n<S>After 1 move:\n<M>After 2 moves:\n<G>",
        "Initial:\n<S>Goal:\n<G>Solution:\n<S><M><G>", "Goal:\n<G>Solution:\n<S><M><G>",
        "<S>Moves = 2\n<S><M><G>Final board:\n<G>", "<S>rd\n<G>", "<S><M><G><S><M><G>",
        "Hamming\nMoves: 2\n<S><M><G>Manhattan\nMoves: 2\n<S><M><G>",
        "priority = 2, moves = 0, manhattan = 2\n<S>priority = 2, moves = 1, manhattan = 1\n<M><G>",
    ]);
}

#[test]
#[rustfmt::skip]
fn the_last_answer_counts_and_what_comes_before_is_a_log() {
    assert_verdict(START, Correct, &[
        "lrrd\nrd", "uu\nll\nrd", "First try: lu\nIt fails\nThe answer is right, down", "u\nl\nAgain:\nr\nd",
        "Try\nup\nup\nThat fails. Final:\nRight\nDown", "DFS: lrrd\nMoves: 4\nBFS: rd\nMoves: 2",
        "DFS took 4 moves\nMoves: 4\nlrrd\nA*:\nrd", "No solution\nrd", "dd\n<S><M><G>", "<S><G>rd",
        "<S><S><M><G>", "<S><M><G><G>", "<M><S><M><G>", "Expand\n<S>Expand\n<M>Path\n<S><M><G>",
        "Limit 0: no solution\nLimit 1: no solution\nLimit 2: rd", "3\nrd", "rd\n3", "[4, 4]\n[5, 6]",
        "10%|#  | 1/10\r100%|###| 10/10\rrd", "Solving...rd", "Size? Tiles? > rd", "<out>R D</out>",
        "\\boxed{rd}", "**Answer:** `right, down`", "rd\nNone", "rd\nTimed out", "Timed out\nrd",
        "Key: U=up, D=down, L=left, R=right\nr\nd", "rd\nU = up, D = down", "Moves (U/D/L/R): rd",
        "rd\nOrder of moves: UDLR", "rd\nNodes left: 3\n0 moves left\nCleaning up\nd = 2", "rd\nOn the 3rd try",
        "rd\n15 steps of search", "rd\nFirst move: r", "Blank: rd\nTiles: lu", "Moves in order: rd", "rd\nStart:\n<S>Goal:\n<G>",
        "<S>\n<G>\n2\n5\nR D\n2 2 2\n", "rd\nThe solution is not unique", "<S><M><G>Tile moves\nL U",
    ]);
    assert_verdict(START, NotSolved, &[
        "rd\nlu", "rd\ndr", "Maybe: rd\nFinal answer: dr", "rd, or maybe dr", "Try: r\nAnswer: d", "rd\nl\n",
        "<S><M><G>Again\n<S><M>", "<S><M><G>dr", "[5, 6]\n[4, 4]", "rd\n<S><M>", "ll\nrd\ndr",
    ]);
    assert_verdict(START, NotShortest, &["rd\nlrrd", "u\nd\nr\nd", "Step 1\nu\nStep 2\nd\nStep 3\nr\nStep 4\nd"]);
    assert_verdict(START, WrongSolvability, &["unsolvable", "rd\nNo solution possible", "rd\n-1", "None"]);
}

#[test]
#[rustfmt::skip]
fn moves_may_be_told_in_words_arrows_or_tile_numbers() {
    assert_verdict(START, Correct, &[
        "Move the blank right.\nMove the blank down.", "Go right, then down.", "Step 1 - RIGHT\nStep 2 - DOWN",
        "Right (R)\nDown (D)", "→↓", "→\n↓", "Right → Down", "➡️ ⬇️", "east south", "Right h=1\nDown h=0",
        "Path: Right\nDown", "Step 1: right, Step 2: down", "Blank moves right\nBlank moves down",
        "Move right\n1 moves left\nMove down\n0 moves left", "Action: None\nAction: R\nAction: D",
        "5 6", "5\n6", "2\n5\n6", "5 -> 6", "Tiles moved: 5, 6", "Move tile 5\nMove tile 6", "1. 5\n2. 6",
        "Step 1: 5\nStep 2: 6", "Solved in 2 moves: 5 6", "Move 1: tile 5\nMove 2: tile 6", "5 6\nNodes: 3\n7",
        "Slide 5 from (1, 2) to (1, 1)\nSlide 6 from (2, 2) to (1, 2)",
        "5 L\n6 U", "5L 6U", "L 5\nU 6", "5 R\n6 D", "1. Move tile 5 left\n2. Move tile 6 up",
        "Tile 5 moves left\nTile 6 moves up", "Step 1: slide 5 to the left\nStep 2: slide 6 up",
        "After 1 move: right\n<M>After 2 moves: down\n<G>", "1. Right - the tile moves left\n2. Down - the tile moves up",
        "<S>LEFT\n<M>UP\n<G>", "<S>Move tile left\n<M>Move tile up\n<G>", "Right\n<M>Down\n<G>",
    ]);
    assert_verdict(START, IllegalMove, &["5 L\n6 U\n3 U", "5 6 1", "Moves: 1 2 3 4", "1. r\n2. r"]);
    assert_verdict(START, NotShortest, &["4 4 5 6", "4 R\n4 L\n5 L\n6 U"]);
    assert_verdict(MIDDLE, Correct, &["6", "[6]", "6 U", "Move down", "Moves: 1\n6"]);
    let tile = Rules { notation: MoveNotation::Tile, ..Rules::default() };
    assert_under(tile, START, Correct, &["LU", "LEFT\nUP", "5 6", "5 L\n6 U", "<S><M><G>", "Tile moves: LU"]);
    assert_under(tile, START, NotSolved, &["rd"]);
    assert_verdict(START, NotSolved, &["LEFT\nUP", "Tile moves: LU"]);
}

#[test]
#[rustfmt::skip]
fn python_values_are_read_as_they_print() {
    let flat = ["1, 2, 3, 4, 0, 5, 7, 8, 6", "1, 2, 3, 4, 5, 0, 7, 8, 6", "1, 2, 3, 4, 5, 6, 7, 8, 0"];
    let nested = ["[1, 2, 3], [4, 0, 5], [7, 8, 6]", "[1, 2, 3], [4, 5, 0], [7, 8, 6]", "[1, 2, 3], [4, 5, 6], [7, 8, 0]"];
    let list = |boards: [&str; 3], item: &dyn Fn(&str) -> String| format!("[{}]", boards.map(item).join(", "));
    let lists = [
        list(flat, &|it| format!("({it})")), list(nested, &|it| format!("[{it}]")),
        list(flat, &|it| format!("(6, [{it}], 'up')")), list(flat, &|it| format!("'{}'", it.replace(", ", ""))),
        list(flat, &|it| format!("'{}'", it.replace(',', ""))), list(flat, &|it| format!("[{}]", it.replace('0', "None"))),
        list(flat, &|it| format!("Node(state=({it}), g=1)")), list(flat, &|it| format!("{{'board': [{it}], 'h': 2}}")),
        list(flat, &|it| format!("[np.int64({})]", it.replace(", ", "), np.int64("))),
        list(flat, &|it| format!("['{}']", it.replace(", ", "', '").replace('0', " "))),
        list(flat, &|it| format!("[\n  {}\n]", it.replace(' ', "\n  "))),
        list(nested, &|it| format!("array([{}], dtype=int8)", it.replace("], ", "],\n       "))),
        list(nested, &|it| format!("[{}]\n", it.replace("], ", ".]\n ").replace(',', "."))),
    ];
    assert_verdict(START, Correct, &lists.each_ref().map(String::as_str));
    let spoilt = lists.map(|list| list.replacen('7', "8", 2).replacen('8', "7", 1));
    assert_verdict(START, IllegalMove, &spoilt.each_ref().map(String::as_str));
    assert_verdict(START, Correct, &[
        "(['R', 'D'], 14, 0.002)", "(2, 'rd')", "('astar', 'rd', 9)", "deque(['Right', 'Down'])", "[u'R', u'D']",
        "[<Move.RIGHT: 3>, <Move.DOWN: 1>]", "[<Move.RIGHT: 'R'>, <Move.DOWN: 'D'>]", "Move.RIGHT\nMove.DOWN",
        "{'path': ['right', 'down'], 'nodes': 14, 'depth': 3}", "['Right',\n 'Down']", "['R' 'D']", "[5 6]",
        "[(5, 'L'), (6, 'U')]", "[('left', 5), ('up', 6)]", "([5, 6], 14)", "array([5, 6])", "['Start', 'R', 'D']",
        "[Step(tile=5, way='L'), Step(tile=6, way='U')]", "Result(moves=['R', 'D'], cost=2, expanded=5)",
    ]);
    assert_verdict(UNSOLVABLE, Correct, &["None", "(None, 181440)", "{'path': None}", "False", "(-1, [])"]);
}

#[test]
#[rustfmt::skip]
fn boards_may_have_remarks_and_any_blank() {
    assert_verdict(START, Correct, &[
        "1 2 3  <- start\n4 0 5  h = 2\n7 8 6  (g: 0)\n<M><G>", "Start: 1 2 3\n       4 0 5\n       7 8 6\n<M><G>",
        "Row 0: 1 2 3\nRow 1: 4 0 5\nRow 2: 7 8 6\n<M><G>", "1. 1 2 3\n   4 0 5\n   7 8 6\n<M><G>",
        "0 1 2 3 4 0 5 7 8 6\n1 1 2 3 4 5 0 7 8 6\n<G>", "1 2 3 4 0 5 7 8 6 0 2\n1 2 3 4 5 0 7 8 6 1 1\n<G>",
        "0 2 2\n<S>1 1 2\n<M>2 0 2\n<G>", "1 2 3\n4 9 5\n7 8 6\n1 2 3\n4 5 -1\n7 8 6\n1 2 3\n4 5 6\n7 8 -",
        "1 2 3\n4 □ 5\n7 8 6\n<M><G>", "[1][2][3]\n[4][ ][5]\n[7][8][6]\n<M><G>", "123 4b5 786\n123 45b 786\n<G>",
        "1234_5786 -> 12345_786 -> 12345678_", "* 1 2 3 *\n* 4   5 *\n* 7 8 6 *\n<M><G>", "1,2,3,\n4,0,5,\n7,8,6,\n<M><G>",
        "[1, 2, 3, 4, 0, 5, 7, 8, 6] moves: 1\n[1, 2, 3, 4, 5, 0, 7, 8, 6] moves: 2\n<G>moves: 3",
        "<S>Distances\n0 0 0\n0 0 1\n0 0 1\n<M>Distances\n0 0 0\n0 0 0\n0 0 1\n<G>",
    ]);
    assert_verdict("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15", Correct, &["123456789ABCDE0F\n123456789ABCDEF0"]);
}

#[test]
#[rustfmt::skip]
fn a_path_may_lack_its_first_board_even_after_a_trace() {
    // `<L>` and `<U>` are the puzzle's neighbors that lead away from the goal.
    let assert = |rules, verdict, outputs: &[&str]| for output in outputs {
        let output = output.replace("<L>", "1 2 3\n0 4 5\n7 8 6\n").replace("<U>", "1 0 3\n4 2 5\n7 8 6\n");
        assert_under(rules, START, verdict, &[&output]);
    };
    assert(Rules::default(), Correct, &[
        "<M><G>", "Move 1\n<M>Move 2\n<G>Moves: 2", "Goal:\n<G>Steps:\n<M><G>", "<M><G>Start:\n<S>Goal:\n<G>",
        "<S><L><U><M><G><M><G>", "<S><L><U><M><G>", "<S><L>Path:\n<M><G>", "<L><U><M>Path:\n<M><G>",
        "Expanding\n<S>Expanding\n<M>Found\n<M><G>",
    ]);
    assert(Rules::default(), IllegalMove, &["<M><U><G>", "<S><L><U><G>", "<S><L><U><M><G><L>", "<S><L><M><G>"]);
    assert(Rules::default(), WrongCount, &["<M><G>Moves: 1"]);
    assert(Rules::default(), NotShortest, &["<L><S><M><G>Then\n<S><L><S><M><G>"]);
    assert(Rules { strict: true, ..Rules::default() }, NotSolved, &["<M><G>"]);
}

#[test]
#[rustfmt::skip]
fn leniency_lets_no_wrong_answer_through() {
    assert_verdict(START, IllegalMove, &[
        "<S><G>", "<S><M><M><G>", "rr", "rdd", "<S><M><G>dd", "<S><M><G>1 1 1\n1 1 1\n1 1 1",
        "<S>1 2 3\n4 4 0\n7 8 6\n<M><G>", "<S>1 2 3\n4 5   \n  8 6\n<G>", "<S>r\n<M>d\n1 2 3\n4 5 6\n8 7 0",
    ]);
    assert_verdict(START, NotSolved, &[
        "r", "<S>", "<G>", "<S><M>", "<M>", "<G><M><S>", "lu", "dr", "<S>Step\n<M>Next\n<S>",
        "Moves = 2\n<S>Goal:\n<G>", "['r', 'oops', 'd']",
    ]);
    assert_verdict(START, WrongCount, &[
        "Moves = 3\nrd", "rd (3 moves)", "Moves = 2\nrd\nMoves = 1", "steps: 2.5\nrd", "Depth of solution: 3\nrd",
        "Moves = -2\nrd", "Moves = 2\nlrrd", "Moves = 99999999999999999999999\nrd", "No. of moves: 3\nrd",
        "Least moves: 3\nrd", "The puzzle's moves: 3\nrd", "Path length: 1,002\nrd", "Moves: 3\n5 6",
        "Solved in 3 steps\n<S><M><G>", "cost_of_path: 0\nrd", r#"{"length":4,"moves":"rd"}"#,
    ]);
    assert_verdict(START, NotShortest, &["lrrd", "<S><M><S><M><G>"]);
    assert_verdict(START, NoPath, &["Minimum number of moves = 2", "2", "The puzzle is solvable"]);
    assert_verdict(START, Unreadable, &["", "\n", "hello", "rxd", "1 1 1\n1 1 1\n1 1 1", "<S>derecha, abajo"]);
    assert_verdict(MIDDLE, IllegalMove, &["Down\nDown"]);
    assert_verdict(MIDDLE, NotShortest, &["d\nu\nd", "<M><G><M><G>"]);
}

#[test]
#[rustfmt::skip]
fn an_unsolvable_board_takes_only_that_answer() {
    assert_verdict(UNSOLVABLE, Correct, &[
        "No solution possible", "Unsolvable puzzle", "unsolvable", "This puzzle is not solvable.",
        "-1", "Moves : -1", "No solution possible\n-1", "Solvable? No", "isSolvable: false",
        "It can't be solved", "The board isn't solvable", "3\n2 1 3\n4 5 6\n7 8 0\n\nUNSOLVABLE",
        "Twin solved, so no solution exists", "No solution possible\nDone in 3 ms",
        "The puzzle is unsolvable and cannot be solved", "Unsolvable: the goal cannot be reached",
        "Not solvable: it is impossible to reach the goal", "unsolvable\nMoves = 0\nPath: []",
        "ul\nunsolvable", "<S><M>No solution", "No path was found", "Could not find a solution",
        "The goal is unreachable", "Failure: no solution exists", "Time limit: 10 s\nNo solution",
        "No solution within 2 moves\nNo solution within 4 moves\nNo solution",
    ]);
    assert_verdict(UNSOLVABLE, WrongSolvability, &["4", "ul", "Moves = 0", "solvable", "unsolvable\nul", "<S><M><G>"]);
    assert_verdict(UNSOLVABLE, Unreadable, &["", "\n", "2 1 3\n4 5 6\n7 8 0", "time is up"]);
}

#[test]
fn a_solved_board_takes_the_empty_path_but_not_silence() {
    let empty = ["\n", "0", "<G>", "Moves = 0\n<G>", "[]", "path_to_goal: []", "Path: ", "''"];
    assert_verdict(GOAL, Correct, &empty);
    assert_verdict(GOAL, Correct, &["Already solved", "([], 1)", "<G>None"]);
    assert_verdict(GOAL, Unreadable, &["", "Exception\n\n"]);
    assert_verdict(GOAL, NotShortest, &["ud", "ud\n<G>", "<G><M><G>"]);
    assert_verdict(GOAL, WrongCount, &["Moves = 1\n<G>"]);
}

#[test]
#[rustfmt::skip]
fn what_is_expected_decides_what_is_enough() {
    let count = Rules { expect: Expect::Count, ..Rules::default() };
    assert_under(count, START, Correct, &[
        "2", "Answer: 2", "<S>Moves = 2", "rd", "2\n<S><M><G>", "3\n2", "Depth: 2\nSearch steps: 9", "(2, 14)",
        "Cost = 2\n0.01", "Found at depth 2 after 14 nodes", "<S><G><M>Moves: 2", "<S>2", "A* needs 2 moves",
    ]);
    assert_under(count, START, WrongCount, &["3", "1\n2\n3", "Moves = 2\nMoves = 4", "5"]);
    assert_under(count, START, IllegalMove, &["Moves = 2\n<S><G><M>", "2 moves: uu", "uu\nMoves: 2"]);
    let any = Rules { expect: Expect::AnyPath, ..Rules::default() };
    assert_under(any, START, Correct, &["lrrd", "r\nd\nu\nd", "lr\nrd", "Moves = 4\n<S><M><G><M><G>"]);
    assert_under(any, START, WrongCount, &["Moves = 2\nlrrd"]);
    assert_under(any, START, NoPath, &["2"]);
}

#[test]
fn strict_takes_only_the_exact_layout() {
    let exact = "Minimum number of moves = 1\n2\n 1  0 \n 3  2 \n\n2\n 1  2 \n 3  0 \n\n";
    let strict = |expect| Rules { expect, strict: true, ..Rules::default() };
    let shortest = strict(Expect::ShortestPath);
    assert_under(shortest, "1 0/3 2", Correct, &[exact, &exact.replace('\n', "\r\n")]);
    let loose = [exact.trim(), &exact.replace(" \n", "\n"), &format!("{exact}1\n"), "d\n"];
    assert_under(shortest, "1 0/3 2", Unreadable, &loose);
    assert_under(shortest, UNSOLVABLE, Correct, &["No solution possible\n", "Unsolvable puzzle\n"]);
    assert_under(shortest, UNSOLVABLE, Unreadable, &["-1\n"]);
    assert_under(strict(Expect::AnyPath), "1 0/3 2", Correct, &["lrd\n", exact]);
    assert_under(strict(Expect::Count), "1 0/3 2", Correct, &["1\n", exact]);
}

#[test]
fn a_length_that_is_not_established_never_passes() {
    let board = "1 2 3/4 5 6/8 0 7".parse::<Board>().unwrap().twin();
    let path = solver::solve(&board, &solver::Options::default()).unwrap();
    let moves = &path.solution().unwrap().moves;
    let verdict = |shortest| {
        let puzzle =
            Puzzle { shortest, ..Puzzle::new("", board.clone(), &Goal::Standard).unwrap() };
        judge(&puzzle, Rules::default(), moves.to_string().as_bytes()).verdict
    };
    assert_eq!(verdict(Some(moves.len())), Correct);
    assert_eq!(verdict(None), CheckerError);
    assert_eq!(verdict(Some(moves.len() + 2)), CheckerError);
}

#[test]
#[rustfmt::skip]
fn a_count_is_found_whatever_stands_beside_it() {
    for form in [
        "Moves: # nodes expanded: 14", "Moves: # Time taken: 5", "Time: 7 ms Moves: #",
        "time 7 ms moves #", "Nodes: 14 moves made: #", "Nodes: 14 moves: #", "Solved in # move(s)",
        "Solved in # moves (time: 5ms)", "Solved in # moves (5 ms)", "Solution: # moves time: 5",
        "numMoves = #", "nodesExpanded=9 minMoves=#", "Number of moves:\n#\nElapsed time\n12",
    ] {
        let (right, wrong) = (form.replace('#', "2"), form.replace('#', "4"));
        assert_verdict(START, Correct, &[&format!("{right}\nrd")]);
        assert_verdict(START, WrongCount, &[&format!("{wrong}\nrd")]);
        assert_under(Rules { expect: Expect::Count, ..Rules::default() }, START, Correct, &[&right]);
    }
    assert_verdict(START, Correct, &["Solution: rd in 2 moves", "Steps:\n0\n<S>1\n<M>2\n<G>"]);
    assert_verdict(START, WrongCount, &["Solution: rd in 4 moves", "Total moves:\n4\n0\n<S>1\n<M>2\n<G>"]);
}

#[test]
#[rustfmt::skip]
fn boards_may_be_labelled_with_the_moves_so_far() {
    let above = "moves = 0\n<S>moves = 1\n<M>moves = 2\n<G>";
    let below = "<S>moves = 0\n<M>moves = 1\n<G>moves = 2\n";
    assert_verdict(START, Correct, &[above, below, &format!("Moves: 2\n{above}Moves: 2")]);
    assert_verdict(START, WrongCount, &[
        &format!("Moves: 0\n{above}"), &format!("{above}Moves: 3"), &format!("{below}Moves: 1"),
    ]);
}

#[test]
#[rustfmt::skip]
fn unsolvability_is_told_from_its_reasons_and_from_giving_up() {
    assert_verdict(UNSOLVABLE, Correct, &[
        "Twin is solvable so the puzzle is unsolvable", "No solution possible (twin solved)",
        "Twin solved: no solution", "There is no possible solution", "No path found", "un-solvable",
        "Solution does not exist", "Solution not possible", "Solvable: 0", "Solvable: no Moves: -1",
        "Solvable: false Moves: -1",
    ]);
    for board in [START, UNSOLVABLE] {
        assert_verdict(board, NoPath, &[
            "No solution found within the time limit", "Gave up: no solution after 100000 nodes",
            "Timeout", "Node limit reached.\nNo solution found", "No solution found\nThe search timed out",
            "<S><M>Too many nodes, giving up", "No solution up to depth 20", "Time limit exceeded\nNone",
        ]);
    }
    assert_verdict(START, Correct, &["Bound 0: no solution\nrd", "No solution for the twin\nrd"]);
}
