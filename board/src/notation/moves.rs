//! Moves as people write them.

use std::fmt::{self, Write};
use std::iter;

use serde::{Deserialize, Serialize};

use super::quoted;
use crate::{Board, Move, Path, Shape, Tile};

/// What the name of a move stands for. It prints and serializes as its name in lower case.
///
/// ```
/// use board::{Board, MoveNotation};
///
/// let board: Board = "1 2 3/0 4 5/7 8 6".parse()?;
/// let path = MoveNotation::Tile.read(&board, "L2U")?;
/// let printed = MoveNotation::ALL.map(|notation| notation.print(&board, &path).to_string());
/// assert_eq!(printed, ["rrd", "LLU", "4 5 6"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MoveNotation {
    /// The direction in which the blank goes, printed as `rrd`.
    #[default]
    Blank,
    /// The direction in which a tile slides, printed in capitals as slidy reads it: `LLU`.
    Tile,
    /// The number of the tile that slides, printed as `4 5 6`.
    Number,
}

/// Why some text is not a path on a board. Moves are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum ReadMovesError {
    #[error("{} is not a move; write u, d, l and r, or up, down, left and right", quoted(.0))]
    NotADirection(String),
    #[error("{} is not the number of a tile", quoted(.0))]
    NotATile(String),
    #[error("move {number} ({step}) takes the blank off the board")]
    OffTheBoard { number: usize, step: Move },
    #[error("move {number} ({}) has no tile to slide that way", step.letter().to_ascii_uppercase())]
    NothingSlides { number: usize, step: Move },
    #[error("move {number} names tile {tile}, which is not next to the blank")]
    NotNextToBlank { number: usize, tile: Tile },
}

impl MoveNotation {
    /// Every notation.
    pub const ALL: [Self; 3] = [Self::Blank, Self::Tile, Self::Number];

    /// The name that `--notation` takes.
    pub const fn name(self) -> &'static str {
        ["blank", "tile", "number"][self as usize]
    }

    /// Turns the blank's direction into the one that is written, or the written one back.
    #[inline]
    pub fn direction(self, step: Move) -> Move {
        if self == Self::Tile { step.opposite() } else { step }
    }

    /// The text of `path`, which starts at `board`. Numbers stop at a move that is illegal.
    pub fn print(self, board: &Board, path: &Path) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Self::Blank => fmt::Display::fmt(path, f),
            Self::Tile => path
                .iter()
                .try_for_each(|step| f.write_char(step.opposite().letter().to_ascii_uppercase())),
            Self::Number => {
                let (mut board, mut separator) = (board.clone(), "");
                for step in path.iter() {
                    let hole = board.blank();
                    let Ok(()) = board.slide([step]) else { break };
                    write!(f, "{separator}{}", board.tiles()[hole])?;
                    separator = " ";
                }
                Ok(())
            }
        })
    }

    /// The path that `text` makes from `board`. Directions are letters, words or arrows in either
    /// case, and `R2` is `RR`. Spaces, commas, brackets and quotation marks may part the moves.
    ///
    /// # Errors
    /// At the first word that is not a move, or the first move that is illegal.
    pub fn read(self, board: &Board, text: &str) -> Result<Path, ReadMovesError> {
        let parts = |it: char| it.is_whitespace() || ",;[]()'\"\u{feff}".contains(it);
        let (mut board, mut path) = (board.clone(), Path::new());
        for word in text.split(parts).filter(|word| !word.is_empty()) {
            let mut written = Path::new();
            if self == Self::Number {
                let tile = word.parse().map_err(|_| ReadMovesError::NotATile(word.to_owned()))?;
                let far = ReadMovesError::NotNextToBlank { number: path.len() + 1, tile };
                written.push(board.move_of_tile(tile).ok_or(far)?);
            } else if !written.push_word(word, board.shape()) {
                return Err(ReadMovesError::NotADirection(word.to_owned()));
            }
            let steps = written.iter().map(|step| self.direction(step));
            board.slide(steps.clone()).map_err(|illegal| {
                let (number, step) = (path.len() + illegal.index + 1, self.direction(illegal.step));
                match self {
                    Self::Tile => ReadMovesError::NothingSlides { number, step },
                    _ => ReadMovesError::OffTheBoard { number, step },
                }
            })?;
            path.extend(steps);
        }
        Ok(path)
    }
}

impl fmt::Display for MoveNotation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Board {
    /// The move that slides `tile`, if that is next to the blank.
    #[inline]
    pub fn move_of_tile(&self, tile: Tile) -> Option<Move> {
        let mut steps = self.shape().steps(self.blank());
        steps.find(|&(_, cell)| self.tiles()[cell] == tile).map(|(step, _)| step)
    }
}

/// Letters are looked up, since a branch on each letter of a long path could not be predicted.
const MOVE_OF_BYTE: [Option<Move>; 256] = {
    let (mut table, mut index) = ([None; 256], 0);
    while index < Move::ALL.len() {
        let step = Move::ALL[index];
        table[step.letter() as usize] = Some(step);
        table[step.letter().to_ascii_uppercase() as usize] = Some(step);
        index += 1;
    }
    table
};

/// Other names of the directions, in the order of [`Move::ALL`].
const NAMES: [[&str; 4]; 4] = [
    ["down", "left", "right", "up"],
    ["south", "west", "east", "north"],
    ["↓", "←", "→", "↑"],
    ["⬇", "⬅", "➡", "⬆"],
];

impl Path {
    /// Appends the directions of one word, such as `rdrd`, `R2D3`, `Up` or `→↓`, and returns true.
    /// Any other word changes nothing. A repeat such as `R2` must fit a side of `shape`.
    #[inline]
    pub fn push_word(&mut self, word: &str, shape: Shape) -> bool {
        let before = self.len();
        let is_moves = self.push_letters(word.as_bytes(), shape) || {
            self.truncate(before);
            self.push_names(word.as_bytes())
        };
        if !is_moves {
            self.truncate(before);
        }
        is_moves
    }

    fn push_letters(&mut self, mut rest: &[u8], shape: Shape) -> bool {
        while !rest.is_empty() {
            let before = self.len();
            self.extend(rest.iter().map_while(|&letter| MOVE_OF_BYTE[usize::from(letter)]));
            let Some(step) = self.last().filter(|_| self.len() > before) else { return false };
            let tail = &rest[self.len() - before..];
            let digits;
            (digits, rest) = tail.split_at(tail.iter().take_while(|b| b.is_ascii_digit()).count());
            match str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok()) {
                Some(times) if (1..shape.rows().max(shape.cols())).contains(&times) => {
                    self.extend(iter::repeat_n(step, times - 1));
                }
                _ => return tail.is_empty(),
            }
        }
        true
    }

    fn push_names(&mut self, mut rest: &[u8]) -> bool {
        while !rest.is_empty() {
            let starts = |(name, _): &(&&str, Move)| {
                rest.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name.as_bytes()))
            };
            let mut names = NAMES.iter().flat_map(|names| iter::zip(names, Move::ALL));
            let Some((name, step)) = names.find(starts) else { return false };
            self.push(step);
            rest = &rest[name.len()..];
        }
        true
    }
}
