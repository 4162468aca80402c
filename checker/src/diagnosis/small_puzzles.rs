//! Small puzzles in rising order, on which to look for a solver's first failure.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use board::{Board, Goal};
use solver::generate::{Generator, Kind};

use crate::Puzzle;
use crate::generated::{Flaw, MAX_CELLS, examples};
use crate::rearrange::by_distance;

/// This many boards nearest the goal are all there, which on 3x3 is those of up to 12 moves.
const NEAREST: usize = 1850;
const SAMPLES_OF_A_LENGTH: usize = 2;
const LONGEST_SAMPLE: usize = 20;

/// The puzzles for each goal that the tests use, from the smallest goal up. Each goal's are made
/// when they are first needed.
pub(super) struct SmallPuzzles(Vec<(Board, OnceLock<Vec<Puzzle>>)>);

impl SmallPuzzles {
    pub(super) fn new<'a>(puzzles: impl Iterator<Item = &'a Puzzle>) -> Self {
        let goals = puzzles.map(|puzzle| {
            ((puzzle.goal.tiles().len(), puzzle.goal.shape(), puzzle.goal.tiles()), &puzzle.goal)
        });
        let by_size: BTreeMap<_, _> =
            goals.filter(|&((cells, ..), _)| cells <= MAX_CELLS).collect();
        Self(by_size.into_values().map(|goal| (goal.clone(), OnceLock::new())).collect())
    }

    /// Each goal's puzzles, for the goals that `is_wanted` picks.
    pub(super) fn of_goals(
        &self,
        is_wanted: impl Fn(&Board) -> bool,
    ) -> impl Iterator<Item = &[Puzzle]> {
        let wanted = self.0.iter().filter(move |(goal, _)| is_wanted(goal));
        wanted.map(|(goal, ranked)| ranked.get_or_init(|| ranked_for(goal)).as_slice())
    }
}

/// What makes one puzzle smaller than another: its cells, and then its distance from the goal.
pub(crate) fn rank(puzzle: &Puzzle) -> (usize, usize) {
    let distance = puzzle.shortest.unwrap_or_else(|| puzzle.board.manhattan_to(&puzzle.goal));
    (puzzle.board.tiles().len(), distance)
}

fn ranked_for(goal: &Board) -> Vec<Puzzle> {
    let mut nearest = by_distance(goal);
    let mut boards: Vec<_> = nearest.by_ref().take(NEAREST).collect();
    let twins: Vec<_> = boards.iter().take(3).map(|(board, _)| (board.twin(), None)).collect();
    let given = Goal::Given(goal.clone());
    for moves in (nearest.next().map_or(usize::MAX, |it| it.1)..=LONGEST_SAMPLE).step_by(2) {
        let Ok(mut source) = Generator::new(goal.shape(), &given, Kind::Moves(moves), 0) else {
            break;
        };
        let samples = std::iter::from_fn(|| source.board().ok()).take(SAMPLES_OF_A_LENGTH);
        boards.extend(samples.map(|board| (board, moves)));
    }
    boards
        .extend(Flaw::ALL.into_iter().flat_map(|flaw| examples::exposing(flaw, goal, usize::MAX)));
    let puzzle =
        |(board, shortest)| Puzzle { name: String::new(), board, goal: goal.clone(), shortest };
    let solvable = boards.into_iter().map(|(board, moves)| (board, Some(moves)));
    let mut ranked: Vec<_> = solvable.chain(twins).map(puzzle).collect();
    ranked.sort_by_cached_key(rank);
    ranked
}
