//! What `cargo xtask tune` needs of the beams. It may change in any release.

use board::{Board, Path};

use crate::control::Control;
use crate::problem::Problem;
pub use crate::search::large::beam::network::*;
use crate::search::large::beam::{self, Meter, Round, Work};

/// Runs one beam of `width` under `network`. At each depth, `choose` gets the scores of the beam's boards
/// and names some. The result is the best path, which may stop short of the goal, and the paths to the
/// boards that were named.
pub fn trial(
    [board, goal]: [&Board; 2],
    network: &Network,
    width: usize,
    choose: impl FnMut(&[f32]) -> Vec<usize>,
) -> (Path, Vec<Path>) {
    let (control, round) = (Control::unlimited(), Round::new(board.shape(), Work(u64::MAX), width));
    let meter = Meter::new(round, &control);
    beam::trial(&Problem::new(board, goal), network, width, &meter, choose).unwrap_or_default()
}
