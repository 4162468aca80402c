//! Boards made from other boards.

use std::collections::{HashSet, VecDeque};

use board::{Board, Shape, Tile};
use solver::generate::Random;

fn rearranged(board: &Board, change: impl FnOnce(&mut [Tile])) -> Board {
    let mut tiles = board.tiles().to_vec();
    change(&mut tiles);
    Board::new(board.shape(), tiles).expect("the same tiles are still a board")
}

pub(crate) fn exchanged(board: &Board, first: usize, second: usize) -> Board {
    rearranged(board, |tiles| tiles.swap(first, second))
}

/// Every board that differs in two cells, of which one may be the blank's.
pub(crate) fn exchanges(board: &Board) -> impl Iterator<Item = Board> {
    let cells = 0..board.tiles().len();
    cells.flat_map(move |last| (0..last).map(move |first| exchanged(board, first, last)))
}

/// Every board that can reach `goal`, with its distance. The nearest come first.
pub(crate) fn by_distance(goal: &Board) -> impl Iterator<Item = (Board, usize)> + use<> {
    let (mut queue, mut seen) =
        (VecDeque::from([(goal.clone(), 0)]), HashSet::from([goal.clone()]));
    std::iter::from_fn(move || {
        let (board, moves) = queue.pop_front()?;
        let unseen = board.neighbors().filter(|next| seen.insert(next.clone()));
        queue.extend(unseen.map(|next| (next, moves + 1)));
        Some((board, moves))
    })
}

/// Any board of `shape`, solvable or not.
pub(crate) fn shuffled(shape: Shape, random: &mut Random) -> Board {
    rearranged(&Board::solved(shape), |tiles| _ = random.shuffle(tiles))
}

pub(crate) fn transposed(board: &Board) -> Board {
    let column = |col| board.rows().map(|row| row[col]).collect::<Vec<_>>();
    let columns: Vec<_> = (0..board.shape().cols()).map(column).collect();
    Board::from_rows(columns).expect("the same tiles are still a board")
}

/// A square board with one more row and column, which agrees with it wherever both have a cell.
pub(crate) fn bordered(board: &Board) -> Board {
    let side = board.dimension() + 1;
    let mut spare = board.tiles().len() as Tile..;
    let mut row = |row| -> Vec<_> {
        (0..side).filter_map(|col| board.tile_at(row, col).or_else(|| spare.next())).collect()
    };
    Board::from_rows((0..side).map(&mut row).collect::<Vec<_>>()).expect("each tile is there once")
}
