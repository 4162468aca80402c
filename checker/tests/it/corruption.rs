//! Right answers in every style are accepted, and no corruption that makes one wrong is.

use board::{Board, Goal, Move, Shape};
use checker::judge::{Expect, Rules, judge};
use checker::{Puzzle, Verdict};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use solver::generate::Random;

/// An answer before it is printed.
#[derive(Clone, Debug)]
struct Answer {
    count: usize,
    boards: Vec<Vec<u32>>,
    moves: Vec<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Assignment,
    Unpadded,
    BlankAsSpaces,
    RunTogether,
    OneLine,
    Tuples,
    Floats,
    Letters,
    Words,
    WordEachLine,
    Sentences,
    Arrows,
}

use Style::*;

const BOARD_STYLES: [Style; 7] =
    [Assignment, Unpadded, BlankAsSpaces, RunTogether, OneLine, Tuples, Floats];
const MOVE_STYLES: [Style; 5] = [Letters, Words, WordEachLine, Sentences, Arrows];

/// What a program prints before its answer. `@` is the puzzle, and `#` a board next to it.
#[rustfmt::skip]
const LOGS: [&str; 12] = [
    "3\n", "Read the puzzle:\n@", "Enter a board> ", "Trying depth 2\nNo solution within 2 moves\n",
    "Moves: U = up, D = down\n", "Legal moves: left, up\n", "Guess: uuuuuuuuuuuuuuuuuuuuu\nThat fails\n",
    "Expanding, g = 0\n@Expanding, g = 1\n#Done\n", "Estimate: 77 moves\n", "12%\r55%\r100%\n",
    "The puzzle is solvable\n", "Setting up tables in 0.25 s\n",
];
/// What it prints after each step. `%` is the number of the step.
const REMARKS: [&str; 6] =
    ["", "\n", "g = %, h = 7\n", "moves so far: %\n", "-----\n", "Step % done\n"];
/// What it prints after its answer.
#[rustfmt::skip]
const STATISTICS: [&str; 9] = [
    "Nodes expanded: 41\n", "Search steps: 77\n", "0.0031\n", "Time is up\n", "max_search_depth: 99\n",
    "Nodes left: 3\n", "77\n", "Explored 1,234 states in 5 ms\n", "The puzzle was:\n@",
];

/// All that a program prints besides its answer.
#[derive(Clone, Debug, Default)]
struct Noise {
    logs: Vec<&'static str>,
    remark: &'static str,
    beside_rows: &'static str,
    statistics: Vec<&'static str>,
}

fn noise() -> impl Strategy<Value = Noise> {
    let some = |texts| prop::collection::vec(select(texts), 0..4);
    let beside_rows = select(&["", "", " <- row", " h=4", " (cost: 2)"][..]);
    (some(&LOGS[..]), select(&REMARKS[..]), beside_rows, some(&STATISTICS[..])).prop_map(
        |(logs, remark, beside_rows, statistics)| Noise { logs, remark, beside_rows, statistics },
    )
}

fn print_board(tiles: &[u32], shape: Shape, style: Style, beside_rows: &str) -> String {
    let size = Board::solved(shape).to_string().lines().next().unwrap().to_owned() + "\n";
    let tile = |&tile: &u32| match style {
        BlankAsSpaces if tile == 0 => "   ".to_owned(),
        Assignment | BlankAsSpaces => format!("{tile:2} "),
        RunTogether => format!("{tile:2}"),
        Floats => format!("{tile:2}. "),
        _ => format!("{tile} "),
    };
    let rows: Vec<String> =
        tiles.chunks(shape.cols()).map(|row| row.iter().map(tile).collect()).collect();
    match style {
        Assignment | BlankAsSpaces => format!("{size}{}\n\n", rows.join("\n")),
        RunTogether => format!("{size}{}\n", rows.join("\n")),
        OneLine => format!("{}{beside_rows}\n", rows.join("/")),
        Tuples => format!("{tiles:?}{beside_rows}\n"),
        Floats => format!("[[{}]]\n", rows.join("]\n [")),
        _ => rows.join(&format!("{beside_rows}\n")) + "\n",
    }
}

