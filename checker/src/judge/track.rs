//! A path of any length, in bounded memory.

use board::{Move, Path};

/// More moves than fit in the output of a graded program.
const MOST_KEPT: usize = 1 << 24;

/// A path's length, and its moves unless they are very many.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Track {
    length: usize,
    kept: Path,
    /// Whether it was printed as boards, but without the puzzle itself.
    pub(super) lacks_first_board: bool,
}

impl Track {
    pub(crate) fn len(&self) -> usize {
        self.length
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub(crate) fn moves(&self) -> Option<&Path> {
        (self.length <= MOST_KEPT).then_some(&self.kept)
    }

    #[inline]
    pub(super) fn push(&mut self, step: Move) {
        self.length += 1;
        if self.length <= MOST_KEPT {
            self.kept.push(step);
        }
    }

    pub(super) fn append(&mut self, moves: &Path) {
        self.length += moves.len();
        if self.length <= MOST_KEPT {
            self.kept.extend(moves.iter());
        }
    }
}
