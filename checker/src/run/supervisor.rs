//! What the threads round a running program share: they collect its output, read its use and
//! stop it at a limit.

use std::io::{self, Read};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};
use std::{mem, thread};

use super::meter::Meter;
use super::process::{Spawned, Tree};
use super::scratch::Location;
use super::streams::{Messages, Output};
use super::{Ending, Error, Limit, Limits, Outcome, Scratch, disk, heap};

const READING_INTERVAL: Duration = Duration::from_millis(10);
/// Costly readings come less often, but never so seldom that memory could run away.
const LONGEST_PAUSE: Duration = Duration::from_millis(50);
/// An uncontained program can leave behind a process that holds its pipes open for ever.
const PIPE_GRACE: Duration = Duration::from_secs(2);

pub(super) struct Supervisor {
    state: Mutex<State>,
    pub changed: Condvar,
    limits: Limits,
    /// The folder that [`Limits::disk`] applies to.
    scratch: Option<Location>,
}

pub(super) struct State {
    pub meter: Meter,
    pub stdout: Output,
    pub stderr: Messages,
    open_pipes: u8,
    pub waiting: bool,
    pub exceeded: Option<Limit>,
    /// What kept the checker from measuring the program, whose ending then shows nothing.
    failure: Option<String>,
    pub ended: Option<Ending>,
}

impl Supervisor {
    pub(super) fn new(limits: Limits, scratch: Option<&Scratch>) -> Self {
        let state = State {
            meter: Meter::new(limits, Instant::now()),
            stdout: Output::default(),
            stderr: Messages::default(),
            open_pipes: 2,
            waiting: false,
            exceeded: None,
            failure: None,
            ended: None,
        };
        let scratch = scratch.map(Scratch::location);
        Self { state: Mutex::new(state), changed: Condvar::new(), limits, scratch }
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts the program from the thread that waits for it, since Linux ties a child's life to
    /// the thread that made it.
    pub(super) fn spawn_and_await(
        self: &Arc<Self>,
        spawn: impl FnOnce() -> Result<Spawned, Error> + Send + 'static,
    ) -> Result<Spawned, Error> {
        let (sender, receiver) = mpsc::channel();
        let supervisor = self.clone();
        thread::Builder::new().spawn(move || {
            let spawned = spawn();
            let tree = spawned.as_ref().ok().map(|spawned| spawned.tree.clone());
            sender.send(spawned).ok();
            if let Some(tree) = tree {
                supervisor.await_exit(&*tree);
            }
        })?;
        receiver.recv().map_err(io::Error::other)?
    }

    fn await_exit(&self, tree: &dyn Tree) {
        let exit = tree.wait().and_then(|(ending, usage)| {
            Ok((ending, usage, self.disk_exceeded(usage.unlisted_files)?))
        });
        let mut state = self.lock();
        state.ended = Some(match exit {
            Ok((ending, usage, disk)) => {
                let limit = state.meter.record(usage, false, Instant::now());
                state.exceeded = state.exceeded.or(limit).or(disk);
                ending
            }
            Err(error) => {
                state.failure = Some(error.to_string());
                Ending::Exited(-1)
            }
        });
        self.changed.notify_all();
    }

    pub(super) fn await_end(&self) -> MutexGuard<'_, State> {
        let mut state = self.lock();
        state.waiting = true;
        let ended = self.changed.wait_while(state, |state| state.ended.is_none());
        let state = ended.unwrap_or_else(PoisonError::into_inner);
        let drained =
            self.changed.wait_timeout_while(state, PIPE_GRACE, |state| state.open_pipes > 0);
        drained.unwrap_or_else(PoisonError::into_inner).0
    }

    pub(super) fn collect(
        &self,
        tree: &dyn Tree,
        mut pipe: impl Read,
        keep: fn(&mut State, &[u8], u64) -> bool,
    ) {
        let mut buffer = [0; 1 << 14];
        loop {
            match pipe.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => break,
                Ok(count) => {
                    let mut state = self.lock();
                    if !keep(&mut state, &buffer[..count], self.limits.output) {
                        state.stop(tree, Limit::Output);
                        break;
                    }
                    self.changed.notify_all();
                }
            }
        }
        self.lock().open_pipes -= 1;
        self.changed.notify_all();
    }

    pub(super) fn watch(&self, tree: &dyn Tree) {
        // Many runs end before the first reading, and the kernel then reports their use itself.
        let mut pause = LONGEST_PAUSE;
        loop {
            thread::sleep(pause);
            let began = Instant::now();
            if self.lock().ended.is_some() {
                return;
            }
            let usage = tree.usage();
            let disk = match self.disk_exceeded(usage.unlisted_files) {
                Ok(disk) => disk,
                Err(error) => {
                    self.lock().failure = Some(error.to_string());
                    return tree.kill();
                }
            };
            let mut state = self.lock();
            let waiting = state.waiting;
            if let Some(limit) = state.meter.record(usage, waiting, Instant::now()).or(disk) {
                return state.stop(tree, limit);
            }
            pause = (began.elapsed() * 20).clamp(READING_INTERVAL, LONGEST_PAUSE);
        }
    }

    pub(super) fn outcome(&self, state: &mut State) -> Result<Outcome, Error> {
        if let Some(cause) = &state.failure {
            return Err(io::Error::other(format!("cannot measure the program: {cause}")).into());
        }
        let ending = state.ended.expect("the program has ended");
        let stderr = crate::without_colours(&mem::take(&mut state.stderr).into_text());
        let stderr = heap::without_echo(&stderr);
        Ok(Outcome {
            ending: state.exceeded.map_or(ending, Ending::Exceeded),
            stdout: mem::take(&mut state.stdout).into_bytes(),
            stderr: self.scratch.as_ref().map(|it| it.hide_in(&stderr)).unwrap_or(stderr),
        })
    }

    fn disk_exceeded(&self, unlisted: u64) -> io::Result<Option<Limit>> {
        let fits = match (&self.scratch, self.limits.disk.checked_sub(unlisted)) {
            (None, _) => true,
            (Some(_), None) => false,
            (Some(scratch), Some(room)) => disk::fits(&scratch.root, room)?,
        };
        Ok((!fits).then_some(Limit::Disk))
    }
}

impl State {
    fn stop(&mut self, tree: &dyn Tree, limit: Limit) {
        self.exceeded.get_or_insert(limit);
        tree.kill();
    }
}
