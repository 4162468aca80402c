//! Tests of the workspace as a whole.

mod links;
#[cfg(unix)]
mod manual;
