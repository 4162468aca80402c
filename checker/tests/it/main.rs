//! The tests of `checker`, as one program.

mod answers;
mod check;
mod command;
mod contest;
mod corruption;
mod snapshot;
mod verify;
//! The checker, tested from outside.

#[cfg(target_os = "linux")]
mod containment;
#[cfg(unix)]
mod limits;
mod staging;
#[cfg(target_os = "linux")]
mod systems;
