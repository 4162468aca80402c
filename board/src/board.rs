//! The assignment's `Board`.

use serde::{Deserialize, Serialize, Serializer};
use smallvec::{SmallVec, smallvec};

use crate::{BLANK, BoardError, IllegalMove, Move, Path, Shape, Tile};

/// Something for each cell. Up to 4x4 it needs no allocation, which is most of a small board's cost.
type PerCell<T> = SmallVec<[T; 16]>;

/// A board that holds the blank and each tile from 1 up exactly once.
///
/// [`hamming`](Self::hamming), [`manhattan`](Self::manhattan), [`is_goal`](Self::is_goal) and
/// [`is_solvable`](Self::is_solvable) refer to the standard goal; each has a companion that takes
/// any goal. All take time linear in the cells. A board serializes as a list of rows.
///
/// ```
/// let board = board::Board::from_rows([[8, 1, 3], [4, 0, 2], [7, 6, 5]])?;
/// assert_eq!((board.hamming(), board.manhattan()), (5, 10));
/// assert_eq!(board.neighbors().count(), 4);
/// assert_ne!(board.is_solvable(), board.twin().is_solvable());
/// # Ok::<(), board::BoardError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "Vec<Vec<Tile>>")]
pub struct Board {
    shape: Shape,
    tiles: Box<[Tile]>,
    blank: u32,
}

impl Board {
    /// A board from its tiles, row by row.
    ///
    /// # Errors
    /// Unless `tiles` holds each number below `shape.cells()` exactly once.
    pub fn new(shape: Shape, tiles: impl Into<Box<[Tile]>>) -> Result<Self, BoardError> {
        let tiles = tiles.into();
        if tiles.len() != shape.cells() {
            return Err(BoardError::TileCount { shape, found: tiles.len() });
        }
        let mut seen: PerCell<bool> = smallvec![false; tiles.len()];
        let (mut blank, mut first_wrong) = (0, None);
        for (index, &tile) in tiles.iter().enumerate() {
            match seen.get_mut(tile as usize) {
                Some(seen @ false) => *seen = true,
                _ => first_wrong = first_wrong.or(Some((index, tile))),
            }
            if tile == BLANK {
                blank = index as u32;
            }
        }
        let Some((index, tile)) = first_wrong else {
            return Ok(Self { shape, tiles, blank });
        };
        let missing = seen.iter().take_while(|&&seen| seen).count() as Tile;
        Err(if (tile as usize) < tiles.len() {
            BoardError::Repeated { index, tile, missing }
        } else {
            BoardError::TooLarge { shape, index, tile, missing }
        })
    }

    /// A board from its rows.
    ///
    /// # Errors
    /// When the rows differ in length, or as [`Self::new`].
    pub fn from_rows<R: AsRef<[Tile]>>(rows: impl AsRef<[R]>) -> Result<Self, BoardError> {
        let rows: Vec<&[Tile]> = rows.as_ref().iter().map(R::as_ref).collect();
        let expected = rows.first().map_or(0, |row| row.len());
        if let Some(row) = rows.iter().position(|row| row.len() != expected) {
            return Err(BoardError::RaggedRow { row, found: rows[row].len(), expected });
        }
        Self::new(Shape::new(rows.len(), expected)?, rows.concat())
    }

    /// The standard goal: the tiles in order, then the blank.
    pub fn solved(shape: Shape) -> Self {
        let last = shape.cells() as u32 - 1;
        Self { shape, tiles: (1..=last).chain([BLANK]).collect(), blank: last }
    }

    /// The side of a square board; of any other, the number of rows.
    pub fn dimension(&self) -> usize {
        self.shape.rows()
    }

    /// The rows and columns.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The tile at `row` and `col`, counted from 0, or `None` outside the board.
    pub fn tile_at(&self, row: usize, col: usize) -> Option<Tile> {
        self.rows().nth(row)?.get(col).copied()
    }

