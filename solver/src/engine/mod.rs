//! The entry points. `strategy` chooses each board's methods, `batch` shares the threads and the
//! `tiers` of tables among boards, and `proof` runs IDA* on those tiers. A search that is too long for
//! that is a `long_proof`, which has a budget or is `unbounded`.

mod batch;
mod goals;
#[cfg(test)]
mod large_tests;
mod long_proof;

mod proof;
mod question;
mod strategy;
#[cfg(test)]
mod tests;
mod tiers;
pub mod tuning;
mod unbounded;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use board::{Board, Path, Shape};
use rustc_hash::FxHashMap;

use self::batch::{Entry, TiersByShape};
pub(crate) use self::question::Question;
pub use self::strategy::ALWAYS_PROVEN_CELLS;
use crate::control::{Control, Instant};
use crate::problem::Problem;
use crate::search::exact::ida;
use crate::threads::Threads;
use crate::{
    Algorithm, Answer, BuiltinEstimator, Effort, Estimator, Heuristic, Method, Options,
    OptionsError, Outcome, Solution,
};

/// A batch is taken in slices, which grow while they take less than this, so that answers flow.
const SLICE_TIME: Duration = Duration::from_millis(50);
const FIRST_SLICE_LEN: usize = 32;
const MAX_SLICE_CELLS: usize = 1 << 17;

/// Solves one board as the `solver` command does.
///
/// # Errors
/// When the options contradict each other, or the goal is a board of another shape.
pub fn solve(board: &Board, options: &Options) -> Result<Answer, OptionsError> {
    Engine::new(options.clone()).solve(board)
}

/// Solves boards under one set of options, and keeps the tables that it builds on the way.
///
/// ```
/// use solver::{Engine, Options};
///
/// let mut engine = Engine::new(Options::default());
/// for (board, length) in [("8 6 7/2 5 4/3 0 1", 31), ("4 1 2/5 0 3", 5)] {
///     assert_eq!(engine.solve(&board.parse()?)?.solution().unwrap().moves.len(), length);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    options: Options,
    threads: Arc<Threads>,
    shapes: TiersByShape,
    slice_len: usize,
    /// The engine for the last goal that was not this one's.
    other: Option<Box<Self>>,
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("options", &self.options).finish_non_exhaustive()
    }
}

impl Engine {
    /// An engine with no tables yet.
    pub fn new(options: Options) -> Self {
        let threads = Threads::new(options.threads);
        Self::on(options, threads)
    }

    fn on(options: Options, threads: Arc<Threads>) -> Self {
        let shapes = TiersByShape::default();
        Self { options, threads, shapes, slice_len: FIRST_SLICE_LEN, other: None }
    }

    /// The options that it was made with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Builds the strongest tables for `shape` now, so that no later board waits for them. It stops
    /// early, with weaker tables, at any of the options' limits.
    ///
    /// # Errors
    /// When the options contradict each other, or the goal is a board of another shape.
    pub fn prepare(&mut self, shape: Shape) -> Result<(), OptionsError> {
        self.options.check()?;
        let tiers = self.shapes.get(shape, &self.options)?;
        let control = Control::new(&self.options).on(&self.threads);
        while tiers.all.get(tiers.built.len()).is_some_and(|next| !next.is_wide())
            && tiers.build_next(&control).is_ok()
        {}
        Ok(())
    }

    /// The options' heuristic for boards of `shape`, to guide a search of your own. Unless the options
    /// name another, it reads the strongest pattern tables that [`Self::prepare`] builds.
    ///
    /// # Errors
    /// When the options contradict each other, or the goal is a board of another shape.
    pub fn estimator(&mut self, shape: Shape) -> Result<BuiltinEstimator, OptionsError> {
        self.options.check()?;
        let heuristic = self.options.heuristic.unwrap_or(Heuristic::Patterns);
        if heuristic == Heuristic::Patterns {
            self.prepare(shape)?;
        }
        let tiers = self.shapes.get(shape, &self.options)?;
        Ok(BuiltinEstimator::new(heuristic, &tiers.goal, tiers.top().patterns.clone()))
    }

    /// The estimate of [`Self::estimator`] for each of `boards`, found on all the threads.
    ///
    /// # Errors
    /// When the options contradict each other, or the goal has another shape than one of the boards.
    pub fn estimates(&mut self, boards: &[Board]) -> Result<Vec<usize>, OptionsError> {
        let mut estimates = Vec::with_capacity(boards.len());
        for run in boards.chunk_by(|a, b| a.shape() == b.shape()) {
            let estimator = self.estimator(run[0].shape())?;
            estimates.extend(self.threads.map_many(run, |board| estimator.estimate(board)));
        }
        Ok(estimates)
    }

    /// Solves one board, on all the threads if it is hard.
    ///
    /// # Errors
    /// When the options contradict each other, or the goal is a board of another shape.
    pub fn solve(&mut self, board: &Board) -> Result<Answer, OptionsError> {
        self.solve_all(std::slice::from_ref(board)).remove(0)
    }

    /// Solves `boards` on all the threads, and gives their answers in order.
    pub fn solve_all(&mut self, boards: &[Board]) -> Vec<Result<Answer, OptionsError>> {
        let mut answers = Vec::with_capacity(boards.len());
        let _ = self.solve_batch::<()>(boards, |_, answer| {
            answers.push(answer);
            ControlFlow::Continue(())
        });
        answers
    }

