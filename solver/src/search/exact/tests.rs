//! The searches that store boards, and their estimates, against plain breadth-first search.

use board::{Board, Goal, Move, Shape};
use proptest::prelude::*;

use super::{astar, bidirectional};
use crate::control::Control;
use crate::testing::distances;
use crate::{BuiltinEstimator, Engine, Estimator, Heuristic, Limit, Options};

const HEURISTICS: [Heuristic; 3] =
    [Heuristic::Hamming, Heuristic::Manhattan, Heuristic::LinearConflict];

fn shape(size: &str) -> Shape {
    size.parse().unwrap()
}

/// The length that A* under each heuristic and the bidirectional search all find and replay.
fn agreed_length(board: &Board, goal: &Board) -> usize {
    let control = Control::unlimited();
    let both_ways = bidirectional::solve(board, goal, &control).unwrap();
    assert_eq!(&board.replay(&both_ways).unwrap(), goal);
    for heuristic in HEURISTICS {
        let path = astar::solve(board, goal, Some(heuristic), &control).unwrap().unwrap();
        assert_eq!(&board.replay(&path).unwrap(), goal);
        assert_eq!(path.len(), both_ways.len(), "{board:?} by {heuristic}");
    }
    both_ways.len()
}

#[test]
fn estimates_are_admissible_consistent_and_rise_in_strength() {
    let cases = [("3x3", Goal::Snail), ("2x4", Goal::Standard), ("4x2", Goal::BlankFirst)];
    for (size, goal) in cases {
        let goal = goal.board(shape(size)).unwrap();
        let estimators = HEURISTICS.map(|it| BuiltinEstimator::new(it, &goal, None));
        let estimates = |board: &Board| estimators.each_ref().map(|it| it.estimate(board));
        for (board, distance) in distances(&goal, usize::MAX) {
            let here = estimates(&board);
            assert!(here.is_sorted() && here[2] <= distance, "{board:?}: {here:?}");
            assert_eq!(here[..2], [board.hamming_to(&goal), board.manhattan_to(&goal)]);
            for there in board.neighbors().map(|next| estimates(&next)) {
                assert!(here.iter().zip(there).all(|(a, b)| a.abs_diff(b) <= 1), "{board:?}");
            }
        }
    }
}

#[test]
fn lengths_equal_breadth_first_distances() {
    let cases = [("2x2", 6), ("2x3", 21), ("3x2", 21), ("4x4", 8), ("3x6", 7), ("9x9", 6)];
    for ((size, depth), goal) in cases.into_iter().zip(Goal::NAMED.iter().cycle()) {
        let goal = goal.board(shape(size)).unwrap();
        for (board, distance) in distances(&goal, depth) {
            assert_eq!(agreed_length(&board, &goal), distance, "{board:?}");
        }
    }
}

#[test]
fn the_tables_estimate_is_admissible_and_consistent_and_beats_linear_conflict() {
    let goal = Goal::Snail.board(shape("3x4")).unwrap();
    let options = Options { goal: Goal::Snail, ..Options::default() };
    let tables = Engine::new(options).estimator(goal.shape()).unwrap();
    let conflicts = BuiltinEstimator::new(Heuristic::LinearConflict, &goal, None);
    let (mut ours, mut classic) = (0, 0);
    for (board, distance) in distances(&goal, 16) {
        let here = tables.estimate(&board);
        assert!(here <= distance, "{board:?}");
        assert!(board.neighbors().all(|next| tables.estimate(&next).abs_diff(here) == 1));
        assert!(tables.estimate(&board.twin()) > 0);
        (ours, classic) = (ours + here, classic + conflicts.estimate(&board));
    }
    assert!(ours > classic);
}

#[test]
fn the_hardest_3x3_takes_31_moves() {
    let board = Board::from_rows([[8, 6, 7], [2, 5, 4], [3, 0, 1]]).unwrap();
    assert_eq!(agreed_length(&board, &Board::solved(board.shape())), 31);
}

#[test]
fn both_searches_stop_within_the_memory_limit_and_when_cancelled() {
    const LIMIT: u64 = 2_000_000;
    let limited = Options { memory_limit: Some(LIMIT), ..Options::default() };
    let cancelled = Options::default();
    cancelled.monitor.cancel();
    for shape in [shape("4x4"), shape("40x40")] {
        let goal = Board::solved(shape);
        let far = Goal::Snail.board(shape).unwrap();
        let board = if far.is_solvable() { far } else { far.twin() };
        for (options, limit) in [(&limited, Limit::Memory(LIMIT)), (&cancelled, Limit::Cancelled)] {
            let control = Control::new(options);
            assert_eq!(astar::solve(&board, &goal, None, &control), Err(limit));
            assert_eq!(bidirectional::solve(&board, &goal, &control), Err(limit));
            assert!(control.peak_memory() <= LIMIT);
        }
    }
}

fn any_board(shape: Shape) -> impl Strategy<Value = Board> {
    let tiles = Just(Board::solved(shape).tiles().to_vec()).prop_shuffle();
    tiles.prop_map(move |tiles| Board::new(shape, tiles).unwrap())
}

fn any_shape(sizes: &'static [&'static str]) -> impl Strategy<Value = Shape> {
    prop::sample::select(sizes).prop_map(shape)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_twin_agrees_with_parity(
        (board, goal) in any_shape(&["2x2", "2x3", "3x2", "2x4", "4x2", "3x3"])
            .prop_flat_map(|shape| (any_board(shape), any_board(shape)))
    ) {
        let path = astar::solve(&board, &goal, None, &Control::unlimited()).unwrap();
        prop_assert_eq!(path.is_some(), board.can_reach(&goal));
    }

    #[test]
    fn the_searches_agree_on_any_shape_and_goal(
        goal in any_shape(&["2x5", "3x3", "3x4", "4x4", "2x9", "5x5", "7x3", "12x12"])
            .prop_flat_map(any_board),
        walk in prop::collection::vec(prop::sample::select(&Move::ALL), 0..24),
    ) {
        let board = walk.iter().fold(goal.clone(), |board, &step| board.after(step).unwrap_or(board));
        prop_assert!(agreed_length(&board, &goal) <= walk.len());
    }
}
