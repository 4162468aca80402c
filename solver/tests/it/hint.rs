//! Hints against exhaustive search, and followed to the goal.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use board::{Board, Goal, Move, Path};
use solver::generate::Kind;
use solver::{Algorithm, Effort, Engine, Heuristic, Hint, Options};

use crate::truth::{boards, distances, nearer};

/// The recommended moves, each of which is replayed with the rest of its solution.
fn replayed(board: &Board, hint: &Hint, goal: &Board) -> Vec<Move> {
    for best in &hint.best {
        assert_eq!(board.move_of_tile(best.tile), Some(best.step));
        assert_eq!(best.rest.len() + 1, hint.answer.solution().unwrap().moves.len());
        assert_eq!(&board.after(best.step).unwrap().replay(&best.rest).unwrap(), goal);
    }
    hint.best.iter().map(|best| best.step).collect()
}

#[test]
fn the_best_moves_are_those_that_lead_nearer() {
    let cases = [
        ("2x2", Goal::Standard, Algorithm::Auto, None, 1),
        ("3x2", Goal::Standard, Algorithm::Astar, None, 1),
        ("2x4", Goal::BlankFirst, Algorithm::Ida, Some(Heuristic::Manhattan), 40),
        ("3x3", Goal::Snail, Algorithm::Auto, None, 10),
    ];
    for (size, goal, algorithm, heuristic, stride) in cases {
        let end = goal.board(size.parse().unwrap()).unwrap();
        let distances = distances(&end);
        let mut boards: Vec<Board> = distances.keys().cloned().collect();
        boards.sort_by(|a, b| a.tiles().cmp(b.tiles()));
        let boards: Vec<Board> = boards.into_iter().step_by(stride).collect();
        let mut engine = Engine::new(Options { goal, algorithm, heuristic, ..Options::default() });
        for (board, hint) in boards.iter().zip(engine.hint_batch(&boards).unwrap()) {
            let expected: Vec<Move> = nearer(board, &distances).map(|(step, _)| step).collect();
            assert_eq!(replayed(board, &hint, &end), expected, "{board:?}");
            assert!(hint.is_complete);
        }
        assert_eq!(engine.hint(&end.twin(), None).unwrap().best, []);
    }
}

#[test]
fn the_best_moves_start_the_list_of_every_shortest_solution() {
    let mut engine = Engine::new(Options::default());
    let mut with_a_choice = 0;
    for (size, moves) in [("4x4", 44), ("3x4", 36), ("5x5", 30)] {
        for board in boards(size, &Goal::Standard, Kind::Moves(moves), 25) {
            let mut expected = BTreeSet::new();
            let listed = engine.each_shortest(&board, |path| {
                expected.extend(path.iter().next());
                ControlFlow::Continue(())
            });
            listed.unwrap();
            let hint = engine.hint(&board, None).unwrap();
            let best = replayed(&board, &hint, &Board::solved(board.shape()));
            assert_eq!(best, Vec::from_iter(expected), "{board:?}");
            with_a_choice += usize::from(best.len() > 1);
        }
    }
    assert!(with_a_choice > 5, "{with_a_choice}");
}

#[test]
fn following_hints_reaches_the_goal_without_a_proof() {
    let mut engine = Engine::new(Options { effort: Effort::Fast, ..Options::default() });
    for mut board in boards("5x5", &Goal::Standard, Kind::Solvable, 2) {
        // A move against the advice costs no more than taking it back.
        let first = engine.hint(&board, None).unwrap();
        let is_wrong = |&step: &Move| step != first.best[0].step && board.after(step).is_some();
        let wrong = Move::ALL.into_iter().find(is_wrong).unwrap();
        board.slide([wrong]).unwrap();
        let mut known = first.solution_after(wrong).unwrap();
        assert!(!first.is_complete && board.replay(&known).unwrap().is_goal());
        while !board.is_goal() {
            let hint = engine.hint(&board, Some(&known)).unwrap();
            let step = replayed(&board, &hint, &Board::solved(board.shape()))[0];
            board.slide([step]).unwrap();
            let rest = hint.solution_after(step).unwrap();
            assert!(rest.len() < known.len());
            known = rest;
        }
    }
}

#[test]
fn moves_that_solve_nothing_are_not_recommended() {
    let mut engine = Engine::new(Options { effort: Effort::Fast, ..Options::default() });
    let board = &boards("6x6", &Goal::Standard, Kind::Solvable, 1)[0];
    let hint = engine.hint(board, Some(&Path::new())).unwrap();
    assert_eq!(replayed(board, &hint, &Board::solved(board.shape())).len(), 1);
}
