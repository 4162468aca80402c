//! Runs someone's solver on generated puzzles until it fails, and then explains the failure.

use std::collections::HashSet;
use std::path::Path;
use std::time::{Duration, Instant};

use solver::generate::Random;

use crate::attempt::{Attempt, Command};
use crate::diagnosis::{Diagnoser, Rerun, Trial, alike_failures, ran_out, rank};
use crate::generated::{Spares, cases};
use crate::judge::Judgement;
use crate::results::Diagnosis;
use crate::run::{self, Limits, Scratch};
use crate::settings::{Generated, Testing};
use crate::{Puzzle, Verdict};

/// The solvable and the unsolvable puzzles of each set after the first.
const LATER_SETS: (usize, usize) = (200, 8);
/// The runs that shrinking may take. It is enough to try every 3x3 board of up to 10 moves.
const MOST_RERUNS: usize = 750;

/// What fuzzing found.
#[derive(Clone, Debug)]
pub struct Finding {
    /// How many puzzles the solver passed.
    pub passed: usize,
    /// Its smallest failure, if it failed.
    pub failure: Option<(Verdict, Diagnosis)>,
    /// Whether it failed in the same words on every board, as a mistyped command does.
    pub is_constant: bool,
}

/// The user's own command, which runs in the current folder without containment.
pub struct Fuzzer<'a> {
    command: &'a Command,
    testing: &'a Testing,
    scratch: Scratch,
    deadline: Instant,
    reruns: usize,
}

impl<'a> Fuzzer<'a> {
    /// A fuzzer of `command`, on the goal, size, rules and limits of `testing`.
    ///
    /// # Errors
    /// When no temporary folder can be made.
    pub fn new(command: &'a Command, testing: &'a Testing) -> anyhow::Result<Self> {
        let (scratch, deadline) = (Scratch::empty()?, Instant::now());
        Ok(Self { command, testing, scratch, deadline, reruns: MOST_RERUNS })
    }

    /// Judges one run.
    ///
    /// # Errors
    /// When the command cannot be started.
    pub fn judge(&self, puzzle: &Puzzle) -> Result<Judgement, run::Error> {
        Ok(self.attempt(puzzle, self.testing.limits)?.judgement)
    }

    fn attempt(&self, puzzle: &Puzzle, limits: Limits) -> Result<Attempt, run::Error> {
        let terms = (self.testing.rules, limits);
        self.command.attempt(puzzle, terms, &self.scratch, |it| it.run_uncontained(Path::new(".")))
    }

    /// Tries the set that grading makes, and then further sets until `time` is up or no board is
    /// new. Shrinking a failure may take as long again. `done` is called after each puzzle.
    ///
    /// # Errors
    /// When puzzles cannot be made, or the command cannot be started.
    pub fn run(mut self, seed: u64, time: Duration, done: impl Fn()) -> anyhow::Result<Finding> {
        let (started, mut random) = (Instant::now(), Random::new(seed));
        let (mut testing, mut tried) = (self.testing.clone(), HashSet::new());
        let (mut passed, mut spares) = (0, Spares::default());
        loop {
            let mut set = cases("", &testing, random.seed(), &tried.iter().collect());
            // A shape with few boards cannot fill a large set.
            if set.is_err() {
                set = cases("", self.testing, random.seed(), &tried.iter().collect());
            }
            let (is_first, mut set) = (tried.is_empty(), set?);
            set.retain(|case| tried.insert(case.puzzle.board.clone()));
            set.sort_by_key(|case| rank(&case.puzzle));
            let mut trials: Vec<Trial> = Vec::new();
            for case in &set {
                // The first set holds the exposing boards, so a solver passes only if it passes all.
                let has_failed = trials.iter().any(|trial| !trial.passed());
                if started.elapsed() >= time && (has_failed || !is_first) {
                    break;
                }
                let run = |puzzle: &Puzzle, limits| self.attempt(puzzle, limits);
                trials.push(Trial::new(&case.puzzle, spares.attempt(case, testing.limits, run)?));
                done();
            }
            passed += trials.iter().filter(|trial| trial.passed()).count();
            let failure = self.explain(&trials, time);
            if failure.is_some() || set.is_empty() || started.elapsed() >= time {
                let is_constant =
                    passed == 0 && failure.is_some() && alike_failures(&trials).is_empty();
                return Ok(Finding { passed, failure, is_constant });
            }
            let (count, unsolvable) = (Some(LATER_SETS.0), Some(LATER_SETS.1));
            let has_unsolvable = set.iter().any(|case| !case.puzzle.is_solvable());
            let unsolvable = unsolvable.filter(|_| has_unsolvable && testing.size.is_none());
            testing.generated = Some(Generated { depths: None, count, unsolvable });
        }
    }

    /// The smallest failure among `trials`, made smaller. One that is quick to repeat is preferred.
    fn explain(&mut self, trials: &[Trial], time: Duration) -> Option<(Verdict, Diagnosis)> {
        let failed = trials.iter().enumerate().filter(|(_, trial)| !trial.passed());
        let (place, Trial { puzzle, judgement, .. }) =
            failed.min_by_key(|(_, it)| (ran_out(it.judgement.verdict), rank(it.puzzle)))?;
        self.deadline = Instant::now() + time;
        let diagnoser = Diagnoser::new(trials.iter().map(|trial| trial.puzzle));
        let alike = alike_failures(trials).into_iter().find(|class| class.contains(&place));
        let shrunk = alike.and_then(|alike| diagnoser.diagnose(trials, &alike, |_| true, self));
        let (board, evidence) = (puzzle.board.clone(), judgement.message.clone());
        Some((judgement.verdict, shrunk.unwrap_or(Diagnosis { mistake: None, board, evidence })))
    }
}

impl Rerun for Fuzzer<'_> {
    fn may_run(&self) -> bool {
        self.reruns > 0 && Instant::now() < self.deadline
    }

    fn run(&mut self, puzzle: &Puzzle) -> Judgement {
        self.reruns -= 1;
        (self.judge(puzzle))
            .unwrap_or_else(|error| Judgement::new(Verdict::CheckerError, error.to_string()))
    }
}
