//! The searches. Each takes a `Problem` and a `Control`.

pub(crate) mod astar;
pub(crate) mod beam;
pub(crate) mod bidirectional;
pub(crate) mod ida;
mod packed;
pub(crate) mod reduce;
#[cfg(test)]
mod stored_tests;
mod visited;
