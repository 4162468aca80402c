//! Moves on the command line.

use std::io;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use board::notation::{ReadMovesError, decode};
use board::{Board, MoveNotation, Tile};
use clap::Args;

use super::args::one_of;
use super::files;

/// `--notation`.
#[derive(Clone, Copy, Debug, Args)]
pub(super) struct NotationArgs {
    /// Choose how moves are printed and read
    #[arg(long, default_value_t, value_parser = one_of(NOTATIONS, MoveNotation::name))]
    pub(super) notation: MoveNotation,
}

const NOTATIONS: [(MoveNotation, &str); 3] = [
    (MoveNotation::Blank, "A letter says where the blank goes, as in rrd"),
    (MoveNotation::Tile, "A letter says where a tile slides, as in LLU. L2U is read too"),
    (MoveNotation::Number, "A number says which tile slides, as in 4 5 6"),
];

impl NotationArgs {
    /// The path that an argument gives for the board from `input`. The argument is the moves themselves,
    /// `@FILE`, or `-` for standard input.
    pub(super) fn read(
        self,
        argument: &str,
        board: &Board,
        input: &Path,
    ) -> anyhow::Result<board::Path> {
        let Some(file) = argument.strip_prefix('@').or((argument == "-").then_some("-")) else {
            return self.parse(board, argument);
        };
        ensure!(
            file != "-" || input != "-",
            "the board and the moves cannot both come from standard input"
        );
        let text =
            io::read_to_string(decode(files::open(file.as_ref())?)).context(file.to_owned())?;
        self.parse(board, &text).context(file.to_owned())
    }

    fn parse(self, board: &Board, text: &str) -> anyhow::Result<board::Path> {
        self.notation.read(board, text).map_err(|error| match &error {
            ReadMovesError::NotADirection(word) if word.parse::<Tile>().is_ok() => {
                anyhow!("{error}. To name the tiles that slide, pass --notation number")
            }
            _ => error.into(),
        })
    }
}
