//! The tests of how a `Solver` behaves, besides the puzzles and its speed.

use board::{Board, Shape};
use serde_json::Value;
use solver::generate::Random;

use super::answer::{Asker, Asking, REFUSAL};
use super::counts::Counts;
use super::evidence::brief;
use super::protocol::Handle;
use super::{Edition, finding_on, first_board, our_twin, puzzle, square, wrong};
use crate::Puzzle;
use crate::grade::fault::Fault;
use crate::grade::finding::Finding;
use crate::rearrange::by_distance;

/// Every 3x3 board within so many moves of the goal is tried. There are 1,850.
const NEAR: usize = 12;
/// How many boards share a time limit.
const BATCH: usize = 400;
/// The sides of the random boards, with how many there are of each and their longest walk.
const WALKS: [(usize, usize, usize); 3] = [(4, 100, 18), (5, 100, 16), (10, 10, 10)];
/// A board on which any search must choose among many nodes, and its length.
const WATCHED: (&str, usize) = ("1 6 2/4 8 0/7 3 5", 11);

impl Asker<'_, '_> {
    pub(super) fn behavior(&mut self, seed: u64, size: Option<Shape>) -> Vec<Finding> {
        let mut findings = vec![
            Finding::of("Solver refuses null", self.test(|it| it.refuses_null())),
            Finding::of("a Solver answers the same each time", self.repeats_itself()),
            Finding::of("two Solvers at once", self.test(|it| it.outlasts_another())),
        ];
        // The rest need a Board that counts, that has a known twin, and that is quick.
        if !self.driver.has_our_board() {
            return findings;
        }
        let counts = self.test(|it| it.watched());
        let checks: [(_, fn(&Counts) -> _); 4] = [
            ("the search never undoes its last move", Counts::of_undone_moves),
            ("no call of hamming()", Counts::of_hamming),
            ("equals() is given only boards", Counts::of_strangers),
            ("queued nodes are never changed", Counts::of_changed_nodes),
        ];
        findings.extend(
            checks.map(|(name, check)| Finding::of(name, counts.clone().and_then(|it| check(&it)))),
        );
        let mut random = Random::new(seed);
        let walks = WALKS.map(|(side, count, most)| walks(side, count, most, &mut random));
        let small = [near_goal(2, NEAR), near_goal(3, NEAR)].concat();
        let easy = [&small[..60], &walks[0][..10], &walks[1][..5]].concat();
        let unsolvable = easy.iter().map(|it| puzzle(our_twin(&it.board), None)).collect();
        for (name, mut puzzles) in [
            ("every small board near the goal", small),
            ("random 4x4, 5x5 and 10x10 boards", walks.concat()),
            ("unsolvable boards up to 5x5", unsolvable),
        ] {
            puzzles.retain(|it| size.is_none_or(|size| it.board.shape() == size));
            if !puzzles.is_empty() {
                findings.push(self.solves_all(name, &puzzles));
            }
        }
        findings
    }

    fn solves_all(&mut self, name: &str, puzzles: &[Puzzle]) -> Finding {
        let outcome = puzzles.chunks(BATCH).try_for_each(|batch| {
            let mut current = &batch[0];
            let outcome = self.test(|asking| {
                batch.iter().try_for_each(|puzzle| {
                    current = puzzle;
                    asking.quick_answer(puzzle)?.checked(puzzle, asking.rules)
                })
            });
            outcome.map_err(|fault| (&current.board, fault))
        });
        finding_on(name.to_owned(), outcome)
    }

    fn repeats_itself(&mut self) -> Result<(), Fault> {
        let two_by_two = Board::solved(square(2));
        let unsolvable = (self.edition == Edition::Coursera).then(|| two_by_two.twin());
        self.test(|asking| asking.repeats_itself(&first_board()))?;
        // The puzzles charge for a search that does not end.
        unsolvable.map_or(Ok(()), |board| match self.test(|asking| asking.solver(&board)) {
            Ok(_) => self.test(|asking| asking.repeats_itself(&board)),
            Err(_) => Ok(()),
        })
    }
}

/// What one of a solver's methods says, right or wrong.
#[derive(PartialEq)]
enum Said {
    Value(Option<Value>),
    Boards(Option<Vec<Option<Board>>>),
}

impl Asking<'_, '_> {
    fn refuses_null(&mut self) -> Result<(), Fault> {
        let kinds = match self.edition {
            Edition::Coursera => &[REFUSAL][..],
            Edition::Cos226 => &[REFUSAL, "NullPointerException"],
        };
        // A constructor that refuses everything earns nothing.
        if let Err(thrown) = self.try_solver(&first_board())?
            && thrown.is_any(kinds)
        {
            return Err(thrown.crash("on a real board, new Solver()"));
        }
        self.calls.must_throw("new Solver(null)", "new Solver null", kinds).map(drop)
    }

