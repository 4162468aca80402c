//! Grades submissions: runs their tests, explains their failures and scores them.
//!
//! A [`Config`] becomes a plan of tests. A [`Class`] puts each submission through them, and gives
//! back [`Marks`], from which the reports are made.
//!
//! ```
//! use checker::grade::{Class, Config};
//!
//! # if cfg!(unix) {
//! let submission = tempfile::tempdir()?;
//! let words = [submission.path().into(), "--run=echo unsolvable".into(), "--no-sandbox".into()];
//! let mut class = Class::new(&Config::parse(&words)?, Default::default())?;
//! class.grade(|| ())?;
//! let marks = class.marks().next().unwrap()?;
//! assert_eq!((marks.score, marks.max_score), (0.0, 100.0));
//! # }
//! # Ok::<(), anyhow::Error>(())
//! ```

mod api;
mod bench;
mod class;
mod config;
mod diagnosis;
mod finding;
mod fresh;
mod grader;
mod journal;
mod marks;
mod mistake;
mod plan;
mod puzzles;
mod score;
mod setup;
mod submission;
mod textbook;

pub use api::Edition;
pub use class::{Class, Summary};
pub use config::Config;
pub use marks::{Diagnosis, Figure, Marks, TestMark};
pub use mistake::Mistake;
