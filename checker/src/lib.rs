//! Verifies, grades and snapshots sliding-puzzle solvers.

pub mod args;
pub mod grade;
pub mod judge;
mod puzzle;
pub mod run;
mod verdict;

pub use puzzle::Puzzle;
pub use verdict::{Status, Verdict};
