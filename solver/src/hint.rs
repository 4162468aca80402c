//! The best moves to make next.
//!
//! Every move takes a board one nearer to its goal or one farther. So once a shortest solution of
//! `n` moves is known, another first move is as good just if `n - 1` moves solve the board after it.

use std::iter;

use board::{Board, Move, Path, Tile};

use crate::engine::Question;
use crate::{
    ALWAYS_PROVEN_CELLS, Answer, BuiltinEstimator, Engine, Estimator, Heuristic, Method,
    OptionsError, Outcome, Solution,
};

/// What to play next on one board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// The best solution known, or why there is none.
    pub answer: Answer,
    /// The moves that start a shortest solution, in alphabetical order. If the solution is not proven
    /// shortest, this is its first move alone. A solved or unsolvable board has none.
    pub best: Vec<BestMove>,
    /// Whether every other move is proven to be worse.
    pub is_complete: bool,
}

/// A move that a [`Hint`] recommends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BestMove {
    /// Where the blank goes.
    pub step: Move,
    /// The tile that slides.
    pub tile: Tile,
    /// The moves that solve the board after this one.
    pub rest: Path,
}

impl Hint {
    /// A solution of the board after `step`, to carry into the next [`Engine::hint`]. It is one move
    /// shorter after a recommended move, and otherwise it starts by taking the move back.
    pub fn solution_after(&self, step: Move) -> Option<Path> {
        let moves = &self.answer.solution()?.moves;
        Some(match self.best.iter().find(|best| best.step == step) {
            Some(best) => best.rest.clone(),
            None => iter::once(step.opposite()).chain(moves.iter()).collect(),
        })
    }

    /// The hint that recommends the first move of the answer.
    fn new(board: &Board, answer: Answer) -> Self {
        let is_complete = match &answer.outcome {
            Outcome::Solved(solution) => solution.is_optimal(),
            Outcome::Unsolvable => true,
            Outcome::Limit(_) => false,
        };
        let mut hint = Self { answer, best: Vec::new(), is_complete };
        let mut moves = hint.answer.solution().into_iter().flat_map(|it| it.moves.iter());
        if let (Some(step), rest) = (moves.next(), moves.collect()) {
            hint.recommend(board, step, rest);
        }
        hint
    }

    fn recommend(&mut self, board: &Board, step: Move, rest: Path) {
        let cell = board.shape().step(board.blank(), step).expect("the move is legal");
        self.best.push(BestMove { step, tile: board.tiles()[cell], rest });
        self.best.sort_by_key(|best| best.step);
    }
}

impl Engine {
    /// The best moves on `board`.
    ///
    /// Where no solution is proven shortest, the solution found after a move can be longer than the one
    /// found before it, and can even undo the move. So pass [`Hint::solution_after`] as `known`. The
    /// hint is then never longer than that, and following hints always reaches the goal. Moves that do
    /// not solve the board are ignored.
    ///
    /// ```
    /// use solver::{Board, Engine, Options};
    ///
    /// let mut engine = Engine::new(Options::default());
    /// let (mut board, mut known): (Board, _) = ("0 1 3/4 2 5/7 8 6".parse()?, None);
    /// while !board.is_goal() {
    ///     let hint = engine.hint(&board, known.as_ref())?;
    ///     let step = hint.best[0].step;
    ///     board.slide([step])?;
    ///     known = hint.solution_after(step);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// When the options contradict each other, or the goal is a board of another shape.
    pub fn hint(&mut self, board: &Board, known: Option<&Path>) -> Result<Hint, OptionsError> {
        let answer = match known {
            Some(known) => self.solve_no_worse_than(board, known)?,
            None => self.solve(board)?,
        };
        let mut hints = [Hint::new(board, answer)];
        self.try_other_moves(std::slice::from_ref(board), &mut hints)?;
        let [hint] = hints;
        Ok(hint)
    }

