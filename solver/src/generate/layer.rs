//! Every board at one distance from the goal, for shapes small enough to search whole.

use board::{Board, Move};

use super::GenerateError;
use crate::best_first::{Key, Packed};

pub(super) const MOST_CELLS: usize = 10;

/// Boards in ascending order.
pub(super) type Layer = Vec<Packed>;

/// The layers from the goal to a distance of `moves`, by breadth-first search. Every move changes the
/// distance by one, so a layer's neighbors are in the next layer unless they are in the one before.
pub(super) fn up_to(goal: &Board, moves: usize) -> Result<Vec<Layer>, GenerateError> {
    let (shape, mut layers) = (goal.shape(), vec![vec![Packed::of(goal)]]);
    for most in 0..moves {
        let neighbors = |board: &Packed| Move::ALL.map(|step| board.after(shape, step));
        let mut next: Layer = layers[most].iter().flat_map(neighbors).flatten().collect();
        next.sort_unstable();
        next.dedup();
        next.retain(|board| layers[most.saturating_sub(1)].binary_search(board).is_err());
        if next.is_empty() {
            return Err(GenerateError::Impossible { shape, moves, most });
        }
        layers.push(next);
    }
    Ok(layers)
}
