//! Reading boards as people write them.

mod quote;

use std::io::{BufRead, BufReader, Read};
use std::str::FromStr;

pub use quote::{printable, quoted};

use crate::{Board, Shape, Tile};

/// Why some text is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(String);

/// The bytes of `source` without a byte-order mark, and as UTF-8 if the mark says UTF-16.
pub fn decode(source: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(source)
}

/// The boards in `source`. `size` is the shape that every board must have.
pub fn read(
    source: impl Read,
    size: Option<Shape>,
) -> impl Iterator<Item = Result<Board, ReadError>> {
    let mut lines = BufReader::new(decode(source)).lines().map_while(Result::ok);
    let numbers = |text: &str| -> Result<Vec<Tile>, Box<dyn std::error::Error>> {
        Ok(text.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
    };
    std::iter::from_fn(move || {
        let line = lines.find(|line| !line.trim().is_empty())?;
        let board = || -> Result<Board, Box<dyn std::error::Error>> {
            let rows: Vec<_> = line.split('/').map(numbers).collect::<Result<_, _>>()?;
            Ok(match (&rows[..], size) {
                ([head], _) if head.len() <= 2 => {
                    let rows = lines.by_ref().take(head[0] as usize).map(|line| numbers(&line));
                    Board::from_rows(rows.collect::<Result<Vec<_>, _>>()?)?
                }
                ([flat], Some(shape)) => Board::new(shape, flat.clone())?,
                ([flat], None) => {
                    Board::from_rows(flat.chunks(flat.len().isqrt()).collect::<Vec<_>>())?
                }
                _ => Board::from_rows(rows)?,
            })
        }();
        Some(board.map_err(|error| ReadError(error.to_string())))
    })
}

/// The one board in `source`.
///
/// # Errors
/// Unless `source` holds exactly one board.
pub fn read_one(source: impl Read, size: Option<Shape>) -> Result<Board, ReadError> {
    read(source, size).next().unwrap_or_else(|| Err(ReadError("there is no board".to_owned())))
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_one(text.as_bytes(), None)
    }
}