    /// Solves one board by IDA* under a heuristic of your own, whatever algorithm, heuristic and
    /// effort the options name. The solution is a shortest one only if `estimator` never overstates.
    ///
    /// ```
    /// use solver::{Board, Engine, Options};
    ///
    /// let board: Board = "8 6 7/2 5 4/3 0 1".parse()?;
    /// let answer = Engine::new(Options::default()).solve_with(&board, &Board::manhattan)?;
    /// assert_eq!(answer.solution().unwrap().moves.len(), 31);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// When the goal is a board of another shape.
    pub fn solve_with(
        &self,
        board: &Board,
        estimator: &impl Estimator,
    ) -> Result<Answer, OptionsError> {
        let control = Control::new(&self.options).on(&self.threads);
        let goal = self.options.goal.board(board.shape())?;
        let found =
            board.can_reach(&goal).then(|| ida::solve_with(board, &goal, estimator, &control));
        let (method, outcome) = match found {
            Some(Ok(moves)) => (Method::Ida, Outcome::Solved(Solution::shortest(moves))),
            Some(Err(limit)) => (Method::Ida, Outcome::Limit(limit)),
            None => (Method::Parity, Outcome::Unsolvable),
        };
        Ok(control.answer(method, outcome, control.started.elapsed()))
    }

    /// Solves `boards` on all the threads. `deliver` gets each index and answer in order, soon
    /// after it is known, and may break to leave the rest. The more boards a call holds, the better
    /// the engine foresees which tables will pay.
    pub fn solve_batch<B>(
        &mut self,
        boards: &[Board],
        mut deliver: impl FnMut(usize, Result<Answer, OptionsError>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if let Err(error) = self.options.check() {
            return (0..boards.len()).try_for_each(|index| deliver(index, Err(error.clone())));
        }
        let Self { options, threads, shapes, slice_len, .. } = self;
        let mut waiting: FxHashMap<Shape, u64> = FxHashMap::default();
        for (shape, count) in runs_of_shapes(boards) {
            *waiting.entry(shape).or_default() += count;
        }
        let (mut index, mut interrupted) = (0, false);
        while index < boards.len() {
            // Boards that share the threads would run down each other's clocks.
            let len = if options.time_limit.is_some() { 1 } else { *slice_len };
            let (slice, started) = (first_slice(&boards[index..], len), Instant::now());
            shapes.keep_for(slice, options);
            for (shape, _) in runs_of_shapes(slice) {
                if let Ok(tiers) = shapes.get(shape, options) {
                    tiers.waiting = waiting[&shape].into();
                }
            }
            for (shape, count) in runs_of_shapes(slice) {
                *waiting.entry(shape).or_default() -= count;
            }
            let entries = shapes.work_side_by_side(slice, options, threads);
            if started.elapsed() > SLICE_TIME {
                *slice_len = (*slice_len / 2).max(FIRST_SLICE_LEN);
            } else if slice.len() == *slice_len {
                *slice_len *= 2;
            }
            for entry in entries {
                let answer = match entry {
                    Entry::Answered(answer) => answer,
                    Entry::Open(job, busy) if interrupted => Ok(batch::abandon(&job, busy)),
                    Entry::Open(job, busy) => {
                        let answer = shapes.work_alone(*job, busy);
                        interrupted = options.monitor.is_cancelled();
                        Ok(answer)
                    }
                };
                deliver(index, answer)?;
                index += 1;
            }
        }
        ControlFlow::Continue(())
    }

    /// Visits every shortest solution in alphabetical order, until `visit` breaks. The answer holds
    /// the first of them, or the limit that cut the list short.
    ///
    /// # Errors
    /// When the options contradict each other, or the goal is a board of another shape.
    pub fn each_shortest(
        &mut self,
        board: &Board,
        mut visit: impl FnMut(&Path) -> ControlFlow<()>,
    ) -> Result<Answer, OptionsError> {
        self.options.check()?;
        let exact =
            Options { algorithm: Algorithm::Ida, effort: Effort::Optimal, ..self.options.clone() };
        let chosen = std::mem::replace(&mut self.options, exact.clone());
        let control = Control::new(&exact);
        let answer = self.solve(board);
        self.options = chosen;
        let mut answer = answer?;
        if let Some(length) = answer.solution().map(|solution| solution.moves.len()) {
            let tiers = self.shapes.get(board.shape(), &exact)?;
            let problem = Problem::new(board, &tiers.goal);
            if let Err(limit) = ida::visit_all(&problem, tiers.top(), length, &control, &mut visit)
            {
                answer.outcome = Outcome::Limit(limit);
            }
            answer.nodes += control.nodes();
            answer.elapsed = control.started.elapsed();
        }
        Ok(answer)
    }
}

fn runs_of_shapes(boards: &[Board]) -> impl Iterator<Item = (Shape, u64)> {
    boards.chunk_by(|a, b| a.shape() == b.shape()).map(|run| (run[0].shape(), run.len() as u64))
}

/// The first `len` boards, or fewer if they are large, but at least one.
fn first_slice(boards: &[Board], len: usize) -> &[Board] {
    let mut cells = 0;
    let fitting = boards.iter().take(len).take_while(|board| {
        cells += board.shape().cells();
        cells <= MAX_SLICE_CELLS
    });
    &boards[..fitting.count().max(1)]
}