    fn methods(&self) -> &'static [&'static str] {
        &["isSolvable", "moves", "solution"][usize::from(self.edition == Edition::Cos226)..]
    }

    fn said(&mut self, solver: Handle, board: &Board, method: &str) -> Result<Said, Fault> {
        match method {
            "solution" => self.solution(solver, board).map(Said::Boards),
            _ => self.calls.glance(solver, method).map(Said::Value),
        }
    }

    fn says(&mut self, solver: Handle, board: &Board) -> Result<Vec<Said>, Fault> {
        self.methods().iter().map(|method| self.said(solver, board, method)).collect()
    }

    /// Makes another solver. A constant answer never changes, yet earns nothing.
    fn differs_on_another_board(&mut self, first: &[Said]) -> Result<(), Fault> {
        let board: Board = "1 2 3/4 5 6/7 0 8".parse().expect("the text is a board");
        let other = self.solver(&board)?;
        let differs = self.says(other, &board)? != first;
        differs
            .then_some(())
            .ok_or_else(|| wrong("the Solver's answers do not depend on its board"))
    }

    /// Calls each method first in turn, and then all of them again.
    fn repeats_itself(&mut self, board: &Board) -> Result<(), Fault> {
        let methods = self.methods();
        let mut last = Vec::new();
        for (place, first) in methods.iter().enumerate() {
            let solver = self.solver(board)?;
            let before = self.said(solver, board, first)?;
            self.says(solver, board)?;
            last = self.says(solver, board)?;
            if last[place] != before {
                let board = brief(board);
                return Err(wrong(format!(
                    "on {board}: {first}() changes from one call to the next. Search in the \
                     constructor, and let the other methods change nothing"
                )));
            }
        }
        self.differs_on_another_board(&last)
    }

    /// Asks each solver once, so that one that cannot repeat itself is not charged again.
    fn outlasts_another(&mut self) -> Result<(), Fault> {
        let board = first_board();
        let alone = self.solver(&board)?;
        let alone = self.says(alone, &board)?;
        let solver = self.solver(&board)?;
        self.differs_on_another_board(&alone)?;
        let now = self.says(solver, &board)?;
        let changed = self.methods().iter().zip(now.iter().zip(&alone)).find(|(_, (a, b))| a != b);
        changed.map_or(Ok(()), |(method, _)| {
            Err(wrong(format!(
                "{method}() changes when another Solver is made. Do not keep its results in a \
                 static field"
            )))
        })
    }

    fn watched(&mut self) -> Result<Counts, Fault> {
        let watched = puzzle(WATCHED.0.parse().expect("the text is a board"), Some(WATCHED.1));
        self.calls.ask::<()>("the driver", "watch")?;
        let solver = self.solver(&watched.board)?;
        self.calls.glance(solver, "moves")?;
        let counts: Counts = self.calls.ask("the driver", "counts")?;
        // A Solver that does not search does nothing wrong here, yet earns nothing.
        if counts.neighbors == 0 {
            self.answer_of(solver, &watched)?.checked(&watched, self.rules)?;
        }
        Ok(counts)
    }
}

/// Every board within `most` moves of the goal, the nearest first.
fn near_goal(side: usize, most: usize) -> Vec<Puzzle> {
    let near = by_distance(&Board::solved(square(side))).take_while(|&(_, moves)| moves <= most);
    near.map(|(board, moves)| puzzle(board, Some(moves))).collect()
}

/// The ends of random walks from the goal, the shortest walk first.
fn walks(side: usize, count: usize, most: usize, random: &mut Random) -> Vec<Puzzle> {
    let walk = |index: usize| {
        let mut path = vec![Board::solved(square(side))];
        for step in 0..(index * most).div_ceil(count) {
            let mut next: Vec<_> = path[step].neighbors().collect();
            next.retain(|board| !path[..step].ends_with(std::slice::from_ref(board)));
            path.push(next.swap_remove(random.below(next.len())));
        }
        let board = path.pop().expect("a walk has a start");
        let moves = solver::Solver::new(&board).ok().and_then(|solver| solver.moves());
        puzzle(board, moves)
    };
    (1..=count).map(walk).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_boards_near_the_goal_are_as_many_as_published() {
        assert_eq!([2, 3].map(|side| near_goal(side, NEAR).len()), [12, 1850]);
    }
}
