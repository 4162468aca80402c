//! Boards that show a flaw, where too few do for chance to find one quickly.
//!
//! They came from long searches with the models of `flaw.rs`. Whether a board shows a flaw depends
//! on where its tiles belong, and not on their numbers. So each serves, turned or mirrored, wherever
//! it fits around the blank of a goal. They are only starting points: the models try every board
//! again before it is used.

use board::{Board, Goal, Shape};

use super::Flaw::{self, BlankCounted, ConflictsByPairs, GivesUp, KeepsFirstPath, Weighted};

/// A flaw, whether the goal is the snail and not the standard one, a shortest length, and a board.
pub(super) const EXPOSING: &[(Flaw, bool, usize, &str)] = &[
    (BlankCounted, false, 13, "8 1 3/2 5 6/4 0 7"),
    (BlankCounted, false, 16, "7 4 2/1 6 3/5 8 0"),
    (BlankCounted, false, 16, "4 7 3/2 1 6/5 8 0"),
    (BlankCounted, false, 19, "5 1 2 4/6 3 7 8/9 15 12 14/13 10 0 11"),
    (BlankCounted, false, 21, "5 1 8 3/9 2 6 4/14 7 11 12/13 15 0 10"),
    (BlankCounted, false, 25, "6 9 2 3/1 8 7 4/14 5 11 12/13 15 0 10"),
    (BlankCounted, true, 13, "1 2 3/5 4 7/8 0 6"),
    (BlankCounted, true, 19, "1 2 9 3/12 14 6 4/0 11 8 5/10 15 13 7"),
    (ConflictsByPairs, false, 28, "8 5 7/6 0 4/3 2 1"),
    (ConflictsByPairs, false, 26, "3 2 0 8/9 4 10 6/1 14 7 11/5 13 15 12"),
    (ConflictsByPairs, false, 26, "0 2 10 3/7 8 5 6/1 9 12 4/13 14 11 15"),
    (ConflictsByPairs, false, 28, "0 2 10 3/7 8 5 6/1 14 12 4/9 13 11 15"),
    (ConflictsByPairs, true, 22, "11 1 3 4/10 2 14 5/12 7 13 15/8 9 0 6"),
    (ConflictsByPairs, true, 25, "0 9 13 4/2 11 15 5/1 10 3 6/12 8 14 7"),
    (Weighted, false, 17, "2 0 5/3 6 8/1 4 7"),
    (Weighted, false, 19, "6 0 5/3 1 8/2 4 7"),
    (Weighted, false, 20, "3 4 7/2 0 5/8 1 6"),
    (Weighted, false, 27, "2 3 8 7/1 14 6 10/5 13 4 15/9 11 0 12"),
    (Weighted, false, 28, "9 1 2 11/13 5 6 3/10 8 12 4/14 0 15 7"),
    (Weighted, false, 30, "2 4 0 6/1 10 15 7/5 13 14 3/11 9 12 8"),
    (Weighted, true, 20, "4 7 0/3 1 8/6 2 5"),
    (Weighted, true, 21, "5 3 6/0 4 8/1 7 2"),
    (Weighted, true, 32, "2 0 12 14/9 11 13 1/15 5 4 3/10 8 7 6"),
    (KeepsFirstPath, false, 11, "1 2 3/8 6 7/4 0 5"),
    (KeepsFirstPath, false, 12, "5 3 4/1 0 2/7 8 6"),
    (KeepsFirstPath, false, 13, "2 7 3/1 5 6/8 0 4"),
    (KeepsFirstPath, true, 12, "4 3 8/1 0 2/7 6 5"),
    (KeepsFirstPath, true, 12, "1 4 6/8 0 3/7 5 2"),
    (GivesUp, false, 28, "0 8 1/6 3 4/5 2 7"),
    (GivesUp, false, 28, "6 5 0/4 8 7/1 3 2"),
    (GivesUp, false, 28, "3 2 0/6 8 7/5 4 1"),
    (GivesUp, false, 26, "5 1 2 4/13 6 3 7/0 11 15 12/9 14 10 8"),
    (GivesUp, true, 26, "12 1 2 4/15 13 6 3/11 14 7 5/10 9 0 8"),
];

/// Unsolvable boards whose usual twins are all near the goal, and whether that is the snail.
const UNSOLVABLE: &[(bool, &str)] = &[
    (false, "5 1 0 3/9 6 2 4/13 10 7 8/14 11 15 12"),
    (false, "2 3 4 8/1 10 6 12/5 11 7 15/9 13 14 0"),
    (true, "12 1 2 3/11 13 14 4/10 15 5 0/9 8 7 6"),
    (true, "2 0 4 5/1 3 14 6/12 13 15 7/11 10 9 8"),
];

/// The largest examples of `flaw` that fit `goal` and need at most `longest` moves, with their
/// lengths. A larger board has room for a mistake to show under more tie-breaks.
pub(crate) fn exposing(flaw: Flaw, goal: &Board, longest: usize) -> Vec<(Board, usize)> {
    let listed = EXPOSING.iter().filter(|it| it.0 == flaw && it.2 <= longest);
    let mut fitted: Vec<_> = listed
        .map(|&(_, is_snail, moves, text)| (text.len(), moves, placed(is_snail, text, goal)))
        .filter(|(.., boards)| !boards.is_empty())
        .collect();
    let largest = fitted.iter().map(|it| it.0).max();
    fitted.retain(|it| Some(it.0) == largest);
    let each = |(_, moves, boards): (_, _, Vec<_>)| boards.into_iter().map(move |it| (it, moves));
    fitted.into_iter().flat_map(each).collect()
}

/// The unsolvable examples of `goal`'s shape.
pub(super) fn unsolvable(goal: &Board) -> Vec<Board> {
    let listed = UNSOLVABLE.iter().filter(|_| goal.tiles().len() == 16);
    listed.flat_map(|&(is_snail, text)| placed(is_snail, text, goal)).collect()
}

/// `goal`, with the tiles around its blank disordered as the example's are, in each of the eight
/// orientations that fits.
fn placed(is_snail: bool, text: &str, goal: &Board) -> Vec<Board> {
    let example: Board = text.parse().expect("an example is a board");
    let own_goal = if is_snail { Goal::Snail } else { Goal::Standard }.board(example.shape());
    let own_goal = own_goal.expect("a named goal fits every shape");
    let place = |shape: Shape, cell| <[usize; 2]>::from(shape.row_col(cell)).map(|it| it as isize);
    let (from, to) = (place(example.shape(), own_goal.blank()), place(goal.shape(), goal.blank()));
    let oriented = |orientation: usize| {
        let moved = |cell: usize| {
            let at = place(example.shape(), cell);
            let [row, col] = [0, 1].map(|axis| {
                let along = axis ^ (orientation >> 2);
                let sign = if orientation >> axis & 1 == 0 { 1 } else { -1 };
                usize::try_from(to[axis] + sign * (at[along] - from[along])).ok()
            });
            goal.tile_at(row?, col?).and(Some(goal.shape().cell(row?, col?)))
        };
        let mut tiles = goal.tiles().to_vec();
        for (cell, home) in example.homes(&own_goal).into_iter().enumerate() {
            tiles[moved(cell)?] = goal.tiles()[moved(home as usize)?];
        }
        Board::new(goal.shape(), tiles).ok()
    };
    (0..8).filter_map(oriented).collect()
}
