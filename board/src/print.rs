//! Boards as text.

use std::fmt;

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
        for row in self.rows() {
            row.iter().try_for_each(|tile| write!(f, "{tile:2} "))?;
            writeln!(f)?;
        }
        Ok(())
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
