//! Iterative-deepening A*, which finds the alphabetically first shortest solution whatever the heuristic.
//!
//! `iteration` searches a `Tree` to one bound, and each kind of heuristic has a tree of its own. `branch` takes a
//! long iteration apart, by what a `sample` of its tree shows. It may give up the alphabetical order for speed.

mod automaton;
mod branch;
mod choice;
mod classic_tree;
mod estimator_tree;
mod exact_table;
mod iteration;
mod pattern_tree;
mod sample;
mod tree;

use std::ops::ControlFlow;
use std::sync::Arc;

use board::{Board, Move, Path};

pub(crate) use self::automaton::Automaton;
use self::automaton::State;
pub(crate) use self::branch::{Branches, Context, Ends, fits};
use self::classic_tree::ClassicTree;
use self::estimator_tree::EstimatorTree;
use self::exact_table::ExactTable;
pub(crate) use self::iteration::Ending;
use self::iteration::iterate;
use self::pattern_tree::PatternTree;
use self::tree::Tree;
use crate::control::{Control, Lookups};
use crate::heuristic::patterns::{Candidates, MAX_PARTS, Patterns};
use crate::problem::Problem;
use crate::{Estimator, Heuristic, Limit, Stage};

/// How many times more an iteration costs than the last, before two have been seen: as on a 4x4.
const USUAL_GROWTH: f64 = 6.0;
/// A measured growth outside this range is taken for chance.
const GROWTHS: (f64, f64) = (1.5, 12.0);
/// Smaller iterations show no trend.
const SHOWS_A_TREND: Lookups = 200;
/// Smaller iterations end too soon to be worth reporting.
const WORTH_REPORTING: Lookups = 1_000_000;

/// What a search looks things up in: the pattern tables, if any, and the automaton of needless moves.
pub(crate) struct Tables {
    /// The heuristic used in the absence of tables.
    heuristic: Heuristic,
    pub(crate) patterns: Option<Patterns>,
    /// For each home of the blank, the views that a long search may take instead. Most tiers have none.
    pub(crate) candidates: Vec<Candidates>,
    pub(crate) automaton: Arc<Automaton>,
    exact_table: Option<ExactTable>,
}

impl Tables {
    pub(crate) fn new(
        heuristic: Heuristic,
        patterns: Option<Patterns>,
        automaton: Arc<Automaton>,
    ) -> Self {
        let exact_table = patterns.as_ref().and_then(ExactTable::new);
        Self { heuristic, patterns, candidates: Vec::new(), automaton, exact_table }
    }
}

/// The root of a tree: a problem, the views of it if there are tables, and the automaton's state.
type Start<'a> = (&'a Problem, Option<&'a Patterns>, State);

/// Runs `$body` with `$tree` as the kind of tree that suits some tables. Nodes are copied often, so
/// there is a kind for each rough number of patterns.
macro_rules! with_tree {
    ($start:expr, $heuristic:expr, $automaton:expr, |$tree:ident| $body:expr) => {
        with_tree!(@each $start, $heuristic, $automaton, $tree, $body, 4, 6, 8, 12, MAX_PARTS)
    };
    (@each $start:expr, $heuristic:expr, $automaton:expr, $tree:ident, $body:expr, $($parts:tt),*) => {
        match $start {
            $((problem, Some(patterns), state) if patterns.parts().count() <= $parts => {
                let $tree = &mut PatternTree::<$parts>::new(problem, patterns, $automaton, state);
                $body
            })*
            (_, Some(_), _) => unreachable!("no partition has more parts"),
            (problem, None, state) => {
                let $tree = &mut ClassicTree::new(problem, $heuristic, $automaton, state);
                $body
            }
        }
    };
}

/// What is known before an iteration.
#[derive(Clone, Copy)]
pub(crate) struct Next {
    /// The length of the solutions that it looks for.
    pub(crate) bound: usize,
    /// The cost since the last one was told of.
    pub(crate) done: Lookups,
    /// What it is likely to cost if it finds nothing.
    pub(crate) expected: Lookups,
}

/// The search for one solvable problem. It can pause between iterations, and go on with better tables.
#[derive(Default)]
pub(crate) struct Deepening {
    /// No solution is shorter.
    pub(crate) lower_bound: usize,
    /// The cost of the last iteration, if nobody has been told of it.
    pub(crate) unreported: Lookups,
}

