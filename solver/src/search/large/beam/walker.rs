//! One thread's part of a beam: a board that goes from node to node and makes their children.

use board::Move;

use super::route::{Archive, Route};
use super::score::{Score, Slide, Value};
use crate::search::large::grid::Grid;

const TIE_BITS: u32 = 4;
/// The rank of the goal.
const SOLVED: i32 = i32::MIN;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) route: Route,
    /// Zero for the goal, and by chance for a few other boards.
    pub(super) hash: u32,
    /// The score, then some bits of the hash, so that ties favour no branch.
    pub(super) rank: i32,
    pub(super) value: Value,
}

impl Node {
    pub(super) fn root(grid: &Grid) -> Self {
        let hash = grid.astray().fold(0, |hash, (cell, tile)| hash ^ move_hash(tile, tile, cell));
        let rank = if grid.is_solved() { SOLVED } else { 0 };
        Self { route: Route::EMPTY, hash, rank, value: Value::default() }
    }

    pub(super) fn is_solved(&self) -> bool {
        self.rank == SOLVED
    }

    pub(super) fn score(&self) -> i32 {
        self.rank >> TIE_BITS
    }

    /// The bits of the hash that selection has not biased.
    #[inline]
    pub(super) fn slot(&self) -> usize {
        (self.hash >> TIE_BITS) as usize
    }
}

#[derive(Clone)]
pub(super) struct Walker {
    pub(super) grid: Grid,
    pub(super) route: Route,
    pub(super) children: Vec<Node>,
}

impl Walker {
    pub(super) fn new(grid: &Grid) -> Self {
        Self { grid: grid.clone(), route: Route::EMPTY, children: Vec::new() }
    }

    /// Goes to another route of the same length.
    #[inline]
    pub(super) fn go_to(&mut self, route: Route, archive: &Archive) {
        archive.travel(&mut self.grid, self.route, route);
        self.route = route;
    }

    /// Goes to a route that is one move longer, unless it is the empty one.
    pub(super) fn catch_up(&mut self, route: Route, archive: &Archive) {
        if let Some((parent, step)) = route.split_last() {
            self.go_to(parent, archive);
            self.grid.slide(step);
            self.route = route;
        }
    }

    /// Makes the children of `nodes`, and returns the best.
    pub(super) fn expand<'a>(
        &mut self,
        nodes: impl Iterator<Item = &'a Node>,
        exits: &[u8],
        archive: &Archive,
        score: &impl Score,
    ) -> Option<Node> {
        self.children.clear();
        for node in nodes {
            self.go_to(node.route, archive);
            let grid = &self.grid;
            let back = node.route.split_last().map_or(0, |(_, step)| 1 << step.opposite() as u8);
            let mut steps = exits[grid.blank] & !back;
            while steps != 0 {
                let step = Move::ALL[steps.trailing_zeros() as usize & 3];
                steps &= steps - 1;
                let (from, to) = (grid.beside_blank(step), grid.blank);
                let tile = grid.tile(from);
                let slide = Slide { step, tile, from, to };
                let (value, prospect) = score.after(grid, node.value, slide);
                let hash = node.hash ^ move_hash(tile, from, to);
                let rank = if hash == 0 && solves(grid, step) {
                    SOLVED
                } else {
                    (value.cost + prospect) << TIE_BITS | (hash % (1 << TIE_BITS)) as i32
                };
                self.children.push(Node { route: node.route.then(step), hash, rank, value });
            }
        }
        self.children.iter().min_by_key(|node| node.rank).copied()
    }

    /// Drops the children that rank above `bar`, without a branch.
    pub(super) fn cull(&mut self, bar: i32) {
        let mut kept = 0;
        for index in 0..self.children.len() {
            let child = self.children[index];
            self.children[kept] = child;
            kept += usize::from(child.rank <= bar);
        }
        self.children.truncate(kept);
    }
}

#[cold]
fn solves(grid: &Grid, step: Move) -> bool {
    let mut grid = grid.clone();
    grid.slide(step);
    grid.is_solved()
}

/// How a board's hash changes when `tile` goes from one cell to another.
#[inline]
fn move_hash(tile: usize, from: usize, to: usize) -> u32 {
    let on = |cell: usize| {
        let mixed = ((tile as u64) << 32 | cell as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as u32
    };
    on(from) ^ on(to)
}
