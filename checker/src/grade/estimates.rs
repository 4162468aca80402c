//! Holds a student's heuristic against the true distances of many boards.

use std::collections::HashMap;
use std::fmt;

use board::{Board, Goal};
use solver::generate::{Generator, Kind, Random};
use solver::{Engine, Options};

use super::finding::Finding;
use crate::Verdict;
use crate::attempt::{Estimates, Interpreter};
use crate::judge::moves;
use crate::rearrange::by_distance;
use crate::settings::Estimate;

/// Up to this many cells, every solvable board is asked for.
const ALL_UP_TO: usize = 9;
/// The boards nearest the goal come first, so that a failure is simple even if time runs out.
const NEAREST: usize = 5000;
/// Being right on fewer boards than this says little, since they are all a few moves from the goal.
const FEWEST: usize = 200;
/// On a larger board, the shortest solutions of this many random boards give the far distances.
const SOLUTIONS: usize = 40;
/// An estimate in floating point may be off by this much.
const ROUNDING: f64 = 1e-9;

/// Boards in the order in which they are asked for.
pub(super) struct Survey {
    pub(super) name: String,
    pub(super) goal: Board,
    /// Each with its distance, unless it is there only as a neighbor of one that has it.
    boards: Vec<(Board, Option<usize>)>,
    /// The places of each two boards that are a move apart.
    moves: Vec<[usize; 2]>,
    list: String,
}

impl fmt::Debug for Survey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} for {:?}", self.name, self.goal)
    }
}

impl Survey {
    pub(super) fn new(goal: Board, seed: u64) -> anyhow::Result<Self> {
        let is_whole = goal.shape().cells() <= ALL_UP_TO;
        let mut known: Vec<_> =
            by_distance(&goal).take(if is_whole { usize::MAX } else { NEAREST }).collect();
        let near = known.len().min(NEAREST);
        if !is_whole {
            known.extend(on_solutions(&goal, seed)?);
        }
        // Any start of the list is then a fair sample, with each board's neighbors beside it.
        Random::new(seed).shuffle(&mut known[near..]);
        let (mut places, mut boards, mut moves) = (HashMap::new(), Vec::new(), Vec::new());
        for (board, distance) in known {
            let mut place = |board: Board| {
                *places.entry(board).or_insert_with_key(|board| {
                    boards.push((board.clone(), None));
                    boards.len() - 1
                })
            };
            let here = place(board.clone());
            moves.extend(board.neighbors().map(|next| [here, place(next)]));
            boards[here].1 = Some(distance);
        }
        let list = Interpreter::list(boards.iter().map(|(board, _)| board));
        Ok(Self { name: format!("{} boards", goal.shape()), goal, boards, moves, list })
    }

    pub(super) fn list(&self) -> &str {
        &self.list
    }

    /// Judges the values that a heuristic gave.
    pub(super) fn judge(
        &self,
        expected: Estimate,
        Estimates { values, failure }: Estimates,
    ) -> Finding {
        if let Some(attempt) = failure {
            let mut finding = Finding::of_attempt(&self.name, &attempt);
            // After a limit no values come back, so the board at fault is not known.
            if finding.verdict == Verdict::Crash && !values.is_empty() {
                self.boards.get(values.len()).inspect(|(board, _)| finding.draw("board", board));
            }
            return finding;
        }
        let values = &values[..values.len().min(self.boards.len())];
        let faults = match expected {
            Estimate::Admissible => self.above_distance(values),
            Estimate::Consistent => self.inconsistent(values),
            Estimate::Manhattan => {
                self.unlike(values, "the Manhattan distance", Board::manhattan_to)
            }
            Estimate::Hamming => {
                self.unlike(values, "the number of misplaced tiles", Board::hamming_to)
            }
        };
        let asked = match values.len() {
            all if all == self.boards.len() => format!("{all} boards"),
            some => format!("the {some} boards that time allowed"),
        };
        let Some((places, fault)) = faults else {
            if values.len() < FEWEST.min(self.boards.len()) {
                let doubt = Some(format!(
                    "The estimate is right on {asked}, which is too few to tell. It must be \
                     quicker, or be given more time."
                ));
                return Finding {
                    doubt,
                    ..Finding::new(
                        &self.name,
                        Verdict::TimeLimit,
                        "the estimate is too slow to check",
                    )
                };
            }
            let note = matches!(expected, Estimate::Admissible | Estimate::Consistent);
            let note = note.then(|| self.informedness(values));
            return Finding {
                note,
                ..Finding::new(
                    &self.name,
                    Verdict::Correct,
                    format!("the estimate is right on {asked}"),
                )
            };
        };
        let mut finding = Finding::new(&self.name, Verdict::WrongResult, fault);
        for (caption, place) in ["board", "after a move"].into_iter().zip(places) {
            finding.draw(caption, &self.boards[place].0);
        }
        finding
    }

