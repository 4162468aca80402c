//! Asks a `Solver` for its answer to one puzzle, and judges it.

use std::fmt::Write;

use board::Board;
use serde::Deserialize;

use super::protocol::{self, Calls, Handle, Thrown};
use super::sight::{Sight, board_in};
use super::{Driver, Edition};
use crate::attempt::Attempt;
use crate::grade::fault::Fault;
use crate::judge::{Expect, Rules, judge};
use crate::run::Limits;
use crate::{Puzzle, Verdict};

pub(super) const REFUSAL: &str = "IllegalArgumentException";
pub(super) const CONSTRUCTOR: &str = "new Solver()";

/// One submission's `Solver`, under one group's limits.
pub(super) struct Asker<'a, 'b> {
    pub(super) driver: &'a mut Driver<'b>,
    pub(super) limits: &'a Limits,
    pub(super) edition: Edition,
    pub(super) rules: Rules,
}

impl Asker<'_, '_> {
    /// Runs a test on freshly loaded classes.
    pub(super) fn test<T>(
        &mut self,
        mut body: impl FnMut(&mut Asking) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let (sight, edition, rules) = (self.driver.sight(self.limits), self.edition, self.rules);
        self.driver.test(self.limits, |calls| body(&mut Asking { calls, sight, edition, rules }))
    }

    /// Has the `Solver` solve one puzzle.
    pub(super) fn attempt(&mut self, puzzle: &Puzzle) -> Attempt {
        let answer = self.test(|asking| asking.answer(puzzle));
        answer.map_or_else(Attempt::from, |answer| answer.judged(puzzle, self.rules))
    }
}

/// One test of a `Solver`, while it runs.
pub(super) struct Asking<'a, 'b> {
    pub(super) calls: &'a mut Calls<'b>,
    sight: Sight,
    pub(super) edition: Edition,
    pub(super) rules: Rules,
}

/// What a `Solver` says of a board.
pub(super) enum Answer {
    /// The constructor refused the board as unsolvable.
    Refused,
    Given {
        is_solvable: bool,
        moves: i64,
        boards: Option<Vec<Board>>,
    },
}

impl Asking<'_, '_> {
    pub(super) fn solver(&mut self, board: &Board) -> Result<Handle, Fault> {
        self.try_solver(board)?.map_err(|thrown| thrown.crash(CONSTRUCTOR))
    }

    pub(super) fn try_solver(&mut self, board: &Board) -> Result<Result<Handle, Thrown>, Fault> {
        let board = self.calls.board(board)?;
        self.calls.try_ask(CONSTRUCTOR, &format!("new Solver {board}"))
    }

    pub(super) fn answer(&mut self, puzzle: &Puzzle) -> Result<Answer, Fault> {
        match self.try_solver(&puzzle.board)? {
            Ok(solver) => self.answer_of(solver, puzzle),
            Err(thrown) => self.refusal(&thrown, CONSTRUCTOR),
        }
    }

    fn refusal(&self, thrown: &Thrown, what: &str) -> Result<Answer, Fault> {
        let is_refusal = self.edition == Edition::Cos226 && thrown.is_any(&[REFUSAL]);
        is_refusal.then_some(Answer::Refused).ok_or_else(|| thrown.crash(what))
    }

    pub(super) fn answer_of(&mut self, solver: Handle, puzzle: &Puzzle) -> Result<Answer, Fault> {
        let is_solvable = match self.edition {
            Edition::Coursera => self.calls.get(solver, "isSolvable")?,
            Edition::Cos226 if puzzle.is_solvable() => true,
            Edition::Cos226 => return Err(unrefused()),
        };
        let moves = self.calls.get(solver, "moves")?;
        let boards = self.solution(solver, &puzzle.board)?;
        let boards = boards.map(|boards| boards.into_iter().map(whole).collect()).transpose()?;
        Ok(Answer::Given { is_solvable, moves, boards })
    }

    /// The boards of `solution()`, as far as they can be told.
    pub(super) fn solution(
        &mut self,
        solver: Handle,
        start: &Board,
    ) -> Result<Option<Vec<Option<Board>>>, Fault> {
        let handles: Option<Vec<Handle>> = self.calls.get(solver, "solution")?;
        let mut last = start.clone();
        let identify = |handle| {
            let ends = [start.clone(), Board::solved(start.shape())];
            let likely = last.neighbors().chain([last.clone()]).chain(ends);
            let board = self.sight.identify(self.calls, handle, start.shape(), likely)?;
            last = board.clone().unwrap_or_else(|| start.clone());
            Ok(board)
        };
        handles.map(|handles| handles.into_iter().map(identify).collect()).transpose()
    }

