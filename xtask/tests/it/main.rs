//! Tests of the workspace as a whole.

#[cfg(unix)]
mod manual;
