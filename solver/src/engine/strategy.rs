//! Which method a board gets, and why. Every choice among methods is made in this file.
//!
//! | Under `auto`, a board that | Gets | Because |
//! |---|---|---|
//! | cannot reach its goal | The parity test | It takes linear time. |
//! | has up to 16 cells | IDA* | Tables prove any such board in seconds. |
//! | is near its goal | A short search by IDA* | It costs less than the beams would. |
//! | must be proven | Beams and IDA* in turn | A beam that finds a shortest solution spares the last iteration. |
//! | is any other | A quick answer, then rounds of beams | No proof may be in reach. |
//! | has had a round of beams | IDA* within a budget | A known length tells if a proof is in reach. |
//!
//! | The quick answer for a board with | Is by | Because the reduction |
//! |---|---|---|
//! | few tiles astray | `cycles` | would disturb the rest, and take 3 to 50 times the moves. |
//! | tiles far from home | `sweep` | takes about twice the moves. |
//! | neither, or up to 64 cells | `reduce` | always finishes, in the least memory. |
//!
//! | The beams for a board that | Are | Because |
//! |---|---|---|
//! | has short sides, or tiles near home | `descend` | The learned score leads straight to the goal. |
//! | has tiles far from home | `roam`, then `finish` | Moving all tiles at once wastes few moves. |
//! | is left by those | `finish`, then `descend` | Placing lines cannot stall, and leaves a small core. |
//!
//! The thresholds were chosen by trial on random boards; `cargo xtask bench` has a case on each side
//! of most of them.

use board::{Board, Path, Shape};

use super::long_proof::LongProof;
use super::proof::Proof;
use super::tiers::Tiers;
use super::unbounded::Unbounded;
use crate::checkpoint::Subject;
use crate::control::{Control, Instant, Lookups};
use crate::heuristic::classic;
use crate::problem::Problem;
use crate::search::exact::{astar, bidirectional};
use crate::search::large::area::Area;
use crate::search::large::beam::{self, Meter, Round, Schedule, Shares, Work};
use crate::search::large::grid::Grid;
use crate::search::large::play::{self, Play};
use crate::search::large::{cycles, reduce, sweep};
use crate::{Algorithm, Effort, Limit, Method, Options, Outcome, Solution, Stage};

/// By default, every board of up to this many cells gets a shortest solution, within a few seconds.
pub const ALWAYS_PROVEN_CELLS: usize = 16;
/// All the exact searches once an answer is known: about three seconds on two cores.
const PROOF_BUDGET: Lookups = 310_000_000;
/// A larger iteration keeps the answers before it waiting too long.
const LIGHT_ITERATION: Lookups = 5_000_000;
/// Up to this many cells, a fast answer takes little time and memory.
const LIGHT_CELLS: usize = 10_000;
/// Up to this many cells, a search that stores boards takes little memory.
const LIGHT_STORED_CELLS: usize = 9;
/// With more than one cell in this many astray, the reduction does better than cycles.
const CELLS_PER_STRAY: usize = 12;
/// Sweeping pays once the tiles are this far from home, on average.
const SWEPT_DISTANCE: usize = 2;
/// On a longer side, tiles that are far from home trap a descent's blank at one end.
const LONGEST_DESCENT: usize = 14;

/// What is done with one board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strategy {
    Parity,
    /// IDA* to the end, with better tables as they pay.
    Prove,
    /// A proof if the budget reaches it, and else the beams' answer.
    ProveIfInReach,
    Astar,
    Bidirectional,
    Beam,
    Reduce,
}

impl Strategy {
    fn choose(board: &Board, goal: &Board, options: &Options) -> Self {
        match (options.algorithm, options.effort) {
            // The twin settles solvability, as in the assignment.
            (Algorithm::Astar, _) => Self::Astar,
            _ if !board.can_reach(goal) => Self::Parity,
            (Algorithm::Bidirectional, _) => Self::Bidirectional,
            (Algorithm::Beam, _) => Self::Beam,
            (Algorithm::Reduce, _) => Self::Reduce,
            (Algorithm::Ida, _) | (Algorithm::Auto, Effort::Optimal) => Self::Prove,
            (Algorithm::Auto, _) if board.shape().cells() <= ALWAYS_PROVEN_CELLS => Self::Prove,
            (Algorithm::Auto, _) => Self::ProveIfInReach,
        }
    }

