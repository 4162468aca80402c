//! Records what a solver answers, and tells what has changed since.

mod change;
mod file;
mod record;

pub use change::{Change, ChangeKind, compare};
pub use file::{Entry, Settings, Snapshot};
pub use record::Subject;
