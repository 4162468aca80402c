//! Plays directions or tile numbers on a board.

use board::notation::ReadMovesError;
use board::{Board, Move, MoveNotation, Path, Tile};

use super::Judgement;
use super::candidate::wrong_end;
use super::track::Track;
use crate::{Puzzle, Verdict};

/// Moves as an output gives them.
#[derive(Clone, Copy)]
pub(super) enum Steps<'a> {
    /// Directions, which name what the notation says.
    Directions(&'a Path, MoveNotation),
    /// The tiles that slide, and perhaps the way that each does.
    Tiles(&'a [Tile], Option<&'a Path>),
}

impl Steps<'_> {
    pub(super) fn len(self) -> usize {
        match self {
            Self::Directions(path, _) => path.len(),
            Self::Tiles(tiles, _) => tiles.len(),
        }
    }
}

#[derive(Clone)]
pub(super) struct Replay {
    /// The statement that it starts at.
    pub(super) start: usize,
    /// Where the legal moves have led.
    board: Board,
    /// The blank's moves. Directions are kept past an illegal one, to see what else they may mean.
    pub(super) path: Track,
    /// How many moves were given.
    pub(super) length: usize,
    /// How many came before the first illegal one, and what is wrong with that.
    illegal: Option<(usize, String)>,
}

impl Replay {
    pub(super) fn new(puzzle: &Puzzle, start: usize) -> Self {
        Self {
            start,
            board: puzzle.board.clone(),
            path: Track::default(),
            length: 0,
            illegal: None,
        }
    }

    /// Starts again, in time that a large board does not add to.
    pub(super) fn restart(&mut self, puzzle: &Puzzle, start: usize) {
        let legal = self.legal();
        match self.path.moves().filter(|_| legal < self.board.tiles().len()) {
            Some(path) => {
                let back = path.iter().take(legal).rev().map(Move::opposite);
                self.board.slide(back).expect("a legal move can be undone");
            }
            None => self.board.clone_from(&puzzle.board),
        }
        (self.start, self.path, self.length, self.illegal) = (start, Track::default(), 0, None);
    }

    pub(super) fn legal(&self) -> usize {
        self.illegal.as_ref().map_or(self.length, |&(legal, _)| legal)
    }

    pub(super) fn solves(&self, puzzle: &Puzzle) -> bool {
        self.illegal.is_none() && self.board == puzzle.goal
    }

    pub(super) fn play(&mut self, steps: Steps) {
        match steps {
            Steps::Directions(path, MoveNotation::Tile) => {
                self.slide(&path.iter().map(Move::opposite).collect(), MoveNotation::Tile);
            }
            Steps::Directions(path, notation) => self.slide(path, notation),
            Steps::Tiles(tiles, ways) => {
                let mut ways = ways.map(Path::iter);
                for &tile in tiles {
                    self.slide_tile(tile, ways.as_mut().and_then(Iterator::next));
                }
            }
        }
    }

    fn slide(&mut self, path: &Path, notation: MoveNotation) {
        if self.illegal.is_none()
            && let Err(illegal) = self.board.slide(path.iter())
        {
            let (legal, step) = (self.length + illegal.index, notation.direction(illegal.step));
            let error = match notation {
                MoveNotation::Tile => ReadMovesError::NothingSlides { number: legal + 1, step },
                _ => ReadMovesError::OffTheBoard { number: legal + 1, step },
            };
            self.illegal = Some((legal, error.to_string()));
        }
        self.path.append(path);
        self.length += path.len();
    }

    fn slide_tile(&mut self, tile: Tile, way: Option<Move>) {
        self.length += 1;
        let number = self.length;
        let reason = match (self.board.move_of_tile(tile), way) {
            _ if self.illegal.is_some() => return,
            (None, _) => ReadMovesError::NotNextToBlank { number, tile }.to_string(),
            (Some(step), Some(way)) if way != step.opposite() => {
                let (said, only) = (way, step.opposite());
                format!(
                    "move {number} slides tile {tile} in the direction {said}, but it can only go \
                     in the direction {only}"
                )
            }
            (Some(step), _) => {
                self.board.slide([step]).expect("the tile is next to the blank");
                return self.path.push(step);
            }
        };
        self.illegal = Some((number - 1, reason));
    }

    /// Why the moves do not solve `puzzle`. Directions name what `notation` says.
    pub(super) fn fault(&self, puzzle: &Puzzle, notation: MoveNotation) -> Option<Judgement> {
        let mut fault = match &self.illegal {
            Some((legal, reason)) => Judgement::new(Verdict::IllegalMove, reason)
                .at(legal + 1, [("before", &self.board)]),
            None => wrong_end(puzzle, &self.board, self.length)?,
        };
        fault.length = Some(self.length);
        fault.message.extend(self.misunderstanding(puzzle, notation));
        Some(fault)
    }

    /// The other convention, if any, under which the moves do solve the puzzle.
    pub(super) fn misunderstanding(
        &self,
        puzzle: &Puzzle,
        notation: MoveNotation,
    ) -> Option<&'static str> {
        let moves = self.path.moves().filter(|path| path.len() == self.length)?.iter();
        if solves(puzzle, moves.clone().map(Move::opposite)) {
            Some(match notation {
                MoveNotation::Tile => {
                    "; the moves name where the blank goes, and must name where the tile goes"
                }
                _ => "; the moves name where the tile goes, and must name where the blank goes",
            })
        } else if solves(puzzle, moves.clone().rev()) {
            Some("; the path is reversed: its moves are right, but listed from last to first")
        } else if solves(puzzle, moves.rev().map(Move::opposite)) {
            Some("; the path is reversed, and runs from the goal to the puzzle")
        } else {
            None
        }
    }
}

fn solves(puzzle: &Puzzle, moves: impl Iterator<Item = Move>) -> bool {
    let mut board = puzzle.board.clone();
    board.slide(moves).is_ok() && board == puzzle.goal
}
