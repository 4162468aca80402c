//! The assignment's API, goals, paths and serde.

use std::collections::HashSet;

use board::{Board, BoardError, Goal, IllegalMove, Move, Path, Shape};
use proptest::prelude::*;

use crate::{any_board, board, seeded};

#[test]
fn the_assignments_example() {
    let example = Board::from_rows([[8, 1, 3], [4, 0, 2], [7, 6, 5]]).unwrap();
    assert_eq!((example.dimension(), example.hamming(), example.manhattan()), (3, 5, 10));
    assert_eq!(example.to_string(), "3\n 8  1  3 \n 4  0  2 \n 7  6  5 \n");
    assert_eq!(
        [(0, 0), (2, 1), (3, 0), (0, 3)].map(|(row, col)| example.tile_at(row, col)),
        [Some(8), Some(6), None, None]
    );
    assert!(example.is_solvable() && !example.is_goal());
    let neighbors = ["813/462/705", "813/042/765", "813/420/765", "803/412/765"].map(board);
    assert_eq!(example.neighbors().collect::<Vec<_>>(), neighbors);
}

#[test]
fn boards_of_different_shapes_differ() {
    let boards = ["1 2 3/4 5 0", "1 2/3 4/5 0", "1 2 3/4 5 0"].map(board);
    assert_eq!(HashSet::from(boards.clone()).len(), 2);
    assert!(!boards[0].can_reach(&boards[1]));
}

#[test]
fn only_valid_boards_exist() {
    let error = |rows: &[&[u32]]| Board::from_rows(rows).unwrap_err();
    assert!(matches!(error(&[]), BoardError::Shape(_)));
    assert!(matches!(error(&[&[1, 0]]), BoardError::Shape(_)));
    assert!(matches!(error(&[&[1, 2], &[0]]), BoardError::RaggedRow { row: 1, .. }));
    assert_eq!(error(&[&[1, 2], &[2, 0]]), BoardError::Repeated { index: 2, tile: 2, missing: 3 });
    assert!(matches!(error(&[&[1, 2], &[3, 4]]), BoardError::TooLarge { tile: 4, missing: 0, .. }));
    for size in ["1x5", "2x1025", "3x", "-3x3", "3x3x3", ""] {
        assert!(size.parse::<Shape>().is_err(), "{size}");
    }
}

#[test]
fn named_goals() {
    for (goal, size, expected) in [
        (Goal::Standard, "2x3", "1 2 3/4 5 0"),
        (Goal::BlankFirst, "3x3", "0 1 2/3 4 5/6 7 8"),
        (Goal::Snail, "2x2", "1 2/0 3"),
        (Goal::Snail, "3x3", "1 2 3/8 0 4/7 6 5"),
        (Goal::Snail, "4x4", "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7"),
        (Goal::Snail, "3x4", "1 2 3 4/10 11 0 5/9 8 7 6"),
        (Goal::Snail, "4x2", "1 2/0 3/7 4/6 5"),
    ] {
        assert_eq!(goal.board(size.parse().unwrap()), Ok(board(expected)));
    }
    assert!(Goal::Given(board("1230")).board("3x3".parse().unwrap()).is_err());
}

#[test]
fn an_illegal_move_is_named() {
    let replayed = board("1 0/3 2").replay(&"dld".parse().unwrap());
    assert_eq!(replayed, Err(IllegalMove { index: 2, step: Move::Down }));
    assert!("udx".parse::<Path>().is_err());
}

#[test]
fn serde_uses_rows_and_letters_and_validates() {
    assert_eq!(serde_json::to_string(&board("1 0/3 2")).unwrap(), "[[1,0],[3,2]]");
    assert_eq!(serde_json::to_string(&"UL".parse::<Path>().unwrap()).unwrap(), r#""ul""#);
    assert!(serde_json::from_str::<Board>("[[1,1],[3,2]]").is_err());
    assert!(serde_json::from_str::<Path>(r#""up""#).is_err());
}

#[test]
fn the_largest_boards_print_and_read_back() {
    for size in ["1024x1024", "1023x1023", "2x1024", "1024x2"] {
        let large = Goal::Snail.board(size.parse().unwrap()).unwrap();
        assert_ne!(large.is_solvable(), large.twin().is_solvable());
        assert!(board(&large.to_string()) == large, "{size}");
        assert!(board(&large.one_line().to_string()) == large, "{size}");
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn printing_then_reading_gives_the_same_board(start in any_board(12)) {
        let json = serde_json::to_string(&start)?;
        prop_assert_eq!(&serde_json::from_str::<Board>(&json)?, &start);
        let pretty = serde_json::to_string_pretty(&start)?;
        for text in [start.to_string(), start.one_line().to_string(), json, pretty] {
            prop_assert_eq!(&text.parse::<Board>()?, &start);
        }
    }

    #[test]
    fn solvability_agrees_with_counting_inversions(start in any_board(10)) {
        let tiles: Vec<_> = start.tiles().iter().filter(|&&tile| tile != 0).collect();
        let inversions: usize =
            (0..tiles.len()).map(|at| tiles[..at].iter().filter(|&&tile| tile > tiles[at]).count()).sum();
        let (rows, cols) = (start.shape().rows(), start.shape().cols());
        let rows_below_blank = rows - 1 - start.blank() / cols;
        let is_even = (inversions + (cols - 1) * rows_below_blank).is_multiple_of(2);
        prop_assert_eq!(start.is_solvable(), is_even);
    }

    #[test]
    fn a_path_behaves_as_a_list(moves in prop::collection::vec(prop::sample::select(&Move::ALL[..]), 0..600), keep in 0..600_usize) {
        let mut path: Path = moves.iter().copied().collect();
        let letters: String = moves.iter().map(|step| step.letter()).collect();
        prop_assert_eq!(&path.to_string(), &letters);
        prop_assert_eq!(&letters.parse::<Path>()?, &path);
        prop_assert_eq!(&path.reversed().reversed(), &path);
        for &step in moves.iter().skip(keep).rev() {
            prop_assert_eq!(path.pop(), Some(step));
        }
        prop_assert_eq!(path, moves.into_iter().take(keep).collect());
    }

    #[test]
    fn a_reversed_path_leads_back(start in any_board(5), tries in prop::collection::vec(0..4_usize, 0..80)) {
        let mut end = start.clone();
        let path: Path =
            tries.into_iter().map(|index| Move::ALL[index]).filter(|&step| end.slide([step]).is_ok()).collect();
        prop_assert_eq!(&start.replay(&path)?, &end);
        prop_assert_eq!(end.replay(&path.reversed())?, start);
    }
}
