//! One driver process for many tests, replaced whenever a test ruins it.

use std::hash::{BuildHasher, RandomState};

use super::java::{Compiled, Java};
use super::protocol::{Calls, Hangs};
use super::sight::Sight;
use crate::Verdict;
use crate::grade::fault::Fault;
use crate::grade::runner::Runner;
use crate::run::{Checkpoint, Limits, Program, Scratch, Session};

/// Serves one submission's tests.
pub(in crate::grade) struct Driver<'a> {
    /// Declared first, so that the process ends before its folder goes.
    running: Option<(Session, Limits)>,
    runner: &'a Runner,
    /// The failure of the build, if there is nothing to run.
    kind: Result<Kind<'a>, Fault>,
    /// What each reply starts with. Other lines are the student's own printing.
    key: String,
    hangs: Hangs,
    sight: Option<Sight>,
    is_in_hidden_group: bool,
}

enum Kind<'a> {
    /// Its start may run the student's code.
    Instructors { scratch: &'a Scratch, command: &'a str },
    /// Its start cannot be the student's fault, since the folder is first put back as it was built.
    Ours { java: &'a Java, classes: Compiled, as_built: Checkpoint },
}

impl<'a> Driver<'a> {
    pub(in crate::grade) fn instructors(
        runner: &'a Runner,
        scratch: &'a Scratch,
        command: &'a str,
    ) -> Self {
        Self::new(runner, Ok(Kind::Instructors { scratch, command }), String::new())
    }

    /// Our driver on the `built` classes, or one that fails every test as their build did.
    pub(super) fn ours(runner: &'a Runner, java: &'a Java, built: Result<Compiled, Fault>) -> Self {
        let kind = built.and_then(|classes| {
            let as_built = Checkpoint::of(&classes.scratch).map_err(Fault::ours)?;
            Ok(Kind::Ours { java, classes, as_built })
        });
        Self::new(runner, kind, format!("{:016x}", RandomState::new().hash_one(())))
    }

    fn new(runner: &'a Runner, kind: Result<Kind<'a>, Fault>, key: String) -> Self {
        let hangs = Hangs::new();
        Self { running: None, runner, kind, key, hangs, sight: None, is_in_hidden_group: false }
    }

    /// Ends a process that has seen hidden tests before it serves an open one, whose messages
    /// could repeat them to the student.
    pub(super) fn enter_group(&mut self, is_hidden: bool) {
        if std::mem::replace(&mut self.is_in_hidden_group, is_hidden) && !is_hidden {
            self.running = None;
        }
    }

    /// Whether it runs our `Board`, which counts its calls, and whose twin is known. One that has
    /// nothing to run fails the tests that need ours too.
    pub(super) fn has_our_board(&self) -> bool {
        match &self.kind {
            Ok(Kind::Instructors { .. }) => false,
            Ok(Kind::Ours { classes, .. }) => classes.has_our_board,
            Err(_) => true,
        }
    }

    /// How its boards can be told apart.
    pub(super) fn sight(&mut self, limits: &Limits) -> Sight {
        let known = if self.has_our_board() { Some(Sight::CLEAR) } else { self.sight };
        let sight = known.unwrap_or_else(|| Sight::of(self, limits));
        *self.sight.insert(sight)
    }

    /// Runs a test on freshly loaded classes. If it ruins a process that earlier tests have used,
    /// they may be to blame, so only its outcome in a new process counts.
    pub(super) fn test<T>(
        &mut self,
        limits: &Limits,
        mut body: impl FnMut(&mut Calls) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        loop {
            self.runner.go_on()?;
            let used = self.running.take().filter(|(_, old)| old.memory == limits.memory);
            let is_fresh = used.is_none();
            let mut session =
                used.map_or_else(|| self.start(limits), |(session, _)| Ok(session))?;
            let mut calls = Calls::new(&mut session, limits, &self.key, &self.hangs);
            let outcome = calls.ask("the driver", "reset").and_then(|()| body(&mut calls));
            let Calls { is_spent, hang, .. } = calls;
            if !is_spent {
                self.running = Some((session, *limits));
            } else if !is_fresh {
                continue;
            }
            self.hangs.extend(hang);
            return outcome;
        }
    }

    /// Starts the process and waits until it answers, so that no test pays for the start.
    fn start(&mut self, limits: &Limits) -> Result<Session, Fault> {
        let (scratch, program, is_ours) = match self.kind.as_mut().map_err(|fault| fault.clone())? {
            Kind::Instructors { scratch, command } => (*scratch, Program::shell(*command), false),
            Kind::Ours { java, classes: Compiled { scratch, classpath, .. }, as_built } => {
                as_built.restore(scratch).map_err(Fault::ours)?;
                (&*scratch, java.launch(limits, classpath).stdin(format!("{}\n", self.key)), true)
            }
        };
        let starting = Limits { cpu: limits.cpu.max(Limits::default().cpu), ..*limits };
        let session = self.runner.sandbox.start(scratch, &program.limits(starting));
        let mut session = session.map_err(Fault::ours)?;
        let answered =
            Calls::new(&mut session, &starting, &self.key, &self.hangs).ask("the driver", "reset");
        answered.map(|()| session).map_err(|Fault { verdict, message, .. }| {
            let verdict = if is_ours { Verdict::CheckerError } else { verdict };
            Fault::new(verdict, message)
        })
    }
}
