//! A board and its goal, in the one form that every search takes.

use board::{Board, Path, Shape};

/// A board whose tiles are named by their home cells, so that every goal becomes the same one:
/// `homes[cell] == cell` everywhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub(crate) shape: Shape,
    /// For each cell, where its tile belongs. The blank's cell holds the blank's home.
    pub(crate) homes: Vec<u32>,
    /// The cell of the blank.
    pub(crate) blank: usize,
}

impl Problem {
    pub(crate) fn new(board: &Board, goal: &Board) -> Self {
        Self { shape: board.shape(), homes: board.homes(goal), blank: board.blank() }
    }

    /// Where the goal has the blank.
    pub(crate) fn blank_home(&self) -> usize {
        self.homes[self.blank] as usize
    }

    /// The problem that is left after some moves, unless one of them leaves the board.
    pub(crate) fn after(mut self, moves: &Path) -> Option<Self> {
        for step in moves.iter() {
            let next = self.shape.step(self.blank, step)?;
            self.homes.swap(self.blank, next);
            self.blank = next;
        }
        Some(self)
    }

    /// The problem of getting from the goal to the board.
    pub(crate) fn inverse(&self) -> Self {
        let mut homes = self.homes.clone();
        for (cell, &home) in (0..).zip(&self.homes) {
            homes[home as usize] = cell;
        }
        Self { shape: self.shape, homes, blank: self.blank_home() }
    }
}
