//! Shrinks a failure to a small board, and names the mistake that fits the evidence.

mod answers;
mod ladder;
pub(super) mod models;
mod shrink;

pub(super) use answers::{Trial, common_mistake};
pub(super) use ladder::Ladder;
pub(super) use shrink::shrink_board;
