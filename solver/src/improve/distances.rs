//! Finds lost moves from the distances to the goal along a solution.
//!
//! A stretch of `n` moves that brings the goal `k` nearer has lost `n - k`. Each stretch that has lost
//! any is halved by solving the board in its middle, until only single moves are left.

use std::iter;

use board::{Board, Path};

use super::Loss;
use crate::{ALWAYS_PROVEN_CELLS, Engine, OptionsError, Solution};

/// A place in the solution, and the distance to the goal from there.
#[derive(Clone, Copy)]
struct Point {
    place: usize,
    distance: usize,
}

/// How many boards may be solved. Where a proof is not certain, each can take seconds.
fn most_solved(board: &Board) -> usize {
    if board.shape().cells() <= ALWAYS_PROVEN_CELLS { 4096 } else { 64 }
}

/// Every loss of `given`, on a board whose shortest solution has `shortest` moves. A stretch stays whole
/// if the distance in its middle cannot be proven.
pub(super) fn losses(
    engine: &mut Engine,
    board: &Board,
    given: &Path,
    shortest: usize,
) -> Result<Vec<Loss>, OptionsError> {
    let whole = [Point { place: 0, distance: shortest }, Point { place: given.len(), distance: 0 }];
    let (mut open, mut settled, mut budget) = (vec![whole], Vec::new(), most_solved(board));
    loop {
        open.retain(|&stretch| lost(stretch) > 0);
        settled.extend(open.extract_if(.., |[from, to]| to.place - from.place == 1));
        if open.is_empty() || open.len() > budget {
            break;
        }
        budget -= open.len();
        let middle = |[from, to]: [Point; 2]| from.place.midpoint(to.place);
        let middles = boards_at(board, given, open.iter().copied().map(middle));
        for (stretch, answer) in iter::zip(std::mem::take(&mut open), engine.answers(&middles)?) {
            match answer.solution().and_then(Solution::proven_length) {
                Some(distance) => {
                    let point = Point { place: middle(stretch), distance };
                    open.extend([[stretch[0], point], [point, stretch[1]]]);
                }
                None => settled.push(stretch),
            }
        }
    }
    settled.append(&mut open);
    settled.sort_by_key(|[from, _]| from.place);
    Ok(settled
        .into_iter()
        .map(|it| Loss { moves: it[0].place..it[1].place, lost: lost(it) })
        .collect())
}

fn lost([from, to]: [Point; 2]) -> usize {
    to.place - from.place + to.distance - from.distance
}

/// The boards after so many moves of `path`, for `places` that rise.
fn boards_at(start: &Board, path: &Path, places: impl Iterator<Item = usize>) -> Vec<Board> {
    let (mut board, mut moves, mut made) = (start.clone(), path.iter(), 0);
    let board_at = |place| {
        board.slide(moves.by_ref().take(place - made)).expect("the path is legal");
        made = place;
        board.clone()
    };
    places.map(board_at).collect()
}
