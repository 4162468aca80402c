//! Draws the boards of one set, each at most once.

use std::collections::{BTreeMap, HashSet};

use board::{Board, Goal, Shape};
use solver::generate::{GenerateError, Generator, Kind, Random};

use super::estimate::{Estimate, Target, bytes};
use super::search::Search;
use super::slots::Aim;
use super::{FEWEST_UNGUESSABLE, Flaw, Weight, examples};
use crate::Puzzle;

/// The draws after which a kind of board is taken to have run out.
const DRAWS: usize = 5000;
/// How many new boards of a length are weighed against each other.
const CANDIDATES: usize = 60;
/// Past this length no board is light, and each takes long to draw.
const LONGEST_LIGHT: usize = 36;
/// How many boards that show a flaw are compared, unless one shows it in every search.
const RIVALS: usize = 6;
/// The expansions that may go into finding a board that shows a flaw.
const WORK: u64 = 150_000;
/// What a try counts for, besides its expansions.
const WORK_A_TRY: u64 = 100;
/// How many moves are added to an example, beyond those that its length needs.
const VARIATION: usize = 4;

/// A source of distinct puzzles.
pub(super) struct Draw<'a> {
    goal: &'a Goal,
    random: Random,
    drawn: HashSet<Board>,
    /// Those of them that were drawn to show a flaw.
    exposing: HashSet<Board>,
    /// Boards to do without if others will serve.
    avoided: &'a HashSet<&'a Board>,
    /// The flawed searches that no puzzle has failed so far.
    uncaught: BTreeMap<Flaw, Vec<Search>>,
    /// A source of each kind of board that was asked for, until it runs out.
    sources: BTreeMap<(Shape, Option<usize>), Result<Option<Generator>, GenerateError>>,
}

/// What is wrong with a board. The gravest comes first, so the least is the best.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[allow(clippy::struct_excessive_bools, reason = "they are independent, and sorted in this order")]
struct Faults {
    is_heavy: bool,
    is_avoided: bool,
    /// The Manhattan distance is its length, so a program could pass it with no search.
    is_straight: bool,
    /// Odd and even rows take turns at holding the blank, which tests the parity rule.
    is_out_of_turn: bool,
}

/// The worst that a caller accepts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Accept {
    Good,
    Avoided,
    Heavy,
}

impl<'a> Draw<'a> {
    pub(super) fn new(goal: &'a Goal, seed: u64, avoided: &'a HashSet<&'a Board>) -> Self {
        let (drawn, exposing, uncaught, sources) = Default::default();
        Self { goal, random: Random::new(seed), drawn, exposing, avoided, uncaught, sources }
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        self.random.shuffle(items);
    }

    pub(super) fn exposes_flaw(&self, board: &Board) -> bool {
        self.exposing.contains(board)
    }

    fn keep(&mut self, board: Board, goal: Board, shortest: Option<usize>) -> Puzzle {
        self.drawn.insert(board.clone());
        Puzzle { name: String::new(), board, goal, shortest }
    }

    /// A new puzzle of `shortest` moves, or an unsolvable one, if any is left that is acceptable.
    pub(super) fn plain(
        &mut self,
        shape: Shape,
        shortest: Option<usize>,
        weight: Weight,
        accept: Accept,
    ) -> Result<Option<Puzzle>, GenerateError> {
        let goal = self.goal.board(shape)?;
        let (kind, seed) = (shortest.map_or(Kind::Unsolvable, Kind::Moves), self.random.seed());
        let source = (self.sources.entry((shape, shortest)))
            .or_insert_with(|| Generator::new(shape, self.goal, kind, seed).map(Some));
        let source = source.as_mut().map_err(|error| error.clone())?;
        let Some(boards) = source else { return Ok(None) };

        let has_choice = shortest.is_none_or(|moves| moves >= FEWEST_UNGUESSABLE);
        let mut candidates = match shortest {
            None => DRAWS,
            Some(..=LONGEST_LIGHT) => CANDIDATES,
            Some(_) => 1,
        };
        let mut best: Option<(Faults, Board)> = None;
        for _ in 0..DRAWS {
            let board = boards.board()?;
            if self.drawn.contains(&board) {
                continue;
            }
            let (row, _) = shape.row_col(board.blank());
            let mut faults = Faults {
                is_heavy: false,
                is_avoided: self.avoided.contains(&board),
                is_straight: has_choice && shortest == Some(board.manhattan_to(&goal)),
                is_out_of_turn: has_choice && row % 2 != self.drawn.len() % 2,
            };
            let is_better = |faults| best.as_ref().is_none_or(|(best, _)| faults < *best);
            faults.is_heavy = is_better(faults) && !weight.allows(&board, &goal);
            if is_better(faults) {
                best = Some((faults, board));
            }
            candidates -= usize::from(!faults.is_avoided || candidates == 1);
            if candidates == 0 || faults == Faults::default() {
                break;
            }
        }
        let Some((faults, board)) = best else {
            *source = None;
            return Ok(None);
        };
        let is_accepted = match accept {
            Accept::Good => !faults.is_heavy && !faults.is_avoided,
            Accept::Avoided => !faults.is_heavy,
            Accept::Heavy => true,
        };
        Ok(is_accepted.then(|| self.keep(board, goal, shortest)))
    }

