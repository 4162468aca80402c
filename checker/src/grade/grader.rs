//! Builds one submission, and tests it.

use super::api::{Classes, Driver, Java};
use super::doubt;
use super::fault::Fault;
use super::finding::Finding;
use super::invoked::Invoked;
use super::plan::Plan;
use super::runner::Runner;
use super::testing::{self, Solves};
use crate::class::{Staged, Submission};
use crate::diagnosis::Diagnoser;
use crate::results::{Marks, TestMark};
use crate::run::Program;
use crate::settings::{self, Api, Run};

/// All that a class's submissions share.
pub(super) struct Grader {
    pub(super) plan: Plan,
    pub(super) runner: Runner,
    /// `None` if failures are not diagnosed.
    diagnoser: Option<Diagnoser>,
    java: Option<Java>,
    stops_at_failure: bool,
}

impl Grader {
    pub(super) fn new(plan: Plan, runner: Runner, run: &Run) -> anyhow::Result<Self> {
        let java = match &plan.api {
            Some(Api { edition, driver: settings::Driver::Java(classpath) }) => {
                Some(Java::new(&runner, classpath, *edition)?)
            }
            _ => None,
        };
        let diagnoser = (!run.skips_diagnosis).then(|| Diagnoser::new(plan.puzzles()));
        Ok(Self { diagnoser, plan, runner, java, stops_at_failure: run.stops_at_failure })
    }

    pub(super) fn grade(&self, submission: &Submission) -> Marks {
        let commands: Vec<_> = self.plan.commands.iter().map(String::as_str).collect();
        match submission.stage(&commands) {
            Ok(staged) => {
                let found = self.test(&staged);
                let found = found.unwrap_or_else(|reason| testing::unbuilt(&self.plan, &reason));
                Marks { notes: staged.notes, ..self.results(submission, found) }
            }
            Err(error) => self.untested(submission, &error.into()),
        }
    }

    /// The results of a submission on which no test could be run.
    pub(super) fn untested(&self, submission: &Submission, reason: &Fault) -> Marks {
        self.results(submission, testing::unbuilt(&self.plan, reason))
    }

    /// Each group's findings.
    fn test(&self, Staged { scratch, .. }: &Staged) -> Result<Vec<Vec<Finding>>, Fault> {
        let Self { plan, runner, diagnoser, java, stops_at_failure } = self;
        let diagnoses = diagnoser.is_some();
        let test = |program: &mut dyn Solves| {
            Ok(testing::test(plan, diagnoser.as_ref(), *stops_at_failure, program))
        };
        if let Some(line) = &plan.build {
            runner.build(scratch, Program::shell(line))?;
        }
        match (java, &plan.api) {
            (Some(java), _) => test(&mut java.classes(runner, plan, scratch, diagnoses)?),
            (None, &Some(Api { edition, driver: settings::Driver::Command(ref line) })) => {
                let start = || Driver::instructors(runner, scratch, line);
                let (board, solver) = (start(), start());
                test(&mut Classes {
                    plan,
                    edition,
                    board,
                    solver,
                    builds: vec![],
                    form: vec![],
                    diagnoses,
                    doubt: None,
                })
            }
            (None, _) => test(&mut Invoked::new(runner, scratch)?),
        }
    }

    fn results(&self, submission: &Submission, found: Vec<Vec<Finding>>) -> Marks {
        let groups = &self.plan.groups;
        let mut tests: Vec<Vec<TestMark>> = (groups.iter().zip(found))
            .map(|(group, findings)| findings.into_iter().map(|it| it.in_group(group)).collect())
            .collect();
        for (number, group) in groups.iter().enumerate() {
            let alike =
                tests.iter_mut().zip(0..).filter(|&(_, it)| self.plan.program(it) == number);
            let mut alike: Vec<_> = alike.flat_map(|(tests, _)| tests).collect();
            doubt::mark(&mut alike, group, groups);
        }
        let (name, student) = (submission.name.clone(), submission.student.clone());
        Marks { name, student, tests: tests.concat(), ..Marks::default() }
    }
}
