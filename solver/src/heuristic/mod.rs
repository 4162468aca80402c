//! Lower bounds on the moves that remain.

pub(crate) mod classic;
pub(crate) mod patterns;

use std::{fmt, iter};

use board::{BLANK, Board};

use self::patterns::Patterns;
use crate::Heuristic;
use crate::problem::Problem;

/// A heuristic for one goal. Any `Fn(&Board) -> usize` is one.
///
/// [`Engine::estimator`](crate::Engine::estimator) gives ours, for a search of your own, and
/// [`Engine::solve_with`](crate::Engine::solve_with) runs our search under yours.
pub trait Estimator: Sync {
    /// A number of moves that no solution of `board` goes below. The board has the goal's shape.
    fn estimate(&self, board: &Board) -> usize;
}

impl<F: Fn(&Board) -> usize + Sync> Estimator for F {
    fn estimate(&self, board: &Board) -> usize {
        self(board)
    }
}

/// One of the built-in heuristics, for one goal. Each is consistent.
#[derive(Clone)]
pub struct BuiltinEstimator {
    heuristic: Heuristic,
    goal: Board,
    /// By tile, the cell where the goal has it.
    homes: Vec<u32>,
    /// The row and column of each cell, which spares A* two divisions for each tile.
    places: Vec<(u16, u16)>,
    patterns: Option<Patterns>,
}

impl BuiltinEstimator {
    /// Without tables, [`Heuristic::Patterns`] means linear conflict.
    pub(crate) fn new(heuristic: Heuristic, goal: &Board, patterns: Option<Patterns>) -> Self {
        let mut homes = vec![0; goal.tiles().len()];
        (0..).zip(goal.tiles()).for_each(|(cell, &tile)| homes[tile as usize] = cell);
        let places = (0..homes.len()).map(|cell| goal.shape().row_col(cell));
        let places = places.map(|(row, col)| (row as u16, col as u16)).collect();
        Self { heuristic, goal: goal.clone(), homes, places, patterns }
    }

    /// How far each tile is from its home.
    fn distances(&self, board: &Board) -> impl Iterator<Item = usize> {
        iter::zip(board.tiles(), &self.places).map(|(&tile, here)| {
            let home = self.places[self.homes[tile as usize] as usize];
            let distance = here.0.abs_diff(home.0) + here.1.abs_diff(home.1);
            usize::from(distance) * usize::from(tile != BLANK)
        })
    }
}

impl Estimator for BuiltinEstimator {
    fn estimate(&self, board: &Board) -> usize {
        assert_eq!(board.shape(), self.goal.shape(), "a board and its goal have one shape");
        let problem = || {
            let homes = board.tiles().iter().map(|&tile| self.homes[tile as usize]).collect();
            Problem { shape: board.shape(), homes, blank: board.blank() }
        };
        match (&self.patterns, self.heuristic) {
            // A table has no entries for the boards that cannot reach its goal.
            (Some(patterns), _) if board.can_reach(&self.goal) => patterns.estimate(&problem()),
            (_, Heuristic::Hamming) => self.distances(board).filter(|&it| it > 0).count(),
            (_, Heuristic::Manhattan) => self.distances(board).sum(),
            (_, Heuristic::LinearConflict | Heuristic::Patterns) => {
                classic::linear_conflict(&problem())
            }
        }
    }
}

impl fmt::Debug for BuiltinEstimator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BuiltinEstimator")
            .field("heuristic", &self.heuristic)
            .finish_non_exhaustive()
    }
}
