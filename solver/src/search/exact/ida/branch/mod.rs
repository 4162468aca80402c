//! A long iteration, taken a branch at a time.
//!
//! A branch holds the solutions that start and end with certain moves. What lies between those moves
//! is a problem of its own. So a large branch chooses its own views, and the end from which it is
//! searched, and is then split by one more move from that end. Only a small branch is searched. The
//! branches that are pending are all that an interrupted iteration must remember.
//!
//! The numbers here were chosen by trial on random 5x5 boards.

#[cfg(test)]
mod tests;

use board::{Move, Path};

use super::automaton::State;
use super::choice::Chooser;
use super::classic_tree::ClassicTree;
use super::iteration::Ending;
use super::pattern_tree::PatternTree;
use super::sample::Sample;
use super::{Tables, iterate_from};
use crate::control::{Control, Lookups};
use crate::heuristic::patterns::{MAX_PARTS, Patterns};
use crate::problem::Problem;
use crate::{Algorithm, Limit};

/// A branch of up to this many lookups, about half a second's, is searched whole.
const SMALL_BRANCH: f64 = 5e7;
/// The width of a sample that only sizes a branch.
const SIZING_WIDTH: usize = 150;
/// For each node of its samples' width, a choice costs about this many lookups, and this many more for
/// each part on offer.
const CHOICE_COST: usize = 2000;
const PART_COST: usize = 50;
/// The share of a branch's size that a choice may cost.
const CHOICE_SHARE: f64 = 0.05;
/// The least width for an iteration's first choice, the least for a later one, and the most.
const FIRST_WIDTH: usize = 30;
const LATER_WIDTH: usize = 600;
const MOST_WIDTH: usize = 8000;
/// The choice that only sizes an iteration is this many times narrower.
const BRIEFER: usize = 8;
/// A branch chooses again once it is this many times smaller than the last one that chose.
const SHRINKAGE: f64 = 3.0;

/// The moves that a branch has fixed: from the board onward, and from the goal backward.
pub(crate) type Ends = [Path; 2];

/// Whether `ends` could be those of a solution of `bound` moves.
pub(crate) fn fits(problem: &Problem, bound: usize, ends: &Ends) -> bool {
    ends[0].len() + ends[1].len() <= bound && between(problem, ends).is_some()
}

fn between(problem: &Problem, [head, tail]: &Ends) -> Option<Problem> {
    Some(problem.clone().after(head)?.inverse().after(tail)?.inverse())
}

#[derive(Clone)]
struct Branch {
    /// What lies between the ends, in the direction of the search.
    problem: Problem,
    /// The end from which the search starts comes first.
    ends: Ends,
    is_inverse: bool,
    /// The moves that the ends leave.
    bound: usize,
    state: State,
    patterns: Option<Patterns>,
    /// About how many lookups it takes.
    size: f64,
    /// The part of the iteration's first estimate that it stands for.
    share: f64,
    /// The size at the last choice, if there was one.
    chosen_at: Option<f64>,
}

/// What the branches of one iteration work with.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) tables: &'a Tables,
    pub(crate) control: &'a Control<'a>,
}

impl Context<'_> {
    fn choice_cost(self) -> f64 {
        let parts = self.tables.candidates.iter().map(|it| it.parts.len()).max().unwrap_or(0);
        (CHOICE_COST + PART_COST * parts) as f64
    }
}

/// The search for a solution of one length, of a problem that has no shorter one.
pub(crate) struct Branches {
    /// The next branch is the last.
    pending: Vec<Branch>,
    /// What sampling has cost since the last step.
    sampling: f64,
}

impl Branches {
    /// Looks among the solutions of `bound` moves that have one of these `ends`, the last first.
    /// They must [fit](fits).
    pub(crate) fn new(problem: &Problem, bound: usize, ends: &[Ends], context: Context) -> Self {
        let mut iteration = Self { pending: Vec::new(), sampling: 0.0 };
        for ends @ [head, tail] in ends {
            let problem = between(problem, ends).expect("the ends fit");
            let mut branch = Branch {
                patterns: context.tables.patterns.clone().filter(|it| it.suit(&problem)),
                problem,
                ends: ends.clone(),
                is_inverse: false,
                bound: bound - head.len() - tail.len(),
                state: State::not_undoing(head.last()),
                size: 0.0,
                share: 0.0,
                chosen_at: None,
            };
            branch.size = branch.sample(branch.patterns.as_ref(), SIZING_WIDTH, 0, context).size;
            // A brief choice brings the estimate near to the truth.
            let width = (branch.width(context) / BRIEFER).min(MOST_WIDTH / BRIEFER);
            if width >= FIRST_WIDTH || branch.patterns.is_none() {
                branch = branch.choose(width.max(FIRST_WIDTH), context);
                iteration.sampling += width as f64 * context.choice_cost();
            }
            iteration.pending.push(Branch { share: branch.size, chosen_at: None, ..branch });
        }
        iteration
    }

    /// About how many lookups are left, if there is no solution.
    pub(crate) fn size(&self) -> f64 {
        self.pending.iter().map(|branch| branch.share).sum()
    }

    /// What [`Self::new`] needs to go on from here.
    pub(crate) fn ends(&self) -> Vec<Ends> {
        let ends = |Branch { ends: [start, end], is_inverse, .. }: &Branch| {
            if *is_inverse { [end.clone(), start.clone()] } else { [start.clone(), end.clone()] }
        };
        self.pending.iter().map(ends).collect()
    }

