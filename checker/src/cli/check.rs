//! `checker check`.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;
use clap::Args;
use solver::cli::args::{BoardArgs, SearchArgs, parse_memory, parse_seconds};
use solver::{Engine, Options};

use crate::Status;
use crate::check::check;
use crate::puzzle::{self, Loaded, Reach};

pub(super) const EXAMPLES: &str = "\
Examples:
  checker
  checker puzzles/boards/3x3-31.txt --algorithm astar --heuristic hamming

The exit status is 0 if every answer is right, and 1 if one is wrong. It is 2 if the input or the
options are at fault, or if the checker itself fails.";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct CheckArgs {
    /// Check the boards in these files, or in the *.txt files of these folders [default: the
    /// bundled puzzles]
    #[arg(value_name = "FILE")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    board: BoardArgs,
    /// Spend at most this long on each board
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Use at most this much memory, such as 200MB [default: half of what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory_limit: Option<u64>,
}

/// How many tiles are read ahead, so that a long list takes bounded memory.
const TILES_AT_ONCE: usize = 1 << 18;

#[derive(Default)]
struct Tally {
    status: Status,
    checked: usize,
    correct: usize,
}

pub(super) fn run(args: &CheckArgs) -> anyhow::Result<ExitCode> {
    let (goal, layout) = args.board.resolve()?;
    let CheckArgs { time_limit, memory_limit, .. } = *args;
    let options = Options { time_limit, memory_limit, ..args.search.options(goal.clone())? };
    let mut puzzles: Box<dyn Iterator<Item = _>> = if args.inputs.is_empty() {
        let bundled = super::bundled(&goal, layout.size, Reach::of(&options))?;
        Box::new(bundled.into_iter().map(|puzzle| Ok(Loaded { puzzle, listed: None })))
    } else {
        Box::new(puzzle::load_each(&args.inputs, &goal, layout))
    };

    let (mut engine, mut tally) = (Engine::new(options), Tally::default());
    loop {
        let batch = next_batch(&mut puzzles, &mut tally);
        if batch.is_empty() {
            break;
        }
        let boards: Vec<_> = batch.iter().map(|loaded| loaded.puzzle.board.clone()).collect();
        let goal_of = |index: usize| Some(&batch[index].puzzle.goal);
        let stopped = engine.solve_batch_toward(&boards, goal_of, |index, answer| {
            let answer = answer.map_err(anyhow::Error::from);
            let reported = answer.and_then(|answer| tally.report(&batch[index], &answer));
            reported.map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        stopped.break_value().map_or(Ok(()), Err)?;
    }
    ensure!(tally.checked > 0 || tally.status == Status::Failed, "there are no boards to check");
    super::show(format_args!("{} of {} correct", tally.correct, tally.checked))?;
    Ok(tally.status.into())
}

fn next_batch(
    puzzles: &mut impl Iterator<Item = anyhow::Result<Loaded>>,
    tally: &mut Tally,
) -> Vec<Loaded> {
    let (mut batch, mut tiles) = (Vec::new(), 0);
    while tiles < TILES_AT_ONCE {
        match puzzles.next() {
            Some(Ok(loaded)) => {
                tiles += loaded.puzzle.board.shape().cells();
                batch.push(loaded);
            }
            Some(Err(error)) => {
                super::tell(format_args!("error: {error:#}"));
                tally.status = Status::Failed;
            }
            None => break,
        }
    }
    batch
}

impl Tally {
    fn report(&mut self, loaded: &Loaded, answer: &solver::Answer) -> anyhow::Result<()> {
        let found = check(loaded, answer);
        self.checked += 1;
        self.correct += usize::from(found.verdict.is_correct());
        self.status = self.status.max(found.verdict.into());
        super::show(format_args!("{}: {found}", loaded.puzzle.name))
    }
}
