//! `solver solve`: boards come from the `feed`, go through the engine in chunks, and their answers
//! are put into words by the `report` and shown on the `console`.

mod console;
mod feed;
mod formats;

mod report;

use std::ops::ControlFlow;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{process, thread};

use board::Board;
use solver::args::{Format, SolveArgs};
use solver::files::Name;
use solver::{Engine, Monitor};

use console::Console;
use feed::{Chunk, Feed};
use report::Report;

const INTERRUPTED: u8 = 130;

pub(crate) fn run(args: &SolveArgs) -> anyhow::Result<ExitCode> {
    let (goal, size) = args.board.resolve()?;
    let options = args.options(goal)?;
    let monitor = options.monitor.clone();
    let feed = Feed::start(args.inputs.clone(), size)?;
    let console = Console::start(monitor.clone())?;
    stop_on_ctrl_c(monitor.clone(), feed.clone(), console.clone());

    // One board's answer stands bare. Of several, each needs its name or a line of its own.
    let has_headings = args.format == Format::Text || (args.format == Format::Moves && args.all);
    let company = feed.company(has_headings);
    let mut report = Report::new(args, company, &console);
    let mut engine = Engine::new(options);
    while let Some(chunk) = feed.take() {
        console.lock().set_busy(true);
        let solved = solve_chunk(&mut engine, &chunk, &mut report, args.all, &monitor);
        console.lock().set_busy(false);
        solved?;
        console.lock().flush()?;
    }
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
            let listed = list_shortest(engine, &chunk.names[index], board, report);
            go_on(listed.and_then(|()| errors_before(index + 1, report)))
        })
    } else {
        engine.solve_batch(&chunk.boards, |index, answer| {
            go_on(answer.map_err(Into::into).and_then(|answer| {
                report.answer(&chunk.names[index], &chunk.boards[index], &answer)?;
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
    report.start_of_all(name)?;
    let mut written = Ok(());
    let answer = engine.each_shortest(board, |moves| {
        written = report.one_of_all(name, board, moves);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    written?;
    Ok(report.end_of_all(name, board, &answer)?)
}

/// The first Ctrl-C ends the search, so that its best answer is printed. A second ends the process,
/// and so does a first in the middle of a long or blocked write.
fn stop_on_ctrl_c(monitor: Monitor, feed: Arc<Feed>, console: Arc<Console>) {
    // `timeout` signals a process and then its group, which is one request.
    const ECHO: Duration = Duration::from_millis(100);
    let mut first: Option<Instant> = None;
    // Without a handler Ctrl-C still stops the process, so a failure here is harmless.
    let _ = ctrlc::set_handler(move || {
        if first.is_some_and(|first| first.elapsed() < ECHO) {
            return;
        }
        let is_free = |_| {
            let is_free = !console.is_locked();
            if !is_free {
                thread::sleep(Duration::from_millis(5));
            }
            is_free
        };
        if monitor.is_cancelled() || !(0..100).any(is_free) {
            process::exit(INTERRUPTED.into());
        }
        monitor.cancel();
        feed.close();
        first = Some(Instant::now());
    });
}