    /// The tiles, row by row.
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Tile]> {
        self.tiles.chunks_exact(self.shape.cols())
    }

    /// The cell of the blank.
    #[inline]
    pub fn blank(&self) -> usize {
        self.blank as usize
    }

    /// The number of tiles out of place. The blank is not a tile.
    pub fn hamming(&self) -> usize {
        self.hamming_to(&Self::solved(self.shape))
    }

    /// The sum of the rows and columns between each tile and its place.
    pub fn manhattan(&self) -> usize {
        self.manhattan_to(&Self::solved(self.shape))
    }

    /// Whether this is the standard goal.
    pub fn is_goal(&self) -> bool {
        self.hamming() == 0
    }

    /// Whether some moves lead to the standard goal.
    pub fn is_solvable(&self) -> bool {
        self.can_reach(&Self::solved(self.shape))
    }

    /// The boards one move away, in the moves' alphabetical order.
    pub fn neighbors(&self) -> impl Iterator<Item = Self> {
        Move::ALL.into_iter().filter_map(|step| self.after(step))
    }

    /// The board with its first two tiles exchanged. Exactly one of the two can reach any goal.
    #[must_use]
    pub fn twin(&self) -> Self {
        let (first, second) = match self.blank {
            0 => (1, 2),
            1 => (0, 2),
            _ => (0, 1),
        };
        let mut twin = self.clone();
        twin.tiles.swap(first, second);
        twin
    }

    /// The board after one move, or `None` if the blank would leave it.
    pub fn after(&self, step: Move) -> Option<Self> {
        let next = self.shape.step(self.blank(), step)?;
        let mut tiles = self.tiles.clone();
        tiles.swap(self.blank(), next);
        Some(Self { shape: self.shape, tiles, blank: next as u32 })
    }

    /// The board at the end of `path`.
    ///
    /// # Errors
    /// At the first move that takes the blank off the board.
    pub fn replay(&self, path: &Path) -> Result<Self, IllegalMove> {
        let mut board = self.clone();
        board.slide(path.iter()).map(|()| board)
    }

    /// Makes `moves` in place, each in constant time.
    ///
    /// # Errors
    /// At the first move that takes the blank off the board, which stays as it was before that move.
    #[inline]
    pub fn slide(&mut self, moves: impl IntoIterator<Item = Move>) -> Result<(), IllegalMove> {
        let mut place = self.shape.row_col(self.blank());
        for (index, step) in moves.into_iter().enumerate() {
            place = self.shape.step_from(place, step).ok_or(IllegalMove { index, step })?;
            let next = self.shape.cell(place.0, place.1);
            self.tiles[self.blank as usize] = std::mem::replace(&mut self.tiles[next], BLANK);
            self.blank = next as u32;
        }
        Ok(())
    }

    /// For each cell, the cell where `goal` has the same tile, or the blank.
    ///
    /// # Panics
    /// If `goal` has another shape.
    pub fn homes(&self, goal: &Self) -> Vec<u32> {
        assert_eq!(self.shape, goal.shape, "a board and its goal have one shape");
        let home_of_tile = &goal.cells_of_tiles()[..];
        self.tiles.iter().map(|&tile| home_of_tile[tile as usize]).collect()
    }

    /// [`Self::hamming`] for any goal, which must have this board's shape.
    pub fn hamming_to(&self, goal: &Self) -> usize {
        self.distances_to(goal).filter(|&distance| distance > 0).count()
    }

    /// [`Self::manhattan`] for any goal, which must have this board's shape.
    pub fn manhattan_to(&self, goal: &Self) -> usize {
        self.distances_to(goal).sum()
    }

    fn distances_to(&self, goal: &Self) -> impl Iterator<Item = usize> {
        let tiles = self.homes(goal).into_iter().enumerate();
        tiles
            .filter(|&(cell, _)| cell != self.blank())
            .map(|(cell, home)| self.shape.distance(cell, home as usize))
    }

    /// Whether some moves lead to `goal`.
    ///
    /// A move is one exchange, and takes the blank one step. So the exchanges that sort the board
    /// and the blank's distance from home must be both even or both odd, and that is enough.
    pub fn can_reach(&self, goal: &Self) -> bool {
        let exchanges = || match self.tiles.len() {
            ..=64 => self.inversion_parity() + goal.inversion_parity(),
            _ => self.exchanges_to(goal),
        };
        self.shape == goal.shape
            && exchanges() % 2 == self.shape.distance(self.blank(), goal.blank()) % 2
    }

    /// A number that is odd if the pairs out of order are, and so changes with each exchange. It takes
    /// a few instructions a tile, for up to 64 tiles.
    fn inversion_parity(&self) -> usize {
        let (mut seen, mut larger_before) = (0_u64, 0);
        for &tile in &self.tiles {
            larger_before ^= seen >> tile;
            seen |= 1 << tile;
        }
        larger_before.count_ones() as usize
    }

    /// The fewest exchanges of any two cells' contents, the blank included, that give `goal`.
    ///
    /// # Panics
    /// If `goal` has another shape.
    pub fn exchanges_to(&self, goal: &Self) -> usize {
        assert_eq!(self.shape, goal.shape, "a board and its goal have one shape");
        let (mut tiles, mut cells) = (self.tiles.to_vec(), self.cells_of_tiles());
        let mut exchanges = 0;
        for (cell, &wanted) in goal.tiles.iter().enumerate() {
            // Bring the wanted tile here. Only where the other one goes matters later.
            let (other, from) = (tiles[cell], cells[wanted as usize]);
            (tiles[from as usize], cells[other as usize]) = (other, from);
            exchanges += usize::from(other != wanted);
        }
        exchanges
    }

    /// Why `goal` can or cannot be reached, in two sentences.
    ///
    /// # Panics
    /// If `goal` has another shape.
    pub fn explain_parity(&self, goal: &Self) -> String {
        let counted = |count: usize, noun: &str| {
            let (plural, parity) = (if count == 1 { "" } else { "s" }, ["even", "odd"][count % 2]);
            format!("{count} {noun}{plural} ({parity})")
        };
        format!(
            "The board is {} from the goal, and the blank is {} from its place. A move is one swap \
         and one step, so the parities must agree, and they {}.",
            counted(self.exchanges_to(goal), "swap"),
            counted(self.shape.distance(self.blank(), goal.blank()), "step"),
            if self.can_reach(goal) { "do" } else { "do not" },
        )
    }

    fn cells_of_tiles(&self) -> PerCell<u32> {
        let mut cells: PerCell<u32> = smallvec![0; self.tiles.len()];
        for (cell, &tile) in (0..).zip(&self.tiles) {
            cells[tile as usize] = cell;
        }
        cells
    }
}

impl TryFrom<Vec<Vec<Tile>>> for Board {
    type Error = BoardError;

    fn try_from(rows: Vec<Vec<Tile>>) -> Result<Self, BoardError> {
        Self::from_rows(rows)
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}
