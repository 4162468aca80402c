//! Puzzles made from a seed. They are chosen so that the usual mistakes fail, and so that any right
//! textbook A* passes with time to spare.
//!
//! Nothing here depends on the clock or the machine: every budget counts tries or expansions.

mod astar_cost;
mod case;
mod draw;
mod estimate;
pub(crate) mod examples;
mod flaw;
mod search;
mod slots;
mod spares;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::RangeInclusive;

use anyhow::{Context, bail, ensure};
use board::{Board, Goal, Shape};

use self::astar_cost::MAX_CELLS_FOR_ANY_TWIN;
pub(crate) use self::astar_cost::worst_case;
pub(crate) use self::case::Case;
use self::draw::{Accept, Draw};
pub(crate) use self::estimate::{Estimate, Target};
pub(crate) use self::flaw::Flaw;
pub(crate) use self::search::{Ending, Repeats, Search};
use self::slots::Aim;
pub(crate) use self::spares::Spares;
use crate::Puzzle;
use crate::judge::Expect;
use crate::results::Credit;
use crate::settings::Testing;

/// A board with more cells has too many twins to try.
pub(crate) const MAX_CELLS: usize = 100;
/// Fewer moves than this leave so few boards that their answers could be stored.
const FEWEST_UNGUESSABLE: usize = 8;
/// Past this many moves, no 3x3 board is fair.
const LONGEST_FAIR_3X3: usize = 26;

/// How much a puzzle may cost a textbook A*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weight {
    /// For most puzzles, so that a class is graded quickly.
    Light,
    /// For those that must be hard to do their job.
    Heavy,
}

impl Weight {
    /// The most expansions on a board of `shape`.
    fn cap(self, shape: Shape) -> u64 {
        // The Python sample takes about a microsecond a cell to expand a node, so this is within a
        // fifth of the default time limit.
        let heavy = 720_000 / shape.cells().max(9) as u64;
        if self == Self::Heavy { heavy } else { heavy.min(10_000) }
    }

    pub(crate) fn allows(self, board: &Board, goal: &Board) -> bool {
        worst_case(board, goal, self.cap(board.shape())).is_some()
    }
}

/// The puzzles that `testing` asks for, in a random order and each named after `name`. None is among
/// `avoided` if another will serve.
pub(crate) fn cases(
    name: &str,
    testing: &Testing,
    seed: u64,
    avoided: &HashSet<&Board>,
) -> anyhow::Result<Vec<Case>> {
    let Testing { goal, size, generated, rules, .. } = testing;
    ensure!(
        size.is_none_or(|size| size.cells() <= MAX_CELLS),
        "puzzles are made for up to {MAX_CELLS} cells; give your own with --puzzles"
    );
    let wanted = generated.clone().unwrap_or_default();
    let mut set = Set::new(goal, *size, rules.expect, seed, avoided);
    let unsolvable = set.unsolvable(wanted.unsolvable)?;
    // The default set keeps its size where no unsolvable board is fair.
    let lacking = wanted.unsolvable.unwrap_or(slots::UNSOLVABLE.len()) - unsolvable.len();
    let solvable = match &wanted.depths {
        Some(depths) => {
            let count = wanted.count.unwrap_or(slots::DEFAULT_COUNT);
            set.at_depths(slots::spread(depths, count), depths)?
        }
        None => set.by_aim(wanted.count.unwrap_or(slots::DEFAULT_COUNT + lacking)),
    };
    if let Some(count) = wanted.count.filter(|&count| solvable.len() < count) {
        let of_depths = if wanted.depths.is_some() { " of those depths" } else { "" };
        bail!("--count is {count}, but only {} boards{of_depths} were found", solvable.len());
    }
    let case = |puzzle: &Puzzle| Case::new(puzzle.clone(), set.credit(puzzle, &solvable));
    let mut cases: Vec<_> = solvable.iter().map(case).chain(unsolvable).collect();
    set.draw.shuffle(&mut cases);
    for (number, case) in (1..).zip(&mut cases) {
        case.puzzle.name = format!("{name}-{number:02}");
    }
    Ok(cases)
}

/// A set as it is made.
struct Set<'a> {
    draw: Draw<'a>,
    size: Option<Shape>,
    expect: Expect,
}

impl<'a> Set<'a> {
    fn new(
        goal: &'a Goal,
        size: Option<Shape>,
        expect: Expect,
        seed: u64,
        avoided: &'a HashSet<&'a Board>,
    ) -> Self {
        Self { draw: Draw::new(goal, seed, avoided), size, expect }
    }

    /// How a pass of one of the `solvable` puzzles counts. A recurring one counts only beside
    /// another pass, so the set must offer one that any program which solves it can manage too.
    fn credit(&self, puzzle: &Puzzle, solvable: &[Puzzle]) -> Credit {
        let is_short = |it: &Puzzle| it.shortest < Some(FEWEST_UNGUESSABLE);
        let is_easier = |it: &Puzzle| {
            !is_short(it)
                && !self.draw.exposes_flaw(&it.board)
                && it.board.shape() == puzzle.board.shape()
                && it.shortest <= puzzle.shortest
        };
        if is_short(puzzle) {
            Credit::Short
        } else if self.draw.exposes_flaw(&puzzle.board) && solvable.iter().any(is_easier) {
            Credit::Recurring
        } else {
            Credit::Searched
        }
    }

