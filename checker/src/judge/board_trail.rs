//! Follows the boards that an output prints. A path starts wherever the puzzle is shown again.
//!
//! Many programs show the board after each move, and so never the puzzle. Unless the rules are
//! strict, a path may therefore also start one move from the puzzle.

use board::{Board, Move};

use super::Judgement;
use super::candidate::{Candidate, Weight, wrong_end};
use super::headings::Headings;
use super::track::Track;
use crate::answer::{changed_cells, step_between};
use crate::{Puzzle, Verdict};

/// The boards printed so far, of which only the last is kept.
#[derive(Clone)]
pub(super) struct BoardTrail<'a> {
    puzzle: &'a Puzzle,
    is_strict: bool,
    pub(super) headings: Headings,
    chain: Option<Chain>,
    /// The last of the weightiest chains before that one.
    earlier: Option<Chain>,
    /// The last legal steps that began one move from the puzzle, where a path could start.
    headless: Option<Chain>,
    /// Whether the last board was the goal.
    was_at_goal: bool,
    /// What is wrong with the first rows since the last board that make no board.
    pub(super) broken: Option<String>,
}

/// Boards that are printed as one path.
#[derive(Clone)]
struct Chain {
    first: Board,
    /// The last board that legal steps have led to.
    last: Board,
    path: Track,
    span: (usize, usize),
    /// Whether it does more than show the puzzle and its goal.
    moves_on: bool,
    fault: Option<Judgement>,
}

impl Chain {
    fn new(at: usize, board: &Board) -> Self {
        let (first, last, path) = (board.clone(), board.clone(), Track::default());
        Self { first, last, path, span: (at, at), moves_on: false, fault: None }
    }

    #[inline]
    fn push(&mut self, at: usize, step: Move) {
        self.path.push(step);
        self.last.slide([step]).expect("the step is legal");
        (self.span.1, self.moves_on) = (at, true);
    }

    fn weight(&self, puzzle: &Puzzle) -> Weight {
        match (self.moves_on, self.first == puzzle.board) {
            (false, _) => Weight::Slight,
            (true, false) => Weight::Likely,
            (true, true) => Weight::Firm,
        }
    }
}