    /// The place of the board nearest the goal among `places`.
    fn simplest<T>(&self, faults: impl Iterator<Item = (usize, T)>) -> Option<(usize, T)> {
        faults.min_by_key(|&(place, _)| self.boards[place].1.unwrap_or(usize::MAX))
    }

    fn above_distance(&self, values: &[f64]) -> Option<(Vec<usize>, String)> {
        let known = (0..values.len()).filter_map(|place| Some((place, self.boards[place].1?)));
        let (place, distance) = self.simplest(
            known.filter(|&(place, distance)| values[place] > distance as f64 + ROUNDING),
        )?;
        let (value, board) = (values[place], self.boards[place].0.one_line());
        Some((
            vec![place],
            format!(
                "the estimate for {board} is {value}, but that board can be solved in {}",
                moves(distance)
            ),
        ))
    }

    fn inconsistent(&self, values: &[f64]) -> Option<(Vec<usize>, String)> {
        if values[0].abs() > ROUNDING {
            return Some((
                vec![0],
                format!("the estimate for the goal is {}, and must be 0", values[0]),
            ));
        }
        let asked = self.moves.iter().filter(|pair| pair.iter().all(|&place| place < values.len()));
        let leaps = asked.filter(|&&[from, to]| (values[from] - values[to]).abs() > 1.0 + ROUNDING);
        let (from, to) = self.simplest(leaps.map(|&[from, to]| (from, to)))?;
        let [before, after] =
            [from, to].map(|at| format!("{} for {}", values[at], self.boards[at].0.one_line()));
        Some((
            vec![from, to],
            format!(
                "one move may change the estimate by at most 1, but it is {before}, and {after}"
            ),
        ))
    }

    fn unlike(
        &self,
        values: &[f64],
        name: &str,
        measure: fn(&Board, &Board) -> usize,
    ) -> Option<(Vec<usize>, String)> {
        let right =
            (0..values.len()).map(|place| (place, measure(&self.boards[place].0, &self.goal)));
        let (place, right) = self.simplest(
            right.filter(|&(place, right)| (values[place] - right as f64).abs() > ROUNDING),
        )?;
        let (value, board) = (values[place], self.boards[place].0.one_line());
        Some((vec![place], format!("the estimate for {board} is {value}, but {name} is {right}")))
    }

    /// Sets the estimate beside the truth and the usual heuristics, on the far boards if it reached them.
    fn informedness(&self, values: &[f64]) -> String {
        let known = self.boards.iter().zip(values).filter_map(|((board, distance), value)| {
            let usual =
                [Board::manhattan_to, Board::hamming_to].map(|it| it(board, &self.goal) as f64);
            Some([(*distance)? as f64, *value, usual[0], usual[1]])
        });
        let [distance, sums @ ..] =
            known.fold([0.0; 4], |sums, row| std::array::from_fn(|index| sums[index] + row[index]));
        let [own, manhattan, hamming] =
            sums.map(|sum| (100.0 * sum / distance.max(1.0)).round() + 0.0);
        format!(
            "On {}, the estimate averages {own}% of the true distance. The Manhattan distance \
             reaches {manhattan}%, and the number of misplaced tiles {hamming}%.",
            self.name
        )
    }
}

/// Every board on a shortest solution is as far from the goal as the moves that remain.
fn on_solutions(goal: &Board, seed: u64) -> anyhow::Result<Vec<(Board, usize)>> {
    let given = Goal::Given(goal.clone());
    let mut starts = Generator::new(goal.shape(), &given, Kind::Solvable, seed)?;
    let mut engine = Engine::new(Options { goal: given, ..Options::default() });
    let mut boards = Vec::new();
    for _ in 0..SOLUTIONS {
        let mut board = starts.board()?;
        let answer = engine.solve(&board)?;
        let path = answer.solution().filter(|it| it.is_optimal()).map(|it| &it.moves);
        for (step, left) in path.iter().flat_map(|path| path.iter().zip((1..=path.len()).rev())) {
            boards.push((board.clone(), left));
            board.slide([step])?;
        }
    }
    Ok(boards)
}
