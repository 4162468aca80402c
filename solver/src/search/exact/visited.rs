//! The boards that one end of the bidirectional search has reached, and the way back from each.

use board::{Move, Path, Shape};
use rustc_hash::FxHashMap;

use super::key::{Key, collection_bytes, path_to};

/// Past this, a byte for every arrangement costs more than a search usually needs.
const RANKED_CELLS: usize = 10;
const UNSEEN: u8 = 0;
const START: u8 = 5;

/// For each board reached, the move that reached it: `None` for the start.
pub(super) enum Visited<K> {
    /// A byte for each arrangement, by its [`rank`]: [`UNSEEN`], a move's number plus one, or
    /// [`START`].
    Ranked {
        marks: Vec<u8>,
        cells: usize,
    },
    Hashed(FxHashMap<K, Option<Move>>),
}

impl<K: Key> Visited<K> {
    pub(super) fn new(shape: Shape) -> Self {
        match shape.cells() {
            cells @ ..=RANKED_CELLS => {
                Self::Ranked { marks: vec![UNSEEN; (1..=cells).product()], cells }
            }
            _ => Self::Hashed(FxHashMap::default()),
        }
    }

    pub(super) fn contains(&self, board: &K) -> bool {
        match self {
            Self::Ranked { marks, cells } => marks[rank(board, *cells)] != UNSEEN,
            Self::Hashed(moves) => moves.contains_key(board),
        }
    }

    /// Records `board` unless it is known already, and says whether it was new.
    pub(super) fn insert(&mut self, board: &K, reached_by: Option<Move>) -> bool {
        match self {
            Self::Ranked { marks, cells } => {
                let mark = &mut marks[rank(board, *cells)];
                let is_new = *mark == UNSEEN;
                if is_new {
                    *mark = reached_by.map_or(START, |step| step as u8 + 1);
                }
                is_new
            }
            Self::Hashed(moves) => {
                let known = moves.len();
                moves.entry(board.clone()).or_insert(reached_by);
                moves.len() > known
            }
        }
    }

    /// The moves from the start to `board`, which has been reached.
    pub(super) fn path_to(&self, board: &K, shape: Shape) -> Path {
        path_to(board.clone(), shape, |board| match self {
            Self::Ranked { marks, cells } => {
                Move::ALL.get(usize::from(marks[rank(board, *cells)]) - 1).copied()
            }
            Self::Hashed(moves) => moves[board],
        })
    }

    /// The most bytes held until one more board has been expanded.
    pub(super) fn bytes(&self, shape: Shape) -> u64 {
        match self {
            Self::Ranked { marks, .. } => marks.len() as u64,
            Self::Hashed(moves) => {
                collection_bytes::<K>(shape, moves.len(), size_of::<(K, Option<Move>)>() + 1)
            }
        }
    }
}

/// The board's place among all arrangements in dictionary order: the Cantor expansion, whose digit
/// for a cell counts the later cells that hold something smaller.
fn rank(board: &impl Key, cells: usize) -> usize {
    // Four bits for each tile count the smaller tiles that are yet to come.
    let mut smaller_to_come: u64 = 0x98_7654_3210;
    (0..cells).fold(0, |rank, cell| {
        let tile = board.tile(cell);
        let digit = smaller_to_come >> (4 * tile) & 0xf;
        smaller_to_come -= (0x11_1111_1110 << (4 * tile)) & 0xff_ffff_ffff;
        rank * (cells - cell) + digit as usize
    })
}
