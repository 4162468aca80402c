//! Ctrl-C.

use std::time::{Duration, Instant};
use std::{process, thread};

use super::console::{Console, Work};
use crate::Monitor;

/// The exit status after Ctrl-C.
pub(super) const INTERRUPTED: u8 = 130;

/// The first Ctrl-C ends the search, so that its best answer is printed, and calls `end_input`. A
/// second ends the process, and so does a first in the middle of a long or blocked write.
pub(super) fn stop_on_ctrl_c(
    monitor: Monitor,
    console: Console,
    end_input: impl Fn() + Send + 'static,
) {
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
        end_input();
        first = Some(Instant::now());
    });
}

/// The console of a command that reads its own input between searches.
pub(super) struct Searches {
    pub(super) console: Console,
    monitor: Monitor,
}

impl Searches {
    pub(super) fn watch(monitor: &Monitor) -> std::io::Result<Self> {
        let console = Console::watched()?;
        let watched = console.clone();
        stop_on_ctrl_c(monitor.clone(), console.clone(), move || {
            if watched.is_idle() {
                process::exit(INTERRUPTED.into());
            }
        });
        Ok(Self { console, monitor: monitor.clone() })
    }

    /// Runs `task`, which searches and prints its answer. After Ctrl-C, the process then ends.
    pub(super) fn run<T>(&self, task: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
        let result = self.console.during(Work::Search(self.monitor.clone()), task)?;
        if self.monitor.is_cancelled() {
            process::exit(INTERRUPTED.into());
        }
        Ok(result)
    }
}
