//! One driver process for many tests, replaced whenever a test ruins it.

use super::protocol::Calls;
use crate::Verdict;
use crate::grade::bench::{Bench, own_failure};
use crate::grade::finding::Fault;
use crate::run::{Limits, Program, Scratch, Session};

/// Makes the command that starts a driver within some limits.
pub(in crate::grade) type Launch<'a> = Box<dyn Fn(&Limits) -> Program + 'a>;

/// Serves one submission's tests.
pub(in crate::grade) struct Driver<'a> {
    /// Declared first, so that the process ends before its folder goes.
    running: Option<(Session, Limits)>,
    bench: &'a Bench,
    home: Result<(&'a Scratch, Launch<'a>), Fault>,
    /// Whether starting runs none of the student's code, and so cannot be the student's fault.
    is_ours: bool,
}

impl<'a> Driver<'a> {
    /// A driver that works in a scratch folder, or that fails every test as its build did.
    pub(in crate::grade) fn new(
        bench: &'a Bench,
        home: Result<(&'a Scratch, Launch<'a>), Fault>,
        is_ours: bool,
    ) -> Self {
        Self { running: None, bench, home, is_ours }
    }

    /// Runs a test on freshly loaded classes. If it ruins a process that earlier tests have used,
    /// they may be to blame, so only its outcome in a new process counts.
    pub(super) fn test<T>(
        &mut self,
        limits: &Limits,
        mut body: impl FnMut(&mut Calls) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        loop {
            self.bench.go_on()?;
            let used = self.running.take().filter(|(_, old)| old.memory == limits.memory);
            let is_fresh = used.is_none();
            let mut session =
                used.map_or_else(|| self.start(limits), |(session, _)| Ok(session))?;
            let mut calls = Calls::new(&mut session, limits);
            let outcome = calls.ask("the driver", "reset").and_then(|()| body(&mut calls));
            if !calls.is_spent {
                self.running = Some((session, *limits));
            } else if !is_fresh {
                continue;
            }
            return outcome;
        }
    }

    /// Starts the process and waits until it answers, so that no test pays for the start.
    fn start(&self, limits: &Limits) -> Result<Session, Fault> {
        let (scratch, launch) = self.home.as_ref().map_err(Clone::clone)?;
        let starting = Limits { cpu: limits.cpu.max(Limits::default().cpu), ..*limits };
        let program = launch(limits).limits(starting);
        let mut session = self.bench.sandbox.start(scratch, &program).map_err(own_failure)?;
        match Calls::new(&mut session, &starting).ask("the driver", "reset") {
            Ok(()) => Ok(session),
            Err(failure) if self.is_ours => {
                Err(Fault { verdict: Verdict::CheckerError, ..failure })
            }
            Err(failure) => Err(failure),
        }
    }
}
