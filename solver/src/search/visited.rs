//! The boards that a search has reached, and the way back from each.

use board::{Move, Path, Shape};
use rustc_hash::FxHashMap;

use super::packed::{Packed, collection_bytes};
use crate::problem::Problem;

/// Past this, a byte for every arrangement costs more than a search usually needs.
const RANKED_CELLS: usize = 10;
const UNSEEN: u8 = 0;
const START: u8 = 5;

/// For each board reached, the move that reached it: `None` for the start.
pub(super) enum Visited<P> {
    /// A byte for each arrangement, by its [`rank`]: [`UNSEEN`], a move's number plus one, or
    /// [`START`].
    Ranked(Vec<u8>),
    Hashed(FxHashMap<P, Option<Move>>),
}

impl<P: Packed> Visited<P> {
    pub(super) fn hashed() -> Self {
        Self::Hashed(FxHashMap::default())
    }

    pub(super) fn ranked_if_small(shape: Shape) -> Self {
        if shape.cells() <= RANKED_CELLS {
            Self::Ranked(vec![UNSEEN; (1..=shape.cells()).product()])
        } else {
            Self::hashed()
        }
    }

    pub(super) fn contains(&self, board: &Problem) -> bool {
        match self {
            Self::Ranked(marks) => marks[rank(board)] != UNSEEN,
            Self::Hashed(moves) => moves.contains_key(&P::pack(board)),
        }
    }

    /// Records `board` unless it is known already, and says whether it was new.
    pub(super) fn insert(&mut self, board: &Problem, reached_by: Option<Move>) -> bool {
        match self {
            Self::Ranked(marks) => {
                let mark = &mut marks[rank(board)];
                let is_new = *mark == UNSEEN;
                if is_new {
                    *mark = reached_by.map_or(START, |step| step as u8 + 1);
                }
                is_new
            }
            Self::Hashed(moves) => {
                let known = moves.len();
                moves.entry(P::pack(board)).or_insert(reached_by);
                moves.len() > known
            }
        }
    }

    /// The moves from the start to `board`, which has been reached.
    pub(super) fn path_to(&self, board: &Problem) -> Path {
        let mut board = board.clone();
        let way_back = std::iter::from_fn(|| {
            let back = self.reached_by(&board)?.opposite();
            board.slide_to(board.shape.step(board.blank, back)?);
            Some(back)
        });
        way_back.collect::<Path>().reversed()
    }

    /// The most bytes held until one more board has been expanded.
    pub(super) fn bytes(&self, shape: Shape) -> u64 {
        match self {
            Self::Ranked(marks) => marks.len() as u64,
            Self::Hashed(moves) => {
                collection_bytes::<P>(shape, moves.len(), size_of::<(P, Option<Move>)>() + 1)
            }
        }
    }

    fn reached_by(&self, board: &Problem) -> Option<Move> {
        match self {
            Self::Ranked(marks) => Move::ALL.get(usize::from(marks[rank(board)]) - 1).copied(),
            Self::Hashed(moves) => moves[&P::pack(board)],
        }
    }
}

/// The board's place among all arrangements in dictionary order: the Cantor expansion, whose digit
/// for a cell counts the later cells that hold something smaller.
fn rank(board: &Problem) -> usize {
    // Four bits for each home count the smaller homes that are yet to come.
    let mut smaller_to_come: u64 = 0x98_7654_3210;
    (1..=board.homes.len()).rev().zip(&board.homes).fold(0, |rank, (base, home)| {
        let digit = smaller_to_come >> (4 * home) & 0xf;
        smaller_to_come -= (0x11_1111_1110 << (4 * home)) & 0xff_ffff_ffff;
        rank * base + digit as usize
    })
}
