//! Verifies, grades and snapshots sliding-puzzle solvers.
//!
//! Grading is a pipeline, in which each step knows only the one before: [`settings`], then
//! [`class`], [`grade`], [`results`], [`score`] and [`report`].
//!
//! Without default features, the crate only [judges](judge) answers, and builds for WebAssembly.

mod answer;
mod figure;
pub mod judge;
pub mod puzzle;
mod verdict;

#[cfg(feature = "grading")]
pub mod attempt;
#[cfg(feature = "grading")]
pub mod bundle;
#[cfg(feature = "grading")]
pub mod check;
#[cfg(feature = "grading")]
pub mod class;
#[cfg(feature = "grading")]
pub mod cli;
#[cfg(feature = "grading")]
pub mod contest;
#[cfg(feature = "grading")]
mod diagnosis;
#[cfg(feature = "grading")]
pub mod fuzz;
#[cfg(feature = "grading")]
mod generated;
#[cfg(feature = "grading")]
pub mod grade;
#[cfg(feature = "grading")]
mod rearrange;
#[cfg(feature = "grading")]
pub mod report;
#[cfg(feature = "grading")]
pub mod results;
#[cfg(feature = "grading")]
pub mod run;
#[cfg(feature = "grading")]
pub mod score;
#[cfg(feature = "grading")]
pub mod settings;
#[cfg(feature = "grading")]
pub mod snapshot;

pub use figure::Figure;
pub use puzzle::Puzzle;
pub use verdict::{Status, Verdict};

/// A regular expression that is part of the source, and so is known to be valid.
#[cfg(feature = "grading")]
fn pattern(text: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(text).expect("a valid pattern")
}

/// A program's text without the codes that would colour it on a terminal. A code that is never
/// ended takes no more than its own line with it.
#[cfg(feature = "grading")]
fn without_colours(text: &str) -> String {
    let plain = |line: &str| {
        let has_codes = line.contains('\x1b');
        if has_codes { anstream::adapter::strip_str(line).to_string() } else { line.to_owned() }
    };
    text.split('\n').map(plain).collect::<Vec<_>>().join("\n")
}
