//! `checker check`.

use std::ops::ControlFlow;
use std::process::ExitCode;

use anyhow::ensure;
use checker::Status;
use checker::args::CheckArgs;
use checker::check::check;
use checker::puzzle::{self, Loaded, Reach};
use solver::{Engine, Options};

/// How many tiles are read ahead, so that a long list takes bounded memory.
const TILES_AT_ONCE: usize = 1 << 18;

#[derive(Default)]
struct Tally {
    status: Status,
    checked: usize,
    correct: usize,
}

pub(crate) fn run(args: &CheckArgs) -> anyhow::Result<ExitCode> {
    let (goal, size) = args.board.resolve()?;
    let CheckArgs { time_limit, memory_limit, .. } = *args;
    let options = Options { time_limit, memory_limit, ..args.search.options(goal.clone())? };
    let mut puzzles: Box<dyn Iterator<Item = _>> = if args.inputs.is_empty() {
        let bundled = crate::bundled(&goal, size, Reach::of(&options))?;
        Box::new(bundled.into_iter().map(|puzzle| Ok(Loaded { puzzle, listed: None })))
    } else {
        Box::new(puzzle::load_each(&args.inputs, &goal, size))
    };

    let (mut engine, mut tally) = (Engine::new(options), Tally::default());
    loop {
        let batch = next_batch(&mut puzzles, &mut tally);
        if batch.is_empty() {
            break;
        }
        let boards: Vec<_> = batch.iter().map(|loaded| loaded.puzzle.board.clone()).collect();
        let stopped = engine.solve_batch(&boards, |index, answer| {
            let answer = answer.map_err(anyhow::Error::from);
            let reported = answer.and_then(|answer| tally.report(&batch[index], &answer));
            reported.map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        stopped.break_value().map_or(Ok(()), Err)?;
    }
    ensure!(tally.checked > 0 || tally.status == Status::Failed, "there are no boards to check");
    crate::show(format_args!("{} of {} correct", tally.correct, tally.checked))?;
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
                crate::tell(format_args!("error: {error:#}"));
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
        crate::show(format_args!("{}: {found}", loaded.puzzle.name))
    }
}