fn print(
    puzzle: &Puzzle,
    answer: &Answer,
    style: Style,
    with_count: bool,
    noise: &Noise,
) -> String {
    let board = |tiles: &[u32]| print_board(tiles, puzzle.board.shape(), style, noise.beside_rows);
    let words: Vec<_> = answer.moves.iter().map(|step| format!("{step:?}")).collect();
    let spelled = |names: [&str; 4]| {
        answer.moves.iter().map(|&step| names[step as usize]).collect::<String>() + "\n"
    };
    let steps = match style {
        Letters => vec![spelled(["d", "l", "r", "u"])],
        Arrows => vec![spelled(["↓ ", "← ", "→ ", "↑ "])],
        Words => vec![format!("path_to_goal: {words:?}\n")],
        WordEachLine => words.iter().map(|word| format!("{word}\n")).collect(),
        Sentences => words.iter().map(|word| format!("Move the blank {word}.\n")).collect(),
        _ => answer.boards.iter().map(|tiles| board(tiles)).collect(),
    };
    let remarked =
        |(number, step): (usize, String)| step + &noise.remark.replace('%', &number.to_string());
    let path: String = steps.into_iter().enumerate().map(remarked).collect();
    let other = puzzle.board.neighbors().find(|next| *next != puzzle.goal).unwrap();
    let filled = |texts: &[&str]| {
        texts
            .concat()
            .replace('@', &board(puzzle.board.tiles()))
            .replace('#', &board(other.tiles()))
    };
    let heading = match (with_count, noise.logs.is_empty()) {
        (true, _) => format!("Minimum number of moves = {}\n", answer.count),
        (false, true) => String::new(),
        (false, false) => "Solution:\n".to_owned(),
    };
    [filled(&noise.logs), heading, path, filled(&noise.statistics)].concat()
}

/// A puzzle of at least one move, and a shortest answer to it.
fn solved_puzzle() -> impl Strategy<Value = (Puzzle, Answer)> {
    (2..5_usize, 2..5_usize, 0..3_usize, 0..7_usize, any::<u64>()).prop_map(
        |(rows, cols, goal, pairs, seed)| {
            let (shape, goal) = (Shape::new(rows, cols).unwrap(), Goal::NAMED[goal].clone());
            let (mut board, mut random) = (goal.board(shape).unwrap(), Random::new(seed));
            for _ in 0..=2 * pairs {
                let neighbors: Vec<_> = board.neighbors().collect();
                board = neighbors[random.below(neighbors.len())].clone();
            }
            let puzzle = Puzzle::new("random", board.clone(), &goal).unwrap();
            let found =
                solver::solve(&board, &solver::Options { goal, ..Default::default() }).unwrap();
            let moves: Vec<_> = found.solution().unwrap().moves.iter().collect();
            let mut boards = vec![board.tiles().to_vec()];
            for &step in &moves {
                board = board.after(step).unwrap();
                boards.push(board.tiles().to_vec());
            }
            (
                Puzzle { shortest: Some(moves.len()), ..puzzle },
                Answer { count: moves.len(), boards, moves },
            )
        },
    )
}

fn corrupt(answer: &mut Answer, (kind, [first, second, third]): (u8, [Index; 3])) {
    fn edit<T: Clone>(items: &mut Vec<T>, kind: u8, first: Index, second: Index) {
        let (first, second) = (first.index(items.len()), second.index(items.len()));
        match kind {
            0 if items.len() > 1 => drop(items.remove(first)),
            1 => items.insert(second, items[first].clone()),
            2 => items.swap(first, second),
            3 => items.truncate(first + 1),
            4 => items.reverse(),
            _ => {}
        }
    }
    edit(&mut answer.boards, kind, first, second);
    edit(&mut answer.moves, kind, first, second);
    let (tiles, step) = (first.get_mut(&mut answer.boards), first.get_mut(&mut answer.moves));
    let (one, other) = (second.index(tiles.len()), third.index(tiles.len()));
    match kind {
        5 => tiles.swap(one, other),
        6 => tiles[one] = other.max(1) as u32,
        7 => answer.count = second.index(20),
        _ => {}
    }
    if matches!(kind, 5 | 6) {
        *step = *third.get(&Move::ALL);
    }
}

