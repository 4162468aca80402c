//! Tests the assignment's `Board` and `Solver` through a driver.

#![allow(
    clippy::redundant_closure_for_method_calls,
    reason = "a method's path fixes the lifetimes that a test's closure must leave open"
)]

mod answer;
mod board_checks;
mod board_relatives;
mod board_storage;
mod board_tests;
mod counts;
mod driver;
mod evidence;
mod java;
mod protocol;
mod shrink;
mod sight;
mod signatures;
mod solver_memory;
mod solver_tests;
mod timing;
mod timing_puzzles;

use board::{Board, Shape};

pub(super) use driver::Driver;
pub(super) use java::Java;
pub(super) use timing_puzzles::{Timed, seeded as timing_puzzles};

use self::answer::Asker;
use self::board_tests::Tester;
use super::fault::Fault;
use super::finding::Finding;
use super::plan::{Group, Plan, Tests};
use super::rearrange;
use super::testing::Solves;
use crate::Puzzle;
use crate::attempt::Attempt;
use crate::run::Limits;
use crate::settings::Edition;

/// The assignment's largest side.
const LARGEST_SIDE: usize = 127;

/// A built submission. A driver whose class did not build fails every test for that reason.
pub(super) struct Classes<'a> {
    pub(super) plan: &'a Plan,
    pub(super) edition: Edition,
    pub(super) board: Driver<'a>,
    pub(super) solver: Driver<'a>,
    pub(super) builds: Vec<Finding>,
    /// Whether the sources keep the rules that signatures do not show.
    pub(super) form: Vec<Finding>,
    /// Whether failures are shrunk to small boards.
    pub(super) diagnoses: bool,
    /// Why a failed search may only repeat a mistake of `Board`, which has tests of its own.
    pub(super) doubt: Option<String>,
}

impl Solves for Classes<'_> {
    fn attempt(&mut self, puzzle: &Puzzle, group: &Group, limits: Limits) -> Attempt {
        self.solver.enter_group(group.hidden);
        let (driver, edition) = (&mut self.solver, self.edition);
        let attempt =
            Asker { driver, limits: &limits, edition, rules: group.rules }.attempt(puzzle);
        Attempt { doubt: doubt_on(attempt.judgement.verdict, self.doubt.as_deref()), ..attempt }
    }

    fn chooses_twin(&self) -> bool {
        !self.solver.has_our_board()
    }

    fn own_tests(&mut self, group: &Group) -> Vec<Finding> {
        self.board.enter_group(group.hidden);
        self.solver.enter_group(group.hidden);
        let (edition, limits) = (self.edition, &group.limits);
        let Plan { rules, size, seed, .. } = *self.plan;
        let seed = seed.unwrap_or_default();
        let mut solver = Asker { driver: &mut self.solver, limits, edition, rules };
        let fixed = timing_puzzles::fixed(size, limits);
        match &group.tests {
            Tests::Build => self.builds.clone(),
            Tests::Signatures => {
                let board = signatures::test(&mut self.board, limits, edition, "Board");
                let solver = signatures::test(&mut self.solver, limits, edition, "Solver");
                [board, solver].into_iter().chain(self.form.clone()).collect()
            }
            Tests::Board => {
                let mut tester = Tester::new(&mut self.board, limits);
                (tester.strict, tester.diagnoses) = (rules.strict, self.diagnoses);
                tester.correctness(edition, seed)
            }
            Tests::Memory => {
                // What a Solver keeps depends on its Board, which has tests of its own.
                let fixed = if solver.driver.has_our_board() { &fixed[..] } else { &[] };
                [Tester::new(&mut self.board, limits).memory(), solver.memory(fixed)].concat()
            }
            Tests::Solver => solver.behavior(seed, size),
            Tests::Timing(seeded) => {
                let doubted = |it: Finding| Finding {
                    doubt: doubt_on(it.verdict, self.doubt.as_deref()),
                    ..it
                };
                solver.timing(seeded, &fixed).into_iter().map(doubted).collect()
            }
            Tests::Puzzles(_) | Tests::Estimates(..) => Vec::new(),
        }
    }
}

fn doubt_on(verdict: crate::Verdict, doubt: Option<&str>) -> Option<String> {
    doubt.filter(|_| !verdict.is_correct()).map(str::to_owned)
}

fn wrong(message: impl Into<String>) -> Fault {
    Fault::new(crate::Verdict::WrongResult, message)
}

/// A pass, or a failure with the board that it happened on.
fn finding_on(name: String, outcome: Result<(), (&Board, Fault)>) -> Finding {
    let Err((board, fault)) = outcome else { return Finding::of(name, Ok(())) };
    let is_about_the_board = fault.verdict < crate::Verdict::BuildFailed;
    let mut finding = Finding::of(name, Err(fault));
    if is_about_the_board {
        finding.message = format!("on {}: {}", evidence::brief(board), finding.message);
        finding.draw("board", board);
    }
    finding
}

fn square(side: usize) -> Shape {
    Shape::new(side, side).expect("the assignment's sides are shapes")
}

/// A board with the standard goal.
fn puzzle(board: Board, shortest: Option<usize>) -> Puzzle {
    Puzzle { name: String::new(), goal: Board::solved(board.shape()), board, shortest }
}

/// Tests begin with this board where they can, so that a class that hangs on it does so once. It
/// has just one shortest solution, so every right solver says the same of it.
fn first_board() -> Board {
    "0 1 3/4 2 5/7 8 6".parse().expect("the text is a board")
}

/// The twin that our Java `Board` gives.
fn our_twin(board: &Board) -> Board {
    let first = if board.blank() < board.dimension() { board.dimension() } else { 0 };
    rearrange::exchanged(board, first, first + 1)
}
