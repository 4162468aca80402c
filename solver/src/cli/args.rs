//! The flags that several commands take, in `solver` and in `checker`.

use std::path::Path;
use std::time::Duration;

use board::notation::{self, Layout, ReadError, quoted};
use board::{Goal, Shape};
use bytesize::ByteSize;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::files::{self, FileError, Puzzle};
use super::terminal::prompt_if_typed;
use crate::{Algorithm, Effort, Heuristic, Options, OptionsError};

/// A `--format` for people or for programs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum TextOrJson {
    /// Print text for people to read
    #[default]
    Text,
    /// Print JSON objects, each on a line of its own
    Json,
}

/// `--goal` and `--size`.
#[derive(Clone, Debug, Default, Args)]
pub struct BoardArgs {
    /// Choose what counts as solved. This is standard (the default), blank-first, snail, a board, or
    /// a file that holds one. Write paired if each board in the input is followed by its goal
    #[arg(long)]
    pub goal: Option<String>,
    /// Give the boards' rows and columns, such as 3x5. A flat list of tiles needs this unless it is square
    #[arg(long, value_name = "RxC")]
    pub size: Option<Shape>,
}

impl BoardArgs {
    /// The goal of boards that have none of their own, and how to read files. Boards must have the
    /// shape of `--size`, or else of a given goal.
    ///
    /// # Errors
    /// Unless `--goal` is a goal's name, a file that holds a board, or a board, of any `--size`.
    pub fn resolve(&self) -> Result<(Goal, Layout), ArgsError> {
        let is_paired = self.goal.as_ref().is_some_and(|goal| goal.eq_ignore_ascii_case("paired"));
        let goal = self.goal.as_ref().filter(|_| !is_paired);
        let goal = goal.map(|goal| parse_goal(goal, self.size)).transpose()?;
        let size = match &goal {
            Some(Goal::Given(board)) => Some(board.shape()),
            _ => self.size,
        };
        Ok((goal.unwrap_or_default(), Layout { is_paired, ..size.into() }))
    }

    /// The one board of `input`, and its goal.
    pub(super) fn read_one(&self, input: &Path) -> anyhow::Result<(Puzzle, Goal)> {
        let (usual, layout) = self.resolve()?;
        prompt_if_typed(&[input.to_owned()]);
        let puzzle = files::read_board(input, layout)?;
        let goal = puzzle.goal_or(&usual);
        Ok((puzzle, goal))
    }
}

/// `--algorithm` and `--heuristic`.
#[derive(Clone, Copy, Debug, Default, Args)]
pub struct SearchArgs {
    /// Choose the search
    #[arg(long, default_value_t, value_parser = one_of(ALGORITHMS, Algorithm::name))]
    pub algorithm: Algorithm,
    /// Choose the estimate that guides auto, astar or ida
    #[arg(long, value_parser = one_of(HEURISTICS, Heuristic::name))]
    pub heuristic: Option<Heuristic>,
}

impl SearchArgs {
    /// The default options, with this search and `goal`.
    ///
    /// # Errors
    /// When the algorithm does not take the heuristic.
    pub fn options(self, goal: Goal) -> Result<Options, ArgsError> {
        let Self { algorithm, heuristic } = self;
        let options = Options { goal, algorithm, heuristic, ..Options::default() };
        options.check().map_err(ArgsError::Options)?;
        Ok(options)
    }
}

const ALGORITHMS: [(Algorithm, &str); 6] = [
    (Algorithm::Auto, "Takes the fastest method, and a shortest solution if it can be proven"),
    (Algorithm::Astar, "A* finds a shortest solution, but needs much memory"),
    (Algorithm::Bidirectional, "Searches from both ends for a shortest solution, in much memory"),
    (Algorithm::Ida, "Iterative-deepening A* finds the alphabetically first shortest solution"),
    (Algorithm::Beam, "Beam search finds a short solution of any board"),
    (Algorithm::Reduce, "Solves a row or a column at a time, which is quick but takes many moves"),
];

