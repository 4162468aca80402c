//! Iterative deepening, whose memory grows only with the depth.

use board::{Board, Move, Path};

use super::log::Log;
use crate::Limit;
use crate::best_first::Key;

/// A node on the stack, or on the path from the start.
struct Entry {
    board: Board,
    from: Option<(usize, Move)>,
    depth: u32,
}

/// The first shortest path to `goal`, in the settings' order of moves. If there is none, only a limit
/// ends the search.
pub(super) fn search(start: &Board, goal: &Board, log: &mut Log) -> Result<Path, Limit> {
    let entry_bytes = size_of::<Entry>() + Board::heap_bytes(start.shape());
    let mut depth_limit = 0;
    loop {
        let mut stack = vec![Entry { board: start.clone(), from: None, depth: 0 }];
        let mut path: Vec<Entry> = Vec::new();
        while let Some(entry) = stack.pop() {
            path.truncate(entry.depth as usize);
            if entry.board == *goal {
                return Ok(path.iter().chain([&entry]).filter_map(|it| Some(it.from?.1)).collect());
            }
            if entry.depth == depth_limit {
                continue;
            }
            let (number, depth) = (log.counts.expanded as usize + 1, entry.depth + 1);
            for step in log.settings.order.into_iter().rev() {
                // Comparing the blanks first rules out most of the path at once.
                let child = entry.board.after(step).filter(|child| {
                    !path.iter().any(|it| it.board.blank() == child.blank() && it.board == *child)
                });
                stack.extend(child.map(|board| Entry { board, from: Some((number, step)), depth }));
            }
            let bytes = (stack.len() + path.len()) * entry_bytes;
            log.count(&entry.board, stack.len(), bytes as u64)?;
            if log.is_recording() {
                let node = |it: &Entry| log.node(it.board.clone(), it.from, it.depth);
                let frontier = stack.iter().rev().take(log.settings.frontier).map(node).collect();
                log.record(node(&entry), Some(depth_limit), frontier, stack.len());
            }
            path.push(entry);
        }
        depth_limit += 1;
    }
}
