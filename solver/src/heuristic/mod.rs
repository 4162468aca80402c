//! Lower bounds on the moves that remain.

pub(crate) mod classic;
pub(crate) mod patterns;
