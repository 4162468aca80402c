//! The processes of one run: a PID namespace, or else a session.

use std::fs::File;
use std::io::{self, PipeWriter};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions};

use super::launch::Launch;
use super::{census, sys};
use crate::run::Ending;
use crate::run::process::{Tree, Usage};

pub(super) struct Group {
    /// `None` once it is reaped, after which its id may be another process's.
    leader: Mutex<Option<Pid>>,
    /// A namespace ends with its leader, and so needs no undertaker.
    undertaker: Mutex<Option<Undertaker>>,
    in_namespace: bool,
    memory_limit: u64,
}

impl Group {
    pub(super) fn new(leader: Pid, in_namespace: bool, memory_limit: u64) -> io::Result<Self> {
        let group = Self {
            leader: Mutex::new(Some(leader)),
            undertaker: Mutex::default(),
            in_namespace,
            memory_limit,
        };
        if !in_namespace {
            *lock(&group.undertaker) = Some(Undertaker::new(leader).inspect_err(|_| {
                group.kill();
                group.wait().ok();
            })?);
        }
        Ok(group)
    }
}

impl Tree for Group {
    fn wait(&self) -> io::Result<(Ending, Usage)> {
        let leader = lock(&self.leader).ok_or(io::ErrorKind::NotFound)?;
        let ended = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        rustix::io::retry_on_intr(|| process::waitid(WaitId::Pid(leader), ended))?;
        self.kill();
        lock(&self.undertaker).take();
        lock(&self.leader).take();
        let (status, cpu, memory) = sys::reap(leader)?;
        Ok((status.into(), Usage { cpu, memory, ..Usage::default() }))
    }

    fn kill(&self) {
        let leader = lock(&self.leader);
        let Some(leader) = *leader else { return };
        process::kill_process_group(leader, Signal::KILL).ok();
        if !self.in_namespace {
            for member in census::session(leader).filter_map(Pid::from_raw) {
                process::kill_process(member, Signal::KILL).ok();
            }
        }
    }

    fn usage(&self) -> Usage {
        let reading = |leader| census::usage(leader, self.in_namespace, self.memory_limit);
        lock(&self.leader).map(reading).unwrap_or_default()
    }

    fn cpu(&self) -> Duration {
        lock(&self.leader).map(|leader| census::cpu(leader, self.in_namespace)).unwrap_or_default()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A shell that kills a process group if the checker dies first, which closes the lifeline.
struct Undertaker {
    shell: Pid,
    _lifeline: PipeWriter,
}

impl Undertaker {
    fn new(group: Pid) -> io::Result<Self> {
        let (input, lifeline) = io::pipe()?;
        let nowhere = || File::options().write(true).open("/dev/null");
        let script = format!("read -r line; kill -s KILL -- -{group}");
        let shell = Launch::helper(&script, [input.into(), nowhere()?.into(), nowhere()?.into()])?;
        Ok(Self { shell, _lifeline: lifeline })
    }
}

impl Drop for Undertaker {
    fn drop(&mut self) {
        process::kill_process(self.shell, Signal::KILL).ok();
        sys::reap(self.shell).ok();
    }
}
