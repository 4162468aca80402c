//! One move of the blank.

use std::fmt;

/// Where the **blank** goes. Moves are ordered as their letters are: `d`, `l`, `r`, `u`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
pub enum Move {
    /// `d`: to the row below.
    Down,
    /// `l`: to the column on the left.
    Left,
    /// `r`: to the column on the right.
    Right,
    /// `u`: to the row above.
    Up,
}

impl Move {
    /// Every move in alphabetical order, so that `ALL[step as usize] == step`.
    pub const ALL: [Self; 4] = [Self::Down, Self::Left, Self::Right, Self::Up];

    /// The move that undoes this one, which is also the way that the tile slides.
    #[inline]
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    /// The change in the blank's row and column.
    #[inline]
    pub fn offset(self) -> (isize, isize) {
        [(1, 0), (0, -1), (0, 1), (-1, 0)][self as usize]
    }

    /// The move's lower-case letter.
    #[inline]
    pub const fn letter(self) -> char {
        b"dlru"[self as usize] as char
    }

    /// The move that a letter of either case names.
    #[inline]
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|step| step.letter() == letter.to_ascii_lowercase())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}
