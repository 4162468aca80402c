//! Why some text is not a board, and where.

use std::fmt;

use super::printable;
use crate::error::tile_name;
use crate::{BoardError, Shape, Tile};

/// Why some text is not a board. It displays as one line; `{:#}` adds the [excerpt](Self::excerpt).
///
/// ```
/// let error = "1 2 5\n4 5 6\n7 8 0".parse::<board::Board>().unwrap_err();
/// assert_eq!(error.line_and_column(), Some((2, 3)));
/// assert_eq!(error.cause().to_string(), "tile 5 appears twice and tile 3 is missing");
/// assert_eq!(error.excerpt().to_string(), "\n 2 | 4 5 6\n   |   ^");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<(Cause, Option<Mark>)>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("{0}")]
    Io(String),
    #[error("there is no board here: it is empty")]
    Empty,
    #[error("there is no board here, only words")]
    OnlyWords,
    #[error("this is binary data, not text; save the board as plain text")]
    Binary,
    #[error("this goes on for too long to be a board, which is at most {0}x{0}", Shape::MAX_SIDE)]
    TooLong,
    #[error("{0} is not a tile; a tile is a whole number, and the blank is 0 or a mark such as _")]
    NotATile(String),
    #[error("{0} is not a tile; if this line is no row of the board, start it with #")]
    TitleOrRow(String),
    #[error("this bracket is never closed")]
    Unclosed,
    #[error("this bracket closes nothing")]
    Unopened,
    #[error(
        "the size {0} is out of range: a board has {min} to {max} cells a side",
        min = Shape::MIN_SIDE,
        max = Shape::MAX_SIDE
    )]
    SizeOutOfRange(String),
    #[error("row {row} has {}, but should have {expected}", tiles(*found))]
    RowLength { row: usize, found: usize, expected: usize },
    #[error("this {shape} board lacks {}: it has {found} of its {} tiles", tile_name(*missing), shape.cells())]
    TooFew { shape: Shape, found: usize, missing: Tile },
    #[error(
        "a list of {0} tiles is not square; give its shape, as in --size {1}, or put / between its rows"
    )]
    NeedsSize(usize, Shape),
    #[error("as a {0} board this lacks tile {last}; if it is complete, give its shape, as in --size {1}", last = .0.cells() - 1)]
    LacksLastOrSize(Shape, Shape),
    #[error("a list of {} is not a square board; check it, remove any index or length, or give its shape with --size", tiles(*.0))]
    NotSquare(usize),
    #[error("this board is {found}, but the size line says {declared}")]
    NotAsDeclared { found: Shape, declared: Shape },
    #[error("this board is {found}, but --size or --goal asks for {asked}")]
    NotAsAsked { found: Shape, asked: Shape },
    #[error("this is neither the size nor the number of the boards that follow, which is {0}")]
    WrongCount(usize),
    #[error("no board was found before {0} errors, so the rest is not read")]
    GaveUp(usize),
    #[error("only one board is wanted, but more follows")]
    MoreThanOne,
    #[error("only one board is wanted, but more follows; if this is its goal, pass --goal paired")]
    MoreThanOneProblem,
    #[error(
        "the label \"{0}\" makes this board a goal, but it has no puzzle; remove the label to solve it"
    )]
    LoneGoal(&'static str),
    #[error("this goal came after its board was answered; write the goal first")]
    LateGoal,
    #[error("with --goal paired each board needs a goal after it, but the last has none")]
    Unpaired,
    #[error("no field of this record holds a board")]
    NoBoardInRecord,
    #[error("this line holds several boards; if they are a start and its goal, pass --goal paired")]
    SeveralInRecord,
    #[error(
        "these may be tiles or their positions; head tiles \"tiles\", or write positions one on \
         each line under \"position of each tile\", counted from 0 and with the blank's first"
    )]
    UnclearPositions,
    #[error("this is a YAML list; remove the dashes, or write the rows as [[1, 2], [3, 0]]")]
    YamlList,
    #[error("these look like the tiles' coordinates; write the tiles themselves, row by row")]
    Coordinates,
    #[error("these look like boards side by side; write one under the other")]
    SideBySide,
    #[error("there is too little memory to read so large a board")]
    OutOfMemory,
    #[error(transparent)]
    Board(BoardError),
}

fn tiles(count: usize) -> String {
    format!("{count} tile{}", if count == 1 { "" } else { "s" })
}

/// A line and a column in characters, both from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Position {
    pub(super) line: usize,
    pub(super) column: usize,
}

impl Position {
    /// The position at the end of `text`, which starts here.
    pub(super) fn after(self, text: &str) -> Self {
        text.chars().fold(self, |Self { line, column }, character| match character {
            '\n' => Self { line: line + 1, column: 1 },
            _ => Self { line, column: column + 1 },
        })
    }
}

/// A place in the input, with a little of its line on either side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Mark {
    position: Position,
    before: String,
    after: String,
}

impl Mark {
    /// Byte `offset` of `text`, which begins at `start`.
    pub(super) fn new(text: &str, start: Position, offset: usize) -> Self {
        const CONTEXT: usize = 30;
        let (before, after) = text.split_at(offset);
        let position = start.after(before);
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.split('\n').next().unwrap_or_default();
        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("...{}", &before[cut..]),
            None => before.to_owned(),
        };
        let after = match after.char_indices().nth(CONTEXT) {
            Some((cut, _)) => format!("{}...", &after[..cut]),
            None => after.trim_end().to_owned(),
        };
        let shown = |text: String| printable(&text.replace('\t', " ")).to_string();
        Self { position, before: shown(before), after: shown(after) }
    }
}

impl Cause {
    pub(super) fn at(self, mark: Mark) -> ReadError {
        ReadError(Box::new((self, Some(mark))))
    }

    pub(super) fn nowhere(self) -> ReadError {
        ReadError(Box::new((self, None)))
    }
}

impl ReadError {
    /// What is wrong.
    pub fn cause(&self) -> impl fmt::Display {
        &self.0.0
    }

    /// Where it is wrong, counted from 1, unless the fault lies with the input as a whole.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.0.1.as_ref().map(|mark| (mark.position.line, mark.position.column))
    }

    /// A line break, a short piece of the line, and a mark under the place; or nothing.
    pub fn excerpt(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            let Some(Mark { position, before, after }) = &self.0.1 else { return Ok(()) };
            let number = position.line.to_string();
            let (margin, indent) = (" ".repeat(number.len()), " ".repeat(before.chars().count()));
            write!(f, "\n {number} | {before}{after}\n {margin} | {indent}^")
        })
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.line_and_column() {
            write!(f, "line {line}, column {column}: ")?;
        }
        write!(f, "{}", self.cause())?;
        if f.alternate() { write!(f, "{}", self.excerpt()) } else { Ok(()) }
    }
}

impl std::error::Error for ReadError {}
