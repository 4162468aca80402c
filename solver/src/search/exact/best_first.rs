//! Best-first search: take the most promising board from a priority queue, queue its neighbors, and
//! go on until the goal comes up. The priority alone decides which textbook search this is.
//!
//! | Search | The least goes first |
//! |---|---|
//! | Breadth-first, uniform-cost | `(moves, serial)` |
//! | Depth-first | `Reverse(serial)` |
//! | Greedy | `(estimate, serial)` |
//! | A* | `(moves + estimate, serial)` |
//! | Weighted A* | `(moves + weight * estimate, serial)` |
//!
//! No board is expanded twice. So A* finds a shortest solution if its estimate is consistent, which
//! means 0 at the goal and changed by at most 1 by a move. Every board that is met stays in memory.
//!
//! ```
//! use solver::Board;
//! use solver::best_first::{BestFirst, Candidate, Step};
//!
//! let board = Board::from_rows([[0, 1, 3], [4, 2, 5], [7, 8, 6]])?;
//! let a_star = |it: Candidate| (it.moves as usize + it.board.manhattan(), it.serial);
//! let mut search: BestFirst<_, _> = BestFirst::new(&board, &Board::solved(board.shape()), a_star);
//! let path = loop {
//!     match search.step() {
//!         Step::Expanded(node) => println!("g = {}, f = {}", node.moves, node.priority.0),
//!         Step::Solved(path) => break Some(path),
//!         Step::Exhausted => break None,
//!     }
//! };
//! assert_eq!((path.unwrap().to_string(), search.expanded()), ("rdrd".to_owned(), 4));
//! # Ok::<(), solver::board::BoardError>(())
//! ```

use std::cmp::Reverse;
use std::fmt;

use board::{Board, Move, Path};
use priority_queue::PriorityQueue;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use super::key::{Key, Packed};
use super::key::{collection_bytes, path_to};

/// A board that is about to be queued, for the caller to give a priority.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Candidate<'a> {
    /// The board.
    pub board: &'a Board,
    /// The moves from the start, which textbooks call g.
    pub moves: u32,
    /// How many candidates came before it, for breaking ties.
    pub serial: u32,
}

/// A board that waits in the frontier, or has just left it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node<P> {
    /// The board.
    pub board: Board,
    /// The moves from the start.
    pub moves: u32,
    /// The last of those moves; `None` for the start.
    pub last_move: Option<Move>,
    /// The priority that the caller gave it.
    pub priority: P,
}

/// What one step of the search did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step<P> {
    /// It took this board from the frontier, and queued its neighbors.
    Expanded(Node<P>),
    /// It took the goal from the frontier, and these moves lead there.
    Solved(Path),
    /// The frontier is empty, so the goal cannot be reached.
    Exhausted,
}

/// How a board in the frontier was reached. Entries are compared by their first field first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Entry<P> {
    priority: P,
    moves: u32,
    last_move: Option<Move>,
}

/// A search from one board to one goal. It stores each board as a `K`.
pub struct BestFirst<P: Ord, F, K: Key = Board> {
    goal: Board,
    priority: F,
    order: [Move; 4],
    keeps_first: bool,
    /// The boards to expand. `Reverse` turns the max-heap into a min-heap.
    frontier: PriorityQueue<K, Reverse<Entry<P>>, FxBuildHasher>,
    /// The boards taken from the frontier, each with the move that reached it.
    explored: FxHashMap<K, Option<Move>>,
    expanded: u64,
    candidates: u64,
}

impl<P: Ord + Copy, F: Fn(Candidate) -> P, K: Key> BestFirst<P, F, K> {
    /// A search whose frontier holds only `start`. The board of the least `priority` goes first.
    ///
    /// # Panics
    /// If `goal` has another shape, or the board does not fit in a `K`.
    pub fn new(start: &Board, goal: &Board, priority: F) -> Self {
        assert_eq!(start.shape(), goal.shape(), "a board and its goal have one shape");
        let mut search = Self {
            goal: goal.clone(),
            priority,
            order: Move::ALL,
            keeps_first: false,
            frontier: PriorityQueue::default(),
            explored: FxHashMap::default(),
            expanded: 0,
            candidates: 0,
        };
        search.enqueue(K::of(start), start, 0, None);
        search
    }