pub(super) const HEURISTICS: [(Heuristic, &str); 4] = [
    (Heuristic::Hamming, "Counts the tiles that are out of place"),
    (Heuristic::Manhattan, "Adds up the tiles' distances from their places"),
    (Heuristic::LinearConflict, "Adds two to manhattan for each tile that must let others pass"),
    (Heuristic::Patterns, "Looks up groups of tiles in tables, which are built when needed"),
];

/// Reads one of `choices` by its `name`. Each has its help beside it.
pub(super) fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(T, &'static str); N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let values = choices.map(|(choice, help)| PossibleValue::new(name(choice)).help(help));
    PossibleValuesParser::new(values).try_map(move |given| {
        choices.iter().map(|&(choice, _)| choice).find(|&it| name(it) == given).ok_or("unknown")
    })
}

/// Why some flags make no sense.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum ArgsError {
    #[error("a time is a number of seconds above 0, such as 5 or 0.25")]
    Seconds,
    #[error("a size of memory is a number above 0 with a unit, such as 200MB or 2GiB")]
    Memory,
    #[error("--goal {} is not standard, blank-first, snail, paired, a board or a file", quoted(.0))]
    UnknownGoal(String),
    #[error("--goal: {0:#}")]
    GoalBoard(ReadError),
    #[error("--goal: {0}")]
    GoalFile(FileError),
    #[error("{}", in_terms_of_flags(.0))]
    Options(OptionsError),
    #[error("--all cannot be used with --algorithm {0}, which finds one solution")]
    All(Algorithm),
    #[error(
        "--checkpoint cannot be used with --algorithm {0}; only auto and ida save their progress"
    )]
    Checkpoint(Algorithm),
}

fn in_terms_of_flags(error: &OptionsError) -> String {
    match error {
        OptionsError::Heuristic(algorithm, heuristic) => {
            let takers = if *heuristic == Heuristic::Patterns { "auto" } else { "auto, astar" };
            format!(
                "--algorithm {algorithm} does not take --heuristic {heuristic}; {takers} and ida do"
            )
        }
        OptionsError::Effort(algorithm, Effort::Fast) => {
            format!(
                "--fast cannot be used with --algorithm {algorithm}, which always proves its answer"
            )
        }
        OptionsError::Effort(algorithm, _) => {
            format!("--optimal cannot be used with --algorithm {algorithm}, which proves nothing")
        }
        other => other.to_string(),
    }
}

/// Reads a time in seconds, such as `5` or `0.25`.
///
/// # Errors
/// Unless it is above 0. Times past a century count as one, so that a deadline cannot overflow.
pub fn parse_seconds(text: &str) -> Result<Duration, ArgsError> {
    const CENTURY: f64 = 100.0 * 365.25 * 24.0 * 3600.0;
    let seconds =
        text.trim().parse().ok().filter(|&seconds: &f64| seconds.is_finite() && seconds > 0.0);
    seconds.map(|seconds| Duration::from_secs_f64(seconds.min(CENTURY))).ok_or(ArgsError::Seconds)
}

/// Reads a size of memory, such as `200MB` or `2GiB`, as bytes.
///
/// # Errors
/// Unless it is above 0 and has a unit: a bare `512` seldom means 512 bytes.
pub fn parse_memory(text: &str) -> Result<u64, ArgsError> {
    match text.trim().parse() {
        Ok(ByteSize(bytes @ 1..)) if text.contains(char::is_alphabetic) => Ok(bytes),
        _ => Err(ArgsError::Memory),
    }
}

/// Reads a goal's name, a file that holds a board, or a board, in that order of preference. `size`
/// is the shape that a board must have.
fn parse_goal(text: &str, size: Option<Shape>) -> Result<Goal, ArgsError> {
    if let Some(goal) = Goal::named(text) {
        return Ok(goal);
    }
    if Path::new(text).exists() {
        return files::read_goal(Path::new(text), size)
            .map(Goal::Given)
            .map_err(ArgsError::GoalFile);
    }
    let is_words = text.contains(|letter: char| letter.is_alphabetic() && !"xX".contains(letter));
    match notation::read_one(text.as_bytes(), size) {
        Ok(board) => Ok(Goal::Given(board)),
        Err(_) if is_words => Err(ArgsError::UnknownGoal(text.to_owned())),
        Err(error) => Err(ArgsError::GoalBoard(error)),
    }
}