/// The length of the path if it is legal and solves the puzzle, by rules apart from the judge's.
fn true_length(puzzle: &Puzzle, answer: &Answer, style: Style) -> Option<usize> {
    if MOVE_STYLES.contains(&style) {
        let end =
            answer.moves.iter().try_fold(puzzle.board.clone(), |board, &step| board.after(step));
        return (end? == puzzle.goal).then_some(answer.moves.len());
    }
    let boards =
        answer.boards.iter().map(|tiles| Board::new(puzzle.board.shape(), tiles.clone()).ok());
    let mut boards: Vec<_> = boards.collect::<Option<_>>()?;
    if boards[0] != puzzle.board {
        boards.insert(0, puzzle.board.clone());
    }
    let legal = boards.windows(2).all(|pair| pair[0].neighbors().any(|next| next == pair[1]));
    (legal && *boards.last()? == puzzle.goal).then(|| boards.len() - 1)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_right_answer_is_lost_among_logs_remarks_and_statistics(
        (puzzle, answer) in solved_puzzle(),
        style in select([&BOARD_STYLES[..], &MOVE_STYLES].concat()),
        with_count: bool,
        noise in noise(),
    ) {
        let output = print(&puzzle, &answer, style, with_count, &noise);
        let found = judge(&puzzle, Rules::default(), output.as_bytes());
        prop_assert!(found.verdict.is_correct(), "{}\n{}", output, found);
    }

    #[test]
    fn a_corrupted_answer_is_accepted_only_if_it_is_still_right(
        (puzzle, mut answer) in solved_puzzle(),
        style in select([&BOARD_STYLES[..], &MOVE_STYLES].concat()),
        (with_count, any_path) in any::<(bool, bool)>(),
        corruptions in prop::collection::vec((0..8_u8, any::<[Index; 3]>()), 1..3),
        noise in prop_oneof![Just(Noise::default()), noise()],
    ) {
        for corruption in corruptions {
            corrupt(&mut answer, corruption);
        }
        // Boards before the puzzle are a log, and the puzzle or the goal may be shown again.
        let (start, goal) = (puzzle.board.tiles(), puzzle.goal.tiles());
        let shows = |tiles: &[u32], boards: &[Vec<u32>]| boards.iter().any(|board| board == tiles);
        let (after_first, before_last) = (&answer.boards[1..], &answer.boards[..answer.boards.len() - 1]);
        // A path may also begin one move from the puzzle.
        let later = &answer.boards[if answer.boards[0] == start { 2.min(answer.boards.len()) } else { 1 }..];
        let begins_later = puzzle.board.neighbors().any(|next| shows(next.tiles(), later));
        let may_be_log = shows(start, after_first) || shows(goal, before_last) || begins_later;
        if (may_be_log || answer.boards == [goal]) && BOARD_STYLES.contains(&style) {
            return Ok(());
        }
        let length = true_length(&puzzle, &answer, style);
        let is_right = length.is_some()
            && (any_path || length == puzzle.shortest)
            && (!with_count || length == Some(answer.count));
        let expect = if any_path { Expect::AnyPath } else { Expect::ShortestPath };
        let output = print(&puzzle, &answer, style, with_count, &noise);
        let found = judge(&puzzle, Rules { expect, ..Rules::default() }, output.as_bytes());
        prop_assert_eq!(found.verdict.is_correct(), is_right, "{}\n{}", output, found);
    }

    #[test]
    fn of_many_candidates_only_the_last_counts(
        (puzzle, answer) in solved_puzzle(),
        style in select(vec![Letters, Words, Arrows, Assignment, Tuples]),
        first in 1..4_usize,
    ) {
        // Whatever its place among them, a right answer earns nothing if a wrong one follows.
        let mut wrong = answer.clone();
        let stray = puzzle.board.neighbors().find(|next| *next != puzzle.goal).unwrap();
        wrong.boards = vec![puzzle.board.tiles().to_vec(), stray.tiles().to_vec()];
        wrong.moves = vec![Move::Up; 5];
        let [right, wrong] = [answer, wrong].map(|it| print(&puzzle, &it, style, false, &Noise::default()));
        let output = [wrong.repeat(first - 1), right, wrong].concat();
        prop_assert!(!judge(&puzzle, Rules::default(), output.as_bytes()).verdict.is_correct(), "{}", output);
    }

    #[test]
    fn any_output_gets_a_printable_verdict(
        (puzzle, _) in solved_puzzle(),
        output in "(moves|step|no|solution|Up|[0-9]|[0-4 ]{3,9}\n|[-udlrx_:=.,()/ \t\r\n\x1bé│→<>'\\[\\]])*",
        strict: bool,
    ) {
        let found = judge(&puzzle, Rules { strict, ..Rules::default() }, output.as_bytes());
        prop_assert!(!found.message.contains(char::is_control));
        prop_assert_ne!(found.verdict, Verdict::CheckerError);
    }
}