    /// The method to name when a limit leaves no answer.
    pub(super) fn last_resort(self) -> Method {
        match self {
            Self::Parity => Method::Parity,
            Self::Prove => Method::Ida,
            Self::Astar => Method::Astar,
            Self::Bidirectional => Method::Bidirectional,
            Self::ProveIfInReach | Self::Beam => Method::Beam,
            Self::Reduce => Method::Reduce,
        }
    }
}

/// The longest solution that a fast answer proves, on a shape that is otherwise always proven. Unlike
/// a count of lookups, a length does not depend on the tables at hand.
fn longest_fast_proof(shape: Shape) -> Option<usize> {
    match (shape.rows().min(shape.cols()), shape.cells()) {
        (4, 16) => Some(60),
        (3, 15) => Some(66),
        (2, 16) => Some(100),
        _ => None,
    }
}

/// An outcome, and the method that found it.
pub(super) type Found = (Method, Outcome);

fn shortest(method: Method, moves: Path) -> Found {
    (method, Outcome::Solved(Solution::shortest(moves)))
}

/// The work on one board.
pub(super) struct Job<'a> {
    pub(super) control: Control<'a>,
    pub(super) strategy: Strategy,
    pub(super) board: &'a Board,
    problem: Problem,
    proof: Proof,
    /// The best answer of a proof that must be finished.
    best: Option<(Method, Path)>,
}

impl<'a> Job<'a> {
    pub(super) fn new(board: &'a Board, goal: &Board, control: Control<'a>) -> Self {
        let strategy = Strategy::choose(board, goal, control.options);
        Self {
            control,
            strategy,
            board,
            problem: Problem::new(board, goal),
            proof: Proof::default(),
            best: None,
        }
    }

    /// The work that can run beside other boards. `None` means that the board needs better tables,
    /// or the threads and the memory to itself.
    pub(super) fn light_work(&mut self, tiers: &Tiers) -> Result<Option<Found>, Limit> {
        let (cells, is_fast) = (self.problem.shape.cells(), self.is_fast());
        let is_light = match self.strategy {
            Strategy::Prove if cells <= ALWAYS_PROVEN_CELLS => {
                return self.prove(tiers, Lookups::MAX);
            }
            Strategy::Prove => return self.prove(tiers, LIGHT_ITERATION),
            Strategy::ProveIfInReach if !is_fast => {
                let found = self.proof.short_search_on_top(&self.problem, tiers, &self.control)?;
                return Ok(found.map(|moves| shortest(Method::Ida, moves)));
            }
            Strategy::Parity => true,
            Strategy::Astar | Strategy::Bidirectional => cells <= LIGHT_STORED_CELLS,
            Strategy::ProveIfInReach | Strategy::Beam => is_fast && cells <= LIGHT_CELLS,
            Strategy::Reduce => cells <= LIGHT_CELLS,
        };
        is_light.then(|| self.without_new_tables(tiers)).transpose()
    }

    /// Whatever work remains.
    pub(super) fn heavy_work(&mut self, tiers: &mut Tiers) -> Result<Found, Limit> {
        match self.strategy {
            Strategy::Prove if self.problem.shape.cells() > ALWAYS_PROVEN_CELLS => {
                self.prove_at_length(tiers)
            }
            Strategy::Prove => loop {
                self.control.tick(0)?;
                match self.prove(tiers, Lookups::MAX)? {
                    Some(found) => return Ok(found),
                    None => tiers.build_next(&self.control)?,
                }
            },
            Strategy::ProveIfInReach if !self.is_fast() => self.prove_if_in_reach(tiers),
            _ => self.without_new_tables(tiers),
        }
    }