impl Deepening {
    /// Runs iterations while `cap_for` gives each a cap on its cost, and none passes its cap.
    ///
    /// It starts from the tables' own estimate, since the cheap early iterations measure the growth.
    pub(crate) fn run(
        &mut self,
        problem: &Problem,
        tables: &Tables,
        control: &Control,
        cap_for: &mut dyn FnMut(Next) -> Option<Lookups>,
    ) -> Result<Option<Path>, Limit> {
        if let Some(path) =
            tables.exact_table.as_ref().map(|exact_table| exact_table.solve(problem))
        {
            control.tick(path.len() as u64)?;
            return Ok(Some(path));
        }
        let start = (problem, tables.patterns.as_ref(), State::START);
        with_tree!(start, tables.heuristic, &tables.automaton, |tree| self
            .deepen(tree, control, cap_for))
    }

    fn deepen(
        &mut self,
        tree: &mut impl Tree,
        control: &Control,
        cap_for: &mut dyn FnMut(Next) -> Option<Lookups>,
    ) -> Result<Option<Path>, Limit> {
        let (mut bound, mut last, mut growth) = (tree.estimate(), 0, USUAL_GROWTH);
        loop {
            self.lower_bound = self.lower_bound.max(bound);
            let (lower_bound, done) = (self.lower_bound, std::mem::take(&mut self.unreported));
            let expected = (last as f64 * growth) as u64;
            let Some(cap) = cap_for(Next { bound, done, expected }) else {
                return Ok(None);
            };
            if expected >= WORTH_REPORTING {
                control.report(|progress| {
                    (progress.stage, progress.lower_bound) = (Stage::Searching, Some(lower_bound));
                });
            }
            let (ending, cost) = iterate(tree, bound, expected, cap, control)?;
            self.unreported = cost;
            match ending {
                Ending::Found(path) => return Ok(Some(path)),
                Ending::Capped => return Ok(None),
                Ending::Exhausted => {}
            }
            if last > SHOWS_A_TREND {
                growth = (cost as f64 / last as f64).clamp(GROWTHS.0, GROWTHS.1);
            }
            (bound, last) = (bound + 2, cost);
        }
    }
}

/// The first solution of `length` moves, if a problem that has no shorter one has any. The caller
/// knows that none starts by undoing `last_move`, and `expected` lookups to be enough.
pub(crate) fn solve_in(
    problem: &Problem,
    tables: &Tables,
    length: usize,
    last_move: Move,
    expected: Lookups,
    control: &Control,
) -> Result<Option<Path>, Limit> {
    control.tick(0)?;
    if let Some(exact_table) = &tables.exact_table {
        return Ok(Some(exact_table.solve(problem)).filter(|path| path.len() == length));
    }
    let start = (problem, tables.patterns.as_ref(), State::not_undoing(Some(last_move)));
    Ok(match iterate_from(start, tables, length, expected, Lookups::MAX, control)?.0 {
        Ending::Found(path) => Some(path),
        Ending::Exhausted | Ending::Capped => None,
    })
}

/// One iteration, which may be cut at its root.
fn iterate_from(
    start: Start,
    tables: &Tables,
    bound: usize,
    expected: Lookups,
    cap: Lookups,
    control: &Control,
) -> Result<(Ending, Lookups), Limit> {
    with_tree!(start, tables.heuristic, &tables.automaton, |tree| {
        if tree.estimate() > bound {
            return Ok((Ending::Exhausted, 0));
        }
        iterate(tree, bound, expected, cap, control)
    })
}

/// The first shortest solution of a solvable problem, by a heuristic that needs no tables.
pub(crate) fn solve(problem: &Problem, control: &Control) -> Result<Path, Limit> {
    let automaton = Automaton::without_undoing();
    to_the_end(
        &mut ClassicTree::new(problem, Heuristic::LinearConflict, &automaton, State::START),
        control,
    )
}

/// The first shortest solution of a solvable board, if `estimator` never overstates.
pub(crate) fn solve_with(
    start: &Board,
    goal: &Board,
    estimator: &dyn Estimator,
    control: &Control,
) -> Result<Path, Limit> {
    to_the_end(&mut EstimatorTree { start, goal, estimator }, control)
}

fn to_the_end(tree: &mut impl Tree, control: &Control) -> Result<Path, Limit> {
    let found = Deepening::default().deepen(tree, control, &mut |_| Some(Lookups::MAX))?;
    Ok(found.expect("only a cap ends the search without a solution"))
}

/// Visits in alphabetical order every solution of a problem whose shortest has `length` moves.
pub(crate) fn visit_all(
    problem: &Problem,
    tables: &Tables,
    length: usize,
    control: &Control,
    visit: &mut dyn FnMut(&Path) -> ControlFlow<()>,
) -> Result<(), Limit> {
    let automaton = Automaton::without_undoing();
    let start = (problem, tables.patterns.as_ref(), State::START);
    with_tree!(start, tables.heuristic, &automaton, |tree| iteration::visit_all(
        tree, length, control, visit
    ))
}
