//! The searches. Each takes a `Problem` and a `Control`.

pub(crate) mod astar;
pub(crate) mod bidirectional;
pub(crate) mod ida;
mod packed;
#[cfg(test)]
mod stored_tests;
mod visited;