    /// The hint for each of `boards`, found on all the threads.
    ///
    /// # Errors
    /// When the options contradict each other, or the goal has another shape than one of the boards.
    pub fn hint_batch(&mut self, boards: &[Board]) -> Result<Vec<Hint>, OptionsError> {
        let answers = iter::zip(boards, self.answers(boards)?);
        let mut hints: Vec<_> = answers.map(|(board, answer)| Hint::new(board, answer)).collect();
        self.try_other_moves(boards, &mut hints)?;
        Ok(hints)
    }

    /// The answer for each of `boards`.
    pub(crate) fn answers(&mut self, boards: &[Board]) -> Result<Vec<Answer>, OptionsError> {
        self.solve_all(boards).into_iter().collect()
    }

    /// Solves `board`, and answers with `known` if that solves it and nothing better is found.
    pub(crate) fn solve_no_worse_than(
        &mut self,
        board: &Board,
        known: &Path,
    ) -> Result<Answer, OptionsError> {
        let goal = self.options().goal.board(board.shape())?;
        let mut answer = self.solve(board)?;
        let found = answer.solution();
        let is_better = found.is_some_and(|it| it.is_optimal() || it.moves.len() < known.len());
        if !is_better && board.replay(known).is_ok_and(|end| end == goal) {
            let lower_bound = found.map_or_else(|| estimate(board, &goal), |it| it.lower_bound);
            answer.outcome = Outcome::Solved(Solution { moves: known.clone(), lower_bound });
            answer.method = Method::Given;
        }
        Ok(answer)
    }

    /// Adds to each proven hint the other moves that are as good as its own.
    fn try_other_moves(
        &mut self,
        boards: &[Board],
        hints: &mut [Hint],
    ) -> Result<(), OptionsError> {
        let (mut askers, mut questions) = (Vec::new(), Vec::new());
        for (index, (board, hint)) in iter::zip(boards, hints.iter_mut()).enumerate() {
            let Some(first) = hint.best.first().filter(|_| hint.is_complete) else { continue };
            let (first, length, nodes) = (first.step, first.rest.len(), hint.answer.nodes);
            // There IDA* gave the alphabetically first solution, and one more iteration is cheap.
            let is_small =
                hint.answer.method == Method::Ida && board.shape().cells() <= ALWAYS_PROVEN_CELLS;
            for step in Move::ALL.into_iter().filter(|&step| step != first) {
                match board.after(step) {
                    Some(next) if !is_small => {
                        self.solve_after(board, (step, &next), length, hint)?;
                    }
                    Some(next) if step > first => {
                        askers.push((index, step));
                        questions.push(Question { board: next, last_move: step, length, nodes });
                    }
                    _ => {}
                }
            }
        }
        for ((index, step), (found, nodes)) in iter::zip(askers, self.settle(&questions)?) {
            let hint = &mut hints[index];
            hint.answer.nodes += nodes;
            match found {
                Ok(Some(rest)) => hint.recommend(&boards[index], step, rest),
                Ok(None) => {}
                Err(_) => hint.is_complete = false,
            }
        }
        Ok(())
    }

    /// Judges `step` by solving the board after it, which keeps to the budget of any other board.
    fn solve_after(
        &mut self,
        board: &Board,
        (step, next): (Move, &Board),
        length: usize,
        hint: &mut Hint,
    ) -> Result<(), OptionsError> {
        if estimate(next, &self.options().goal.board(board.shape())?) > length {
            return Ok(());
        }
        let answer = self.solve(next)?;
        hint.answer.nodes += answer.nodes;
        match answer.outcome {
            Outcome::Solved(it) if it.moves.len() == length => {
                hint.recommend(board, step, it.moves);
            }
            Outcome::Solved(it) if it.lower_bound > length => {}
            _ => hint.is_complete = false,
        }
        Ok(())
    }
}

/// A lower bound that needs no tables.
fn estimate(board: &Board, goal: &Board) -> usize {
    BuiltinEstimator::new(Heuristic::LinearConflict, goal, None).estimate(board)
}