    fn without_new_tables(&mut self, tiers: &Tiers) -> Result<Found, Limit> {
        let (problem, control, goal) = (&self.problem, &self.control, &tiers.goal);
        Ok(match self.strategy {
            Strategy::Parity => (Method::Parity, Outcome::Unsolvable),
            Strategy::Astar => {
                match astar::solve(self.board, goal, control.options.heuristic, control)? {
                    Some(moves) => shortest(Method::Astar, moves),
                    None => (Method::Astar, Outcome::Unsolvable),
                }
            }
            Strategy::Bidirectional => {
                shortest(Method::Bidirectional, bidirectional::solve(self.board, goal, control)?)
            }
            Strategy::Reduce => self.unproven((Method::Reduce, reduce::solve(problem, control)?)),
            Strategy::Beam => self.unproven(shorten(problem, control)?),
            Strategy::Prove | Strategy::ProveIfInReach => {
                match self.proof.briefest_search(problem, tiers, control)? {
                    Some(moves) => shortest(Method::Ida, moves),
                    None => self.unproven(shorten(problem, control)?),
                }
            }
        })
    }

    /// IDA* on the tables at hand, in iterations of up to `most`, until better tables would pay. A fast
    /// answer turns to the beams once the board proves hard.
    fn prove(&mut self, tiers: &Tiers, most: Lookups) -> Result<Option<Found>, Limit> {
        let longest = longest_fast_proof(self.problem.shape).filter(|_| self.is_fast());
        let (problem, control, longest) =
            (&self.problem, &self.control, longest.unwrap_or(usize::MAX));
        Ok(match self.proof.search_on_top(problem, tiers, control, longest, most)? {
            Some(moves) => Some(shortest(Method::Ida, moves)),
            None if self.proof.lower_bound() <= longest => None,
            None => Some(self.unproven(shorten(problem, control)?)),
        })
    }

    /// A long proof, with the rounds of beams that its size pays for. Under `ida` there are none, since
    /// only the search itself finds the alphabetically first solution.
    fn prove_at_length(&mut self, tiers: &mut Tiers) -> Result<Found, Limit> {
        let (problem, control) = (&self.problem, &self.control);
        let is_first = control.options.algorithm == Algorithm::Ida;
        let (top, lower_bound) = (tiers.built.len() - 1, self.proof.lower_bound());
        let proof = LongProof::new(problem, control, top, lower_bound);
        let mut proof = Unbounded::new(proof, Subject::new(self.board, &tiers.goal, is_first));
        // The proof can do without the beams, if they lack the memory.
        let rounds = (!is_first).then(|| Rounds::new(problem, control).ok()).flatten();
        let beams = rounds.map(|mut rounds| {
            move |lookups| {
                rounds.schedule.set_next(lookups);
                rounds.improve(control);
                rounds.best.clone()
            }
        });
        let ended = proof.run(tiers, beams);
        control.report(|progress| progress.forecast = None);
        (self.best, self.proof.search.lower_bound) = (proof.best, proof.proof.lower_bound);
        ended?;
        let (method, moves) = self.best.take().expect("a proof is over once it has its answer");
        Ok(shortest(method, moves))
    }

    /// Short searches, then ever wider beams, and after each a proof if its answer puts one in reach.
    /// What the proofs leave of their budget goes to one more round of beams.
    fn prove_if_in_reach(&mut self, tiers: &mut Tiers) -> Result<Found, Limit> {
        let (problem, control, proof) = (&self.problem, &self.control, &mut self.proof);
        if let Some(moves) = proof.short_searches(problem, tiers, control)? {
            return Ok(shortest(Method::Ida, moves));
        }
        let mut proof = LongProof::new(problem, control, proof.tier, proof.lower_bound());
        let mut rounds = Rounds::new(problem, control)?;
        let (mut budget, mut out_of_reach) = (PROOF_BUDGET, usize::MAX);
        while rounds.best.1.len() > proof.lower_bound {
            if !rounds.improve(control) {
                rounds.schedule.add_round(budget);
                rounds.improve(control);
                break;
            }
            let (known, is_past_normal) = (rounds.best.1.len(), rounds.schedule.is_past_normal());
            if let Some(left) = control.lookups_left() {
                // Until the beams have had their normal rounds, most of the time is kept for them.
                budget = if is_past_normal { left } else { left / 3 };
            }
            if known < out_of_reach
                && let Ok(Some(moves)) = proof.attempt(tiers, &mut budget, known)
            {
                return Ok(shortest(Method::Ida, moves));
            }
            // A proof that has had its whole budget is tried again only for a shorter answer.
            if is_past_normal || control.options.time_limit.is_none() {
                out_of_reach = known;
            }
        }
        self.proof.search.lower_bound = proof.lower_bound;
        Ok(self.unproven(rounds.best))
    }

