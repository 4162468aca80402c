//! What each puzzle of a set is for.

use std::ops::RangeInclusive;

use board::Shape;

use super::Flaw::{self, BlankCounted, ConflictsByPairs, GivesUp, KeepsFirstPath, Weighted};
use super::Weight;
use crate::judge::Expect;

/// What a solvable puzzle is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// To have this shortest length.
    Moves(usize),
    /// To be longer than a search with a cap on its depth can find.
    Long,
    /// To be failed by searches with this flaw.
    Exposes(Flaw),
}

/// The side and the aim of each solvable puzzle of the default set. A smaller set takes the first.
const SOLVABLE: [(usize, Aim); 16] = [
    (4, Aim::Exposes(BlankCounted)),
    (3, Aim::Exposes(KeepsFirstPath)),
    (3, Aim::Exposes(Weighted)),
    (3, Aim::Moves(0)),
    (3, Aim::Exposes(GivesUp)),
    (4, Aim::Exposes(ConflictsByPairs)),
    (4, Aim::Long),
    (2, Aim::Moves(6)),
    (3, Aim::Exposes(BlankCounted)),
    (4, Aim::Exposes(Weighted)),
    (3, Aim::Moves(1)),
    (4, Aim::Exposes(KeepsFirstPath)),
    (4, Aim::Moves(13)),
    (3, Aim::Moves(12)),
    (2, Aim::Moves(3)),
    (3, Aim::Moves(19)),
];

/// The sides of the unsolvable puzzles of the default set.
pub(super) const UNSOLVABLE: [usize; 4] = [3, 4, 2, 3];
pub(super) const DEFAULT_COUNT: usize = SOLVABLE.len();

/// The lengths of the puzzles that a larger set adds, and of those that stand in for a flaw that
/// cannot be shown.
const ORDINARY: RangeInclusive<usize> = 8..=22;

/// The sides and aims of `count` solvable puzzles.
pub(super) fn solvable(count: usize, expect: Expect) -> impl Iterator<Item = (usize, Aim)> {
    let aim = move |place| {
        let ordinary = Aim::Moves(ordinary_length(place));
        match SOLVABLE.get(place) {
            None => (3 + place % 2, ordinary),
            Some(&listed @ (_, Aim::Moves(_) | Aim::Exposes(GivesUp))) => listed,
            // The rest are about shortest paths.
            Some(&listed) if expect.needs_shortest() => listed,
            Some(&(side, _)) => (side, ordinary),
        }
    };
    (0..count).map(aim)
}

pub(super) fn ordinary_length(place: usize) -> usize {
    ORDINARY.end() - place % ORDINARY.count()
}

impl Aim {
    pub(super) fn weight(self) -> Weight {
        match self {
            Self::Long | Self::Exposes(GivesUp | ConflictsByPairs) => Weight::Heavy,
            _ => Weight::Light,
        }
    }

    /// The lengths that suit it on `shape`. From 4x4 up they are beyond a search with no estimate,
    /// which would meet tens of millions of boards.
    pub(super) fn lengths(self, shape: Shape) -> RangeInclusive<usize> {
        match (self, shape.cells() >= 16) {
            (Self::Moves(moves), _) => moves..=moves,
            (Self::Long, true) => 32..=32,
            (Self::Long, false) => 26..=26,
            (Self::Exposes(GivesUp | ConflictsByPairs), _) => 24..=30,
            (Self::Exposes(_), true) => 24..=34,
            (Self::Exposes(_), false) => 12..=24,
        }
    }
}

/// `count` lengths, evenly spaced from the last of `depths` down to the first.
pub(super) fn spread(depths: &RangeInclusive<usize>, count: usize) -> Vec<usize> {
    let (span, gaps) = (depths.end() - depths.start(), count.saturating_sub(1).max(1));
    let below_last = |place: usize| {
        if count > span { place * (span + 1) / count } else { (place * span + gaps / 2) / gaps }
    };
    (0..count).map(|place| depths.end() - below_last(place)).collect()
}