    /// As [`Self::answer`], in one request. Only our driver knows it, and only with our `Board`.
    pub(super) fn quick_answer(&mut self, puzzle: &Puzzle) -> Result<Answer, Fault> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Results {
            is_solvable: Option<bool>,
            moves: i64,
            solution: Option<Vec<String>>,
        }
        let first = if self.edition == Edition::Coursera { " isSolvable" } else { "" };
        let request = format!("solve {}{first} moves solution", protocol::rows(&puzzle.board));
        match self.calls.try_ask("the Solver", &request)? {
            Err(thrown) => self.refusal(&thrown, "the Solver"),
            Ok(Results { is_solvable: None, .. }) if !puzzle.is_solvable() => Err(unrefused()),
            Ok(Results { is_solvable, moves, solution }) => {
                let read = |text: &String| whole(board_in(text, puzzle.board.shape()));
                let boards = solution.map(|texts| texts.iter().map(read).collect()).transpose()?;
                Ok(Answer::Given { is_solvable: is_solvable.unwrap_or(true), moves, boards })
            }
        }
    }
}

fn unrefused() -> Fault {
    let message = format!("{CONSTRUCTOR} must throw {REFUSAL} for an unsolvable board");
    Fault::new(Verdict::WrongSolvability, message)
}

fn whole(board: Option<Board>) -> Result<Board, Fault> {
    let message = "solution() holds something that is not a board on the way to the goal";
    board.ok_or_else(|| Fault::new(Verdict::IllegalMove, message))
}

impl Answer {
    /// The moves in `solution()`, if they lead from the puzzle to the goal.
    pub(super) fn path_length(&self, puzzle: &Puzzle) -> Option<usize> {
        let Self::Given { boards: Some(boards), .. } = self else { return None };
        let is_move = |pair: &[Board]| pair[0].neighbors().any(|next| next == pair[1]);
        let has_ends = boards.first() == Some(&puzzle.board) && boards.last()?.is_goal();
        (has_ends && boards.windows(2).all(is_move)).then(|| boards.len() - 1)
    }

    /// Passes if the answer is right.
    pub(super) fn checked(&self, puzzle: &Puzzle, rules: Rules) -> Result<(), Fault> {
        // Thousands of answers are checked, and the judge takes far longer to accept one.
        let length = self.path_length(puzzle).filter(|&length| Some(length) == puzzle.shortest);
        if length.is_some() && self.fault(puzzle, rules).is_none() {
            return Ok(());
        }
        let found = self.judged(puzzle, rules).judgement;
        found.verdict.is_correct().then_some(()).ok_or(Fault::new(found.verdict, found.message))
    }

    /// Judges what the API demands, and then what the assignment's client would print.
    fn judged(&self, puzzle: &Puzzle, rules: Rules) -> Attempt {
        let output = self.printed().into_bytes();
        let mut judgement = judge(puzzle, Rules { strict: false, ..rules }, &output);
        match (judgement.verdict, self.fault(puzzle, rules), &judgement.wrong_step) {
            // The judge knows a path that is reversed.
            (Verdict::NotSolved, ..) => {}
            (_, Some(fault), _) => judgement = Attempt::from(fault).judgement,
            // The judge would cite a line, but the student printed none.
            (Verdict::IllegalMove, _, Some(wrong)) => {
                judgement.message = format!("step {} of solution() is not a move", wrong.step);
            }
            _ => {}
        }
        Attempt::new(judgement, output)
    }

    fn printed(&self) -> String {
        let Self::Given { is_solvable: true, moves, boards } = self else {
            return "No solution possible\n".to_owned();
        };
        let mut text = format!("Minimum number of moves = {moves}\n");
        for board in boards.iter().flatten() {
            writeln!(text, "{board}").expect("a String takes any text");
        }
        text
    }

    /// Printed answers may leave out the first board or repeat one; `solution()` may not.
    fn fault(&self, puzzle: &Puzzle, rules: Rules) -> Option<Fault> {
        let Self::Given { is_solvable, moves, boards } = self else {
            let message = format!("{CONSTRUCTOR} threw {REFUSAL}, but the board is solvable");
            return puzzle.is_solvable().then(|| Fault::new(Verdict::WrongSolvability, message));
        };
        let (verdict, message) = match boards {
            _ if *is_solvable != puzzle.is_solvable() => (
                Verdict::WrongSolvability,
                format!("isSolvable() is {is_solvable}, but must be {}", !is_solvable),
            ),
            _ if !is_solvable && *moves != -1 => (
                Verdict::WrongCount,
                format!("moves() is {moves}, but must be -1 when there is no solution"),
            ),
            Some(_) if !is_solvable => (
                Verdict::WrongResult,
                "solution() must be null when there is no solution".to_owned(),
            ),
            _ if !is_solvable || rules.expect == Expect::Count => return None,
            None => (Verdict::NoPath, "solution() is null".to_owned()),
            Some(boards) if boards.first() != Some(&puzzle.board) => {
                (Verdict::NotSolved, "solution() must start with the initial board".to_owned())
            }
            Some(boards) if boards.len() as i64 - 1 != *moves => (
                Verdict::WrongCount,
                format!("moves() is {moves}, but solution() has {} boards", boards.len()),
            ),
            Some(boards) if self.path_length(puzzle).is_none() && boards.last()?.is_goal() => {
                let step = boards.windows(2).position(|pair| pair[0] == pair[1])? + 1;
                (Verdict::IllegalMove, format!("step {step} of solution() repeats a board"))
            }
            Some(_) => return None,
        };
        Some(Fault::new(verdict, message))
    }
}
