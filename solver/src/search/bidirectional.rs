//! Breadth-first search from both ends, a whole level at a time.
//!
//! Each end goes about half way, so time and memory are near the square root of what one end alone
//! would need. They still grow exponentially with the length of the solution.

use board::Path;

use super::packed::{Large, Packed, SMALL_CELLS, Small, collection_bytes};
use super::visited::Visited;
use crate::Limit;
use crate::control::Control;
use crate::problem::Problem;

/// A search this small reports no progress.
const QUIET_NODES: u64 = 1 << 16;

/// A shortest solution of a solvable problem.
pub(crate) fn solve(problem: &Problem, control: &Control) -> Result<Path, Limit> {
    if problem.is_solved() {
        Ok(Path::new())
    } else if problem.shape.cells() <= SMALL_CELLS {
        meet::<Small>(problem, control)
    } else {
        meet::<Large>(problem, control)
    }
}

/// While the two ends share no board, every solution is longer than their depths together. So the
/// first board that they share lies on a shortest one.
fn meet<P: Packed>(problem: &Problem, control: &Control) -> Result<Path, Limit> {
    let mut from_start = End::<P>::new(problem.clone());
    let mut from_goal = End::<P>::new(problem.solved());
    let mut levels = 0;
    loop {
        assert!(!from_start.frontier.is_empty(), "the problem is solvable");
        levels += 1;
        if control.nodes() > QUIET_NODES {
            control.report(|progress| progress.lower_bound = Some(levels));
        }
        let meeting = if from_start.frontier.len() <= from_goal.frontier.len() {
            from_start.grow(&from_goal, control)?
        } else {
            from_goal.grow(&from_start, control)?
        };
        if let Some(middle) = meeting {
            let mut path = from_start.visited.path_to(&middle);
            path.extend(from_goal.visited.path_to(&middle).reversed().iter());
            return Ok(path);
        }
    }
}

/// The search from one end.
pub(super) struct End<P> {
    visited: Visited<P>,
    /// The boards farthest from this end.
    pub(super) frontier: Vec<P>,
    /// Where boards are unpacked.
    board: Problem,
}

impl<P: Packed> End<P> {
    pub(super) fn new(board: Problem) -> Self {
        let mut visited = Visited::ranked_if_small(board.shape);
        visited.insert(&board, None);
        Self { visited, frontier: vec![P::pack(&board)], board }
    }

    /// Moves the frontier one level out, or stops at the first board that `other` has reached.
    pub(super) fn grow(
        &mut self,
        other: &Self,
        control: &Control,
    ) -> Result<Option<Problem>, Limit> {
        let level = std::mem::take(&mut self.frontier);
        let held = other.bytes() + self.level_bytes(&level);
        for packed in level {
            control.hold(held + self.bytes())?;
            packed.unpack(&mut self.board);
            let (blank, known) = (self.board.blank, self.frontier.len());
            for (step, cell) in self.board.shape.steps(blank) {
                self.board.slide_to(cell);
                if self.visited.insert(&self.board, Some(step)) {
                    if other.visited.contains(&self.board) {
                        control.tick((self.frontier.len() - known + 1) as u64)?;
                        return Ok(Some(self.board.clone()));
                    }
                    self.frontier.push(P::pack(&self.board));
                }
                self.board.slide_to(blank);
            }
            control.tick((self.frontier.len() - known) as u64)?;
        }
        Ok(None)
    }

    fn bytes(&self) -> u64 {
        self.visited.bytes(self.board.shape) + self.level_bytes(&self.frontier)
    }

    fn level_bytes(&self, level: &[P]) -> u64 {
        collection_bytes::<P>(self.board.shape, level.len(), size_of::<P>())
    }
}
