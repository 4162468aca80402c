//! How a search stores the boards that it has met.

use std::hash::Hash;

use board::{Board, Move, Path, Shape, Tile};

/// A form in which boards of one shape are stored.
pub trait Key: Clone + Eq + Hash {
    /// The key of `board`.
    fn of(board: &Board) -> Self;

    /// The board of `shape` that this is the key of.
    fn board(&self, shape: Shape) -> Board;

    /// The tile in `cell`.
    fn tile(&self, cell: usize) -> Tile;

    /// The key after one move, or `None` if the blank would leave the board.
    fn after(&self, shape: Shape, step: Move) -> Option<Self>;

    /// The bytes that a key holds besides `size_of::<Self>()`.
    fn heap_bytes(_: Shape) -> usize {
        0
    }
}

impl Key for Board {
    fn of(board: &Board) -> Self {
        board.clone()
    }

    fn board(&self, _: Shape) -> Board {
        self.clone()
    }

    fn tile(&self, cell: usize) -> Tile {
        self.tiles()[cell]
    }

    fn after(&self, _: Shape, step: Move) -> Option<Self> {
        self.after(step)
    }

    fn heap_bytes(shape: Shape) -> usize {
        const ALLOCATOR_OVERHEAD: usize = 16;
        shape.cells() * size_of::<Tile>() + ALLOCATOR_OVERHEAD
    }
}

/// A small board in one word, at four bits a cell. A 4x4 [`Board`] takes 13 times the memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Packed(u64);

impl Packed {
    /// The most cells that fit.
    pub const MAX_CELLS: usize = 16;
}

impl Key for Packed {
    fn of(board: &Board) -> Self {
        assert!(board.tiles().len() <= Self::MAX_CELLS, "the board is too large to pack");
        Self(board.tiles().iter().rfold(0, |bits, &tile| bits << 4 | u64::from(tile)))
    }

    fn board(&self, shape: Shape) -> Board {
        let tiles: Box<_> = (0..shape.cells()).map(|cell| self.tile(cell)).collect();
        Board::new(shape, tiles).expect("a key is made from a board")
    }

    #[inline]
    fn tile(&self, cell: usize) -> Tile {
        (self.0 >> (4 * cell) & 15) as Tile
    }

    #[inline]
    fn after(&self, shape: Shape, step: Move) -> Option<Self> {
        // Taking one from every cell first borrows at the blank, which sets its highest bit.
        const ONES: u64 = u64::MAX / 15;
        let blank = (self.0.wrapping_sub(ONES) & !self.0 & ONES << 3).trailing_zeros() as usize / 4;
        let cell = shape.step(blank, step)?;
        let tile = u64::from(self.tile(cell));
        Some(Self(self.0 ^ tile << (4 * cell) ^ tile << (4 * blank)))
    }
}

/// The moves from the start to `end`, given the move that reached each board on the way.
pub(super) fn path_to<K: Key>(
    mut end: K,
    shape: Shape,
    last_move: impl Fn(&K) -> Option<Move>,
) -> Path {
    let way_back = std::iter::from_fn(|| {
        let back = last_move(&end)?.opposite();
        end = end.after(shape, back)?;
        Some(back)
    });
    way_back.collect::<Path>().reversed()
}

/// The most bytes that a growing collection takes while it accepts the neighbors of one more board.
/// It holds `len` boards, each in a slot of `slot_bytes`.
///
/// Slots come in powers of two, a hash table leaves one in eight free, and the old half lives on
/// while the collection doubles.
pub(super) fn collection_bytes<K: Key>(shape: Shape, len: usize, slot_bytes: usize) -> u64 {
    let len = len as u64 + 4;
    let slots = (len * 8).div_ceil(7).next_power_of_two() * 3 / 2;
    slots * slot_bytes as u64 + len * K::heap_bytes(shape) as u64
}
