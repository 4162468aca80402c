//! `solver trace`: a textbook search, step by step.

mod json;
mod latex;
mod table;

use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;
use board::Move;
use clap::{Args, ValueEnum, value_parser};

use self::table::Table;
use super::args::{HEURISTICS, one_of, parse_memory, parse_seconds};
use super::each_board::{InputArgs, is_answered};
use super::interrupt::Searches;
use super::moves::NotationArgs;
use crate::trace::{Search, Settings, Ties, Weight};
use crate::{Engine, Heuristic, Options};

const EXAMPLES: &str = "\
Examples:
  echo 1,2,5,3,4,0,6,7,8 | solver trace --algorithm bfs --goal blank-first
  solver trace puzzles/boards/3x3-04.txt --algorithm astar --heuristic hamming --order lrud
  solver trace puzzles/boards/3x3-04.txt --algorithm greedy --format latex > key.tex

A node is tested for the goal when it leaves the frontier, so the goal is not counted as expanded.
Every child of an expanded node is counted as generated, even one that is dropped as a repeat.";

#[derive(Clone, Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct TraceArgs {
    /// Choose the search
    #[arg(long, default_value = "astar", value_parser = one_of(Search::ALL.map(|it| (it, it.title())), Search::name))]
    algorithm: Search,
    /// Choose the estimate that guides greedy or astar [default: manhattan]
    #[arg(long, value_parser = one_of(HEURISTICS, Heuristic::name))]
    heuristic: Option<Heuristic>,
    /// Make astar multiply the estimate by this weight [default: 1]
    #[arg(long, value_name = "W", allow_negative_numbers = true)]
    weight: Option<Weight>,
    /// Try the moves in this order [default: the blank goes up, down, left, right]
    #[arg(long, value_name = "udlr", value_parser = parse_order)]
    order: Option<[Move; 4]>,
    /// Choose which node ucs, greedy and astar take first when several have the same f [default: oldest]
    #[arg(long, value_parser = one_of(TIES, Ties::name))]
    ties: Option<Ties>,
    /// Keep the first way to a board in the frontier, even when a shorter one turns up
    #[arg(long)]
    keep_first: bool,
    /// Choose how the search is printed
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Show this many expansions
    #[arg(long, value_name = "N", default_value_t = Settings::default().steps as u16, value_parser = value_parser!(u16).range(..=10_000))]
    steps: u16,
    /// Show this many nodes of the frontier after each expansion
    #[arg(long, value_name = "N", default_value_t = Settings::default().frontier)]
    frontier: usize,
    #[command(flatten)]
    notation: NotationArgs,
    #[command(flatten)]
    input: InputArgs,
    /// Give up after this many expansions
    #[arg(long, value_name = "N", default_value_t = Settings::default().most_expanded)]
    max_expanded: u64,
    /// Stop each search after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// Let each search use at most this much memory, such as 200MB [default: half of what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory_limit: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Print a table for people to read
    #[default]
    Text,
    /// Print one JSON object for each board, on a line of its own
    Json,
    /// Print a table to \input into a LaTeX document. It needs no package
    Latex,
}

const TIES: [(Ties, &str); 3] = [
    (Ties::Oldest, "Takes the node that was generated first"),
    (Ties::Newest, "Takes the node that was generated last"),
    (Ties::LowestH, "Takes the node with the lowest estimate, and then the oldest"),
];

fn parse_order(text: &str) -> Result<[Move; 4], &'static str> {
    let letters = text.chars().filter(|letter| !", ".contains(*letter));
    let moves: Option<Vec<_>> = letters.map(Move::from_letter).collect();
    let is_whole = |order: &[Move; 4]| Move::ALL.iter().all(|step| order.contains(step));
    let order = moves.and_then(|moves| moves.try_into().ok());
    order.filter(is_whole).ok_or("an order has each of u, d, l and r once")
}

impl TraceArgs {
    fn settings(&self) -> anyhow::Result<Settings> {
        let (search, usual) = (self.algorithm, Settings::default());
        for (flag, is_given, is_taken) in [
            ("--heuristic", self.heuristic.is_some(), search.is_informed()),
            ("--weight", self.weight.is_some(), search == Search::Astar),
            ("--ties", self.ties.is_some(), search.has_ties()),
        ] {
            ensure!(is_taken || !is_given, "--algorithm {} does not take {flag}", search.name());
        }
        let of_the_blank =
            |order: [Move; 4]| order.map(|step| self.notation.notation.direction(step));
        Ok(Settings {
            search,
            weight: self.weight.unwrap_or(usual.weight),
            order: self.order.map_or(usual.order, of_the_blank),
            ties: self.ties.unwrap_or(usual.ties),
            keeps_first: self.keep_first,
            steps: self.steps.into(),
            frontier: self.frontier,
            most_expanded: self.max_expanded,
        })
    }
}

pub(super) fn run(args: &TraceArgs) -> anyhow::Result<ExitCode> {
    let (goal, layout) = args.input.board.resolve()?;
    let (settings, notation) = (&args.settings()?, args.notation.notation);
    let heuristic =
        settings.search.is_informed().then(|| args.heuristic.unwrap_or(Heuristic::Manhattan));
    let (time_limit, memory_limit) = (args.time_limit, args.memory_limit);
    let mut engine =
        Engine::new(Options { goal, heuristic, time_limit, memory_limit, ..Options::default() });
    let (searches, mut gap) = (Searches::watch(&engine.options().monitor)?, "");
    args.input.each_board(layout, args.format == Format::Json, &searches.console, |puzzle| {
        if args.format == Format::Latex {
            latex::check_fit(puzzle)?;
        }
        searches.run(|| {
            let trace = &engine.toward(puzzle.goal.as_ref()).trace(&puzzle.board, settings)?;
            let table = Table { puzzle, settings, heuristic, notation, trace };
            let mut screen = searches.console.lock();
            let output = screen.output();
            match args.format {
                Format::Json => json::write(output, &table)?,
                Format::Text => write!(output, "{gap}{table}")?,
                Format::Latex => write!(output, "{gap}{}", latex::Latex(&table))?,
            }
            gap = "\n";
            is_answered(&puzzle.name, &trace.answer.outcome, &mut screen)
        })
    })
}