    /// Searches the next small branch within `cap`, and returns the cost. There is no ending while
    /// other branches are pending.
    pub(crate) fn step(
        &mut self,
        cap: Lookups,
        context: Context,
    ) -> Result<(Option<Ending>, Lookups), Limit> {
        let (mut ending, mut cost) = (Ending::Exhausted, 0);
        while let Some(branch) = self.pending.last_mut() {
            context.control.tick(0)?;
            let width = branch.width(context);
            let is_due = match branch.chosen_at {
                None => width >= SIZING_WIDTH,
                Some(size) => width >= LATER_WIDTH && branch.size * SHRINKAGE < size,
            };
            if is_due {
                *branch = branch.choose(width, context);
                self.sampling += width as f64 * context.choice_cost();
            }
            if branch.size <= SMALL_BRANCH {
                (ending, cost) = branch.search(cap, context)?;
                self.pending.pop();
                break;
            }
            let children = branch.split(context);
            self.pending.pop();
            self.pending.extend(children.into_iter().rev());
        }
        let is_over = self.pending.is_empty() || !matches!(ending, Ending::Exhausted);
        Ok((is_over.then_some(ending), cost + std::mem::take(&mut self.sampling) as Lookups))
    }
}

impl Branch {
    /// The width of the samples that its size pays for.
    fn width(&self, context: Context) -> usize {
        ((self.size * CHOICE_SHARE / context.choice_cost()) as usize).min(MOST_WIDTH)
    }

    fn sample(
        &self,
        patterns: Option<&Patterns>,
        width: usize,
        seed: u64,
        context: Context,
    ) -> Sample {
        let (Self { problem, bound, state, .. }, Tables { heuristic, automaton, .. }) =
            (self, context.tables);
        if let Some(patterns) = patterns {
            let tree = &mut PatternTree::<MAX_PARTS>::new(problem, patterns, automaton, *state);
            return Sample::draw(tree, *bound, width, seed);
        }
        let tree = &mut ClassicTree::new(problem, *heuristic, automaton, *state);
        Sample::draw(tree, *bound, width.min(SIZING_WIDTH), seed)
    }

    /// The same solutions, from the other end.
    fn inverse(&self, context: Context) -> Self {
        let [start, end] = self.ends.clone();
        let (problem, state) = (self.problem.inverse(), State::not_undoing(end.last()));
        let mut at_hand = self.patterns.iter().chain(&context.tables.patterns);
        let patterns = at_hand.find(|it| it.suit(&problem)).cloned();
        let (ends, is_inverse) = ([end, start], !self.is_inverse);
        Self { problem, ends, is_inverse, state, patterns, ..*self }
    }

    /// The same solutions, from the end and under the views that leave the smallest tree.
    fn choose(&self, width: usize, context: Context) -> Self {
        // Only a search from the board finds the alphabetically first solution.
        let may_invert = context.control.options.algorithm != Algorithm::Ida;
        let (onward, inverse) = context.control.threads.join(
            || self.clone().with_best_views(width, context),
            || may_invert.then(|| self.inverse(context).with_best_views(width, context)),
        );
        let best = inverse.filter(|it| it.size < onward.size).unwrap_or(onward);
        Self { chosen_at: Some(best.size), ..best }
    }

    fn with_best_views(mut self, width: usize, context: Context) -> Self {
        let candidates = context.tables.candidates.get(self.problem.blank_home());
        if let Some(candidates) = candidates.filter(|it| !it.views.is_empty()) {
            let (problem, threads) = (&self.problem, context.control.threads);
            let views = self.patterns.iter().flat_map(|it| it.views.clone()).collect();
            let draw =
                |patterns: &Patterns, seed| self.sample(Some(patterns), width, seed, context);
            let chooser = Chooser { problem, bound: self.bound, candidates, threads };
            self.patterns = Some(chooser.choose(views, draw));
        }
        // A seed that no choice has seen keeps the estimate fair.
        self.size = self.sample(self.patterns.as_ref(), width, u64::MAX, context).size;
        self
    }

    /// A branch for each next move, in alphabetical order.
    fn split(&self, context: Context) -> Vec<Self> {
        let steps = self.problem.shape.steps(self.problem.blank).map(|(step, _)| step);
        let allowed = steps.filter(|&step| self.state.allowed() >> step as u8 & 1 == 1);
        let mut children = context.control.threads.map(allowed, |step: Move| {
            let mut child = self.clone();
            child.problem = child.problem.after(&Path::from_iter([step])).expect("it is legal");
            child.ends[0].push(step);
            (child.bound, child.state) =
                (self.bound - 1, context.tables.automaton.after(self.state, step));
            child.size = child.sample(child.patterns.as_ref(), SIZING_WIDTH, 0, context).size;
            child.chosen_at = self.chosen_at.or(Some(self.size));
            child
        });
        let size: f64 = children.iter().map(|child| child.size).sum();
        for child in &mut children {
            child.share *= child.size / size.max(1.0);
        }
        children
    }

    fn search(&self, cap: Lookups, context: Context) -> Result<(Ending, Lookups), Limit> {
        let start = (&self.problem, self.patterns.as_ref(), self.state);
        let (ending, cost) = iterate_from(
            start,
            context.tables,
            self.bound,
            self.size as Lookups,
            cap,
            context.control,
        )?;
        let Ending::Found(middle) = ending else { return Ok((ending, cost)) };
        let [start, end] = &self.ends;
        let moves: Path = start.iter().chain(middle.iter()).chain(end.reversed().iter()).collect();
        Ok((Ending::Found(if self.is_inverse { moves.reversed() } else { moves }), cost))
    }
}
