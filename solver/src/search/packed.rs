//! Boards squeezed into a few bits a cell, for the searches that store every board they meet.

use std::hash::Hash;

use board::Shape;

use crate::problem::Problem;

/// A board of up to [`SMALL_CELLS`] cells, in one word.
pub(super) type Small = [u64; 1];
/// A board of any size, on the heap.
pub(super) type Large = Box<[u64]>;

pub(super) const SMALL_CELLS: usize = 16;

/// The words that hold one board.
pub(super) trait Packed: Eq + Hash + AsRef<[u64]> + AsMut<[u64]> + Sized {
    fn zeroed(shape: Shape) -> Self;

    /// The bytes that one board holds besides `size_of::<Self>()`.
    fn heap_bytes(shape: Shape) -> usize;

    fn bits_per_cell(shape: Shape) -> usize;

    fn pack(board: &Problem) -> Self {
        let bits = Self::bits_per_cell(board.shape);
        let mut packed = Self::zeroed(board.shape);
        for (word, homes) in packed.as_mut().iter_mut().zip(board.homes.chunks(64 / bits)) {
            *word = homes.iter().rfold(0, |word, &home| word << bits | u64::from(home));
        }
        packed
    }

    /// Overwrites `board`, which has the same shape and goal.
    fn unpack(&self, board: &mut Problem) {
        let bits = Self::bits_per_cell(board.shape);
        let blank_home = board.homes[board.blank];
        for (word, homes) in self.as_ref().iter().zip(board.homes.chunks_mut(64 / bits)) {
            for (place, home) in homes.iter_mut().enumerate() {
                *home = (word >> (place * bits) & ((1 << bits) - 1)) as u32;
            }
        }
        board.blank = board.homes.iter().take_while(|&&home| home != blank_home).count();
    }
}

impl Packed for Small {
    fn zeroed(_: Shape) -> Self {
        [0]
    }

    fn heap_bytes(_: Shape) -> usize {
        0
    }

    fn bits_per_cell(_: Shape) -> usize {
        64 / SMALL_CELLS
    }
}

impl Packed for Large {
    fn zeroed(shape: Shape) -> Self {
        vec![0; large_words(shape)].into()
    }

    fn heap_bytes(shape: Shape) -> usize {
        const ALLOCATOR_OVERHEAD: usize = 16;
        large_words(shape) * size_of::<u64>() + ALLOCATOR_OVERHEAD
    }

    fn bits_per_cell(shape: Shape) -> usize {
        (shape.cells() - 1).ilog2() as usize + 1
    }
}

fn large_words(shape: Shape) -> usize {
    shape.cells().div_ceil(64 / Large::bits_per_cell(shape))
}

/// The most bytes that a growing collection takes while it accepts the neighbors of one more board.
/// It holds `len` boards, each in a slot of `slot_bytes`.
///
/// Slots come in powers of two, a hash table leaves one in eight free, and the old half lives on
/// while the collection doubles.
pub(super) fn collection_bytes<P: Packed>(shape: Shape, len: usize, slot_bytes: usize) -> u64 {
    let len = len as u64 + 4;
    let slots = (len * 8).div_ceil(7).next_power_of_two() * 3 / 2;
    slots * slot_bytes as u64 + len * P::heap_bytes(shape) as u64
}
