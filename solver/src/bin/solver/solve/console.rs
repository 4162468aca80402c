//! Standard output and the progress line, kept up to date while the engine is at work.

use std::fmt::{Display, Write as _};
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar};
use solver::{Monitor, Progress, Stage};

const TICK: Duration = Duration::from_millis(50);
const PROGRESS_AFTER: Duration = Duration::from_millis(500);

pub(super) struct Console(Mutex<Screen>);

pub(super) struct Screen {
    output: BufWriter<Stdout>,
    output_is_terminal: bool,
    progress_line: Option<ProgressBar>,
    busy_since: Option<Instant>,
    pub(super) answered: u64,
}

impl Console {
    /// Answers are buffered for speed, so a thread flushes them while a later board takes long. If
    /// they can no longer be written, it cancels the work.
    pub(super) fn start(monitor: Monitor) -> io::Result<Arc<Self>> {
        let console = Arc::new(Self(Mutex::new(Screen {
            output: BufWriter::with_capacity(1 << 16, io::stdout()),
            output_is_terminal: io::stdout().is_terminal(),
            progress_line: None,
            busy_since: None,
            answered: 0,
        })));
        let watched = Arc::clone(&console);
        thread::Builder::new().spawn(move || {
            let shows_progress = io::stderr().is_terminal();
            loop {
                thread::sleep(TICK);
                let mut screen = watched.lock();
                if screen.flush().is_err() {
                    monitor.cancel();
                } else if shows_progress {
                    screen.show_progress(monitor.progress());
                }
            }
        })?;
        Ok(console)
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Screen> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn is_locked(&self) -> bool {
        self.0.try_lock().is_err()
    }
}

impl Screen {
    pub(super) fn output(&mut self) -> &mut impl Write {
        if self.output_is_terminal {
            self.clear_progress();
        }
        &mut self.output
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        if !self.output.buffer().is_empty() {
            self.output();
        }
        self.output.flush()
    }

    /// Writes a message to stderr, after the answers that came before it.
    pub(super) fn tell(&mut self, message: impl Display) -> io::Result<()> {
        self.clear_progress();
        self.output.flush()?;
        crate::tell(message);
        Ok(())
    }

    pub(super) fn set_busy(&mut self, is_busy: bool) {
        self.busy_since = is_busy.then(Instant::now);
        self.clear_progress();
    }

    fn clear_progress(&mut self) {
        if let Some(line) = self.progress_line.take() {
            line.finish_and_clear();
        }
    }

    fn show_progress(&mut self, progress: Progress) {
        let Some(elapsed) = self.busy_since.map(|since| since.elapsed()) else { return };
        if elapsed >= PROGRESS_AFTER {
            let line = self.progress_line.get_or_insert_with(ProgressBar::new_spinner);
            line.set_message(describe(progress, self.answered, elapsed));
            line.tick();
        }
    }
}

fn describe(progress: Progress, answered: u64, elapsed: Duration) -> String {
    let stage = match progress.stage {
        Stage::Searching => "searching",
        Stage::BuildingTables => "building tables",
        Stage::Shortening => "shortening",
    };
    let mut text = format!("{} s, {stage}", elapsed.as_secs());
    let counts = [
        ("at least ", progress.lower_bound.unwrap_or(0) as u64, " moves"),
        ("best so far ", progress.best.unwrap_or(0) as u64, ""),
        ("", progress.nodes, " nodes"),
        ("", answered, " answered"),
    ];
    for (before, count, after) in counts.into_iter().filter(|&(_, count, _)| count > 0) {
        let _ = write!(text, ", {before}{}{after}", HumanCount(count));
    }
    text
}