    /// What to answer once `limit` has stopped the work. Unless only a proven solution will do,
    /// `auto` gives its best so far, or takes a moment more for a fast one.
    pub(super) fn after_limit(&self, limit: Limit) -> Found {
        let Options { algorithm, effort, memory_limit, .. } = *self.control.options;
        let any_will_do = effort != Effort::Optimal || limit == Limit::Cancelled;
        if let Some(best) = self.best.clone().filter(|_| any_will_do) {
            return self.unproven(best);
        }
        if algorithm == Algorithm::Auto && any_will_do && self.problem.shape.cells() <= LIGHT_CELLS
        {
            let untimed = Options { effort: Effort::Fast, memory_limit, ..Options::default() };
            let control = Control::new(&untimed).on(self.control.threads);
            let found = shorten(&self.problem, &control);
            self.control.count(control.nodes());
            if let Ok(found) = found {
                return self.unproven(found);
            }
        }
        (self.strategy.last_resort(), Outcome::Limit(limit))
    }

    fn is_fast(&self) -> bool {
        self.control.options.effort == Effort::Fast
    }

    fn unproven(&self, (method, moves): (Method, Path)) -> Found {
        let lower_bound = match self.proof.lower_bound() {
            0 => classic::linear_conflict(&self.problem),
            searched => searched,
        };
        (method, Outcome::Solved(Solution { moves, lower_bound }))
    }
}

/// A short solution of a solvable problem. Once there is one, a limit only ends the improving.
fn shorten(problem: &Problem, control: &Control) -> Result<(Method, Path), Limit> {
    let mut rounds = Rounds::new(problem, control)?;
    while rounds.improve(control) {}
    Ok(rounds.best)
}

/// A quick answer, and then rounds of beams that each have more work than the last.
pub(super) struct Rounds {
    best: (Method, Path),
    /// The part of the board that is in disorder.
    pub(super) problem: Problem,
    /// About how long the reduction's solution is.
    reduced: usize,
    schedule: Schedule,
}

impl Rounds {
    pub(super) fn new(problem: &Problem, control: &Control) -> Result<Self, Limit> {
        let problem = Grid::new(problem).unsolved_part();
        let (best, reduced) = quick_answer(&problem, control)?;
        let schedule = Schedule::new(problem.shape, control.options.effort);
        Ok(Self { best, problem, reduced, schedule })
    }

    /// Runs the next round, unless there is none, a limit is reached, or no round could do better.
    fn improve(&mut self, control: &Control) -> bool {
        let Some(round) = self.schedule.next(control) else { return false };
        let (best, started) = (self.best.1.len(), Instant::now());
        let is_shortest =
            best == classic::manhattan(&self.problem) || reduce::is_exact(self.problem.shape);
        if is_shortest || control.tick(0).is_err() {
            return false;
        }
        if self.schedule.rounds > 0 {
            control.report(|it| (it.stage, it.best) = (Stage::Shortening, Some(best)));
        }
        let Ok(found) = self.run(round, control) else { return false };
        if let Some(moves) = found.filter(|moves| moves.len() < best) {
            self.best = (Method::Beam, moves);
        }
        self.schedule.advance(started.elapsed(), control.time_left());
        true
    }

    /// The solution of one round, unless its work is far too little for the board. Where it is only
    /// somewhat too little, sweeping makes a start.
    pub(super) fn run(&self, round: Round, control: &Control) -> Result<Option<Path>, Limit> {
        // The beams take about two fifths of the reduction's moves, and seldom save a quarter more.
        let best = self.best.1.len();
        let moves = (self.reduced * 2 / 5 + 30).clamp(best * 3 / 4, best) as u64;
        let affordable = round.affordable_moves();
        if moves > 5 * affordable / 2 {
            return Ok(None);
        }
        let mut play = Play::new(&self.problem);
        if moves > affordable && !beam::is_near(&play.grid) {
            let enough = play.grid.manhattan() as u64 * affordable / moves;
            play = sweep::begin(&self.problem, enough as usize, control)?;
        }
        let rest = play.grid.crop(&Area::whole(self.problem.shape));
        let solve = |problem: &Problem| {
            beams(problem, round.work, moves.min(affordable), &Meter::new(round, control))
        };
        // A beam's luck from the board to the goal says nothing of its luck the other way.
        let backward = || solve(&rest.inverse()).map(|path| path.reversed());
        let (forward, backward) = control.threads.join(|| solve(&rest), backward);
        let length = |path: &Result<Path, Limit>| path.as_ref().map_or(usize::MAX, Path::len);
        play.follow(&std::cmp::min_by_key(forward, backward, length)?);
        Ok(Some(play.path))
    }
}

