//! The `solver` crate through its command and its public interface.

mod command;
mod files;
mod generate;
mod live;
mod published;
mod run;
