//! `solver compare`: what each algorithm and heuristic costs on the same boards.
//!
//! ```
//! use solver::Options;
//! use solver::compare::{Entrant, Trial, chart};
//!
//! let board = solver::Board::from_rows([[0, 1, 3], [4, 2, 5], [7, 8, 6]])?;
//! let mut trial = Trial::new();
//! for entrant in Entrant::ALL {
//!     trial.push((entrant, entrant.run(&board, &Options::default())?));
//! }
//! assert!(chart(&[trial]).starts_with("<svg"));
//! # Ok::<(), solver::OptionsError>(())
//! ```

mod chart;
mod entrant;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;
use bytesize::ByteSize;
use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use indicatif::HumanCount;

pub use self::chart::chart;
pub use self::entrant::{AnyAlgorithm, Entrant, Trial};
use super::args::{HEURISTICS, TextOrJson, one_of, parse_memory, parse_seconds};
use super::console::{Console, Work};
use super::each_board::InputArgs;
use super::files::{self, Name};
use super::json::Record;
use super::render::Medium;
use crate::trace::{Search, Weight};
use crate::{Answer, Heuristic, Monitor, Options, Outcome};

/// The name that the first release had.
#[deprecated = "it is now called `Entrant`"]
pub type Method = Entrant;

const EXAMPLES: &str = "\
Examples:
  solver compare puzzles/boards/3x3-20.txt
  solver compare puzzles/boards/3x3-??.txt --output chart.svg
  solver compare puzzles/boards/4x4-30.txt --algorithm astar --heuristic hamming,manhattan
  solver compare puzzles/boards/3x3-20.txt --algorithm bfs,ids,greedy,astar --weight 1,2

If a run stops at a limit, its row says so, and the command still succeeds.";

const ALGORITHMS: [&str; 10] =
    ["astar", "ida", "bidirectional", "beam", "reduce", "bfs", "dfs", "ids", "ucs", "greedy"];

#[derive(Clone, Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct CompareArgs {
    /// Also write a chart of the nodes against the solution's length to this .svg file
    #[arg(long, short, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(svg_only))]
    output: Option<PathBuf>,
    /// Choose how the runs are printed
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    input: InputArgs,
    /// Run only these algorithms, with commas between them. The textbook's, from bfs to greedy, run only if you name them
    #[arg(long, value_delimiter = ',', value_parser = ALGORITHMS)]
    algorithm: Vec<String>,
    /// Run only under these heuristics, with commas between them
    #[arg(long, value_delimiter = ',', value_parser = one_of(HEURISTICS, Heuristic::name))]
    heuristic: Vec<Heuristic>,
    /// Run astar as the trace command does, once for each of these weights, with commas between them
    #[arg(long, value_name = "W", value_delimiter = ',')]
    weight: Vec<Weight>,
    /// Stop each run after this long
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = parse_seconds, allow_negative_numbers = true)]
    time_limit: Duration,
    /// Let each run use at most this much memory, such as 200MB [default: half of what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory_limit: Option<u64>,
}

impl CompareArgs {
    /// The entrants that the flags pick. One that takes no heuristic runs whenever it is named.
    fn entrants(&self) -> anyhow::Result<Vec<Entrant>> {
        let weighted =
            self.weight.iter().flat_map(|&it| Entrant::textbook(Search::Astar, Some(it)));
        let is_astar = |entrant: &Entrant| entrant.algorithm.name() == Search::Astar.name();
        let usual = Entrant::ALL.into_iter().filter(|it| self.weight.is_empty() || !is_astar(it));
        let textbook = Search::ALL.into_iter().flat_map(|search| Entrant::textbook(search, None));
        let others = textbook.filter(|it| !self.algorithm.is_empty() && !is_astar(it));
        let is_picked = |entrant: &Entrant| {
            let is_named = self.algorithm.iter().any(|name| name == entrant.algorithm.name());
            let suits = entrant.heuristic.map_or(is_named, |own| self.heuristic.contains(&own));
            (self.algorithm.is_empty() || is_named) && (self.heuristic.is_empty() || suits)
        };
        let entrants: Vec<_> = weighted.chain(usual).chain(others).filter(is_picked).collect();
        ensure!(
            self.weight.is_empty() || entrants.iter().any(|it| it.weight.is_some()),
            "--weight is for astar, under hamming, manhattan or linear-conflict"
        );
        let runs = |name: &String| entrants.iter().any(|it| it.algorithm.name() == name);
        let guides = |named: &Heuristic| entrants.iter().any(|it| it.heuristic == Some(*named));
        let all_run = self.algorithm.iter().all(runs) && self.heuristic.iter().all(guides);
        ensure!(
            all_run,
            "compare runs astar, greedy and ida under hamming, manhattan or linear-conflict, ida \
             under patterns, and the others under no heuristic"
        );
        Ok(entrants)
    }
}

