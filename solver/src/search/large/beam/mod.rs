//! Beam search: keep the best few boards at each depth. One `frontier` serves every board, and each
//! of [`descend`], [`roam`] and [`finish`] runs it under a `score` of its own.
//!
//! Work is counted, not timed, and the arithmetic is exactly specified, so without a time limit the
//! answer is the same on every machine.

mod budget;
mod descend;
mod finish;
mod frontier;
mod learned;
pub(crate) mod network;
mod roam;
mod route;
mod schedule;
mod score;
mod shares;
mod slope;
mod squares;
#[cfg(test)]
mod tests;
mod walker;

pub(crate) use self::budget::{Meter, Round, Work};
pub(crate) use self::descend::{descend, trial};
pub(crate) use self::finish::finish;
pub(crate) use self::roam::{is_near, roam};
pub(crate) use self::schedule::Schedule;
pub(crate) use self::shares::{SMALLEST_CORE, Shares};
