//! Keeps engines, and so their tables, between calls, and runs them so that Ctrl-C is heard.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::Duration;
use std::{process, thread};

use board::{Board, Goal};
use pyo3::prelude::*;
use solver::{Algorithm, CORES, Effort, Engine, Options};

use crate::convert::{self, invalid};

/// Tables can take hundreds of megabytes, so only the engines used last are kept.
const KEPT: usize = 4;
/// How often a long call looks for Ctrl-C, and tells its progress.
const PATIENCE: Duration = Duration::from_millis(50);
/// So few boards of so few cells take milliseconds, and starting a thread would be most of a call.
pub(crate) const BRIEF_BOARDS: usize = 100;
const BRIEF_CELLS: usize = 9;

static IDLE: Mutex<Vec<(Settings, Engine)>> = Mutex::new(Vec::new());

/// What an engine is made for.
#[derive(Clone, PartialEq)]
pub(crate) struct Settings {
    pub goal: Goal,
    algorithm: Algorithm,
    effort: Effort,
    time_limit: Option<Duration>,
    threads: NonZeroUsize,
    /// A forked process inherits engines, but not their threads.
    process: u32,
}

/// The goal, the algorithm, `optimal`, `fast`, the time limit and the threads.
type Arguments<'py> = (Option<Bound<'py, PyAny>>, String, bool, bool, Option<f64>, Option<usize>);

impl<'py> FromPyObject<'_, 'py> for Settings {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (goal, algorithm, optimal, fast, seconds, threads): Arguments = value.extract()?;
        let effort = match (optimal, fast) {
            (true, true) => return Err(invalid("optimal and fast cannot both be true")),
            (true, false) => Effort::Optimal,
            (false, true) => Effort::Fast,
            (false, false) => Effort::Normal,
        };
        // A year is as good as no limit, and keeps the deadline from overflowing.
        let time =
            |seconds: f64| (seconds > 0.0).then(|| Duration::from_secs_f64(seconds.min(3.2e7)));
        let time_limit =
            seconds.map(|it| time(it).ok_or_else(|| invalid("time_limit must be above 0")));
        Ok(Self {
            goal: convert::goal(goal.as_ref())?,
            algorithm: convert::named(&algorithm)?,
            effort,
            time_limit: time_limit.transpose()?,
            threads: NonZeroUsize::new(threads.unwrap_or(*CORES))
                .ok_or_else(|| invalid("threads must be above 0"))?,
            process: process::id(),
        })
    }
}

impl Settings {
    /// The board that `value` holds. A goal that it holds replaces this one.
    pub(crate) fn read(&mut self, value: &Bound<PyAny>) -> PyResult<Board> {
        let (board, goal) = convert::problem(value, convert::size_of(&self.goal))?;
        if let Some(goal) = goal {
            self.goal = Goal::Given(goal);
        }
        Ok(board)
    }

    /// Runs `work` on `total` boards, which start with `boards`, without the interpreter's lock.
    /// It counts the boards that are done,
    /// and `progress` is called with that count and their total. An exception there, or Ctrl-C,
    /// stops it.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python,
        (boards, total): (&[Board], usize),
        progress: Option<&Bound<PyAny>>,
        work: impl FnOnce(&mut Engine, &AtomicUsize) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let (mut engine, done) = (self.engine(), AtomicUsize::new(0));
        let monitor = engine.options().monitor.clone();
        let tell = || match progress {
            Some(progress) => progress.call1((done.load(Ordering::Relaxed), total)).map(drop),
            None => Ok(()),
        };
        let is_small = |board: &Board| board.shape().cells() <= BRIEF_CELLS;
        let result = if total <= BRIEF_BOARDS && boards.iter().all(is_small) {
            py.detach(|| work(&mut engine, &done))
        } else {
            let (sender, receiver) = mpsc::channel();
            let receiver = Mutex::new(receiver);
            let wait =
                || receiver.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(PATIENCE);
            thread::scope(|scope| {
                let (engine, done) = (&mut engine, &done);
                thread::Builder::new()
                    .spawn_scoped(scope, move || sender.send(work(engine, done)).ok())?;
                loop {
                    match py.detach(wait) {
                        Ok(result) => return result,
                        Err(mpsc::RecvTimeoutError::Timeout) => {
                            py.check_signals()
                                .and_then(|()| tell())
                                .inspect_err(|_| monitor.cancel())?;
                        }
                        // The work panicked, and the scope passes that on.
                        Err(error) => return Err(invalid(error)),
                    }
                }
            })
        };
        if !monitor.is_cancelled() {
            self.keep(engine);
        }
        result.and_then(|result| tell().map(|()| result))
    }

    /// An idle engine is taken out while it works, so calls from several threads each have their own.
    fn engine(&self) -> Engine {
        let mut idle = IDLE.lock().unwrap_or_else(PoisonError::into_inner);
        idle.extract_if(.., |(kept, _)| kept.process != self.process).for_each(std::mem::forget);
        if let Some(place) = idle.iter().rposition(|(kept, _)| kept == self) {
            return idle.remove(place).1;
        }
        let Self { goal, algorithm, effort, time_limit, threads, .. } = self.clone();
        Engine::new(Options {
            goal,
            algorithm,
            effort,
            time_limit,
            threads: Some(threads),
            ..Options::default()
        })
    }

    fn keep(&self, engine: Engine) {
        let mut idle = IDLE.lock().unwrap_or_else(PoisonError::into_inner);
        idle.push((self.clone(), engine));
        if idle.len() > KEPT {
            idle.remove(0);
        }
    }
}
