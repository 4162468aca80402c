//! The textbook searches, step by step.
//!
//! A node is tested for the goal when it leaves the frontier. It is *expanded* when its children are
//! made, so the goal is not. Every child is *generated*, even one that is then dropped as a repeat.
//!
//! ```
//! use solver::trace::{Search, Settings};
//! use solver::{Engine, Goal, Options};
//!
//! let mut engine = Engine::new(Options { goal: Goal::BlankFirst, ..Options::default() });
//! let settings = Settings { search: Search::Bfs, ..Settings::default() };
//! let trace = engine.trace(&"1 2 5/3 4 0/6 7 8".parse()?, &settings)?;
//! assert_eq!(trace.answer.solution().unwrap().moves.to_string(), "ull");
//! assert_eq!((trace.expanded, trace.steps.len()), (10, 10));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod deepening;
mod graph;
mod log;
mod settings;

use board::{Board, Move};

use self::log::{Counts, Log};
pub use self::settings::{ParseWeightError, Search, Settings, Ties, Weight};
use crate::best_first::Packed;
use crate::control::Control;
use crate::{
    Answer, BuiltinEstimator, Engine, Estimator, Heuristic, Limit, Method, OptionsError, Outcome,
    Solution,
};

/// Up to this many cells, a search can visit every board that it can reach.
const EXHAUSTED_CELLS: usize = 10;

/// What a search did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    /// How it ended. Its `nodes` are the nodes generated.
    pub answer: Answer,
    /// How many nodes it expanded.
    pub expanded: u64,
    /// The most nodes that the frontier held.
    pub largest_frontier: usize,
    /// The first expansions.
    pub steps: Vec<Expansion>,
}

/// One step of a search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Expansion {
    /// The node that was expanded.
    pub node: Node,
    /// The depth limit of the round, in iterative deepening.
    pub depth_limit: Option<u32>,
    /// The first nodes of the frontier afterwards, in the order in which they will leave it.
    pub frontier: Vec<Node>,
    /// How many nodes the whole frontier holds.
    pub frontier_len: usize,
}

/// A board, and how the search reached it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// The board.
    pub board: Board,
    /// The step that generated it, counted from 1, and the move from that step's board. The start has none.
    pub from: Option<(usize, Move)>,
    /// The moves from the start.
    pub g: u32,
    /// The estimate of the moves that remain, which is 0 in a search that uses none.
    pub h: u32,
    /// `g + weight * h` in A*, `h` in greedy search, and otherwise `g`.
    pub f: f64,
}

impl Engine {
    /// Runs a textbook search on `board`, within the limits of the options and under their heuristic,
    /// which is Manhattan unless they name another.
    ///
    /// An unsolvable board is searched to the end if that is possible. Otherwise the search stops once
    /// its steps are recorded.
    ///
    /// # Errors
    /// When the options contradict each other, or the goal is a board of another shape.
    pub fn trace(&mut self, board: &Board, settings: &Settings) -> Result<Trace, OptionsError> {
        let (options, shape, search) = (self.options().clone(), board.shape(), settings.search);
        let (control, goal) = (Control::new(&options), options.goal.board(shape)?);
        let estimator = match options.heuristic.filter(|_| search.is_informed()) {
            Some(_) => self.estimator(shape)?,
            None => BuiltinEstimator::new(Heuristic::Manhattan, &goal, None),
        };
        let is_solvable = board.can_reach(&goal);
        let can_end = is_solvable || (search != Search::Ids && shape.cells() <= EXHAUSTED_CELLS);
        let most_expanded =
            settings.most_expanded.min(if can_end { u64::MAX } else { settings.steps as u64 });
        let settings = &Settings { most_expanded, ..*settings };
        let (counts, steps) = Default::default();
        let mut log = Log { settings, estimator: &estimator, control: &control, counts, steps };
        let found = match search {
            Search::Ids => deepening::search(board, &goal, &mut log).map(Some),
            _ if shape.cells() <= Packed::MAX_CELLS => {
                graph::search::<Packed>(board, &goal, &mut log)
            }
            _ => graph::search::<Board>(board, &goal, &mut log),
        };
        let outcome = match found {
            Ok(Some(moves)) if settings.finds_shortest() => {
                Outcome::Solved(Solution::shortest(moves))
            }
            Ok(Some(moves)) => {
                Outcome::Solved(Solution { moves, lower_bound: estimator.estimate(board) })
            }
            Err(limit) if is_solvable || limit == Limit::Cancelled => Outcome::Limit(limit),
            _ => Outcome::Unsolvable,
        };
        let Log { counts: Counts { expanded, largest_frontier, .. }, steps, .. } = log;
        let answer = control.answer(Method::Textbook, outcome, control.started.elapsed());
        Ok(Trace { answer, expanded, largest_frontier: largest_frontier.max(1), steps })
    }
}
