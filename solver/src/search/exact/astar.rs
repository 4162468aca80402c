//! A* on a board and its twin in lockstep: the assignment's method.
//!
//! A* always expands the board with the least sum of moves made and moves estimated. While the
//! estimate never overstates, the first time that the goal comes up is by a shortest path.
//!
//! On an unsolvable board it would run until memory ends. But exactly one of a board and its twin
//! is solvable, so two searches take turns, and whichever reaches the goal settles the matter.
//!
//! Time and memory grow exponentially with the gap between the estimate and the truth.

use board::{Board, Path};

use super::best_first::{BestFirst, Candidate, Key, Packed, Step};
use crate::control::Control;
use crate::heuristic::BuiltinEstimator;
use crate::{Estimator, Heuristic, Limit};

const EXPANSIONS_PER_REPORT: u64 = 1 << 14;
/// Where the sum lies in a priority. No memory could hold the boards of a path that is too long for it.
const SUM_SHIFT: u32 = 40;
const MOST_SUM: u64 = u64::MAX >> SUM_SHIFT;

/// A shortest solution, or `None` if there is none.
pub(crate) fn solve(
    board: &Board,
    goal: &Board,
    heuristic: Option<Heuristic>,
    control: &Control,
) -> Result<Option<Path>, Limit> {
    let estimator = BuiltinEstimator::new(heuristic.unwrap_or(Heuristic::Manhattan), goal, None);
    if board.shape().cells() <= Packed::MAX_CELLS {
        lockstep::<Packed>(board, goal, &estimator, control)
    } else {
        lockstep::<Board>(board, goal, &estimator, control)
    }
}

fn lockstep<K: Key>(
    board: &Board,
    goal: &Board,
    estimator: &impl Estimator,
    control: &Control,
) -> Result<Option<Path>, Limit> {
    // Among equal sums, the board that looks nearest to the goal goes first, and then the newest.
    let priority = |candidate: Candidate| {
        let estimate = estimator.estimate(candidate.board) as u64;
        let sum = u64::from(candidate.moves) + estimate;
        // The three share a word, since the search mostly waits for the queue's memory.
        sum.min(MOST_SUM) << SUM_SHIFT | estimate.min(255) << 32 | u64::from(!candidate.serial)
    };
    let mut search = BestFirst::<_, _, K>::new(board, goal, priority);
    let mut twin = BestFirst::<_, _, K>::new(&board.twin(), goal, priority);
    let mut counted = 0;
    loop {
        let nodes = search.candidates() + twin.candidates();
        control.tick(nodes - std::mem::replace(&mut counted, nodes))?;
        control.hold(search.bytes() + twin.bytes())?;

        match search.step() {
            Step::Solved(path) => return Ok(Some(path)),
            Step::Exhausted => return Ok(None),
            Step::Expanded(node) if search.expanded() % EXPANSIONS_PER_REPORT == 0 => {
                let sum = (node.priority >> SUM_SHIFT) as usize;
                control.report(|progress| progress.lower_bound = Some(sum));
            }
            Step::Expanded(_) => {}
        }
        if let Step::Solved(_) = twin.step() {
            return Ok(None);
        }
    }
}
