//! Sliding-puzzle boards with known shortest lengths, for the standard goal.
//!
//! The files are in `boards/`, in the assignment's format, and `boards/expected.tsv` is their
//! manifest. `cargo xtask puzzles` makes both.
//!
//! ```
//! let puzzle = puzzles::by_name("3x3-04").unwrap();
//! assert_eq!(puzzle.shortest, Some(4));
//! assert_eq!(puzzles::by_board(&puzzle.board()), Some(puzzle));
//! ```

use std::collections::HashMap;
use std::sync::LazyLock;

use board::Board;

/// A bundled board.
#[derive(Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Its size and depth, such as `3x3-04.txt` or `4x4-unsolvable-1.txt`.
    pub file_name: &'static str,
    /// The contents of its file.
    pub text: &'static str,
    /// The fewest moves that solve it, or `None` if none do.
    pub shortest: Option<usize>,
}

impl Puzzle {
    /// The board.
    #[allow(clippy::missing_panics_doc, reason = "the tests read every bundled file")]
    pub fn board(&self) -> Board {
        self.text.parse().expect("a bundled file holds a board")
    }
}

/// Every bundled puzzle, by size and then by depth.
pub fn all() -> &'static [Puzzle] {
    &include!(concat!(env!("OUT_DIR"), "/table.rs"))
}

/// The puzzle of this name, with or without `.txt`.
pub fn by_name(name: &str) -> Option<&'static Puzzle> {
    let stem = |name| str::strip_suffix(name, ".txt").unwrap_or(name);
    all().iter().find(|puzzle| stem(puzzle.file_name) == stem(name))
}

/// The puzzle that has this board.
pub fn by_board(board: &Board) -> Option<&'static Puzzle> {
    static INDEX: LazyLock<HashMap<Board, &Puzzle>> =
        LazyLock::new(|| all().iter().map(|puzzle| (puzzle.board(), puzzle)).collect());
    INDEX.get(board).copied()
}
