//! Breadth-first search from both ends, a whole level at a time.
//!
//! Each end goes about half way, so time and memory are near the square root of what one end alone
//! would need. They still grow exponentially with the length of the solution.

use board::{Board, Move, Path, Shape};

use super::key::{Key, Packed, collection_bytes};
use super::visited::Visited;
use crate::Limit;
use crate::control::Control;

/// A search this small reports no progress.
const QUIET_NODES: u64 = 1 << 16;

/// A shortest solution of a solvable board.
pub(crate) fn solve(board: &Board, goal: &Board, control: &Control) -> Result<Path, Limit> {
    if board == goal {
        Ok(Path::new())
    } else if board.shape().cells() <= Packed::MAX_CELLS {
        meet::<Packed>(board, goal, control)
    } else {
        meet::<Board>(board, goal, control)
    }
}

/// While the two ends share no board, every solution is longer than their depths together. So the
/// first board that they share lies on a shortest one.
fn meet<K: Key>(board: &Board, goal: &Board, control: &Control) -> Result<Path, Limit> {
    let mut from_start = End::<K>::new(board);
    let mut from_goal = End::<K>::new(goal);
    let mut levels = 0;
    loop {
        assert!(!from_start.frontier.is_empty(), "the board is solvable");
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
            let mut path = from_start.visited.path_to(&middle, board.shape());
            path.extend(from_goal.visited.path_to(&middle, board.shape()).reversed().iter());
            return Ok(path);
        }
    }
}

/// The search from one end.
struct End<K> {
    visited: Visited<K>,
    /// The boards farthest from this end.
    frontier: Vec<K>,
    shape: Shape,
}

impl<K: Key> End<K> {
    fn new(board: &Board) -> Self {
        let mut visited = Visited::new(board.shape());
        visited.insert(&K::of(board), None);
        Self { visited, frontier: vec![K::of(board)], shape: board.shape() }
    }

    /// Moves the frontier one level out, or stops at the first board that `other` has reached.
    fn grow(&mut self, other: &Self, control: &Control) -> Result<Option<K>, Limit> {
        let level = std::mem::take(&mut self.frontier);
        let held = other.bytes() + self.level_bytes(&level);
        for key in level {
            control.hold(held + self.bytes())?;
            let known = self.frontier.len();
            for step in Move::ALL {
                let Some(next) = key.after(self.shape, step) else { continue };
                if self.visited.insert(&next, Some(step)) {
                    if other.visited.contains(&next) {
                        control.count((self.frontier.len() - known + 1) as u64);
                        return Ok(Some(next));
                    }
                    self.frontier.push(next);
                }
            }
            control.tick((self.frontier.len() - known) as u64)?;
        }
        Ok(None)
    }

    fn bytes(&self) -> u64 {
        self.visited.bytes(self.shape) + self.level_bytes(&self.frontier)
    }

    fn level_bytes(&self, level: &[K]) -> u64 {
        collection_bytes::<K>(self.shape, level.len(), size_of::<K>())
    }
}
