//! A board that is shown as evidence.

use board::Board;
use serde::{Deserialize, Serialize};

/// A board, and what it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figure {
    /// A word or two, such as `puzzle`, `before` or `last board`.
    pub caption: String,
    /// The board.
    pub board: Board,
}

impl Figure {
    pub(crate) fn new(caption: &str, board: &Board) -> Self {
        Self { caption: caption.to_owned(), board: board.clone() }
    }

    /// Boards side by side in plain lines, each under its caption.
    pub(crate) fn side_by_side(figures: &[Self]) -> String {
        let column =
            |it: &Self| [it.caption.clone()].into_iter().chain(Self::rows(&it.board)).collect();
        let columns: Vec<Vec<String>> = figures.iter().map(column).collect();
        let line = |row: usize| {
            let cells = columns.iter().map(|column| {
                let width = column.iter().map(String::len).max().unwrap_or_default();
                format!("{:width$}", column.get(row).map_or("", String::as_str))
            });
            cells.collect::<Vec<_>>().join("    ").trim_end().to_owned()
        };
        let height = columns.iter().map(Vec::len).max().unwrap_or_default();
        (0..height).map(line).collect::<Vec<_>>().join("\n")
    }

    /// A board's rows, with its tiles in columns.
    pub(crate) fn rows(board: &Board) -> impl Iterator<Item = String> {
        let width = (board.tiles().len() - 1).to_string().len();
        let tile = move |tile| format!("{tile:width$}");
        board.rows().map(move |row| row.iter().map(tile).collect::<Vec<_>>().join(" "))
    }

    /// Whether `board` is small enough to take in.
    pub(crate) fn is_drawable(board: &Board) -> bool {
        const MAX_SIDE: usize = 10;
        board.shape().rows().max(board.shape().cols()) <= MAX_SIDE
    }
}
