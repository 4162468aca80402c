//! Boards as text.

use std::fmt::{self, Write};

use crate::Board;

/// The assignment's layout: the side, then each row with every tile as `%2d` and a space. A board
/// that is not square is headed by its rows and columns.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = self.shape();
        if shape.is_square() {
            writeln!(f, "{}", shape.rows())?;
        } else {
            writeln!(f, "{} {}", shape.rows(), shape.cols())?;
        }
        // Padding through the formatter would take most of the time of printing a solution.
        let mut text = String::with_capacity(3 * shape.cells() + shape.rows());
        for row in self.rows() {
            for &tile in row {
                match (char::from_digit(tile / 10, 10), char::from_digit(tile % 10, 10)) {
                    (Some('0'), Some(units)) => text.extend([' ', units, ' ']),
                    (Some(tens), Some(units)) => text.extend([tens, units, ' ']),
                    _ => write!(text, "{tile} ")?,
                }
            }
            text.push('\n');
        }
        f.write_str(&text)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({})", self.one_line())
    }
}

impl Board {
    /// The board on one line, its rows joined by `/`.
    ///
    /// ```
    /// let board = board::Board::from_rows([[1, 0], [3, 2]])?;
    /// assert_eq!(board.one_line().to_string(), "1 0/3 2");
    /// # Ok::<(), board::BoardError>(())
    /// ```
    pub fn one_line(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            let mut separator = "";
            for row in self.rows() {
                for tile in row {
                    write!(f, "{separator}{tile}")?;
                    separator = " ";
                }
                separator = "/";
            }
            Ok(())
        })
    }
}
