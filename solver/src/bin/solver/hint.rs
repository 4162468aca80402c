//! The usual reason for an unsolvable board: it was meant for another goal.

use std::num::NonZeroUsize;

use board::{Board, Goal};
use solver::files::Name;
use solver::{Algorithm, Heuristic, Options};

/// Up to this size a plain search takes a moment, so the hint can give the distance.
const MOST_CELLS_SEARCHED: usize = 9;

/// A note on the nearest named goal that `board` can reach, if there is one.
pub(crate) fn other_goal(name: &Name, board: &Board) -> Option<String> {
    let reachable = Goal::NAMED.into_iter().filter_map(|goal| {
        let target = goal.board(board.shape()).ok().filter(|target| board.can_reach(target))?;
        Some((distance(board, &goal), board.manhattan_to(&target), goal))
    });
    let (moves, _, goal) = reachable.min_by_key(|&(moves, manhattan, _)| (moves, manhattan))?;
    let reach = match moves {
        Some(0) => "it is".to_owned(),
        Some(1) => "it is 1 move from".to_owned(),
        Some(moves) => format!("it is {moves} moves from"),
        None => "it can reach".to_owned(),
    };
    Some(format!(
        "note: {name}: unsolvable for this goal, but {reach} the {goal} goal (--goal {goal})"
    ))
}

fn distance(board: &Board, goal: &Goal) -> Option<usize> {
    if board.shape().cells() > MOST_CELLS_SEARCHED {
        return None;
    }
    let options = Options {
        goal: goal.clone(),
        algorithm: Algorithm::Ida,
        heuristic: Some(Heuristic::Manhattan),
        threads: Some(NonZeroUsize::MIN),
        ..Options::default()
    };
    Some(solver::solve(board, &options).ok()?.solution()?.moves.len())
}
