//! Supervises a running program: feeds it, collects its output and stops it at a limit.

use std::io::{self, Read, Write};
use std::mem;
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::meter::Meter;
use super::process::{Spawned, Tree};
use super::streams::{Messages, Output};
use super::{Ending, Error, Limit, Limits, Outcome, Program, Scratch, disk};

const READING_INTERVAL: Duration = Duration::from_millis(10);
/// An uncontained program can leave behind a process that holds its pipes open for ever.
const PIPE_GRACE: Duration = Duration::from_secs(2);

/// A running program that is spoken to in lines. Dropping it ends the program.
///
/// The program's own [`Limits::cpu`] covers its start, until the first request.
pub struct Session {
    shared: Arc<Shared>,
    tree: Arc<dyn Tree>,
    input: Option<mpsc::Sender<Vec<u8>>>,
}

/// What a [`Session`] said next.
#[derive(Debug)]
pub enum Reply {
    /// A line of stdout, without its line end.
    Line(String),
    /// The program is gone.
    Ended(Outcome),
}

impl Session {
    pub(super) fn start(
        program: &Program,
        scratch: Option<&Scratch>,
        spawn: impl FnOnce() -> Result<Spawned, Error> + Send + 'static,
    ) -> Result<Self, Error> {
        let shared = Arc::new(Shared::new(program.limits, scratch));
        let Spawned { tree, mut stdin, stdout, stderr } = shared.spawn_and_await(spawn)?;
        let (input, inputs) = mpsc::channel::<Vec<u8>>();
        let session = Self { shared, tree, input: Some(input) };

        session.send(program.stdin.clone());
        // A program need not read its input, so a closed pipe is no error.
        thread::Builder::new()
            .spawn(move || inputs.iter().try_for_each(|bytes| stdin.write_all(&bytes)))?;
        session.in_background(|shared, tree| {
            shared.collect(tree, stdout, |state, bytes, limit| state.stdout.push(bytes, limit));
        })?;
        session.in_background(|shared, tree| {
            shared.collect(tree, stderr, |state, bytes, limit| state.stderr.push(bytes, limit));
        })?;
        session.in_background(Shared::watch)?;
        Ok(session)
    }

    /// Sends a line, and gives the program `cpu` of processor time and its whole output limit to
    /// answer in. It never blocks; a program that has ended shows as such in [`Self::reply`].
    pub fn request(&mut self, line: &str, cpu: Duration) {
        let mut state = self.shared.lock();
        state.meter.renew(cpu, self.tree.usage().cpu, Instant::now());
        state.stdout.renew();
        state.stderr = Messages::default();
        drop(state);
        self.send(format!("{line}\n").into_bytes());
    }

