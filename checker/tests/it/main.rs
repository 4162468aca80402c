//! The tests of `checker`, as one program.

mod answers;
mod bundled;
mod check;
mod command;
#[cfg(target_os = "linux")]
mod containment;
mod contest;
mod corruption;
#[cfg(unix)]
mod limits;
mod snapshot;
mod staging;
#[cfg(target_os = "linux")]
mod systems;
mod verify;