    /// The shape for a puzzle that would have `side` in the default set.
    fn shape(&self, side: usize) -> Shape {
        // A depth-first search is right if any path will do, and it never ends on a 4x4.
        let side = if self.expect.needs_shortest() { side } else { side.min(3) };
        self.size.unwrap_or_else(|| Shape::new(side, side).expect("a small square"))
    }

    /// Up to `count` solvable puzzles, all of them fair.
    fn by_aim(&mut self, count: usize) -> Vec<Puzzle> {
        let aims = slots::solvable(count, self.expect).enumerate();
        aims.filter_map(|(place, (side, aim))| {
            let shape = self.shape(side);
            let lengths: Vec<_> = aim.lengths(shape).collect();
            let moves = match aim {
                Aim::Exposes(flaw) => match self.draw.exposing(flaw, shape, &lengths) {
                    None if shape.cells() < 16 => slots::ordinary_length(place),
                    None => lengths[0],
                    found => return found,
                },
                _ => lengths[0],
            };
            let nearest = nearest_first(moves, 0..=LONGEST_FAIR_3X3.max(moves));
            [Accept::Good, Accept::Avoided].into_iter().find_map(|accept| {
                let mut plain =
                    |&it| self.draw.plain(shape, Some(it), aim.weight(), accept).ok()?;
                nearest.iter().find_map(&mut plain)
            })
        })
        .collect()
    }

    /// A puzzle of each of `lengths`. Where a length has too few boards, the nearest of `depths`
    /// stands in, and if they all run out there are fewer puzzles.
    fn at_depths(
        &mut self,
        mut lengths: Vec<usize>,
        depths: &RangeInclusive<usize>,
    ) -> anyhow::Result<Vec<Puzzle>> {
        let mut puzzles = Vec::new();
        for (side, aim) in slots::solvable(slots::DEFAULT_COUNT, self.expect) {
            let (Aim::Exposes(flaw), shape) = (aim, self.shape(side)) else { continue };
            let longest = *aim.lengths(shape).end();
            let free: Vec<_> = lengths.iter().copied().filter(|&it| it <= longest).collect();
            if let Some(puzzle) = self.draw.exposing(flaw, shape, &free) {
                let taken = lengths.iter().position(|&it| Some(it) == puzzle.shortest);
                lengths.remove(taken.expect("it has one of the lengths"));
                puzzles.push(puzzle);
            }
        }
        for (place, moves) in lengths.into_iter().enumerate() {
            let sides =
                if moves > LONGEST_FAIR_3X3 { [4, 4] } else { [3 + place % 2, 4 - place % 2] };
            let shapes = sides.map(|side| self.shape(side));
            let tries = nearest_first(moves, depths.clone()).into_iter().flat_map(|moves| {
                // Where boards are few, the other shape may have one that need not be avoided.
                let first = (moves < FEWEST_UNGUESSABLE).then_some(Accept::Good);
                let accepts = first.into_iter().chain([Accept::Heavy]);
                accepts.flat_map(move |accept| shapes.map(|shape| (shape, moves, accept)))
            });
            let mut drawn = tries.filter_map(|(shape, moves, accept)| {
                self.draw.plain(shape, Some(moves), Weight::Light, accept).transpose()
            });
            let found = drawn.next().transpose().context("--depths cannot be met")?;
            puzzles.extend(found);
        }
        Ok(puzzles)
    }

    /// Just so many unsolvable puzzles as are `wanted`, or else those of the default set that are fair.
    fn unsolvable(&mut self, wanted: Option<usize>) -> anyhow::Result<Vec<Case>> {
        let count = wanted.unwrap_or(slots::UNSOLVABLE.len());
        let accepts = [Accept::Good, Accept::Avoided, Accept::Heavy];
        let accepts = &accepts[..if wanted.is_some() { 3 } else { 2 }];
        let mut cases = Vec::new();
        for side in slots::UNSOLVABLE.into_iter().cycle().take(count) {
            let shapes = [side, 3].map(|side| self.shape(side));
            let mut tries = accepts.iter().flat_map(|&accept| shapes.map(|shape| (accept, shape)));
            let found = tries.find_map(|(accept, shape)| {
                if shape.cells() > MAX_CELLS_FOR_ANY_TWIN {
                    return self.draw.large_unsolvable(shape, accept);
                }
                self.draw.plain(shape, None, Weight::Light, accept).ok()?
            });
            let Some(puzzle) = found else { break };
            let has_spares = spares::SERVED.contains(&puzzle.board.tiles().len());
            cases.push(Case { has_spares, ..Case::new(puzzle, Credit::Unsolvable) });
        }
        ensure!(
            wanted.is_none_or(|count| count == cases.len()),
            "--unsolvable is {count}, but only {} unsolvable boards were found",
            cases.len()
        );
        Ok(cases)
    }
}

/// The lengths of `range`, with those nearest to `moves` first.
fn nearest_first(moves: usize, range: RangeInclusive<usize>) -> Vec<usize> {
    let mut lengths: Vec<_> = range.collect();
    lengths.sort_by_key(|it| it.abs_diff(moves));
    lengths
}