impl<'a> BoardTrail<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, is_strict: bool) -> Self {
        let (headings, chain, earlier, headless, was_at_goal, broken) = Default::default();
        Self { puzzle, is_strict, headings, chain, earlier, headless, was_at_goal, broken }
    }

    /// Notes rows that make no board. Under words, they spoil a path only if `close` to one.
    pub(super) fn broken(&mut self, at: usize, line: usize, reason: &str, close: bool) {
        let message = format!("the tiles from line {line}, {reason}");
        if let Some(chain) = self.chain.as_mut().filter(|chain| chain.fault.is_none())
            && (!self.headings.any() || (close && chain.last != self.puzzle.goal))
        {
            let fault = Judgement::new(Verdict::IllegalMove, &message);
            chain.fault = Some(fault.at(chain.path.len() + 1, [("before", &chain.last)]));
            chain.span.1 = at;
            chain.moves_on |= close;
        }
        self.broken.get_or_insert(message);
    }

    /// Notes `board`, which is statement number `at`.
    #[inline]
    pub(super) fn board(&mut self, at: usize, line: usize, board: &Board) {
        let (is_headed, Puzzle { board: start, goal, .. }) = (self.headings.step(), self.puzzle);
        if !self.is_strict {
            self.follow_headless(at, board, is_headed);
        }
        self.broken = None;
        let Some(chain) = &mut self.chain else { return self.begin(at, board) };
        let step = step_between(&chain.last, board).filter(|_| chain.fault.is_none());
        let is_done = || chain.last == *goal && chain.fault.is_none();
        if let Some(step) = step.filter(|_| !(is_headed && (board == start || is_done()))) {
            chain.push(at, step);
            // A path from elsewhere that arrives at the puzzle may be a log before the answer.
            if board.blank() == start.blank() && board == start && chain.first != *start {
                self.begin(at, board);
            }
        } else if board == start || (is_headed && is_done() && board != goal) {
            self.begin(at, board);
        } else if board == goal && (is_done() || (is_headed && chain.path.is_empty())) {
            // The goal is shown again, or beside the puzzle.
        } else {
            if chain.fault.is_none() {
                chain.fault = Some(illegal_step(chain.path.len() + 1, line, &chain.last, board));
            }
            if board != goal {
                (chain.span.1, chain.moves_on) = (at, true);
            }
        }
    }

    /// A path without its first board starts at the top, under a heading, after the goal, or
    /// after boards that are no path. The goal alone may be shown for other reasons.
    #[inline]
    fn follow_headless(&mut self, at: usize, board: &Board, is_headed: bool) {
        let Puzzle { board: start, goal, .. } = self.puzzle;
        let is_goal = board.blank() == goal.blank() && board == goal;
        let was_at_goal = std::mem::replace(&mut self.was_at_goal, is_goal);
        let may_start = self.chain.as_ref().is_none_or(|chain| match chain.fault {
            None if chain.path.is_empty() => was_at_goal,
            None if is_goal => false,
            None => is_headed || (was_at_goal && step_between(&chain.last, board).is_none()),
            Some(_) => was_at_goal || (!is_goal && (is_headed || self.broken.is_none())),
        });
        if may_start && let Some(step) = step_between(start, board).filter(|_| start != goal) {
            let chain = self.headless.insert(Chain::new(at, start));
            chain.path.lacks_first_board = true;
            chain.push(at, step);
        } else if let Some(chain) = &mut self.headless {
            match step_between(&chain.last, board).filter(|_| board != start) {
                Some(step) if was_at_goal && !is_headed => chain.push(at, step),
                _ if chain.last == *goal => {}
                Some(step) => chain.push(at, step),
                None => self.headless = None,
            }
        }
    }

    fn begin(&mut self, at: usize, board: &Board) {
        self.set_aside();
        self.chain = Some(Chain::new(at, board));
    }

    fn set_aside(&mut self) {
        let weight = |chain: &Option<Chain>| chain.as_ref().map(|chain| chain.weight(self.puzzle));
        if weight(&self.chain) >= weight(&self.earlier) {
            self.earlier = self.chain.take();
        }
    }

    /// The length of a path that a later one may have replaced.
    pub(super) fn replaced_length(&self) -> Option<usize> {
        self.earlier.as_ref().map(|chain| chain.path.len())
    }

    /// The last path of boards.
    pub(super) fn finish(mut self) -> Option<Candidate> {
        self.set_aside();
        let (chain, puzzle) = (self.earlier?, self.puzzle);
        let mut weight = chain.weight(puzzle);
        let is_last = |it: &Chain| it.last == puzzle.goal && it.span.1 >= chain.span.1;
        let chain = self.headless.filter(is_last).unwrap_or(chain);
        if chain.path.lacks_first_board && chain.path.len() > 1 {
            weight = Weight::Firm;
        }
        let at_start = wrong_start(puzzle, &chain);
        let later = chain.fault.or_else(|| wrong_end(puzzle, &chain.last, chain.path.len()));
        let may_start_there = !self.is_strict
            && chain.first != puzzle.goal
            && step_between(&puzzle.board, &chain.first).is_some();
        let fault = if may_start_there { later.or(at_start) } else { at_start.or(later) };
        Some(Candidate { span: chain.span.0..=chain.span.1, weight, path: chain.path, fault })
    }
}

fn wrong_start(puzzle: &Puzzle, Chain { first, last, path, .. }: &Chain) -> Option<Judgement> {
    let is_near_puzzle =
        |board| board == &puzzle.board || step_between(board, &puzzle.board).is_some();
    let hint = match first {
        _ if *first == puzzle.board => return None,
        _ if *first == puzzle.goal && !path.is_empty() && is_near_puzzle(last) => {
            ", because the path is reversed and runs from the goal to the puzzle"
        }
        _ if *first != puzzle.goal && is_near_puzzle(first) => {
            ", because the initial board is left out"
        }
        _ => "",
    };
    let fault =
        Judgement::new(Verdict::NotSolved, format!("the first board is not the puzzle{hint}"));
    Some(fault.at(0, [("puzzle", &puzzle.board), ("first board", first)]))
}

fn illegal_step(step: usize, line: usize, before: &Board, after: &Board) -> Judgement {
    let reason = match changed_cells(before, after) {
        0 => "the board is repeated".to_owned(),
        2 if before.blank() != after.blank() => {
            let tile = before.tiles()[after.blank()];
            format!("tile {tile} is not next to the blank")
        }
        3 if before.neighbors().any(|between| step_between(&between, after).is_some()) => {
            "a board is skipped".to_owned()
        }
        cells => format!("{cells} cells change, where one tile should slide into the blank"),
    };
    let message = format!("step {step}, at line {line}, is not a move: {reason}");
    Judgement::new(Verdict::IllegalMove, message).at(step, [("before", before), ("after", after)])
}