    /// Waits for the next line, or for the program's end.
    ///
    /// # Errors
    /// If the system lost track of the program.
    pub fn reply(&mut self) -> Result<Reply, Error> {
        let mut state = self.shared.lock();
        state.waiting = true;
        while state.ended.is_none() {
            if state.exceeded.is_none()
                && let Some(line) = state.stdout.take_line()
            {
                state.waiting = false;
                return Ok(Reply::Line(line));
            }
            state = self.shared.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        drop(state);
        let mut state = self.shared.await_end();
        match state.exceeded.is_none().then(|| state.stdout.take_line()).flatten() {
            Some(line) => Ok(Reply::Line(line)),
            None => self.shared.outcome(&mut state).map(Reply::Ended),
        }
    }

    /// The processor time used since the last request, to within about 10 ms.
    pub fn cpu(&self) -> Duration {
        let mut state = self.shared.lock();
        state.meter.record(self.tree.usage(), false, Instant::now());
        state.meter.cpu()
    }

    /// Closes the program's input and waits for its end.
    ///
    /// # Errors
    /// If the system lost track of the program.
    pub fn finish(mut self) -> Result<Outcome, Error> {
        self.input = None;
        self.shared.outcome(&mut self.shared.await_end())
    }

    fn send(&self, bytes: Vec<u8>) {
        if let Some(input) = &self.input {
            input.send(bytes).ok();
        }
    }

    fn in_background(
        &self,
        job: impl FnOnce(&Shared, &dyn Tree) + Send + 'static,
    ) -> io::Result<()> {
        let (shared, tree) = (self.shared.clone(), self.tree.clone());
        thread::Builder::new().spawn(move || job(&shared, &*tree)).map(drop)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.tree.kill();
        drop(self.shared.changed.wait_while(self.shared.lock(), |state| state.ended.is_none()));
    }
}

struct Shared {
    state: Mutex<State>,
    changed: Condvar,
    limits: Limits,
    /// The folder that [`Limits::disk`] applies to, and the one within it where programs start.
    scratch: Option<(PathBuf, PathBuf)>,
}

struct State {
    meter: Meter,
    stdout: Output,
    stderr: Messages,
    open_pipes: u8,
    waiting: bool,
    exceeded: Option<Limit>,
    ended: Option<Result<Ending, io::ErrorKind>>,
}

impl Shared {
    fn new(limits: Limits, scratch: Option<&Scratch>) -> Self {
        let state = State {
            meter: Meter::new(limits, Instant::now()),
            stdout: Output::default(),
            stderr: Messages::default(),
            open_pipes: 2,
            waiting: false,
            exceeded: None,
            ended: None,
        };
        let scratch =
            scratch.map(|scratch| (scratch.root().to_owned(), scratch.folder().to_owned()));
        Self { state: Mutex::new(state), changed: Condvar::new(), limits, scratch }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts the program from the thread that waits for it, since Linux ties a child's life to
    /// the thread that made it.
    fn spawn_and_await(
        self: &Arc<Self>,
        spawn: impl FnOnce() -> Result<Spawned, Error> + Send + 'static,
    ) -> Result<Spawned, Error> {
        let (sender, receiver) = mpsc::channel();
        let shared = self.clone();
        thread::Builder::new().spawn(move || {
            let spawned = spawn();
            let tree = spawned.as_ref().ok().map(|spawned| spawned.tree.clone());
            sender.send(spawned).ok();
            if let Some(tree) = tree {
                shared.await_exit(&*tree);
            }
        })?;
        receiver.recv().map_err(io::Error::other)?
    }

    fn await_exit(&self, tree: &dyn Tree) {
        let exit = tree.wait();
        let disk = self.disk_exceeded(0);
        let mut state = self.lock();
        state.ended = Some(exit.map_err(|error| error.kind()).map(|(ending, usage)| {
            let limit = state.meter.record(usage, false, Instant::now());
            state.exceeded = state.exceeded.or(limit).or(disk);
            ending
        }));
        self.changed.notify_all();
    }

    fn await_end(&self) -> MutexGuard<'_, State> {
        let mut state = self.lock();
        state.waiting = true;
        let ended = self.changed.wait_while(state, |state| state.ended.is_none());
        let state = ended.unwrap_or_else(PoisonError::into_inner);
        let drained =
            self.changed.wait_timeout_while(state, PIPE_GRACE, |state| state.open_pipes > 0);
        drained.unwrap_or_else(PoisonError::into_inner).0
    }

    fn collect(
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

    fn watch(&self, tree: &dyn Tree) {
        let mut pause = READING_INTERVAL;
        loop {
            thread::sleep(pause);
            let began = Instant::now();
            if self.lock().ended.is_some() {
                return;
            }
            let usage = tree.usage();
            let disk = self.disk_exceeded(usage.unlisted_files);
            let mut state = self.lock();
            let waiting = state.waiting;
            if let Some(limit) = state.meter.record(usage, waiting, Instant::now()).or(disk) {
                return state.stop(tree, limit);
            }
            // Costly readings come less often, but never so seldom that memory could run away.
            pause = (began.elapsed() * 20).clamp(READING_INTERVAL, READING_INTERVAL * 5);
        }
    }

    fn outcome(&self, state: &mut State) -> Result<Outcome, Error> {
        let ending = state.ended.expect("the program has ended").map_err(io::Error::from)?;
        let mut stderr = mem::take(&mut state.stderr).into_text();
        // The scratch folder's random name would make every report differ from the last.
        if let Some((root, folder)) = &self.scratch {
            stderr = stderr
                .replace(&*folder.to_string_lossy(), ".")
                .replace(&*root.to_string_lossy(), "..");
        }
        Ok(Outcome {
            ending: state.exceeded.map_or(ending, Ending::Exceeded),
            stdout: mem::take(&mut state.stdout).into_bytes(),
            stderr,
            cpu: state.meter.cpu(),
            memory: state.meter.peak_memory(),
        })
    }

    fn disk_exceeded(&self, unlisted: u64) -> Option<Limit> {
        let (scratch, _) = self.scratch.as_ref()?;
        let fits =
            self.limits.disk.checked_sub(unlisted).is_some_and(|room| disk::fits(scratch, room));
        (!fits).then_some(Limit::Disk)
    }
}

impl State {
    fn stop(&mut self, tree: &dyn Tree, limit: Limit) {
        self.exceeded.get_or_insert(limit);
        tree.kill();
    }
}
