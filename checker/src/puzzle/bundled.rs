//! The puzzles that come with the checker.

use board::{Goal, Shape};
use solver::generate::{Generator, Kind};
use solver::{Algorithm, Heuristic, Options};

use super::Puzzle;

/// How hard a bundled puzzle a method can solve in a few seconds and a gigabyte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Searches with no estimate, or a weak one: boards up to 3x3, and others to 14 moves.
    Blind,
    /// The assignment's A* with the Manhattan distance: up to 35 moves.
    Textbook,
    /// Every puzzle.
    Full,
}

impl Reach {
    /// The reach of one of the solver's methods.
    pub fn of(options: &Options) -> Self {
        match (options.algorithm, options.heuristic) {
            (Algorithm::Bidirectional, _) | (_, Some(Heuristic::Hamming)) => Self::Blind,
            (Algorithm::Astar, _) | (_, Some(Heuristic::Manhattan | Heuristic::LinearConflict)) => {
                Self::Textbook
            }
            _ => Self::Full,
        }
    }

    fn covers(self, shape: Shape, shortest: Option<usize>) -> bool {
        match self {
            Self::Blind => shape.cells() <= 9 || shortest.is_some_and(|moves| moves <= 14),
            Self::Textbook => shortest.is_none_or(|moves| moves <= 35),
            Self::Full => true,
        }
    }
}

/// The bundled puzzles within `reach`, and of `size` if one is given. For a goal other than the
/// standard one, they are boards of the same sizes and depths, made for that goal.
pub fn bundled(goal: &Goal, size: Option<Shape>, reach: Reach) -> Vec<Puzzle> {
    let adapt = |(seed, bundled): (u64, &puzzles::Puzzle)| {
        let (mut board, shortest) = (bundled.board(), bundled.shortest);
        let shape = board.shape();
        if size.is_some_and(|size| size != shape) || !reach.covers(shape, shortest) {
            return None;
        }
        if !goal.board(shape).ok()?.is_goal() {
            const DEEPEST: usize = 50;
            const TWIN_DEPTH: usize = 4;
            let moves = Some(shortest.unwrap_or(TWIN_DEPTH)).filter(|&moves| moves <= DEEPEST)?;
            let made = Generator::new(shape, goal, Kind::Moves(moves), seed).ok()?.board().ok()?;
            board = if shortest.is_some() { made } else { made.twin() };
        }
        Some(Puzzle { shortest, ..Puzzle::new(bundled.file_name, board, goal).ok()? })
    };
    let seed = |puzzle: &puzzles::Puzzle| puzzle.file_name.bytes().map(u64::from).sum();
    puzzles::all().iter().map(|puzzle| (seed(puzzle), puzzle)).filter_map(adapt).collect()
}