    /// Generates neighbors in this order of the blank's moves, and not alphabetically.
    #[must_use]
    pub fn in_order(self, order: [Move; 4]) -> Self {
        Self { order, ..self }
    }

    /// Whether a board that waits keeps the first way to it, even when a shorter one turns up. A* can
    /// then miss the shortest solution.
    #[must_use]
    pub fn keeping_first(self, keeps_first: bool) -> Self {
        Self { keeps_first, ..self }
    }

    /// Takes the best board from the frontier, and expands it unless it is the goal.
    pub fn step(&mut self) -> Step<P> {
        let Some((key, Reverse(entry))) = self.frontier.pop() else { return Step::Exhausted };
        let (node, shape) = (self.node(&key, entry), self.goal.shape());
        self.explored.insert(key.clone(), node.last_move);
        if node.board == self.goal {
            return Step::Solved(path_to(key, shape, |key| self.explored[key]));
        }
        self.expanded += 1;
        // The board that this one came from is explored, and need not be made to know it.
        for step in self.order.into_iter().filter(|step| node.last_move != Some(step.opposite())) {
            if let Some(next) = key.after(shape, step).filter(|next| self.may_enqueue(next))
                && let Some(neighbor) = node.board.after(step)
            {
                self.enqueue(next, &neighbor, node.moves + 1, Some(step));
            }
        }
        Step::Expanded(node)
    }

    fn may_enqueue(&self, key: &K) -> bool {
        !(self.explored.contains_key(key) || (self.keeps_first && self.frontier.contains(key)))
    }

    /// Queues a board. If it waits already, the shorter way to it is kept, and of two equally short
    /// ways, the one with the better priority.
    fn enqueue(&mut self, key: K, board: &Board, moves: u32, last_move: Option<Move>) {
        let priority = (self.priority)(Candidate { board, moves, serial: self.candidates as u32 });
        self.candidates += 1;
        let waiting = self.frontier.get_priority(&key);
        if waiting.is_none_or(|Reverse(old)| (moves, priority) < (old.moves, old.priority)) {
            self.frontier.push(key, Reverse(Entry { priority, moves, last_move }));
        }
    }

    fn node(&self, key: &K, Entry { priority, moves, last_move }: Entry<P>) -> Node<P> {
        Node { board: key.board(self.goal.shape()), moves, last_move, priority }
    }

    /// The boards that wait, the next one first. Each call sorts them anew.
    pub fn frontier(&self) -> impl ExactSizeIterator<Item = Node<P>> {
        let mut waiting: Vec<_> = self.frontier.iter().collect();
        waiting.sort_by_key(|(_, Reverse(entry))| *entry);
        waiting.into_iter().map(|(key, Reverse(entry))| self.node(key, *entry))
    }

    /// How many boards wait.
    pub fn frontier_len(&self) -> usize {
        self.frontier.len()
    }

    /// How many boards have had their neighbors generated. The goal is not among them.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// How many boards have been given a priority: the start, and each neighbor not yet explored.
    pub fn candidates(&self) -> u64 {
        self.candidates
    }

    /// The most bytes that the search holds until its next step ends.
    pub fn bytes(&self) -> u64 {
        // Beside each entry, the queue keeps a hash and three indices, and the map a control byte.
        let (shape, queued) = (self.goal.shape(), size_of::<(K, Entry<P>, [usize; 4])>());
        collection_bytes::<K>(shape, self.frontier.len(), queued)
            + collection_bytes::<K>(shape, self.explored.len(), size_of::<(K, Option<Move>)>() + 1)
    }
}

impl<P: Ord, F, K: Key> fmt::Debug for BestFirst<P, F, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BestFirst").field("expanded", &self.expanded).finish_non_exhaustive()
    }
}
