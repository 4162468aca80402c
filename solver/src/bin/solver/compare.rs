//! `solver compare`: a row for each run, printed as it ends.

use std::io::{self, Write};
use std::process::ExitCode;

use bytesize::ByteSize;
use serde::Serialize;
use solver::args::{CompareArgs, CompareFormat};
use solver::compare::{Method, Trial, chart};
use solver::files::{self, Name};
use solver::terminal::BAD_INPUT;
use solver::{Algorithm, Answer, Heuristic, Options, Outcome};

use crate::tell;

const HEADINGS: [&str; 7] = ["algorithm", "heuristic", "moves", "nodes", "seconds", "memory", ""];

pub(crate) fn run(args: &CompareArgs) -> anyhow::Result<ExitCode> {
    let (goal, size) = args.board.resolve()?;
    let methods = args.methods()?;
    let (time_limit, memory_limit) = (Some(args.time_limit), args.memory_limit);
    let options = Options { goal, time_limit, memory_limit, ..Options::default() };
    let mut output = io::stdout().lock();
    let (mut trials, mut status, mut gap) = (Vec::new(), ExitCode::SUCCESS, "");

    for puzzle in files::read_boards(&args.inputs, size) {
        let Ok(puzzle) = puzzle.inspect_err(|error| tell(format_args!("error: {error}"))) else {
            status = BAD_INPUT.into();
            continue;
        };
        if args.format == CompareFormat::Text {
            writeln!(output, "{gap}{} ({})", puzzle.name, puzzle.board.shape())?;
            write_cells(HEADINGS, &mut output)?;
            gap = "\n";
        }
        let mut trial = Trial::new();
        for &method in &methods {
            let answer = method.run(&puzzle.board, &options)?;
            Row::new(&puzzle.name, method, &answer).write(args.format, &mut output)?;
            trial.push((method, answer));
        }
        trials.extend(args.output.is_some().then_some(trial));
    }

    if let Some(file) = args.output.as_ref().filter(|_| !trials.is_empty()) {
        files::replace(file, |output| output.write_all(chart(&trials).as_bytes()))?;
    }
    Ok(status)
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a Name,
    algorithm: Algorithm,
    heuristic: Option<Heuristic>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    nodes: u64,
    seconds: f64,
    peak_bytes: u64,
}

impl<'a> Row<'a> {
    fn new(name: &'a Name, method: Method, answer: &Answer) -> Self {
        let (status, message) = match &answer.outcome {
            Outcome::Solved(_) => ("solved", None),
            Outcome::Unsolvable => ("unsolvable", None),
            Outcome::Limit(limit) => ("limit", Some(limit.to_string())),
        };
        Self {
            name,
            algorithm: method.algorithm,
            heuristic: method.heuristic,
            status,
            length: answer.solution().map(|solution| solution.moves.len()),
            optimal: answer.solution().map(solver::Solution::is_optimal),
            message,
            nodes: answer.nodes,
            seconds: answer.elapsed.as_secs_f64(),
            peak_bytes: answer.peak_memory,
        }
    }

    fn write(&self, format: CompareFormat, output: &mut impl Write) -> io::Result<()> {
        if format == CompareFormat::Json {
            serde_json::to_writer(&mut *output, self)?;
            return writeln!(output);
        }
        let note = match self.optimal {
            Some(true) => "",
            Some(false) => "not proven shortest",
            None => self.message.as_deref().unwrap_or(self.status),
        };
        let cells = [
            &self.algorithm.to_string(),
            &self.heuristic.map_or("-".to_owned(), |heuristic| heuristic.to_string()),
            &self.length.map_or("-".to_owned(), |length| length.to_string()),
            &indicatif::HumanCount(self.nodes).to_string(),
            &format!("{:.4}", self.seconds),
            &ByteSize(self.peak_bytes).display().si().to_string(),
            note,
        ];
        write_cells(cells, output)
    }
}

fn write_cells(cells: [&str; 7], output: &mut impl Write) -> io::Result<()> {
    let [algorithm, heuristic, moves, nodes, seconds, memory, note] = cells;
    let line = format!(
        "{algorithm:13}  {heuristic:15} {moves:>6} {nodes:>13} {seconds:>8} {memory:>9}  {note}"
    );
    writeln!(output, "{}", line.trim_end())
}
