//! The searches. Each takes a `Problem` and a `Control`.

pub(crate) mod ida;
