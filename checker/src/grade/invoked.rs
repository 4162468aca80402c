//! A submission that answers through a command or a Python call.

use super::estimates::Survey;
use super::fault::Fault;
use super::finding::Finding;
use super::plan::{Group, Tests};
use super::runner::Runner;
use super::testing::Solves;
use crate::Puzzle;
use crate::attempt::{Attempt, Call, Interpreter};
use crate::run::{Checkpoint, Limits, Scratch};
use crate::settings::{Estimate, Invocation};

pub(super) struct Invoked<'a> {
    runner: &'a Runner,
    scratch: &'a Scratch,
    as_built: Checkpoint,
    interpreter: Option<Interpreter<'a>>,
    /// Whether the interpreter has seen hidden puzzles, which a call may have written to a file.
    is_hidden: bool,
}

impl<'a> Invoked<'a> {
    pub(super) fn new(runner: &'a Runner, scratch: &'a Scratch) -> Result<Self, Fault> {
        let as_built = Checkpoint::of(scratch).map_err(Fault::ours)?;
        Ok(Self { runner, scratch, as_built, interpreter: None, is_hidden: false })
    }

    /// Puts the files back as the build left them, which is safe only while nothing runs.
    fn restore(&mut self) -> Result<(), Fault> {
        self.interpreter = None;
        self.scratch.take_back();
        self.as_built.restore(self.scratch).map_err(Fault::ours)
    }

    /// The module, imported once for all the calls that it serves.
    fn interpreter(&mut self, call: &Call, group: &Group) -> Result<&mut Interpreter<'a>, Fault> {
        self.runner.go_on()?;
        let serves = self.interpreter.as_ref().is_some_and(|it| it.serves(call, &group.limits));
        if std::mem::replace(&mut self.is_hidden, group.hidden) != group.hidden || !serves {
            self.restore()?;
        }
        let new = || Interpreter::new(&self.runner.sandbox, self.scratch, call, group.limits);
        Ok(self.interpreter.get_or_insert_with(new))
    }

    fn try_attempt(
        &mut self,
        puzzle: &Puzzle,
        group: &Group,
        limits: Limits,
    ) -> Result<Attempt, Fault> {
        let terms = (group.rules, limits);
        let attempt = match group.invocation.as_ref().expect("the plan gives each group one") {
            Invocation::Command(command) => {
                self.runner.go_on()?;
                self.restore()?;
                command.attempt(puzzle, terms, self.scratch, |program| {
                    self.runner.sandbox.run(self.scratch, program)
                })
            }
            Invocation::Call(call) => self.interpreter(call, group)?.attempt(call, puzzle, terms),
        };
        attempt.map_err(Fault::ours)
    }

    fn survey(
        &mut self,
        group: &Group,
        expected: Estimate,
        survey: &Survey,
    ) -> Result<Finding, Fault> {
        let Some(Invocation::Call(call)) = &group.invocation else {
            unreachable!("the plan asks only a call for estimates")
        };
        let interpreter = self.interpreter(call, group)?;
        let estimates = interpreter.estimate(call, survey.list(), &survey.goal, group.limits.cpu);
        Ok(survey.judge(expected, estimates.map_err(Fault::ours)?))
    }
}

impl Solves for Invoked<'_> {
    fn attempt(&mut self, puzzle: &Puzzle, group: &Group, limits: Limits) -> Attempt {
        self.try_attempt(puzzle, group, limits).unwrap_or_else(Attempt::from)
    }

    fn own_tests(&mut self, group: &Group) -> Vec<Finding> {
        let Tests::Estimates(expected, surveys) = &group.tests else { return Vec::new() };
        let test = |survey: &Survey| {
            let found = self.survey(group, *expected, survey);
            found.unwrap_or_else(|fault| Finding::of(&survey.name, Err(fault)))
        };
        surveys.iter().map(test).collect()
    }
}
