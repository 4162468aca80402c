//! Standard output and the progress line, kept up to date during long work.

use std::fmt::{Display, Write as _};
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar};

use crate::cli::files::FileError;
use crate::cli::json;
use crate::cli::terminal::tell;
use crate::{Forecast, Monitor, Progress, Stage};

const TICK: Duration = Duration::from_millis(50);
const PROGRESS_AFTER: Duration = Duration::from_millis(500);
/// A proof that would take longer is worth a warning, even off a terminal.
const DAY: Duration = Duration::from_hours(24);
const BAR_CELLS: usize = 10;

/// A handle on the screen, which its clones share.
#[derive(Clone)]
pub(crate) struct Console(Arc<Mutex<Screen>>);

pub(crate) struct Screen {
    output: BufWriter<Stdout>,
    output_is_terminal: bool,
    progress_line: Option<ProgressBar>,
    /// What is being done, and since when.
    work: Option<(Work, Instant)>,
    /// The boards that are done with.
    pub(crate) finished: u64,
    /// The boards that were done with at the last warning.
    warned_at: Option<u64>,
}

/// What the progress line tells of.
pub(crate) enum Work {
    Search(Monitor),
    Drawing,
    Generating,
}

impl Console {
    pub(crate) fn new() -> Self {
        Self(Arc::new(Mutex::new(Screen {
            output: BufWriter::with_capacity(1 << 16, io::stdout()),
            output_is_terminal: io::stdout().is_terminal(),
            progress_line: None,
            work: None,
            finished: 0,
            warned_at: None,
        })))
    }

    /// A console for work that may be long. A thread shows the progress, and flushes the output,
    /// which is buffered for speed. If that can no longer be written, it cancels the search.
    pub(crate) fn watched() -> io::Result<Self> {
        let console = Self::new();
        let watched = console.clone();
        thread::Builder::new().spawn(move || {
            let shows_progress = io::stderr().is_terminal();
            loop {
                thread::sleep(TICK);
                let mut screen = watched.lock();
                screen.warn_of_days();
                match (screen.flush(), &screen.work) {
                    (Err(_), Some((Work::Search(monitor), _))) => monitor.cancel(),
                    _ if shows_progress => screen.show_progress(),
                    _ => {}
                }
            }
        })?;
        Ok(console)
    }

    /// Runs `task` as the `work` in hand, and then flushes what it wrote.
    pub(crate) fn during<T>(
        &self,
        work: Work,
        task: impl FnOnce() -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        self.lock().work = Some((work, Instant::now()));
        let result = task();
        let mut screen = self.lock();
        screen.work = None;
        screen.clear_progress();
        screen.flush()?;
        result
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, Screen> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.lock().work.is_none()
    }

    pub(crate) fn is_locked(&self) -> bool {
        self.0.try_lock().is_err()
    }
}

impl Screen {
    pub(crate) fn output(&mut self) -> &mut impl Write {
        if self.output_is_terminal {
            self.clear_progress();
        }
        &mut self.output
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        if !self.output.buffer().is_empty() {
            self.output();
        }
        self.output.flush()
    }

    /// Writes a message to stderr, after the output that came before it.
    pub(crate) fn tell(&mut self, message: impl Display) -> io::Result<()> {
        self.clear_progress();
        self.output.flush()?;
        tell(message);
        Ok(())
    }

    /// Tells of a board that cannot be read, which gets a record too if the output `is_json`.
    pub(crate) fn tell_invalid(&mut self, error: &FileError, is_json: bool) -> io::Result<()> {
        if is_json {
            json::write_invalid(self.output(), error)?;
        }
        self.tell(format_args!("error: {error}"))
    }

    fn clear_progress(&mut self) {
        if let Some(line) = self.progress_line.take() {
            line.finish_and_clear();
        }
    }

    fn warn_of_days(&mut self) {
        let Some((Work::Search(monitor), _)) = &self.work else { return };
        let Some(left) = monitor.progress().forecast.map(|it| it.left).filter(|&left| left > DAY)
        else {
            return;
        };
        if self.warned_at.replace(self.finished) != Some(self.finished) {
            // The next flush meets any failure again.
            let _ = self.tell(format_args!(
                "warning: proving this board would take {}; Ctrl-C stops it",
                roughly(left)
            ));
        }
    }

    fn show_progress(&mut self) {
        let Some((work, since)) = &self.work else { return };
        if since.elapsed() >= PROGRESS_AFTER {
            let line = self.progress_line.get_or_insert_with(ProgressBar::new_spinner);
            line.set_message(describe(work, self.finished, since.elapsed()));
            line.tick();
        }
    }
}

/// Makes room for much output, if it goes into a pipe. Each time that the pipe is full, the search waits
/// for the reader to wake. Where the system refuses, the pipe stays as it is.
pub(crate) fn widen_pipe() {
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(io::stdout(), 1 << 20);
}

fn roughly(time: Duration) -> String {
    if time > 36_500 * DAY { "centuries".into() } else { format!("about {}", HumanDuration(time)) }
}

fn describe(work: &Work, finished: u64, elapsed: Duration) -> String {
    let progress = match work {
        Work::Search(monitor) => monitor.progress(),
        Work::Drawing | Work::Generating => Progress::default(),
    };
    let stage = match (work, progress.stage) {
        (Work::Drawing, _) => "drawing",
        (Work::Generating, _) => "generating",
        (Work::Search(_), Stage::Searching) => "searching",
        (Work::Search(_), Stage::BuildingTables) => "building tables",
        (Work::Search(_), Stage::Shortening) => "shortening",
    };
    let mut text = format!("{} s, {stage}", elapsed.as_secs());
    if let Some(Forecast { spent, left }) = progress.forecast {
        let done = spent.div_duration_f64(spent.saturating_add(left));
        let bar = "#".repeat((done * BAR_CELLS as f64) as usize);
        let _ = write!(text, " [{bar:-<BAR_CELLS$}] {:.0}%, {} left", 100.0 * done, roughly(left));
    }
    let counts = [
        ("at least ", progress.lower_bound.unwrap_or(0) as u64, " moves"),
        ("best so far ", progress.best.unwrap_or(0) as u64, ""),
        ("", progress.nodes, " nodes"),
        ("", finished, " done"),
    ];
    for (before, count, after) in counts.into_iter().filter(|&(_, count, _)| count > 0) {
        let _ = write!(text, ", {before}{}{after}", HumanCount(count));
    }
    text
}
