//! Reading ahead on a thread of its own, so that the engine gets every board that is available.

use std::io::IsTerminal;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, mem, process, thread};

use board::{Board, Shape};
use solver::files::{self, FileError, Name, Puzzle};

/// Enough for the engine to foresee its tables, and few enough that reading overlaps solving.
const ENOUGH_BOARDS: usize = 1 << 12;
const CHUNK_BOARDS: usize = 1 << 14;
const CHUNK_CELLS: usize = 1 << 22;
const CHUNK_ERRORS: usize = 1 << 10;

/// A stream that is quiet for this long has no more for now.
const QUIET: Duration = Duration::from_millis(2);
/// A stream that is never quiet is still answered this often.
const LONGEST_GATHERING: Duration = Duration::from_millis(200);
/// How long a stream's first board waits to learn whether it is alone.
const WAIT_FOR_SECOND: Duration = Duration::from_secs(1);

/// Consecutive boards of the input.
#[derive(Default)]
pub(super) struct Chunk {
    pub(super) boards: Vec<Board>,
    pub(super) names: Vec<Name>,
    /// Each with the number of boards before it.
    pub(super) errors: Vec<(usize, FileError)>,
    cells: usize,
}

impl Chunk {
    fn len(&self) -> usize {
        self.boards.len() + self.errors.len()
    }

    fn is_full(&self) -> bool {
        self.boards.len() >= CHUNK_BOARDS
            || self.cells >= CHUNK_CELLS
            || self.errors.len() >= CHUNK_ERRORS
    }

    fn push(&mut self, puzzle: Result<Puzzle, FileError>) {
        match puzzle {
            Ok(Puzzle { name, board }) => {
                self.cells += board.shape().cells();
                self.boards.push(board);
                self.names.push(name);
            }
            Err(error) => self.errors.push((self.boards.len(), error)),
        }
    }
}

/// Whether other boards come with the first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Company {
    Alone,
    Several,
    /// The writer is waiting for the first answer.
    Unknown,
}

pub(super) struct Feed {
    state: Mutex<State>,
    changed: Condvar,
    has_stream: bool,
    is_typed: bool,
    has_several_inputs: bool,
}

#[derive(Default)]
struct State {
    chunk: Chunk,
    ended: bool,
    closed: bool,
}

impl State {
    fn is_open(&self) -> bool {
        !self.ended && !self.closed
    }
}

impl Feed {
    pub(super) fn start(inputs: Vec<PathBuf>, size: Option<Shape>) -> io::Result<Arc<Self>> {
        let feed = Arc::new(Self {
            state: Mutex::default(),
            changed: Condvar::new(),
            has_stream: inputs.iter().any(|path| files::is_stream(path)),
            is_typed: inputs.iter().any(|path| path == "-") && io::stdin().is_terminal(),
            has_several_inputs: inputs.len() > 1,
        });
        let writer = Arc::clone(&feed);
        thread::Builder::new().spawn(move || {
            let read = || files::read_boards(&inputs, size).for_each(|puzzle| writer.push(puzzle));
            // After a panic here the engine would wait for ever.
            panic::catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| process::abort());
            writer.lock().ended = true;
            writer.changed.notify_all();
        })?;
        Ok(feed)
    }

    /// Waits for the first board, and for a second if that `matters` or the first is bad.
    pub(super) fn company(&self, matters: bool) -> Company {
        if self.has_several_inputs {
            return Company::Several;
        }
        let mut state = self.wait_for(1, Duration::MAX, self.lock());
        // Only for a person at the keyboard may a heading depend on when the second board comes.
        if !self.has_stream || (matters && !self.is_typed) {
            state = self.wait_for(2, Duration::MAX, state);
        } else if matters || !state.chunk.errors.is_empty() {
            state = self.wait_for(2, WAIT_FOR_SECOND, state);
        } else {
            state = self.wait_for(2, QUIET, state);
        }
        match state.chunk.len() {
            2.. => Company::Several,
            _ if state.ended => Company::Alone,
            _ => Company::Unknown,
        }
    }

    /// The next boards: at least one, and as many as can be had without waiting for a writer.
    pub(super) fn take(&self) -> Option<Chunk> {
        let mut state = self.wait_for(1, Duration::MAX, self.lock());
        let started = Instant::now();
        loop {
            let before = state.chunk.len();
            state = self.wait_for(
                ENOUGH_BOARDS,
                if self.has_stream { QUIET } else { Duration::MAX },
                state,
            );
            if state.chunk.len() == before || started.elapsed() >= LONGEST_GATHERING {
                break;
            }
        }
        self.changed.notify_all();
        (!state.closed && state.chunk.len() > 0).then(|| mem::take(&mut state.chunk))
    }

    /// Ends the feed now, even if its thread is blocked in a read.
    pub(super) fn close(&self) {
        self.lock().closed = true;
        self.changed.notify_all();
    }

    fn push(&self, puzzle: Result<Puzzle, FileError>) {
        let waited = self.changed.wait_while(self.lock(), |state| state.chunk.is_full());
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        state.chunk.push(puzzle);
        if matches!(state.chunk.len(), 0..=2 | ENOUGH_BOARDS) || state.chunk.is_full() {
            self.changed.notify_all();
        }
    }

    fn wait_for<'a>(
        &self,
        count: usize,
        longest: Duration,
        state: MutexGuard<'a, State>,
    ) -> MutexGuard<'a, State> {
        let is_short = |state: &mut State| {
            state.is_open() && state.chunk.len() < count && !state.chunk.is_full()
        };
        self.changed
            .wait_timeout_while(state, longest, is_short)
            .unwrap_or_else(PoisonError::into_inner)
            .0
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
