//! The `solver` crate through its command and its public interface.

mod command;
mod compare;
mod engine;
mod files;
mod generate;
mod goals;
mod hint;
mod improve;
mod live;
mod long_proofs;
mod moves;
mod published;
mod render;
mod run;
mod trace;
mod truth;
