//! The engine against exhaustive search, published lengths and replay.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use board::{Board, Goal, Path, Shape};
use proptest::prelude::*;
use solver::generate::Kind;
use solver::{
    Algorithm, Answer, Effort, Engine, Heuristic, Limit, Options, OptionsError, Outcome, solve,
};

use crate::truth::{distances, every_shortest, generator, nearer};

/// The transposed goal, which is known to need 72 moves.
const HARD_4X4: &str = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0";

fn solve_all(boards: &[Board], options: Options) -> Vec<Answer> {
    Engine::new(options).solve_all(boards).into_iter().map(Result::unwrap).collect()
}

fn random(size: &str, goal: &Goal, seed: u64) -> Board {
    generator(size, goal, Kind::Solvable, seed).board().unwrap()
}

/// The answer's length and lower bound, once its moves are seen to solve the board.
fn replayed(board: &Board, answer: &Answer) -> (usize, usize) {
    let solution = answer.solution().unwrap();
    assert!(board.replay(&solution.moves).unwrap().is_goal());
    (solution.moves.len(), solution.lower_bound)
}

#[test]
fn every_3x3_and_2x4_gets_the_first_shortest_solution_of_breadth_first_search() {
    agree_with_breadth_first_search(Shape::new(3, 3).unwrap(), 181_440);
    agree_with_breadth_first_search(Shape::new(2, 4).unwrap(), 20_160);
}

fn agree_with_breadth_first_search(shape: Shape, count: usize) {
    let distances = distances(&Board::solved(shape));
    let boards: Vec<Board> = distances.keys().cloned().collect();
    assert_eq!(boards.len(), count);
    let first: HashMap<&Board, _> =
        boards.iter().map(|b| (b, nearer(b, &distances).next())).collect();
    for (board, answer) in boards.iter().zip(solve_all(&boards, Options::default())) {
        let steps = std::iter::successors(first[board].as_ref(), |(_, next)| first[next].as_ref());
        let expected: Path = steps.map(|(step, _)| *step).collect();
        assert_eq!(answer.solution().unwrap().moves, expected, "{board:?}");
        assert_eq!(answer.solution().unwrap().lower_bound, distances[board]);
    }
}

#[test]
fn all_the_shortest_solutions_come_in_alphabetical_order() {
    let goal = Goal::Snail;
    let distances = distances(&goal.board(Shape::new(2, 4).unwrap()).unwrap());
    let mut engine = Engine::new(Options { goal, ..Options::default() });
    let mut most = 0;
    for board in distances.keys().filter(|board| board.tiles()[0] == 5 && board.tiles()[1] < 3) {
        let mut listed = Vec::new();
        let visit = |path: &Path| {
            listed.push(path.to_string());
            ControlFlow::Continue(())
        };
        engine.each_shortest(board, visit).unwrap();
        assert_eq!(listed, every_shortest(board, &distances));
        most = most.max(listed.len());
    }
    assert!(most > 5);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: prop::test_runner::RngSeed::Fixed(2),
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_exact_algorithms_agree_for_any_shape_and_goal(
        size in prop::sample::select(&["2x2", "2x3", "3x2", "2x4", "4x2", "3x3", "2x5", "5x2"][..]),
        seed: u64,
    ) {
        let goal = random(size, &Goal::Standard, seed);
        let options = Options { goal: Goal::Given(goal.clone()), ..Options::default() };
        let board = random(size, &options.goal, !seed);
        let moves = |algorithm, heuristic| {
            let answer = solve(&board, &Options { algorithm, heuristic, ..options.clone() }).unwrap();
            answer.solution().unwrap().moves.clone()
        };
        let first = moves(Algorithm::Auto, None);
        prop_assert_eq!(&board.replay(&first).unwrap(), &goal);
        prop_assert_eq!(&moves(Algorithm::Ida, Some(Heuristic::LinearConflict)), &first);
        if first.len() < 23 {
            prop_assert_eq!(&moves(Algorithm::Ida, Some(Heuristic::Hamming)), &first);
        }
        // Erratic, and 0 for many boards, but never too high.
        let erratic = |board: &Board| board.manhattan_to(&goal) * usize::from(board.tiles()[0] != 1);
        if first.len() < 30 {
            let answer = Engine::new(options.clone()).solve_with(&board, &erratic).unwrap();
            prop_assert_eq!(&answer.solution().unwrap().moves, &first);
        }
        prop_assert_eq!(moves(Algorithm::Astar, None).len(), first.len());
        prop_assert_eq!(moves(Algorithm::Bidirectional, None).len(), first.len());
        prop_assert_eq!(solve(&board.twin(), &options).unwrap().outcome, Outcome::Unsolvable);
    }
}

#[test]
fn a_huge_board_near_its_goal_gets_its_shortest_answer() {
    // Each of these moves takes a tile that was home one step away, so none can be saved.
    let scramble: Path = "uuululuullldlddl".parse().unwrap();
    for size in ["10x10", "1000x1000", "9x1024"] {
        let board = Board::solved(size.parse().unwrap()).replay(&scramble).unwrap();
        for effort in [Effort::Fast, Effort::Normal, Effort::Optimal] {
            let answer = solve(&board, &Options { effort, ..Options::default() }).unwrap();
            assert_eq!(replayed(&board, &answer), (scramble.len(), scramble.len()));
        }
    }
}

