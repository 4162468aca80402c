//! What is timed.

use anyhow::Result;
use board::Goal;
use solver::generate::{Generator, Kind};

use super::boards::Source::{self, Assignment, Depth, Listed, Random, Scrambled};
use super::entrant::Entrant::{self, Hint, Letters, Pathfinding, SearchAlone, Slidy, Solver};

pub(super) struct Case {
    pub(super) name: &'static str,
    pub(super) source: Source,
    /// Ours first.
    pub(super) entrants: &'static [Entrant],
    /// Whether each board gets a process of its own, and the median time counts.
    pub(super) one_by_one: bool,
    /// Whether the input and the output go through pipes, and not files.
    pub(super) is_piped: bool,
    goal: Target,
}

#[derive(Clone, Copy)]
enum Target {
    Standard,
    Snail,
    Random4x4,
}

impl Case {
    pub(super) fn goal(&self, seed: u64) -> Result<Goal> {
        Ok(match self.goal {
            Target::Standard => Goal::Standard,
            Target::Snail => Goal::Snail,
            Target::Random4x4 => Goal::Given(
                Generator::new("4x4".parse()?, &Goal::Standard, Kind::Solvable, !seed)?.board()?,
            ),
        })
    }
}

const fn batch(name: &'static str, source: Source, entrants: &'static [Entrant]) -> Case {
    Case { name, source, entrants, one_by_one: false, is_piped: false, goal: Target::Standard }
}

const fn each(name: &'static str, source: Source, entrants: &'static [Entrant]) -> Case {
    Case { one_by_one: true, ..batch(name, source, entrants) }
}

const DEFAULT: Entrant = Solver("");
const FAST: Entrant = Solver("--fast");
const REDUCE: Entrant = Solver("--algorithm reduce");
const OPTIMAL: Entrant = Solver("--optimal");
const TEN_SECONDS: Entrant = Solver("--time-limit 10");
const ALL: &[&str] = &[];
/// Those of Korf and Felner's boards that take seconds each.
const TWENTY: &[&str] = &[
    "1", "3", "4", "5", "13", "16", "22", "25", "26", "28", "29", "30", "32", "36", "37", "38",
    "40", "41", "44", "47",
];

#[rustfmt::skip]
pub(super) const CASES: &[Case] = &[
    batch("shortest: Korf 100", Listed("korf-100", ALL), &[DEFAULT, Slidy]),
    batch("shortest: Korf 100, search alone", Listed("korf-100", ALL), &[SearchAlone, Slidy]),
    batch("shortest: the 17 antipodes", Listed("antipodes-17", ALL), &[DEFAULT]),
    batch("shortest: the assignment's files", Assignment(""), &[DEFAULT]),
    batch("shortest: puzzle50.txt", Assignment("puzzle50.txt"), &[DEFAULT, Solver("--algorithm astar")]),
    each("shortest: one 3x3 of 10 moves", Depth("3x3", 10, 21), &[DEFAULT, Slidy]),
    each("shortest: one 3x3 of 31 moves", Depth("3x3", 31, 21), &[DEFAULT, Solver("--algorithm bidirectional")]),
    each("shortest: one random 4x4", Random("4x4", 41), &[DEFAULT, Slidy]),
    each("shortest: one 5x5 of 50 moves", Depth("5x5", 50, 21), &[DEFAULT]),
    each("shortest: one 10x10 of 20 moves", Depth("10x10", 20, 21), &[DEFAULT]),
    batch("shortest: 1,000 random 3x3", Random("3x3", 1000), &[Letters, Slidy, Pathfinding]),
    batch("shortest: 100,000 random 3x3", Random("3x3", 100_000), &[Letters, DEFAULT, Slidy]),
    Case { is_piped: true, ..batch("shortest: 100,000 random 3x3, through pipes", Random("3x3", 100_000), &[DEFAULT, Slidy]) },
    batch("shortest: 100 random 3x4", Random("3x4", 100), &[DEFAULT, Slidy]),
    batch("shortest: 100 random 2x6", Random("2x6", 100), &[DEFAULT, Slidy]),
    batch("shortest: 100 random 3x5", Random("3x5", 100), &[DEFAULT]),
    batch("shortest: 100 random 4x4", Random("4x4", 100), &[DEFAULT, Solver("--threads 1"), Slidy]),
    Case { goal: Target::Snail, ..batch("shortest: 100 random 4x4, snail goal", Random("4x4", 100), &[DEFAULT]) },
    Case { goal: Target::Random4x4, ..batch("shortest: 100 random 4x4, random goal", Random("4x4", 100), &[DEFAULT]) },
    batch("shortest: 10,000 random 4x4", Random("4x4", 10_000), &[DEFAULT]),
    batch("shortest: 10 random 2x7", Random("2x7", 10), &[DEFAULT]),
    batch("shortest: 10 random 2x8", Random("2x8", 10), &[DEFAULT]),
    batch("shortest: 10 random 3x6", Random("3x6", 10), &[DEFAULT, OPTIMAL]),
    batch("shortest: 10 random 4x5", Random("4x5", 10), &[OPTIMAL]),
    batch("shortest: 200 5x5 of 44 moves", Depth("5x5", 44, 200), &[DEFAULT, OPTIMAL]),
    batch("shortest: twenty of Korf-Felner", Listed("korf-felner-50", TWENTY), &[OPTIMAL]),
    each("hint: one random 4x4", Random("4x4", 101), &[DEFAULT, Hint]),
    each("large: Korf-Felner 50", Listed("korf-felner-50", ALL), &[DEFAULT, FAST]),
    each("large: DeepCubeA 6x6", Listed("deepcubea-6x6", ALL), &[TEN_SECONDS]),
    each("large: DeepCubeA 7x7", Listed("deepcubea-7x7", ALL), &[TEN_SECONDS]),
    each("large: 7x7", Random("7x7", 9), &[DEFAULT, FAST, REDUCE]),
    each("large: 10x10", Random("10x10", 9), &[DEFAULT, FAST, REDUCE]),
    each("large: 20x20", Random("20x20", 9), &[DEFAULT, FAST, REDUCE]),
    each("large: 50x50", Random("50x50", 3), &[DEFAULT, FAST, REDUCE]),
    each("large: 100x100", Random("100x100", 3), &[DEFAULT, FAST, REDUCE]),
    each("large: 2x200", Random("2x200", 3), &[DEFAULT, FAST, REDUCE]),
    each("large: 3x100", Random("3x100", 3), &[DEFAULT, FAST, REDUCE]),
    each("large: 200x200", Random("200x200", 3), &[DEFAULT, REDUCE]),
    each("large: 15x15 after 300 moves", Scrambled("15x15", 300, 5), &[DEFAULT, FAST]),
    each("large: 30x30 after 500 moves", Scrambled("30x30", 500, 5), &[DEFAULT, FAST]),
    each("large: 20x20 after 1,000 moves", Scrambled("20x20", 1000, 5), &[DEFAULT, FAST]),
    each("huge: 1000x1000", Random("1000x1000", 1), &[FAST, REDUCE]),
];
