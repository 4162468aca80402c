//! `solver solve`: boards come from the `feed`, go through the engine in chunks, and their answers
//! are put into words by the `report` and shown on the `console`.

mod args;
mod checkpoint;
mod feed;
mod report;

use std::ops::ControlFlow;
use std::process::ExitCode;

use board::Board;

pub(super) use self::args::{EXAMPLES, SolveArgs};
use self::checkpoint::CheckpointFile;
use self::feed::{Chunk, Feed};
use self::report::Report;
use crate::cli::console::{Console, Work, widen_pipe};
use crate::cli::files::Name;
use crate::cli::formats::Format;
use crate::cli::interrupt::{INTERRUPTED, stop_on_ctrl_c};
use crate::cli::terminal::prompt_if_typed;
use crate::{Algorithm, Engine, Monitor};

/// By default, boards of up to this many cells are solved by the thousand in a few milliseconds.
const BRIEF_CELLS: usize = 9;

pub(super) fn run(args: &SolveArgs) -> anyhow::Result<ExitCode> {
    let (goal, layout) = args.board.resolve()?;
    let mut options = args.options(goal)?;
    let checkpoint = args.checkpoint.as_deref().map(CheckpointFile::open).transpose()?;
    if let Some(file) = &checkpoint {
        options.monitor = file.monitor.clone();
    }
    let monitor = options.monitor.clone();
    let is_typed = prompt_if_typed(&args.inputs);
    let feed = Feed::start(&args.inputs, layout)?;

    // Starting threads would take a good part of a brief job's time.
    let is_default = options.algorithm == Algorithm::Auto
        && options.heuristic.is_none()
        && options.memory_limit.is_none();
    let is_brief =
        is_default && !args.all && feed.is_all(|board| board.shape().cells() <= BRIEF_CELLS);
    let console = if is_brief { Console::new() } else { Console::watched()? };
    if is_brief {
        options.threads = Some(std::num::NonZeroUsize::MIN);
    } else {
        let feed = feed.clone();
        stop_on_ctrl_c(monitor.clone(), console.clone(), move || feed.close());
        widen_pipe();
    }

    // One board's answer stands bare. Of several, each that takes more than a line needs its name.
    let format = args.output.format;
    let is_long = format == Format::Text || (format == Format::Moves && args.all);
    let has_headings = is_long && (is_typed || args.inputs.len() > 1 || feed.has_several());
    let mut report = Report::new(args, has_headings, &console);
    let mut engine = Engine::new(options);
    let solved = std::iter::from_fn(|| feed.take()).try_for_each(|chunk| {
        console.during(Work::Search(monitor.clone()), || {
            solve_chunk(&mut engine, &chunk, &mut report, args.all, &monitor)
        })
    });
    checkpoint.map(|file| file.save()).transpose()?;
    solved?;
    console.lock().flush()?;
    Ok(if monitor.is_cancelled() { INTERRUPTED.into() } else { report.status() })
}

fn solve_chunk(
    engine: &mut Engine,
    chunk: &Chunk,
    report: &mut Report,
    all: bool,
    monitor: &Monitor,
) -> anyhow::Result<()> {
    let mut errors = chunk.errors.iter().peekable();
    let mut errors_before = |index: usize, report: &mut Report| {
        while let Some((_, error)) = errors.next_if(|&&(place, _)| place <= index) {
            report.invalid(error)?;
        }
        anyhow::Ok(())
    };
    let go_on = |result: anyhow::Result<()>| match result {
        Ok(()) if !monitor.is_cancelled() => ControlFlow::Continue(()),
        result => ControlFlow::Break(result),
    };
    errors_before(0, report)?;
    let stopped = if all {
        chunk.boards.iter().enumerate().try_for_each(|(index, board)| {
            let engine = engine.toward(chunk.goal(index));
            let name = &chunk.names[index];
            let started = report.start_of_all(name, chunk.goal(index)).map_err(Into::into);
            let listed = started.and_then(|()| list_shortest(engine, name, board, report));
            go_on(listed.and_then(|()| errors_before(index + 1, report)))
        })
    } else {
        let goal_of = |index| chunk.goal(index);
        engine.solve_batch_toward(&chunk.boards, goal_of, |index, answer| {
            go_on(answer.map_err(Into::into).and_then(|answer| {
                report.answer(
                    &chunk.names[index],
                    &chunk.boards[index],
                    goal_of(index),
                    &answer,
                )?;
                errors_before(index + 1, report)
            }))
        })
    };
    stopped.break_value().unwrap_or(Ok(()))
}

fn list_shortest(
    engine: &mut Engine,
    name: &Name,
    board: &Board,
    report: &mut Report,
) -> anyhow::Result<()> {
    let mut written = Ok(());
    let answer = engine.each_shortest(board, |moves| {
        written = report.one_of_all(name, board, moves);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    written?;
    Ok(report.end_of_all(name, board, &answer)?)
}
