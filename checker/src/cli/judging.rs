//! The options of every command that judges answers.

use board::MoveNotation;
use clap::{Args, ValueEnum};

use crate::judge::{Expect, Rules};

#[derive(Clone, Debug, Default, Args)]
pub(super) struct JudgeArgs {
    /// Say what the answer to a solvable puzzle must be [default: shortest-path]
    #[arg(long, value_enum, value_name = "WHAT")]
    expect: Option<Expect>,
    #[command(flatten)]
    reading: ReadingArgs,
}

/// How an answer is read.
#[derive(Clone, Debug, Default, Args)]
pub(super) struct ReadingArgs {
    /// Accept only the exact layout of Princeton's assignment, and only exit status 0
    #[arg(long)]
    pub strict: bool,
    /// Say what moves in a direction such as "left" [default: blank]
    #[arg(long, value_enum, value_name = "MOVER")]
    pub notation: Option<Mover>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(super) enum Mover {
    /// A direction says where the blank goes
    Blank,
    /// A direction says where the tile goes
    Tile,
}

impl JudgeArgs {
    pub(super) fn rules(&self) -> Rules {
        self.reading.rules(self.expect.unwrap_or_default())
    }
}

impl ReadingArgs {
    pub(super) fn rules(&self, expect: Expect) -> Rules {
        let notation = match self.notation {
            Some(Mover::Tile) => MoveNotation::Tile,
            _ => MoveNotation::Blank,
        };
        Rules { expect, strict: self.strict, notation }
    }
}
