//! Rules out sequences of moves that another sequence makes needless (after Taylor and Korf).
//!
//! A sequence is needless when a shorter or alphabetically earlier one has the same effect and
//! stays within the same rectangle, so is legal wherever the first is. The alphabetically first
//! shortest solution therefore never holds a needless sequence.

use std::collections::hash_map::Entry;

use board::{Move, Shape};
use rustc_hash::FxHashMap;

/// The moves that may come next, one bit each, below the number of the state.
#[derive(Clone, Copy)]
pub(super) struct State(u32);

impl State {
    pub(super) const START: Self = Self(0b1111);

    /// The start of a sequence that must not begin by undoing `last_move`.
    pub(super) fn not_undoing(last_move: Option<Move>) -> Self {
        Self(Self::START.0 ^ last_move.map_or(0, |step| 1 << step.opposite() as u32))
    }

    #[inline]
    pub(super) fn allowed(self) -> u8 {
        self.0 as u8 & 0b1111
    }
}

/// A finite-state machine that follows the moves made and knows which may come next.
pub(crate) struct Automaton {
    next: Vec<[State; 4]>,
}

impl Automaton {
    /// The machine that only forbids undoing the last move, and so keeps every shortest solution.
    pub(crate) fn without_undoing() -> Self {
        let after = |step: Move| State((step as u32) << 4 | 0b1111 ^ 1 << step.opposite() as u32);
        Self { next: vec![Move::ALL.map(after); 4] }
    }

    /// Learns from about `sequences` of the shortest sequences that fit on `shape`.
    pub(crate) fn learn(shape: Shape, sequences: usize) -> Self {
        let mut trie = Trie::new();
        let (mut level, mut len) = (0..1, 0);
        while trie.nodes.len() + 2 * level.len() <= sequences && len < MAX_LEN {
            level.clone().for_each(|node| trie.extend(node, len, shape));
            (level, len) = (level.end..trie.nodes.len(), len + 1);
        }
        trie.automaton()
    }

    #[inline]
    pub(super) fn after(&self, state: State, step: Move) -> State {
        self.next[state.0 as usize >> 4][step as usize]
    }
}

const MAX_LEN: usize = 31;
/// The side of a grid on whose middle any sequence can start.
const SIDE: usize = 2 * MAX_LEN + 1;
const ROOT: usize = 0;
/// No node is the root's parent, so its number can stand for a missing child.
const NO_CHILD: u32 = ROOT as u32;

/// The sequences that are not needless, by length and then alphabetically.
struct Trie {
    nodes: Vec<Node>,
    /// The last node with each effect.
    by_effect: FxHashMap<[u64; 2], u32>,
    /// Each cell holds its own number between uses.
    grid: Vec<u16>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// Two bits a move, the first lowest.
    moves: u64,
    effect: [u64; 2],
    /// How far the blank strays in each direction.
    reach: [u8; 4],
    children: [u32; 4],
    parent: u32,
    /// The sequence less its first move.
    suffix: u32,
    /// The node before this one that has its effect.
    same_effect: Option<u32>,
    /// Whether a needless sequence starts with this one, so that the machine must remember it.
    is_state: bool,
}

impl Trie {
    fn new() -> Self {
        Self {
            nodes: vec![Node { is_state: true, ..Node::default() }],
            by_effect: FxHashMap::from_iter([([0; 2], ROOT as u32)]),
            grid: (0..(SIDE * SIDE) as u16).collect(),
        }
    }

    /// Adds the children of a node of `len` moves.
    fn extend(&mut self, parent: usize, len: usize, shape: Shape) {
        let node = self.nodes[parent];
        let neighbour = |cell: usize, step: Move| {
            cell.wrapping_add_signed(step.offset().0 * SIDE as isize + step.offset().1)
        };
        let mut trail = [SIDE * SIDE / 2; MAX_LEN + 1];
        for index in 0..len {
            let step = Move::ALL[(node.moves >> (2 * index)) as usize % 4];
            trail[index + 1] = neighbour(trail[index], step);
            self.grid.swap(trail[index], trail[index + 1]);
        }
        for step in Move::ALL {
            let suffix = self.nodes[node.suffix as usize].children[step as usize];
            let (blank, next) = (trail[len], neighbour(trail[len], step));
            let (row, col) = ((next / SIDE) as u8, (next % SIDE) as u8);
            let middle = MAX_LEN as u8;
            let beyond = [(row, middle), (middle, col), (col, middle), (middle, row)];
            let reach: [u8; 4] =
                std::array::from_fn(|i| node.reach[i].max(beyond[i].0.saturating_sub(beyond[i].1)));
            let fits = usize::from(reach[0] + reach[3]) < shape.rows()
                && usize::from(reach[1] + reach[2]) < shape.cols();
            if !fits || (parent != ROOT && suffix == NO_CHILD) {
                continue;
            }
            let tile = self.grid[next];
            let effect = [0, 1]
                .map(|half| node.effect[half] ^ mark(tile, blank, half) ^ mark(tile, next, half));
            let child = Node {
                moves: node.moves | (step as u64) << (2 * len),
                effect,
                reach,
                parent: parent as u32,
                suffix: if parent == ROOT { ROOT as u32 } else { suffix },
                ..Node::default()
            };
            self.add(child, step);
        }
        trail[..=len].iter().for_each(|&cell| self.grid[cell] = cell as u16);
    }

