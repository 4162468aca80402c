//! Random choices that never change.
//!
//! `rand` may alter its ranges and shuffles between versions. So these are built here, on the raw
//! output of PCG, which its specification fixes.

use board::Board;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

/// PCG's default stream.
const STREAM: u128 = 0x0a02_bdbf_7bb3_c0a7_ac28_fa16_a64a_bf96;

/// A seeded source of choices that are the same on every platform and in every release.
#[derive(Clone, Debug)]
pub struct Random(Pcg64);

impl Random {
    /// The choices that `seed` stands for.
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::new(seed.into(), STREAM))
    }

    /// Any 64 bits, such as the seed of another source.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, each with equal chance to within `bound` in 2^64.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Puts `items` in a random order, and returns how many exchanges that took.
    pub fn shuffle<T>(&mut self, items: &mut [T]) -> usize {
        let mut exchanges = 0;
        for last in (1..items.len()).rev() {
            let chosen = self.below(last + 1);
            items.swap(chosen, last);
            exchanges += usize::from(chosen != last);
        }
        exchanges
    }

    /// Any board that can reach `goal`, or any that cannot. Twins pair the two halves one to one,
    /// so taking the twin keeps the chances equal.
    pub(super) fn board(&mut self, goal: &Board, solvable: bool) -> Board {
        let mut tiles = goal.tiles().to_vec();
        let exchanges = self.shuffle(&mut tiles);
        let board = Board::new(goal.shape(), tiles).expect("shuffled tiles are still a board");
        let distance = goal.shape().distance(board.blank(), goal.blank());
        if (exchanges % 2 == distance % 2) == solvable { board } else { board.twin() }
    }
}
