//! The assignment's `Board`.

use serde::{Deserialize, Serialize};

use crate::{BoardError, IllegalMove, Move, Path, Shape};

/// The number on a tile.
pub type Tile = u32;

/// The number that stands for the blank.
pub const BLANK: Tile = 0;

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
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<Vec<Tile>>", into = "Vec<Vec<Tile>>")]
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
        let mut seen = vec![false; tiles.len()];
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
        self.replay_moves([step]).ok()
    }

    /// The board at the end of `path`.
    ///
    /// # Errors
    /// At the first move that takes the blank off the board.
    pub fn replay(&self, path: &Path) -> Result<Self, IllegalMove> {
        self.replay_moves(path.iter())
    }

    fn replay_moves(&self, moves: impl IntoIterator<Item = Move>) -> Result<Self, IllegalMove> {
        let mut board = self.clone();
        board.slide(moves).map(|()| board)
    }

    /// Makes `moves` in place, each in constant time.
    ///
    /// # Errors
    /// At the first move that takes the blank off the board, which stays as it was before that move.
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
        let mut home_of_tile = vec![0; goal.tiles.len()];
        for (cell, &tile) in (0..).zip(&goal.tiles) {
            home_of_tile[tile as usize] = cell;
        }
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
        self.shape == goal.shape
            && self.exchanges_to(goal) % 2 == self.shape.distance(self.blank(), goal.blank()) % 2
    }

    /// The fewest exchanges of any two cells' contents, the blank included, that give `goal`, which
    /// must have this board's shape.
    pub fn exchanges_to(&self, goal: &Self) -> usize {
        let mut homes = self.homes(goal);
        let mut exchanges = 0;
        for cell in 0..homes.len() {
            while homes[cell] as usize != cell {
                let home = homes[cell] as usize;
                homes.swap(cell, home);
                exchanges += 1;
            }
        }
        exchanges
    }
}

impl TryFrom<Vec<Vec<Tile>>> for Board {
    type Error = BoardError;

    fn try_from(rows: Vec<Vec<Tile>>) -> Result<Self, BoardError> {
        Self::from_rows(rows)
    }
}

impl From<Board> for Vec<Vec<Tile>> {
    fn from(board: Board) -> Self {
        board.rows().map(<[Tile]>::to_vec).collect()
    }
}
