//! The options that say how a program is tested. A group can set each for itself.

use std::ops::RangeInclusive;
use std::path::{Component, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::{Args, ValueEnum};
use solver::cli::args::{BoardArgs, parse_memory, parse_seconds};

use super::judging::ReadingArgs;
use crate::attempt::{Call, Command};
use crate::judge::Expect;
use crate::run::Limits;
use crate::settings::{Estimate, Generated, Invocation, Testing};

const MAX_PUZZLES: i64 = 1000;

#[derive(Debug, Default, Args)]
pub(super) struct TestingArgs {
    /// Solve each puzzle with this shell command
    ///
    /// The command gets the puzzle on standard input. In it, {puzzle} stands for the path of a file
    /// with the same text, and {answer} for the path of a file to write the answer to. {tiles},
    /// {tiles:,} and {grid} stand for the board, {goal} and {goal-grid} for the goal, and {rows}
    /// and {cols} for the size.
    #[arg(long, value_name = "COMMAND", conflicts_with = "call")]
    run: Option<String>,
    /// Write the puzzle with this template, in which the placeholders of --run are replaced
    ///
    /// The text goes to standard input and to the file {puzzle}. Without a template, it has the
    /// side on one line and then the rows.
    #[arg(long, value_name = "TEMPLATE")]
    input: Option<String>,
    /// Write the blank as this text, such as x, in the puzzle that --run gets [default: 0]
    #[arg(long, value_name = "TEXT")]
    blank: Option<String>,
    /// Read the answer from the file with this name, and not from standard output
    #[arg(long, value_name = "NAME")]
    answer_file: Option<String>,
    /// Import this Python module or notebook of the student's, for --call
    #[arg(long, value_name = "MODULE")]
    python: Option<String>,
    /// Get the answer from this Python expression, such as 'solve(tiles)'
    ///
    /// The expression can use the module's names. It can also use `tiles` (the board as a flat
    /// list), `rows` (the board as a list of lists) and `goal` (a flat list).
    #[arg(long, value_name = "EXPRESSION")]
    call: Option<String>,
    /// Say what the answer to a solvable puzzle must be [default: shortest-path]
    #[arg(long, value_enum, value_name = "WHAT")]
    expect: Option<Expected>,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    board: BoardArgs,

    /// Use the puzzles in this folder, and not generated ones
    #[arg(long, value_name = "FOLDER")]
    puzzles: Option<PathBuf>,
    /// Generate the puzzles from this seed [default: a hash of all the submissions]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Generate puzzles whose shortest solutions have so many moves, such as 5..20
    #[arg(long, value_name = "FROM..TO", value_parser = parse_depths)]
    depths: Option<RangeInclusive<usize>>,
    /// Generate this many solvable puzzles [default: 16]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=MAX_PUZZLES))]
    count: Option<u16>,
    /// Generate this many unsolvable puzzles [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=MAX_PUZZLES))]
    unsolvable: Option<u16>,

    /// Allow this many seconds of processor time for each test [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Allow this much resident memory for each test [default: 1GB]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory_limit: Option<u64>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Expected {
    /// The answer is a path with the fewest moves
    ShortestPath,
    /// The answer is any path to the goal
    AnyPath,
    /// The answer is the fewest moves, as a number or as a path
    Count,
    /// The call returns an estimate that is never more than the fewest moves
    Admissible,
    /// The call returns an estimate that is 0 at the goal, and that a move changes by at most 1
    Consistent,
    /// The call returns the Manhattan distance
    Manhattan,
    /// The call returns the number of misplaced tiles
    Hamming,
}

fn parse_depths(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let [first, last] = [first, last.trim_start_matches('=')].map(|it| it.trim().parse().ok());
    let depths = first.zip(last).map(|(first, last)| first..=last);
    depths
        .filter(|it| !it.is_empty() && *it.end() <= 1000)
        .ok_or("depths are a number of moves up to 1000, or a range such as 5..20")
}

/// The value in the first of `layers` that has one.
pub(super) fn first<'a, A, T: ?Sized>(
    layers: &[&'a A],
    get: impl Fn(&'a A) -> Option<&'a T>,
) -> Option<&'a T> {
    layers.iter().find_map(|layer| get(layer))
}

impl TestingArgs {
    /// Whether it says where puzzles come from.
    pub(super) fn names_puzzles(&self) -> bool {
        self.puzzles.is_some() || self.seed.is_some() || self.shapes_puzzles()
    }

    fn shapes_puzzles(&self) -> bool {
        self.depths.is_some() || self.count.is_some() || self.unsolvable.is_some()
    }

    /// The settings that `layers` make, of which the first overrides the rest. Only the first
    /// `sources` of them say whether puzzles are loaded or generated.
    pub(super) fn resolve(layers: &[&Self], sources: usize) -> anyhow::Result<Testing> {
        let (expect, estimate) = match first(layers, |it| it.expect.as_ref()) {
            None | Some(Expected::ShortestPath) => (Expect::ShortestPath, None),
            Some(Expected::AnyPath) => (Expect::AnyPath, None),
            Some(Expected::Count) => (Expect::Count, None),
            Some(Expected::Admissible) => (Expect::Count, Some(Estimate::Admissible)),
            Some(Expected::Consistent) => (Expect::Count, Some(Estimate::Consistent)),
            Some(Expected::Manhattan) => (Expect::Count, Some(Estimate::Manhattan)),
            Some(Expected::Hamming) => (Expect::Count, Some(Estimate::Hamming)),
        };
        let reading = ReadingArgs {
            strict: layers.iter().any(|it| it.reading.strict),
            notation: first(layers, |it| it.reading.notation.as_ref()).copied(),
        };
        let (goal, layout) = BoardArgs {
            goal: first(layers, |it| it.board.goal.as_ref()).cloned(),
            size: first(layers, |it| it.board.size.as_ref()).copied(),
        }
        .resolve()?;
        let usual = Limits::default();
        let limits = Limits {
            cpu: *first(layers, |it| it.time_limit.as_ref()).unwrap_or(&usual.cpu),
            memory: *first(layers, |it| it.memory_limit.as_ref()).unwrap_or(&usual.memory),
            ..usual
        };
        let sources = &layers[..sources];
        let generates = sources.iter().any(|it| it.seed.is_some() || it.shapes_puzzles());
        Ok(Testing {
            invocation: Self::invocation(layers)?,
            rules: reading.rules(expect),
            estimate,
            goal,
            size: layout.size,
            is_paired: layout.is_paired,
            limits,
            folder: first(sources, |it| it.puzzles.as_ref()).cloned(),
            generated: generates.then(|| Generated {
                depths: first(layers, |it| it.depths.as_ref()).cloned(),
                count: first(layers, |it| it.count.as_ref()).map(|&count| count.into()),
                unsolvable: first(layers, |it| it.unsolvable.as_ref()).map(|&count| count.into()),
            }),
        })
    }

    fn invocation(layers: &[&Self]) -> anyhow::Result<Option<Invocation>> {
        let answer_file = first(layers, |it| it.answer_file.as_ref()).map(std::path::Path::new);
        let is_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        ensure!(
            answer_file.is_none_or(|it| it.file_name().is_some() && it.components().all(is_inside)),
            "--answer-file is a file in the folder where the program runs, such as output.txt"
        );
        let Some(place) = layers.iter().position(|it| it.run.is_some() || it.call.is_some()) else {
            return Ok(None);
        };
        Ok(Some(match (&layers[place].run, &layers[place].call) {
            (Some(line), _) => {
                let input = first(layers, |it| it.input.as_deref());
                let blank = first(layers, |it| it.blank.as_deref());
                Invocation::Command(Command::new(line, input, answer_file)?.with_blank(blank))
            }
            (None, expression) => {
                let file =
                    first(layers, |it| it.python.as_deref()).context("--call needs --python")?;
                let module =
                    [".py", ".ipynb"].iter().find_map(|it| file.strip_suffix(it)).unwrap_or(file);
                let expression = expression.clone().unwrap_or_default();
                Invocation::Call(Call { module: module.to_owned(), expression })
            }
        }))
    }
}