/// Solves a problem of about so many `moves` by the beams that suit it, one after another. Whatever
/// they leave gets a quick answer.
fn beams(problem: &Problem, mut work: Work, mut moves: u64, meter: &Meter) -> Result<Path, Limit> {
    let (mut play, cells) = (Play::new(problem), problem.shape.cells());
    let longest_side = problem.shape.rows().max(problem.shape.cols());
    if (longest_side <= LONGEST_DESCENT || beam::is_near(&play.grid))
        && let Some(descended) = beam::descend(problem, work, moves, meter)?
    {
        // What a stall leaves is little, and gets little work.
        (play, work, moves) = (descended, Work(work.0 / 5), moves.div_ceil(2));
    }
    if !play.grid.is_solved() && cells > beam::SMALLEST_CORE {
        let shares = Shares::new(cells, work, moves, meter);
        if !beam::is_near(&play.grid) {
            beam::roam(&mut play, shares.roaming_width, meter)?;
        }
        let core = beam::finish(&mut play, shares.core_cells, shares.finishing_width, meter)?;
        if core.cells() < cells && !meter.is_spent() {
            play.follow(&beams(
                &play.grid.crop(&core),
                shares.core_work,
                shares.core_moves,
                meter,
            )?);
            return Ok(play.path);
        }
    }
    let ((_, rest), _) = quick_answer(&play.grid.unsolved_part(), meter.control)?;
    play.follow(&rest);
    Ok(play.path)
}

/// The shortest answer of the methods that need no search and suit `problem`, and about how long the
/// reduction's answer is.
fn quick_answer(problem: &Problem, control: &Control) -> Result<((Method, Path), usize), Limit> {
    let (shape, manhattan) = (problem.shape, classic::manhattan(problem));
    let mut best: Option<(Method, Path)> = None;
    // An answer is held while the next method runs, so it may take only a quarter of the memory.
    let leaves_room = |(_, moves): &(Method, Path)| moves.len() as u64 <= control.memory_limit();
    let length = |(_, moves): &(Method, Path)| moves.len();
    if shape.cells() > reduce::SMALL_BOARD {
        play::check_room(manhattan, control)?;
        let astray = (0..).zip(&problem.homes).filter(|&(cell, &home)| cell != home).count();
        let has_room = shape.rows().min(shape.cols()) >= cycles::LEAST_SIDE;
        if has_room && astray * CELLS_PER_STRAY <= shape.cells() {
            best = cycles::solve(problem, control).ok().map(|moves| (Method::Cycles, moves));
        }
        if manhattan >= SWEPT_DISTANCE * shape.cells() && best.as_ref().is_none_or(leaves_room) {
            let swept = sweep::solve(problem, control).ok().map(|moves| (Method::Sweep, moves));
            best = best.into_iter().chain(swept).min_by_key(length);
        }
    }
    // A memory limit that stops the others may be enough for the reduction.
    let Some(best) = best else {
        let moves = reduce::solve(problem, control)?;
        let reduced = moves.len();
        return Ok(((Method::Reduce, moves), reduced));
    };
    // On a board this large, the reduction takes from 2.5 to about 3.75 times the Manhattan distance.
    let could_win = length(&best) > 5 * manhattan / 2 && leaves_room(&best);
    Ok(match could_win.then(|| reduce::solve(problem, control)) {
        Some(Ok(moves)) => {
            let reduced = moves.len();
            (std::cmp::min_by_key((Method::Reduce, moves), best, length), reduced)
        }
        _ => (best, 15 * manhattan / 4),
    })
}
