//! The mistakes that diagnosis can name.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A common mistake. It serializes in kebab case, and displays as a short title.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the titles and the advice explain each")]
pub enum Mistake {
    BlankCounted,
    RowsAndColumnsMixed,
    TwinMovesBlank,
    NeighborsWrap,
    ArrayShared,
    CountOffByOne,
    PriorityWithoutMoves,
    EvenSideParity,
    NoEndWhenUnsolvable,
    ConflictsByPairs,
    WeightedEstimate,
    FirstPathKept,
    SearchGivesUp,
    NoEstimate,
    EstimatePrinted,
}

impl Mistake {
    /// What the student should change, in a sentence or two.
    pub(crate) fn advice(self) -> &'static str {
        match self {
            Self::BlankCounted => "The blank is not a tile. Skip 0 when you add up a distance.",
            Self::RowsAndColumnsMixed => {
                "The first index is the row. On a side of n, tile t belongs in row (t - 1) / n \
                 and column (t - 1) % n."
            }
            Self::TwinMovesBlank => {
                "Exchange two tiles, neither of them the blank, wherever the blank is."
            }
            Self::NeighborsWrap => {
                "The blank cannot leave one edge and come back at another. Check its row and its \
                 column, not only its index."
            }
            Self::ArrayShared => {
                "Copy every row in the constructor, because the caller may change them."
            }
            Self::CountOffByOne => {
                "A solution of k moves has k + 1 boards. Count the moves, not the boards."
            }
            Self::PriorityWithoutMoves => {
                "A node's priority is the moves made so far plus the distance that remains. \
                 The distance alone finds a path, but not a shortest one."
            }
            Self::EvenSideParity => {
                "Counting inversions is enough only if the board's side is odd. If it is even, add \
                 the blank's row to the count."
            }
            Self::NoEndWhenUnsolvable => {
                "A search of an unsolvable board does not end in time. Count the inversions first, \
                 with the blank's row if the side is even. Or search the board and its twin in \
                 turns, and stop when either reaches the goal."
            }
            Self::ConflictsByPairs => {
                "Add 2 for each tile that must leave its line, not for each pair in conflict. In \
                 the row 3 1 2, only the 3 must step aside."
            }
            Self::WeightedEstimate => {
                "An estimate that can be too high loses the shortest path. Add the distance to the \
                 moves as it is, with no factor and no second estimate."
            }
            Self::FirstPathKept => {
                "A board can be reached again by a shorter path while it is in the queue. Mark it \
                 as seen when you take it out, not when you put it in."
            }
            Self::SearchGivesUp => {
                "A long search does not show that a board is unsolvable. Remove the cap on nodes \
                 or depth, and decide by counting inversions or by searching a twin."
            }
            Self::NoEstimate => {
                "A hard 4x4 has too many boards to try them all. Order the queue by the moves made \
                 plus the Manhattan distance."
            }
            Self::EstimatePrinted => {
                "The Manhattan distance is only a lower bound. Print the number of moves in the \
                 path that a search finds."
            }
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::BlankCounted => "the blank is counted in a distance",
            Self::RowsAndColumnsMixed => "rows and columns are mixed up",
            Self::TwinMovesBlank => "the twin moves the blank",
            Self::NeighborsWrap => "neighbors wrap around an edge",
            Self::ArrayShared => "the caller's array is shared",
            Self::CountOffByOne => "the count is off by one",
            Self::PriorityWithoutMoves => "the priority leaves out the moves made",
            Self::EvenSideParity => "the parity rule fails on even sides",
            Self::NoEndWhenUnsolvable => "the search never ends on unsolvable boards",
            Self::ConflictsByPairs => "linear conflicts are counted by pairs",
            Self::WeightedEstimate => "the estimate is weighted",
            Self::FirstPathKept => "the first path to a board is kept",
            Self::SearchGivesUp => "the search gives up",
            Self::NoEstimate => "the search has no estimate, or a weak one",
            Self::EstimatePrinted => "the estimate is printed as the count",
        })
    }
}
