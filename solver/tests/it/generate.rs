//! Generated boards, against breadth-first search and against the boards that seeds stand for.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::fs;

use board::{Board, Goal};
use insta::assert_snapshot;
use solver::generate::{GenerateError, Generator, Kind};

use crate::truth::{boards, generator, within};

fn distances(size: &str, goal: &Goal, depth: usize) -> HashMap<Board, usize> {
    within(depth, &goal.board(size.parse().unwrap()).unwrap())
}

/// Asserts that `drawn` covers `kinds` boards evenly: chi-squared is within four deviations.
#[track_caller]
fn assert_uniform(drawn: &[Board], kinds: usize) {
    let mut times = HashMap::new();
    for board in drawn {
        *times.entry(board).or_insert(0.0) += 1.0;
    }
    assert_eq!(times.len(), kinds);
    let (expected, freedom) = (drawn.len() as f64 / kinds as f64, kinds as f64 - 1.0);
    let chi_squared: f64 =
        times.values().map(|seen: &f64| (seen - expected).powi(2) / expected).sum();
    assert!((chi_squared - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(), "{chi_squared}");
}

#[test]
fn random_boards_are_uniform_over_their_half() {
    for goal in &Goal::NAMED {
        let solvable = distances("2x3", goal, 21);
        for kind in [Kind::Solvable, Kind::Unsolvable] {
            let drawn = boards("2x3", goal, kind, 20_000);
            assert!(
                drawn.iter().all(|board| solvable.contains_key(board) == (kind == Kind::Solvable))
            );
            assert_uniform(&drawn, 360);
        }
    }
}

#[test]
fn small_boards_of_one_length_are_uniform() {
    let drawn = boards("3x3", &Goal::Standard, Kind::Moves(10), 20_000);
    assert_uniform(&drawn, 286);
}

#[test]
fn the_first_boards_of_neighboring_seeds_are_uniform() {
    let first = |seed| generator("2x3", &Goal::Standard, Kind::Solvable, seed).board().unwrap();
    assert_uniform(&(0..20_000).map(first).collect::<Vec<_>>(), 360);
}

#[test]
fn lengths_are_exact_for_every_shape_and_goal() {
    for size in ["2x3", "3x3", "4x3", "2x6", "4x4", "2x9", "5x5"] {
        for goal in &Goal::NAMED {
            let truth = distances(size, goal, 9);
            for moves in [0, 1, 2, 5, 9] {
                for board in boards(size, goal, Kind::Moves(moves), 5) {
                    assert_eq!(truth.get(&board), Some(&moves), "{board:?} to {goal}");
                }
            }
        }
    }
}

#[test]
fn deep_boards_have_their_length_by_another_search() {
    for (size, moves) in [("3x4", 34), ("2x6", 34), ("4x4", 38), ("5x5", 30)] {
        for board in boards(size, &Goal::Standard, Kind::Moves(moves), 2) {
            assert_eq!(solver::Solver::new(&board).unwrap().moves(), Some(moves), "{board:?}");
        }
    }
    for board in boards("20x20", &Goal::Standard, Kind::Moves(300), 2) {
        assert_eq!(board.manhattan(), 300);
    }
}

/// This snapshot is a promise to users. A change that alters it is a fault.
#[test]
fn seeds_stand_for_the_same_boards_in_every_release() {
    let mut lines = String::new();
    for (size, goal, kind) in [
        ("4x4", Goal::Standard, Kind::Solvable),
        ("2x3", Goal::Snail, Kind::Unsolvable),
        ("3x3", Goal::Standard, Kind::Moves(20)),
        ("4x4", Goal::Standard, Kind::Moves(24)),
        ("4x4", Goal::Standard, Kind::Moves(45)),
        ("3x4", Goal::BlankFirst, Kind::Moves(36)),
        ("5x5", Goal::Snail, Kind::Moves(20)),
        ("6x6", Goal::Standard, Kind::Moves(61)),
    ] {
        writeln!(lines, "{size} {goal} {kind:?}").unwrap();
        for board in boards(size, &goal, kind, 2) {
            writeln!(lines, "    {}", board.one_line()).unwrap();
        }
    }
    assert_snapshot!(lines);
}

#[test]
fn what_is_impossible_or_out_of_reach_is_refused() {
    let requests =
        [("2x2", 7), ("3x3", 32), ("4x4", 81), ("4x4", 80), ("6x6", 150), ("9x9", usize::MAX)];
    let refusal = |(size, moves): (&str, usize)| {
        let made = Generator::new(size.parse().unwrap(), &Goal::Standard, Kind::Moves(moves), 1);
        made.and_then(|mut generator| generator.board()).unwrap_err().to_string()
    };
    assert_snapshot!(requests.map(refusal).join("\n").replace(&usize::MAX.to_string(), "<most>"));
}

#[test]
fn the_command_writes_the_same_boards_as_lines_and_as_files() {
    let folder = tempfile::tempdir().unwrap();
    let generate = |options: &str| {
        let line = format!("generate --size 2x4 --moves 7 --count 2 {options}");
        crate::run::command(&line).current_dir(&folder).output().unwrap()
    };
    let lines = String::from_utf8(generate("--seed 1").stdout).unwrap();
    assert!(generate("--seed 1 --output new").status.success());
    assert_eq!(generate("--seed 2 --output new").status.code(), Some(2), "files are not lost");

    let expected = boards("2x4", &Goal::Standard, Kind::Moves(7), 2);
    assert_eq!(lines, format!("{}\n{}\n", expected[0].one_line(), expected[1].one_line()));
    for (number, board) in (1..).zip(expected) {
        let file = folder.path().join(format!("new/2x4-07-{number}.txt"));
        assert_eq!(fs::read_to_string(file).unwrap(), board.to_string());
    }
}

#[test]
fn narrow_boards_reach_the_depth_that_is_promised() {
    for size in ["2x7", "8x2"] {
        let board = &boards(size, &Goal::Standard, Kind::Moves(60), 1)[0];
        let answer = solver::solve(board, &solver::Options::default()).unwrap();
        assert_eq!(answer.solution().unwrap().moves.len(), 60);
    }
}

#[test]
fn a_range_gives_each_length_in_turn() {
    for (size, least, most) in [("3x3", 5, 12), ("4x4", 0, 9)] {
        let distances = distances(size, &Goal::Snail, most);
        let drawn = boards(size, &Goal::Snail, Kind::Between(least, most), 3 * (most - least + 1));
        for round in drawn.chunks(most - least + 1) {
            let mut lengths: Vec<_> = round.iter().map(|board| distances[board]).collect();
            lengths.sort_unstable();
            assert_eq!(lengths, (least..=most).collect::<Vec<_>>());
        }
    }
}

#[test]
fn distinct_boards_run_out_only_when_there_are_no_more() {
    for (size, kind, count) in [
        ("2x3", Kind::Solvable, 360),
        ("3x3", Kind::Between(0, 6), 1 + 2 + 4 + 8 + 16 + 20 + 39),
        ("4x4", Kind::Between(2, 4), 4 + 10 + 24),
        ("4x4", Kind::Scramble(4), 24),
    ] {
        let mut generator = generator(size, &Goal::Standard, kind, 1).distinct();
        let drawn: HashSet<_> = (0..count).map(|_| generator.board().unwrap()).collect();
        assert_eq!(drawn.len(), count);
        assert_eq!(generator.board(), Err(GenerateError::UsedUp { found: count }));
    }
}

#[test]
fn the_key_is_true_and_keeps_what_the_folder_had() {
    let folder = tempfile::tempdir().unwrap();
    let key = folder.path().join("expected.tsv");
    fs::write(
        &key,
        "\u{feff}note\tShortest\tfile\r\nmine\t3\told.txt\r\nstale\t99\t3x3-random-1.txt\r\n",
    )
    .unwrap();
    for flags in ["--moves 5..9 --distinct", "--scramble 30", "", "--unsolvable", "--scramble 30"] {
        let line = format!("generate --size 3x3 --count 4 --seed 1 --output . {flags}");
        assert!(crate::run::command(&line).current_dir(&folder).status().unwrap().success());
    }
    let (text, distances) =
        (fs::read_to_string(key).unwrap(), distances("3x3", &Goal::Standard, 31));
    let rows: Vec<Vec<_>> = text.lines().map(|line| line.split('\t').collect()).collect();
    assert_eq!(
        rows[..2],
        [vec!["note", "Shortest", "file", "moves", "goal"], vec!["mine", "3", "old.txt"]]
    );
    assert_eq!(rows.len(), 2 + 16);
    for row in &rows[2..] {
        let board: Board = fs::read_to_string(folder.path().join(row[2])).unwrap().parse().unwrap();
        assert_eq!(row[1], distances.get(&board).map_or("unsolvable".to_owned(), usize::to_string));
        assert_eq!(board.replay(&row[3].parse().unwrap()).unwrap().is_goal(), board.is_solvable());
    }
}