fn svg_only(path: PathBuf) -> Result<PathBuf, &'static str> {
    (Medium::of(&path) == Some(Medium::Svg)).then_some(path).ok_or("the name must end in .svg")
}

const HEADINGS: [&str; 7] = ["algorithm", "heuristic", "moves", "nodes", "seconds", "memory", ""];

pub(super) fn run(args: &CompareArgs) -> anyhow::Result<ExitCode> {
    let (goal, layout) = args.input.board.resolve()?;
    let entrants = args.entrants()?;
    let (time_limit, memory_limit) = (Some(args.time_limit), args.memory_limit);
    let mut options = Options { time_limit, memory_limit, ..Options::default() };
    let console = Console::watched()?;
    let (mut trials, mut gap, is_json) = (Vec::new(), "", args.format == TextOrJson::Json);
    let status = args.input.each_board(layout, is_json, &console, |puzzle| {
        if !is_json {
            writeln!(console.lock().output(), "{gap}{} ({})", puzzle.name, puzzle.board.shape())?;
            write_cells(HEADINGS, console.lock().output())?;
            gap = "\n";
        }
        options.goal = puzzle.goal_or(&goal);
        let mut trial = Trial::new();
        for &entrant in &entrants {
            options.monitor = Monitor::default();
            console.during(Work::Search(options.monitor.clone()), || {
                let answer = entrant.run(&puzzle.board, &options)?;
                if is_json {
                    write_json(console.lock().output(), &puzzle.name, entrant, &answer)?;
                } else {
                    write_row(console.lock().output(), entrant, &answer)?;
                }
                trial.push((entrant, answer));
                Ok(())
            })?;
        }
        trials.extend(args.output.is_some().then_some(trial));
        Ok(true)
    })?;
    if let Some(file) = args.output.as_ref().filter(|_| !trials.is_empty()) {
        files::replace(file, |output| output.write_all(chart(&trials).as_bytes()))?;
    }
    Ok(status)
}

fn write_json(
    output: &mut impl Write,
    name: &Name,
    entrant: Entrant,
    answer: &Answer,
) -> io::Result<()> {
    let mut record = Record::start(output, name)?;
    record.field("algorithm", entrant.algorithm.name())?;
    record.field("heuristic", entrant.heuristic)?;
    if let Some(weight) = entrant.weight {
        record.field("weight", weight.get())?;
    }
    record.status(&answer.outcome)?;
    if let Some(solution) = answer.solution() {
        record.field("length", solution.moves.len())?;
        record.field("optimal", solution.is_optimal())?;
    }
    record.field("nodes", answer.nodes)?;
    record.field("seconds", answer.elapsed.as_secs_f64())?;
    record.field("peak_bytes", answer.peak_memory)?;
    record.end()
}

fn write_row(output: &mut impl Write, entrant: Entrant, answer: &Answer) -> io::Result<()> {
    let note = match &answer.outcome {
        Outcome::Solved(solution) if solution.is_optimal() => "",
        Outcome::Solved(_) => "not proven shortest",
        Outcome::Unsolvable => "unsolvable",
        Outcome::Limit(limit) => &limit.to_string(),
    };
    let cells = [
        &entrant.label(),
        &entrant.heuristic.map_or("-".to_owned(), |heuristic| heuristic.to_string()),
        &answer.solution().map_or("-".to_owned(), |solution| solution.moves.len().to_string()),
        &HumanCount(answer.nodes).to_string(),
        &format!("{:.4}", answer.elapsed.as_secs_f64()),
        &ByteSize(answer.peak_memory).display().si().to_string(),
        note,
    ];
    write_cells(cells, output)
}

fn write_cells(cells: [&str; 7], output: &mut impl Write) -> io::Result<()> {
    let [algorithm, heuristic, moves, nodes, seconds, memory, note] = cells;
    let line = format!(
        "{algorithm:13}  {heuristic:15} {moves:>6} {nodes:>13} {seconds:>8} {memory:>9}  {note}"
    );
    writeln!(output, "{}", line.trim_end())
}
