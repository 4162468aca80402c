//! Finds boards of a known shape among lines of numbers.

use board::{BLANK, Board, Shape, Tile};

use super::{row, step_between};

/// What starts on a line of numbers.
pub(super) enum Found {
    Board(Board),
    /// Rows of tiles that make no board, and why.
    Broken(String),
    Nothing,
}

/// Numbered lines that can be read ahead.
pub(super) trait Lines<'a>: Iterator<Item = (usize, &'a str)> + Clone {}
impl<'a, I: Iterator<Item = (usize, &'a str)> + Clone> Lines<'a> for I {}

/// Reads the boards of one output, in order.
pub(super) struct Grids {
    shape: Shape,
    /// The last board read, or at first the puzzle.
    previous: Board,
    size_line: String,
}

impl Grids {
    pub(super) fn new(puzzle: &Board) -> Self {
        let shape = puzzle.shape();
        let size_line = if shape.is_square() {
            shape.rows().to_string()
        } else {
            format!("{} {}", shape.rows(), shape.cols())
        };
        Self { shape, previous: puzzle.clone(), size_line }
    }

    /// Reads the board that starts at `line`, and takes its other lines from `rest`.
    pub(super) fn read<'a>(&mut self, line: &'a str, rest: &mut impl Lines<'a>) -> Found {
        if row::is_rule(line) {
            return Found::Nothing;
        }
        let mut after = rest.clone();
        let mut found = self.grid(line, &mut after);
        let is_size = line.trim() == self.size_line;
        if is_size || row::fields(line).nth(1).is_none() {
            // On a narrow board a lone number can pass for a row. Take it as one only if the board
            // that it then starts follows from the last.
            let mut below = rest.clone();
            let next = below.next().filter(|(_, next)| row::is_numeric(next));
            let headed = next.map(|(_, next)| self.grid(next, &mut below));
            match (&found, headed) {
                (Found::Board(board), _) if self.follows(board) => {}
                (_, Some(board @ Found::Board(_))) if is_size => (found, after) = (board, below),
                (Found::Broken(_), _) | (_, Some(Found::Board(_))) => return Found::Nothing,
                _ => {}
            }
        }
        if let Found::Board(board) = &found {
            self.previous.clone_from(board);
        }
        if !matches!(found, Found::Nothing) {
            *rest = after;
        }
        found
    }

    /// Reads a label and a whole board from one line, as in `Step 1: 1 2/3 0`.
    pub(super) fn read_labelled<'a>(&mut self, line: &'a str) -> Option<(&'a str, Board)> {
        let (label, tiles) = line.rsplit_once([':', '='])?;
        match row::is_numeric(tiles).then(|| self.read(tiles, &mut std::iter::empty()))? {
            Found::Board(board) => Some((label, board)),
            Found::Broken(_) | Found::Nothing => None,
        }
    }

    fn follows(&self, board: &Board) -> bool {
        *board == self.previous || step_between(&self.previous, board).is_some()
    }

    fn grid<'a>(&self, first: &'a str, rest: &mut impl Lines<'a>) -> Found {
        let (cells, mut tiles) = (self.shape.cells(), Vec::new());
        let rows = self.read_rows(first, rest.clone(), &mut tiles);
        let in_rows = (tiles.len() == cells).then(|| Board::new(self.shape, tiles.as_slice()));
        if let Some(Ok(board)) = in_rows {
            *rest = rows;
            return Found::Board(board);
        }
        let mut flat = Vec::new();
        if row::read_full(first, cells, &mut flat) {
            match Board::new(self.shape, flat) {
                Ok(board) => return Found::Board(board),
                Err(error) if tiles.is_empty() => return Found::Broken(error.to_string()),
                Err(_) => {}
            }
        }
        let is_a_row = row::fields(first).count() == self.shape.cols()
            && tiles.iter().take(self.shape.cols()).any(|&tile| (tile as usize) < cells);
        let reason = match in_rows {
            Some(Err(error)) => error.to_string(),
            _ if is_a_row => format!("a {} board has more tiles", self.shape),
            _ => return Found::Nothing,
        };
        *rest = rows;
        Found::Broken(reason)
    }

    /// Appends the tiles of up to a board's rows, and returns the lines after them.
    fn read_rows<'a, L: Lines<'a>>(&self, first: &'a str, mut rest: L, tiles: &mut Vec<Tile>) -> L {
        let cols = self.shape.cols();
        let (mut full, mut short) = (None, None);
        let (mut next, mut ahead) = (Some(first), rest.clone());
        while let Some(line) = next.filter(|line| row::is_numeric(line)) {
            let start = tiles.len();
            if row::read_full(line, cols, tiles) {
                full = Some(line);
            } else if short.is_none() && row::read_spaced(line, cols - 1, tiles) {
                tiles.push(BLANK);
                short = Some((start, line));
            } else {
                break;
            }
            rest = ahead.clone();
            if tiles.len() == self.shape.cells() {
                break;
            }
            next = ahead.by_ref().map(|(_, line)| line).find(|line| !row::is_rule(line));
        }
        if let (Some((start, short)), Some(full)) = (short, full) {
            let padding = (self.shape.cells() - 1).ilog10() as usize;
            let column = row::blank_column(short, full, padding);
            tiles[start + column..start + cols].rotate_right(1);
        }
        rest
    }
}