#[test]
fn a_mixed_batch_gets_the_answers_that_its_boards_get_alone() {
    let sizes = ["4x4", "3x3", "6x6", "2x6", "4x4", "12x3", "3x3", "5x5", "4x3"];
    let mut boards: Vec<Board> =
        sizes.iter().zip(0..).map(|(size, seed)| random(size, &Goal::Standard, seed)).collect();
    boards[4] = boards[4].twin();
    let options = |threads| Options {
        effort: Effort::Fast,
        threads: NonZeroUsize::new(threads),
        ..Options::default()
    };
    for (board, answer) in boards.iter().zip(solve_all(&boards, options(3))) {
        assert_eq!(answer.outcome, solve(board, &options(1)).unwrap().outcome);
        if board.is_solvable() {
            let (length, lower_bound) = replayed(board, &answer);
            assert!(board.manhattan() <= lower_bound && lower_bound <= length);
        }
    }
}

#[test]
fn a_fast_answer_attempts_no_hard_proof() {
    let board: Board = HARD_4X4.parse().unwrap();
    let answer = solve(&board, &Options { effort: Effort::Fast, ..Options::default() }).unwrap();
    let (length, lower_bound) = replayed(&board, &answer);
    assert!(lower_bound == 62 && length >= 72);
    assert!(answer.nodes < 10_000_000, "{} nodes", answer.nodes);
}

#[test]
fn tables_left_by_other_boards_change_no_answer() {
    let mut generator = generator("5x5", &Goal::Standard, Kind::Moves(46), 3);
    let boards: Vec<Board> = (0..48).map(|_| generator.board().unwrap()).collect();
    let answers = solve_all(&boards, Options::default());
    for (board, answer) in boards.iter().zip(answers).skip(40) {
        assert_eq!(replayed(board, &answer), (46, 46));
        assert_eq!(answer.outcome, solve(board, &Options::default()).unwrap().outcome);
    }
}

#[test]
fn a_goal_of_another_shape_fails_only_its_own_board() {
    let goal: Board = "1 2/3 0".parse().unwrap();
    let boards = ["1 2 3/4 0 5".parse().unwrap(), "1 0/3 2".parse().unwrap()];
    let mut engine = Engine::new(Options { goal: Goal::Given(goal), ..Options::default() });
    let results = engine.solve_all(&boards);
    assert!(matches!(results[0], Err(OptionsError::Goal(_))));
    assert_eq!(replayed(&boards[1], results[1].as_ref().unwrap()), (1, 1));
}

#[test]
fn options_that_contradict_each_other_are_refused() {
    let board: Board = HARD_4X4.parse().unwrap();
    let (algorithm, effort) = (Algorithm::Beam, Effort::Optimal);
    let refusal = solve(&board, &Options { algorithm, effort, ..Options::default() }).unwrap_err();
    assert_eq!(refusal, OptionsError::Effort(algorithm, effort));
}

#[test]
fn prepared_tables_spare_nodes_and_change_no_answer() {
    let board = random("3x4", &Goal::Standard, 1);
    let mut engine = Engine::new(Options::default());
    engine.prepare(board.shape()).unwrap();
    let (prepared, fresh) =
        (engine.solve(&board).unwrap(), solve(&board, &Options::default()).unwrap());
    assert!(prepared.outcome == fresh.outcome && prepared.nodes * 2 < fresh.nodes);
}

#[test]
fn little_memory_means_weaker_tables_and_the_same_answer() {
    let boards: Vec<Board> = (0..3).map(|seed| random("3x5", &Goal::Standard, seed)).collect();
    let tight = solve_all(&boards, Options { memory_limit: Some(3_000_000), ..Options::default() });
    for (tight, free) in tight.iter().zip(solve_all(&boards, Options::default())) {
        assert_eq!(tight.outcome, free.outcome);
        assert!(tight.peak_memory <= 3_000_000);
    }
}

#[test]
fn a_limit_leaves_an_unproven_answer_unless_only_a_proof_will_do() {
    let board: Board = HARD_4X4.parse().unwrap();
    let timed = Options { time_limit: Some(Duration::ZERO), ..Options::default() };
    let cancelled = Options::default();
    cancelled.monitor.cancel();
    for options in [&timed, &cancelled] {
        let (length, lower_bound) = replayed(&board, &solve(&board, options).unwrap());
        assert!(lower_bound < 72 && 72 <= length);
    }
    let answer = solve(&board, &Options { effort: Effort::Optimal, ..timed }).unwrap();
    assert_eq!(answer.outcome, Outcome::Limit(Limit::Time(Duration::ZERO)));
    let answer = solve(&board, &Options { algorithm: Algorithm::Ida, ..cancelled }).unwrap();
    assert_eq!(answer.outcome, Outcome::Limit(Limit::Cancelled));
}
