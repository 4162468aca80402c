//! The saved progress of long proofs.

use board::{Board, Path};
use serde::{Deserialize, Serialize};

use crate::problem::Problem;
use crate::search::exact::ida;

/// How far the long proofs of some boards have come. Store it with `serde`, and give it to
/// [`Monitor::resuming`](crate::Monitor::resuming) to go on from there.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Checkpoint {
    proofs: Vec<Saved>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Saved {
    #[serde(flatten)]
    pub(crate) subject: Subject,
    /// No solution is shorter.
    pub(crate) lower_bound: usize,
    pub(crate) best: Option<Path>,
    /// The ends of the branches in which a solution of `lower_bound` moves may yet lie.
    pub(crate) pending: Vec<[Path; 2]>,
    /// The tier of tables on which those branches were made.
    pub(crate) tier: usize,
    /// The cost of the next round of beams, in lookups.
    pub(crate) next_round: u64,
}

/// What a proof is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Subject {
    board: String,
    goal: String,
    /// Whether it must find the alphabetically first solution.
    first: bool,
}

impl Subject {
    pub(crate) fn new(board: &Board, goal: &Board, first: bool) -> Self {
        Self { board: board.one_line().to_string(), goal: goal.one_line().to_string(), first }
    }
}

impl Saved {
    /// Whether all of it could be true of `problem`. The lower bound is taken on trust.
    fn fits(&self, problem: &Problem) -> bool {
        let solves = |moves: &Path| {
            let is_solved = |end: Problem| (0..).zip(end.homes).all(|(cell, home)| cell == home);
            moves.len() >= self.lower_bound && problem.clone().after(moves).is_some_and(is_solved)
        };
        self.lower_bound % 2 == problem.shape.distance(problem.blank, problem.blank_home()) % 2
            && self.best.as_ref().is_none_or(solves)
            && self.pending.iter().all(|ends| ida::fits(problem, self.lower_bound, ends))
    }
}

impl Checkpoint {
    /// What is saved of the proof about `subject`, whose problem is given, unless that is damaged.
    pub(crate) fn get(&self, subject: &Subject, problem: &Problem) -> Option<Saved> {
        self.proofs.iter().find(|saved| saved.subject == *subject && saved.fits(problem)).cloned()
    }

    pub(crate) fn set(&mut self, proof: Saved) {
        self.proofs.retain(|saved| saved.subject != proof.subject);
        self.proofs.push(proof);
    }
}
