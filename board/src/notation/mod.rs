//! Reading boards as people write them: one grammar for every notation, with no format to choose.
//!
//! ```
//! use board::Board;
//!
//! let board: Board = "3\n 1  2  3\n 4  0  5\n 7  8  6\n".parse()?;
//! for text in ["1 2 3/4 _ 5/7 8 6", "1234x5786", "[[1,2,3],[4,0,5],[7,8,6]]"] {
//!     assert_eq!(text.parse::<Board>()?, board);
//! }
//! # Ok::<(), board::notation::ReadError>(())
//! ```

// Bytes become lines of text in `source`, tokens in `token`, and lines of tiles in `line`. `words`
// sets titles aside, `heading` reads them, and `record` takes a board out of other fields. The
// `window` holds the lines that have been looked at, and `grammar` decides which of them make one
// board. If none do, `mend` tries other readings, and then `recovery` makes them one error. `build`
// makes the board. The `reader` drives all that, with the `plain` short cut where it can, and
// `goals` pairs each board with its goal.
mod build;
pub mod entry;
mod error;
mod goals;
mod grammar;
mod heading;
mod line;
mod mend;
mod moves;
mod plain;
mod quote;
mod reader;
mod record;
mod recovery;
mod source;
mod tally;
mod token;
mod window;
mod words;

use std::io::Read;
use std::str::FromStr;

pub use error::ReadError;
pub use goals::{Layout, Problem};
pub use moves::{MoveNotation, ReadMovesError};
pub use quote::{printable, printable_lines, quoted, spreadsheet_cell};

use crate::{Board, Shape};
use error::Cause;
use goals::Problems;
use reader::Reader;

/// The bytes of `source` without a byte-order mark, and as UTF-8 if the mark says UTF-16.
#[cfg(feature = "utf16")]
pub fn decode(source: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(source)
}

/// The bytes of `source` as they are, since this build lacks the `utf16` feature.
#[cfg(not(feature = "utf16"))]
pub fn decode(source: impl Read) -> impl Read {
    source
}

/// The boards in `source`, read on demand in bounded memory. A bad board is one error and the rest
/// follow; text without any board is an error too. A goal is a board like any other here. `size`
/// is the shape that every board must have.
///
/// A line such as `1 2 3 0` may be a board or the top row of one, so the reader looks ahead, and
/// waits for a slow writer. It reads nothing past a line that has rows of its own, such as `1 2/3 0`,
/// or one that fills a `size` of more than four cells.
///
/// ```
/// let batch = "1 2/3 0\n1 2/2 0\n0 1/3 2\n";
/// let boards: Vec<_> = board::notation::read(batch.as_bytes(), None).collect();
/// assert!(boards[0].is_ok() && boards[2].is_ok());
/// let error = boards[1].as_ref().unwrap_err().to_string();
/// assert_eq!(error, "line 2, column 5: tile 2 appears twice and tile 3 is missing");
/// ```
pub fn read(
    source: impl Read,
    size: Option<Shape>,
) -> impl Iterator<Item = Result<Board, ReadError>> {
    Reader::new(decode(source), size.into())
}

/// The boards in `source` as [`read`] finds them, each with the goal that `source` gives it.
///
/// ```
/// use board::notation::{Layout, read_problems};
///
/// let text = "Start:\n1 0\n3 2\nGoal:\n0 1\n3 2\n";
/// let problem = read_problems(text.as_bytes(), Layout::default()).next().unwrap()?;
/// assert_eq!(problem.goal, Some("0 1/3 2".parse()?));
/// # Ok::<(), board::notation::ReadError>(())
/// ```
pub fn read_problems(
    source: impl Read,
    layout: Layout,
) -> impl Iterator<Item = Result<Problem, ReadError>> {
    Problems::new(decode(source), layout)
}

/// The one board in `source`, with the goal that `source` gives it.
///
/// # Errors
/// Unless `source` holds exactly one board, apart from its goal.
pub fn read_problem(source: impl Read, layout: Layout) -> Result<Problem, ReadError> {
    let mut problems = Problems::new(decode(source), Layout { is_live: false, ..layout });
    let first = problems.next();
    problems.reader.only(first, Cause::MoreThanOneProblem)
}

/// The one board in `source`. `size` is the shape that it must have.
///
/// ```
/// let board = board::notation::read_one("4 1 2 5 0 3".as_bytes(), Some("2x3".parse()?))?;
/// assert_eq!(board.one_line().to_string(), "4 1 2/5 0 3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Unless `source` holds exactly one board.
pub fn read_one(source: impl Read, size: Option<Shape>) -> Result<Board, ReadError> {
    let mut reader = Reader::new(decode(source), size.into());
    let first = reader.next();
    reader.only(first, Cause::MoreThanOne)
}

/// Reads one board in any [notation](self).
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_one(text.as_bytes(), None)
    }
}
