//! Shortest solutions of sliding puzzles, and short ones of huge boards.
//!
//! [`solve`] answers one board. An [`Engine`] keeps its tables from one board to the next. An
//! [`Estimator`] carries a heuristic into our search or out of it, and [`Solver`] is the assignment's.
//!
//! Without default features, the crate starts no thread and builds for WebAssembly. The feature
//! `native` adds threads, and `cli` adds those, the command and its pictures.
//!
//! ```
//! use solver::{Board, Options, solve};
//!
//! let board = Board::from_rows([[0, 1, 3], [4, 2, 5], [7, 8, 6]])?;
//! let answer = solve(&board, &Options::default())?;
//! assert_eq!(answer.solution().unwrap().moves.to_string(), "rdrd");
//! # Ok::<(), solver::OptionsError>(())
//! ```

mod answer;
mod apply;
mod assignment;
mod checkpoint;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod clock;
mod control;
mod cpu;
mod engine;
pub mod generate;
#[cfg(feature = "native")]
#[doc(hidden)]
pub mod graded;
mod heuristic;
mod hint;
mod improve;
mod memory;
mod monitor;
mod options;
mod problem;
mod search;
#[cfg(test)]
mod testing;
mod threads;
pub mod trace;

/// The manual's examples run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/guides/programmers.md")]
#[doc = include_str!("../../docs/library.md")]
struct Manual;

pub use answer::{Answer, Limit, Method, Outcome, Solution};
pub use apply::apply;
pub use assignment::{Solver, SolverError};
pub use board::{self, Board, Goal, Move, Path, Shape};
pub use checkpoint::Checkpoint;
#[cfg(feature = "cli")]
#[doc(inline)]
pub use cli::{compare, files, render};
#[doc(hidden)]
pub use engine::tuning;
pub use engine::{ALWAYS_PROVEN_CELLS, Engine, solve};
pub use heuristic::{BuiltinEstimator, Estimator};
pub use hint::{BestMove, Hint};
pub use improve::{ImproveError, Improvement, Loss};
pub use monitor::{Forecast, Monitor, Progress, Stage};
pub use options::{Algorithm, Effort, Heuristic, Options, OptionsError};
pub use search::exact::best_first;
pub use threads::CORES;