    /// A new puzzle of one of `lengths` that shows `flaw`, in as many as can be of the searches
    /// that have passed so far. It is a few moves from an example, if one fits.
    pub(super) fn exposing(
        &mut self,
        flaw: Flaw,
        shape: Shape,
        lengths: &[usize],
    ) -> Option<Puzzle> {
        let target = Target::new(&self.goal.board(shape).ok()?);
        let (shortest, longest) = (*lengths.iter().min()?, *lengths.iter().max()?);
        let examples = examples::exposing(flaw, &target.goal, longest);
        let searches = flaw.searches();
        let uncaught = self.uncaught.remove(&flaw).unwrap_or_else(|| searches.clone());
        let weight = Aim::Exposes(flaw).weight();

        let (mut work, mut rivals, mut tried) = (0, 0, HashSet::new());
        let mut best: Option<(Puzzle, Vec<Search>)> = None;
        let mut unvaried = examples.clone();
        self.random.shuffle(&mut unvaried);
        while best.as_ref().is_none_or(|(_, passing)| !passing.is_empty()) {
            work += WORK_A_TRY;
            let board = if work >= WORK || rivals >= RIVALS {
                // The examples themselves come last, since every seed would share them.
                let Some((example, _)) = unvaried.pop() else { break };
                example
            } else if examples.is_empty() {
                let moves = lengths[self.random.below(lengths.len())];
                self.walk(&target, &target.goal, moves)
            } else {
                let (example, moves) = &examples[self.random.below(examples.len())];
                let least = lengths.iter().filter(|&it| it >= moves).min().unwrap_or(moves) - moves;
                let moves = (least + self.random.below(VARIATION + 1)).max(1);
                self.walk(&target, example, moves)
            };
            let is_used = self.drawn.contains(&board) || self.avoided.contains(&board);
            let manhattan = board.manhattan_to(&target.goal);
            if is_used || manhattan >= longest || !tried.insert(board.clone()) {
                continue;
            }
            let right = Search::RIGHT.run(&target, &board, weight.cap(shape) / 4);
            work += right.expanded;
            let goal = target.goal.clone();
            let puzzle = Puzzle { name: String::new(), board, goal, shortest: right.length };
            let fits = |moves| moves >= shortest && moves > manhattan && lengths.contains(&moves);
            let mut shows = |search| flaw.shows(search, &target, &puzzle, &mut work);
            if !right.length.is_some_and(fits)
                || !shows(searches[0])
                || !weight.allows(&puzzle.board, &puzzle.goal)
            {
                continue;
            }
            rivals += 1;
            let to_beat = best.as_ref().map_or(usize::MAX, |(_, passing)| passing.len());
            let passing: Vec<_> =
                uncaught.iter().copied().filter(|&search| !shows(search)).take(to_beat).collect();
            if passing.len() < to_beat {
                best = Some((puzzle, passing));
            }
        }
        let (puzzle, passing) = best.unzip();
        self.uncaught.insert(flaw, passing.unwrap_or(uncaught));
        self.exposing.extend(puzzle.iter().map(|puzzle| puzzle.board.clone()));
        puzzle.map(|puzzle| self.keep(puzzle.board, puzzle.goal, puzzle.shortest))
    }

    /// A new unsolvable puzzle of a shape on which no board is light for every twin.
    /// With [`Accept::Heavy`], it may be light only for the commonest twin.
    pub(super) fn large_unsolvable(&mut self, shape: Shape, accept: Accept) -> Option<Puzzle> {
        let target = Target::new(&self.goal.board(shape).ok()?);
        let (goal, examples) = (&target.goal, examples::unsolvable(&target.goal));
        let is_new = |draw: &Self, board: &Board| {
            !draw.drawn.contains(board) && (accept != Accept::Good || !draw.avoided.contains(board))
        };
        let tries = if examples.is_empty() { 0 } else { 4 * CANDIDATES };
        let mut found = (0..tries).find_map(|tried| {
            let example = &examples[self.random.below(examples.len())];
            let moves = self.random.below(VARIATION + 1 + tried / CANDIDATES);
            let board = self.walk(&target, example, moves);
            (is_new(self, &board) && Weight::Light.allows(&board, goal)).then_some(board)
        });
        if found.is_none() && accept == Accept::Heavy {
            let twins = |_| Some(self.walk(&target, goal, 12).twin()).filter(|it| is_new(self, it));
            found = (0..DRAWS).find_map(twins);
        }
        Some(self.keep(found?, goal.clone(), None))
    }

    /// The board `moves` random moves from `start`. Most of them lead away from the goal.
    fn walk(&mut self, target: &Target, start: &Board, moves: usize) -> Board {
        let (mut tiles, mut blank, mut came_from) = (bytes(start), start.blank(), None);
        for _ in 0..moves {
            let beside = target.beside(blank).into_iter().filter(|&cell| cell != came_from);
            let cells: Vec<_> = beside.flatten().collect();
            let mut pick = || cells[self.random.below(cells.len())];
            let gain =
                |&cell: &usize| target.after(Estimate::Manhattan, 100, &tiles, (blank, cell));
            let cell = [pick(), pick(), pick()].into_iter().max_by_key(gain).unwrap_or(blank);
            tiles.swap(blank, cell);
            (came_from, blank) = (Some(blank), cell);
        }
        target.board(&tiles)
    }
}
