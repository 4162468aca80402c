//! The tests of `checker`, as one program.

mod answers;
mod check;
mod command;
mod contest;
mod corruption;
mod snapshot;
mod verify;
