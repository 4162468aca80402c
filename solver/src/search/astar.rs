//! A* on a board and its twin in lockstep: the assignment's method.
//!
//! A* always expands the board with the least sum of moves made and moves estimated. While the
//! estimate never overstates, the first time that the goal comes up is by a shortest path.
//!
//! On an unsolvable board it would run until memory ends. But exactly one of a board and its twin
//! is solvable, so two searches take turns, and whichever reaches the goal settles the matter.
//!
//! Time and memory grow exponentially with the gap between the estimate and the truth.

use std::cmp::Reverse;

use board::{Move, Path};
use priority_queue::PriorityQueue;
use rustc_hash::FxBuildHasher;

use super::packed::{Large, Packed, SMALL_CELLS, Small, collection_bytes};
use super::visited::Visited;
use crate::control::Control;
use crate::heuristic::classic;
use crate::problem::Problem;
use crate::{Heuristic, Limit};

const REPORT_EVERY: u64 = 1 << 16;

/// A lower bound on the moves that remain, which one move changes by at most one.
type Estimate = fn(&Problem) -> usize;

/// A shortest solution, or `None` if there is none. Without tables, the nearest thing to
/// [`Heuristic::Patterns`] is linear conflict.
pub(crate) fn solve(
    problem: &Problem,
    heuristic: Heuristic,
    control: &Control,
) -> Result<Option<Path>, Limit> {
    let estimate = match heuristic {
        Heuristic::Hamming => classic::hamming,
        Heuristic::Manhattan => classic::manhattan,
        Heuristic::LinearConflict | Heuristic::Patterns => classic::linear_conflict,
    };
    if problem.shape.cells() <= SMALL_CELLS {
        lockstep::<Small>(problem, estimate, control)
    } else {
        lockstep::<Large>(problem, estimate, control)
    }
}

fn lockstep<P: Packed>(
    problem: &Problem,
    estimate: Estimate,
    control: &Control,
) -> Result<Option<Path>, Limit> {
    let mut search = Search::<P>::new(problem.clone(), estimate);
    let mut twin = Search::<P>::new(problem.twin(), estimate);
    let mut counted = 0;
    loop {
        let queued = search.queued + twin.queued;
        control.tick(queued - counted)?;
        control.hold(search.bytes() + twin.bytes())?;
        if queued / REPORT_EVERY > counted / REPORT_EVERY {
            control.report(|progress| progress.lower_bound = search.lower_bound());
        }
        counted = queued;

        if let Some(path) = search.step() {
            return Ok(Some(path));
        }
        if twin.step().is_some() {
            return Ok(None);
        }
    }
}

/// A board's claim to go next. The fields are compared in order, and the least goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    /// The moves made plus the moves estimated.
    total: u32,
    /// Among equals, the board that looks nearest to the goal goes first,
    estimate: u32,
    /// and then the newest.
    ticket: Reverse<u32>,
    reached_by: Option<Move>,
}

/// One A* search.
struct Search<P> {
    /// The boards to expand. `Reverse` turns the max-heap into a min-heap.
    open: PriorityQueue<P, Reverse<Priority>, FxBuildHasher>,
    /// The boards expanded, each reached by a shortest path.
    closed: Visited<P>,
    /// The board in hand.
    board: Problem,
    estimate: Estimate,
    queued: u64,
}

impl<P: Packed> Search<P> {
    fn new(board: Problem, estimate: Estimate) -> Self {
        let (open, closed) = (PriorityQueue::default(), Visited::hashed());
        let mut search = Self { open, closed, board, estimate, queued: 0 };
        search.enqueue(0, None);
        search
    }

    /// Takes the most promising board, if any is left. Gives the path to it if it is the goal, and
    /// otherwise queues its neighbors.
    fn step(&mut self) -> Option<Path> {
        let (packed, Reverse(priority)) = self.open.pop()?;
        packed.unpack(&mut self.board);
        self.closed.insert(&self.board, priority.reached_by);
        if self.board.is_solved() {
            return Some(self.closed.path_to(&self.board));
        }

        let (blank, moves) = (self.board.blank, priority.total - priority.estimate);
        for (step, cell) in self.board.shape.steps(blank) {
            self.board.slide_to(cell);
            if priority.reached_by != Some(step.opposite()) && !self.closed.contains(&self.board) {
                self.enqueue(moves + 1, Some(step));
            }
            self.board.slide_to(blank);
        }
        None
    }

    /// Queues the board in hand, unless it already waits with a better claim.
    fn enqueue(&mut self, moves: u32, reached_by: Option<Move>) {
        self.queued += 1;
        let estimate = (self.estimate)(&self.board) as u32;
        let ticket = Reverse(self.queued as u32);
        let priority = Priority { total: moves + estimate, estimate, ticket, reached_by };
        self.open.push_increase(P::pack(&self.board), Reverse(priority));
    }

    fn lower_bound(&self) -> Option<usize> {
        self.open.peek().map(|(_, Reverse(priority))| priority.total as usize)
    }

    /// The most bytes held until the next step ends.
    fn bytes(&self) -> u64 {
        // Beside each entry, the queue keeps its hash and three indices.
        let slot = size_of::<(P, Priority)>() + 4 * size_of::<usize>();
        let shape = self.board.shape;
        collection_bytes::<P>(shape, self.open.len(), slot) + self.closed.bytes(shape)
    }
}
