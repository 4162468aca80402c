//! Boards whose shortest solution has a given length.

use board::{Board, Goal, Shape};
use rustc_hash::FxHashMap;

use super::layer::{self, Layer};
use super::{GenerateError, Random, walk};
use crate::best_first::Key;
use crate::{Algorithm, Effort, Engine, Options, Outcome};

/// The most moves that any board needs, by its shorter and longer side, for a goal with the blank
/// in a corner. These are the published results of complete searches.
const DIAMETERS: [((usize, usize), usize); 6] =
    [((2, 6), 80), ((2, 7), 108), ((2, 8), 140), ((3, 4), 53), ((3, 5), 84), ((4, 4), 80)];

/// A shape whose shuffled boards are solved quickly.
struct Shuffled {
    sides: (usize, usize),
    /// Up to this length, walks find boards sooner.
    shallow: usize,
    /// The greatest length that turns up within seconds.
    deepest: usize,
    /// About how far the length of a deep board is above its Manhattan distance.
    slack: usize,
}

const SHUFFLED: [Shuffled; 4] = [
    Shuffled { sides: (2, 6), shallow: 30, deepest: 80, slack: 28 },
    Shuffled { sides: (3, 4), shallow: 26, deepest: 53, slack: 12 },
    Shuffled { sides: (3, 5), shallow: 36, deepest: 74, slack: 14 },
    Shuffled { sides: (4, 4), shallow: 36, deepest: 74, slack: 14 },
];

/// The boards that may be solved in search of one that is far enough.
const TRIES: usize = 100_000;
const TRIES_PER_CLIMB: usize = 2000;
/// Past this length, a board of another shape must be proven by its Manhattan distance alone.
const LONGEST_SEARCH: usize = 60;
/// The detours of a walk on such a shape. Each adds a level to the search that proves it.
const FEW_DETOURS: usize = 4;
/// On a narrow board a walk gets stuck with so few, and is given more.
const MOST_DETOURS: usize = 24;
const LONGEST_WALK: usize = 1_000_000;

/// A source of boards at given distances from the goal.
#[derive(Debug)]
pub(super) enum Exact {
    /// Every board, by its distance.
    Layers(Vec<Layer>),
    /// The candidates for each distance that has been asked for, and what solves them.
    Searched(FxHashMap<usize, Candidates>, Box<Engine>),
}

/// All but straight walks are solved, and then moved along their solution until the right length is left.
#[derive(Clone, Copy, Debug)]
pub(super) enum Candidates {
    /// Walks that their Manhattan distance proves.
    Straight,
    Walked {
        detours: usize,
    },
    Stretched {
        manhattan: usize,
    },
}

impl Candidates {
    fn new(shape: Shape, moves: usize) -> Result<Self, GenerateError> {
        Ok(match SHUFFLED.iter().find(|known| known.sides == sides(shape)) {
            Some(known) if moves <= known.shallow => Self::Walked { detours: moves / 3 },
            Some(known) if moves <= known.deepest => {
                Self::Stretched { manhattan: moves - known.slack }
            }
            None if moves <= LONGEST_SEARCH => Self::Walked { detours: FEW_DETOURS },
            None if moves <= LONGEST_WALK => Self::Straight,
            _ => return Err(GenerateError::OutOfReach { shape, moves }),
        })
    }
}

impl Exact {
    /// A source for the distances up to `moves`.
    pub(super) fn new(goal: &Board, moves: usize) -> Result<Self, GenerateError> {
        let shape = goal.shape();
        if shape.cells() <= layer::MOST_CELLS {
            return Ok(Self::Layers(layer::up_to(goal, moves)?));
        }
        if let Some(most) = most_moves(goal).filter(|&most| most < moves) {
            return Err(GenerateError::Impossible { shape, moves, most });
        }
        let candidates = FxHashMap::from_iter([(moves, Candidates::new(shape, moves)?)]);
        // IDA* gives the alphabetically first shortest solution, which no release changes.
        let (goal, algorithm, effort) =
            (Goal::Given(goal.clone()), Algorithm::Ida, Effort::Optimal);
        let engine = Engine::new(Options { goal, algorithm, effort, ..Options::default() });
        Ok(Self::Searched(candidates, Box::new(engine)))
    }

    pub(super) fn board(
        &mut self,
        goal: &Board,
        moves: usize,
        random: &mut Random,
    ) -> Result<Board, GenerateError> {
        let out_of_reach = || GenerateError::OutOfReach { shape: goal.shape(), moves };
        let (candidates, engine) = match self {
            Self::Layers(layers) => {
                return Ok(layers[moves][random.below(layers[moves].len())].board(goal.shape()));
            }
            Self::Searched(candidates, engine) => {
                (candidates.entry(moves).or_insert(Candidates::new(goal.shape(), moves)?), engine)
            }
        };
        let mut farthest: Option<(Board, usize)> = None;
        for tried in 0..TRIES {
            if tried % TRIES_PER_CLIMB == 0 {
                farthest = None;
            }
            let mut board = match (*candidates, &farthest) {
                (Candidates::Straight, _) => {
                    return walk::outward(goal, moves, 0, random).ok_or_else(out_of_reach);
                }
                (Candidates::Walked { detours }, _) => {
                    match walk::outward(goal, moves + detours, detours, random) {
                        Some(board) => board,
                        None if detours >= MOST_DETOURS => break,
                        None => {
                            *candidates = Candidates::Walked { detours: detours + FEW_DETOURS };
                            continue;
                        }
                    }
                }
                // Boards that are far from the goal resemble each other.
                (Candidates::Stretched { .. }, Some((board, _))) => walk::varied(board, random),
                (Candidates::Stretched { manhattan }, None) => {
                    walk::stretched(goal, manhattan, random)
                }
            };
            let path = match engine.solve(&board).expect("the options suit the board").outcome {
                Outcome::Solved(solution) => solution.moves,
                Outcome::Limit(limit) => return Err(GenerateError::Limit(limit)),
                Outcome::Unsolvable => unreachable!("every candidate can reach the goal"),
            };
            // What is left of a shortest path is a shortest path.
            if let Some(excess) = path.len().checked_sub(moves) {
                board.slide(path.iter().take(excess)).expect("a solution is legal");
                return Ok(board);
            }
            if farthest.as_ref().is_none_or(|&(_, length)| path.len() + 1 >= length) {
                farthest = Some((board, path.len()));
            }
        }
        Err(out_of_reach())
    }
}

fn sides(shape: Shape) -> (usize, usize) {
    (shape.rows().min(shape.cols()), shape.rows().max(shape.cols()))
}

/// A length that no shortest path to `goal` exceeds, where one is known.
fn most_moves(goal: &Board) -> Option<usize> {
    let shape = goal.shape();
    let (_, diameter) = DIAMETERS.iter().find(|(known, _)| *known == sides(shape))?;
    let (row, col) = shape.row_col(goal.blank());
    let to_corner = row.min(shape.rows() - 1 - row) + col.min(shape.cols() - 1 - col);
    Some(diameter + to_corner)
}