    fn add(&mut self, mut child: Node, step: Move) {
        let number = self.nodes.len() as u32;
        match self.by_effect.entry(child.effect) {
            Entry::Vacant(entry) => drop(entry.insert(number)),
            Entry::Occupied(mut entry) => {
                let node = |number: u32| &self.nodes[number as usize];
                let mut rivals =
                    std::iter::successors(Some(node(*entry.get())), |n| n.same_effect.map(node));
                if rivals.any(|rival| rival.reach.iter().zip(child.reach).all(|(&r, c)| r <= c)) {
                    let mut prefix = child.parent as usize;
                    while !std::mem::replace(&mut self.nodes[prefix].is_state, true) {
                        prefix = self.nodes[prefix].parent as usize;
                    }
                    return;
                }
                child.same_effect = Some(entry.insert(number));
            }
        }
        self.nodes[child.parent as usize].children[step as usize] = number;
        self.nodes.push(child);
    }

    /// A sequence's state is the longest of its suffixes that starts a needless one.
    fn automaton(&self) -> Automaton {
        let mut states: Vec<State> = Vec::with_capacity(self.nodes.len());
        let mut count = 0;
        for node in &self.nodes {
            states.push(if node.is_state {
                let allowed = node.children.iter().rev().map(|&child| u32::from(child != NO_CHILD));
                count += 1;
                State(allowed.fold(count - 1, |state, bit| state << 1 | bit))
            } else {
                states[node.suffix as usize]
            });
        }
        let rows = self.nodes.iter().filter(|node| node.is_state);
        Automaton { next: rows.map(|node| node.children.map(|c| states[c as usize])).collect() }
    }
}

/// Half of the 128-bit Zobrist mark of a tile on a cell.
fn mark(tile: u16, cell: usize, half: usize) -> u64 {
    let key = (u64::from(tile) << 32 | (cell as u64) << 1 | half as u64).wrapping_add(1);
    [0x9e37_79b9_7f4a_7c15_u64, 0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb]
        .into_iter()
        .fold(key, |bits, odd| (bits ^ bits >> 31).wrapping_mul(odd))
}

#[cfg(test)]
mod tests {
    use std::collections::{HashSet, VecDeque};

    use board::{Board, Goal};

    use super::*;

    /// Breadth-first search in alphabetical order reaches each board by its first shortest path.
    #[test]
    fn every_first_shortest_path_is_allowed_and_most_others_are_not() {
        for (size, goal) in [("2x4", Goal::Standard), ("4x2", Goal::Snail), ("3x3", Goal::Snail)] {
            let start: Board = goal.board(size.parse().unwrap()).unwrap();
            let automaton = Automaton::learn(start.shape(), 50_000);
            let mut seen = HashSet::from([start.clone()]);
            let mut queue = VecDeque::from([(start, State::START, 0)]);
            let (mut repeats, mut repeats_allowed) = (0, 0);
            while let Some((board, state, depth)) = queue.pop_front() {
                for (step, _) in board.shape().steps(board.blank()) {
                    let is_allowed = state.allowed() >> step as u8 & 1 == 1;
                    let next = board.after(step).unwrap();
                    if seen.insert(next.clone()) {
                        assert!(is_allowed, "{size}: {step} from {board:?}");
                        queue.push_back((next, automaton.after(state, step), depth + 1));
                    } else if depth < 10 {
                        repeats += 1;
                        repeats_allowed += usize::from(is_allowed);
                    }
                }
            }
            assert!(repeats_allowed * 100 < repeats, "{size}: {repeats_allowed} of {repeats}");
        }
    }
}
