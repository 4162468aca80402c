//! Seeded boards, and what plain breadth-first search knows of them.

use std::collections::HashMap;

use board::{Board, Goal, Move};
use solver::generate::{Generator, Kind};

pub(crate) fn generator(size: &str, goal: &Goal, kind: Kind, seed: u64) -> Generator {
    Generator::new(size.parse().unwrap(), goal, kind, seed).unwrap()
}

pub(crate) fn boards(size: &str, goal: &Goal, kind: Kind, count: usize) -> Vec<Board> {
    let mut generator = generator(size, goal, kind, 1);
    (0..count).map(|_| generator.board().unwrap()).collect()
}

/// Every board within `depth` moves of `goal`, and its distance.
pub(crate) fn within(depth: usize, goal: &Board) -> HashMap<Board, usize> {
    let (mut distances, mut level) = (HashMap::new(), vec![goal.clone()]);
    for distance in 0..=depth {
        level.retain(|it| {
            !distances.contains_key(it) && distances.insert(it.clone(), distance).is_none()
        });
        level = level.iter().flat_map(Board::neighbors).collect();
    }
    distances
}

/// Every board that can reach `goal`, which has at most ten cells, and its distance.
pub(crate) fn distances(goal: &Board) -> HashMap<Board, usize> {
    within(60, goal)
}

/// The moves that lead nearer to the goal, alphabetically, with the boards they give.
pub(crate) fn nearer<'a>(
    board: &'a Board,
    distances: &'a HashMap<Board, usize>,
) -> impl Iterator<Item = (Move, Board)> {
    let moves = Move::ALL.into_iter().filter_map(|step| Some((step, board.after(step)?)));
    moves.filter(|(_, next)| distances[next] < distances[board])
}

/// Every shortest solution, alphabetically.
pub(crate) fn every_shortest(board: &Board, distances: &HashMap<Board, usize>) -> Vec<String> {
    if distances[board] == 0 {
        return vec![String::new()];
    }
    let starting = |(step, next): (Move, Board)| {
        every_shortest(&next, distances).into_iter().map(move |rest| format!("{step}{rest}"))
    };
    nearer(board, distances).flat_map(starting).collect()
}
