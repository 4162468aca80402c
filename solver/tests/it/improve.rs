//! Improved solutions and their losses, against exhaustive search and replay.

use board::{Board, Goal, Move, Path};
use proptest::prelude::*;
use solver::generate::Kind;
use solver::{Algorithm, Effort, Engine, ImproveError, Options};

use crate::truth::{boards, distances};

/// The board at the end of the legal moves among `walk`, and the way back to `goal`.
fn walked(goal: &Board, walk: &[Move]) -> (Board, Path) {
    let mut board = goal.clone();
    let made: Path = walk.iter().copied().filter(|&step| board.slide([step]).is_ok()).collect();
    (board, made.reversed())
}

fn after(board: &Board, path: &Path, count: usize) -> Board {
    board.replay(&path.iter().take(count).collect()).unwrap()
}

fn any_walk(longest: usize) -> impl Strategy<Value = Vec<Move>> {
    prop::collection::vec(prop::sample::select(&Move::ALL), 0..longest)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::with_cases(24)
    })]

    #[test]
    fn the_losses_are_the_moves_that_lead_away(walk in any_walk(300)) {
        let goal = Goal::Snail.board("2x4".parse().unwrap()).unwrap();
        let (distances, (board, given)) = (distances(&goal), walked(&goal, &walk));
        let mut engine = Engine::new(Options { goal: Goal::Snail, ..Options::default() });
        let improved = engine.improve(&board, &given).unwrap();
        let distance = |count| distances[&after(&board, &given, count)];
        let away = (0..given.len()).filter(|&place| distance(place + 1) > distance(place));
        let losses: Vec<_> = improved.losses.iter().map(|it| (it.moves.clone(), it.lost)).collect();
        prop_assert_eq!(losses, away.map(|place| (place..place + 1, 2)).collect::<Vec<_>>());
        prop_assert_eq!(improved.answer.solution().unwrap().moves.len(), distance(0));
    }

    #[test]
    fn each_loss_on_a_large_board_is_true(
        walk in any_walk(400),
        size in prop::sample::select(&["2x30", "12x2", "9x9"]),
    ) {
        let (board, given) = walked(&Board::solved(size.parse().unwrap()), &walk);
        let mut engine = Engine::new(Options { algorithm: Algorithm::Reduce, ..Options::default() });
        let improved = engine.improve(&board, &given).unwrap();
        let moves = &improved.answer.solution().unwrap().moves;
        prop_assert!(board.replay(moves).unwrap().is_goal());
        let lost: usize = improved.losses.iter().map(|loss| loss.lost).sum();
        prop_assert!(moves.len() + lost <= given.len());
        prop_assert!(improved.losses.is_sorted_by(|a, b| a.moves.end <= b.moves.start));
        for loss in improved.losses.iter().filter(|_| !improved.answer.solution().unwrap().is_optimal()) {
            let goal = Goal::Given(after(&board, &given, loss.moves.end));
            let options = Options { goal, algorithm: Algorithm::Astar, ..Options::default() };
            let across = solver::solve(&after(&board, &given, loss.moves.start), &options).unwrap();
            prop_assert!(across.solution().unwrap().moves.len() + loss.lost <= loss.moves.len());
        }
    }
}

#[test]
fn a_detour_in_a_good_solution_is_found_and_cut_out() {
    let board = &boards("7x7", &Goal::Standard, Kind::Solvable, 1)[0];
    let fast = Options { effort: Effort::Fast, ..Options::default() };
    let good = solver::solve(board, &fast).unwrap().solution().unwrap().moves.clone();
    let back = good.iter().nth(99).unwrap().opposite();
    let detour = good.iter().take(100).chain([back, back.opposite()]).chain(good.iter().skip(100));
    let mut engine = Engine::new(Options { algorithm: Algorithm::Reduce, ..Options::default() });
    let improved = engine.improve(board, &detour.collect()).unwrap();
    assert!(improved.answer.solution().unwrap().moves.len() <= good.len());
    assert!(improved.losses.iter().any(|loss| loss.moves.contains(&101)), "{:?}", improved.losses);
}

#[test]
fn a_limit_leaves_the_given_solution_and_no_other_moves_are_taken() {
    let board: Board = "0 1 3/4 2 5/7 8 6".parse().unwrap();
    let options = Options { algorithm: Algorithm::Ida, ..Options::default() };
    options.monitor.cancel();
    let mut improve = {
        let mut engine = Engine::new(options);
        move |moves: &str| engine.improve(&board, &moves.parse().unwrap())
    };
    assert_eq!(improve("rdrd").unwrap().answer.solution().unwrap().moves.to_string(), "rdrd");
    assert!(matches!(improve("rd"), Err(ImproveError::NotSolved(_))));
    assert!(matches!(improve("u"), Err(ImproveError::Illegal(_))));
}
