//! Processes on systems other than Linux: limits by sampling, and no containment.

use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::process::{self, Child};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

use super::process::{Spawned, Tree, Usage};
use super::program::Command;
use super::{Access, Containment, Ending, Error, Program, Scratch, heap};

/// Cannot be made: only Linux contains programs.
#[derive(Debug)]
pub(super) enum Jail {}

impl Jail {
    pub(super) fn new(_: Containment, _: &Access, _: &Path) -> Result<Self, Error> {
        Err(Error::CannotContain("containment needs Linux".to_owned()))
    }

    pub(super) fn method(&self) -> String {
        match *self {}
    }

    pub(super) fn prepare(
        &self,
        _: &Scratch,
        _: &Program,
    ) -> Result<fn() -> Result<Spawned, Error>, Error> {
        match *self {}
    }
}

/// Only on Linux can a launch keep a new file from being executed.
pub(super) fn settle() {}

#[expect(clippy::unnecessary_wraps, reason = "Linux's version can fail")]
pub(super) fn reserve_files() -> io::Result<()> {
    Ok(())
}

pub(super) fn spawn(program: &Program, folder: &Path) -> Result<Spawned, Error> {
    let ((input, stdin), (stdout, output), (stderr, messages)) =
        (io::pipe()?, io::pipe()?, io::pipe()?);
    let system = System::new().map_err(io::Error::other)?;
    let child = command(&program.command)
        .envs(heap::with_inherited(&program.limits))
        .current_dir(folder)
        .stdin(input)
        .stdout(output)
        .stderr(messages)
        .spawn()
        .map_err(|cause| program.cannot_start(cause))?;
    let family = Family { child, system, members: HashMap::new() };
    Ok(Spawned {
        tree: Arc::new(Sampled(Mutex::new(family))),
        stdin: Box::new(stdin),
        stdout: Box::new(stdout),
        stderr: Box::new(stderr),
    })
}

fn command(command: &Command) -> process::Command {
    let mut built;
    match command {
        Command::Direct { name, args } => {
            built = process::Command::new(name);
            built.args(args);
        }
        #[cfg(windows)]
        Command::Shell(line) => {
            built = process::Command::new("cmd");
            std::os::windows::process::CommandExt::raw_arg(&mut built, format!("/S /C \"{line}\""));
        }
        #[cfg(not(windows))]
        Command::Shell(line) => {
            built = process::Command::new("/bin/sh");
            built.args(["-c", line]);
        }
    }
    built
}

struct Sampled(Mutex<Family>);

struct Family {
    child: Child,
    system: System,
    /// The processor time last seen of each descendant, living or not.
    members: HashMap<Identity, Duration>,
}

/// A process's id with its start time, since ids are reused.
type Identity = (Pid, u64);

fn identity(process: &Process) -> Identity {
    (process.pid(), process.start_time())
}

impl Family {
    fn living(&mut self) -> Vec<&Process> {
        let details = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
        let root =
            matches!(self.child.try_wait(), Ok(None)).then(|| Pid::from_u32(self.child.id()));
        let mut living: Vec<&Process> = (self.system.processes().values())
            .filter(|process| {
                Some(process.pid()) == root || self.members.contains_key(&identity(process))
            })
            .collect();
        let mut visited = 0;
        while let Some(&parent) = living.get(visited) {
            living.extend(self.system.processes().values().filter(|process| {
                process.parent() == Some(parent.pid())
                    && process.start_time() >= parent.start_time()
                    && !self.members.contains_key(&identity(process))
            }));
            visited += 1;
        }
        for process in &living {
            self.members
                .insert(identity(process), Duration::from_millis(process.accumulated_cpu_time()));
        }
        living
    }
}

impl Sampled {
    fn family(&self) -> MutexGuard<'_, Family> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Tree for Sampled {
    fn wait(&self) -> io::Result<(Ending, Usage)> {
        loop {
            let status = self.family().child.try_wait()?;
            if let Some(status) = status {
                self.kill();
                return Ok((status.into(), self.usage()));
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    fn kill(&self) {
        let mut family = self.family();
        for process in family.living() {
            process.kill();
        }
        family.child.kill().ok();
    }

    fn usage(&self) -> Usage {
        let mut family = self.family();
        let living = family.living();
        Usage {
            memory: living.iter().map(|process| process.memory()).sum(),
            tasks: living.len() as u64,
            // Windows calls every living process running.
            runnable: cfg!(unix)
                && living.iter().any(|process| process.status() == ProcessStatus::Run),
            unlisted_files: 0,
            cpu: family.members.values().sum(),
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::run::{Limit, Limits, Session};

    fn ending(line: &str, limits: Limits) -> Ending {
        let program = Program::shell(line).limits(limits);
        let copy = program.clone();
        let session = Session::start(&program, None, move || spawn(&copy, Path::new(".")));
        session.unwrap().finish().unwrap().ending
    }

    #[test]
    fn sampling_finds_what_children_use() {
        let cpu = Limits { cpu: Duration::from_millis(100), ..Limits::default() };
        let spin = "(i=0; while [ $i -lt 20000000 ]; do i=$((i + 1)); done) & wait";
        assert_eq!(ending(spin, cpu), Ending::Exceeded(Limit::Cpu));
        let memory = Limits { memory: 20_000_000, ..Limits::default() };
        let hold = "dd if=/dev/zero bs=40000000 count=1 | sleep 20";
        assert_eq!(ending(hold, memory), Ending::Exceeded(Limit::Memory));
        assert_eq!(ending("exit 3", memory), Ending::Exited(3));
    }
}
