//! Reads what a program printed into the statements that it makes. Nothing here judges them.

mod grid;
mod moves;
mod row;
mod sentence;
mod solvability;
mod step;
mod token;

use std::io::Read;

use board::{Board, Path, notation};

use grid::{Found, Grids};
pub(crate) use step::{changed_cells, step_between};

/// One thing that an output says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Statement {
    /// The board has no solution.
    Unsolvable,
    /// The board has one.
    Solvable,
    /// A number that is labelled as the number of moves.
    Count(Number),
    /// A number with no label, which may be the number of moves.
    Bare(Number),
    Board(Board),
    /// Rows of tiles that make no board, and why.
    BrokenBoard(String),
    Moves(Path),
    /// Other words, after which a program may start again or show a board again.
    Heading,
}

/// A number as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Number {
    /// `None` if it is negative, fractional or huge, as no true count is.
    pub(crate) value: Option<usize>,
    pub(crate) text: String,
}

impl Number {
    const LONGEST_QUOTE: usize = 20;

    fn new(text: &str) -> Self {
        let whole = text.strip_suffix(".0").unwrap_or(text).replace(',', "");
        Self { value: whole.parse().ok(), text: text.chars().take(Self::LONGEST_QUOTE).collect() }
    }

    /// -1 is the usual way to say that there is no solution.
    fn states(self, statement: fn(Self) -> Statement) -> Statement {
        if self.text == "-1" { Statement::Unsolvable } else { statement(self) }
    }
}

/// The text of `output`, with every line ended by `\n`.
pub(crate) fn decode(output: &[u8]) -> String {
    let mut bytes = Vec::with_capacity(output.len());
    notation::decode(output).read_to_end(&mut bytes).expect("memory can always be read");
    let text = String::from_utf8(bytes)
        .unwrap_or_else(|invalid| String::from_utf8_lossy(invalid.as_bytes()).into_owned());
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// Passes each statement of `text` to `visit`, in order and with its line number. `puzzle` gives
/// the shape of the boards to look for.
pub(crate) fn read(text: &str, puzzle: &Board, mut visit: impl FnMut(usize, Statement)) {
    let uncoloured = text.contains('\x1b').then(|| anstream::adapter::strip_str(text).to_string());
    let mut lines = (1..).zip(uncoloured.as_deref().unwrap_or(text).lines());
    let mut grids = Grids::new(puzzle);
    let mut previous = "";
    while let Some((number, line)) = lines.next() {
        let mut say = |statement| visit(number, statement);
        if row::is_numeric(line) {
            match grids.read(line, &mut lines) {
                Found::Board(board) => say(Statement::Board(board)),
                Found::Broken(reason) => say(Statement::BrokenBoard(reason)),
                Found::Nothing => sentence::lone_number(line, previous).into_iter().for_each(say),
            }
        } else if let Some(found) = moves::find(line, puzzle.shape()) {
            if found.path.len() > 1 {
                sentence::lone_number(found.before, "").into_iter().for_each(&mut say);
            }
            sentence::read(found.before, &mut say);
            say(Statement::Moves(found.path));
            sentence::read(found.after, &mut say);
        } else if let Some((label, board)) = grids.read_labelled(line) {
            sentence::read(label, &mut say);
            say(Statement::Board(board));
        } else {
            sentence::read(line, &mut say);
        }
        previous = line;
    }
}
