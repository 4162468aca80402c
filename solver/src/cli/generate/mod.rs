//! `solver generate`.

mod folder;
mod key;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use board::Shape;
use clap::Args;

use super::args::BoardArgs;
use super::console::{Console, Work};
use super::terminal::tell;
use crate::generate::{Generator, Kind};

const EXAMPLES: &str = "\
Examples:
  solver generate --size 4x4 --count 100 --seed 1 | solver --format moves
  solver generate --size 3x3 --moves 5..20 --distinct --count 30 --output homework
  solver generate --size 5x5 --scramble 40
  solver generate --size 3x5 --goal snail --unsolvable

A seed gives the same boards on every platform and in every release.";

#[derive(Clone, Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct GenerateArgs {
    /// Make boards of this many rows and columns, such as 3x5
    #[arg(long, value_name = "RxC", required_unless_present = "goal")]
    size: Option<Shape>,
    /// Make this many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Make the boards that this number stands for [default: a new number each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Make boards whose shortest solution has exactly this many moves. A range such as 5..20 works too
    #[arg(long, value_name = "D", value_parser = parse_lengths, group = "kind")]
    moves: Option<Kind>,
    /// Make each board by playing this many random moves from the goal
    #[arg(long, value_name = "N", group = "kind")]
    scramble: Option<usize>,
    /// Make boards that cannot reach the goal
    #[arg(long, group = "kind")]
    unsolvable: bool,
    /// Never make the same board twice
    #[arg(long)]
    distinct: bool,
    /// Choose what counts as solved. This is standard (the default), blank-first, snail, a board, or a file that
    /// holds one
    #[arg(long)]
    goal: Option<String>,
    /// Write each board to a file in this folder, in the assignment's layout. Their shortest
    /// solutions go to
    /// expected.tsv
    #[arg(long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

impl GenerateArgs {
    /// The kind of board that the flags ask for.
    fn kind(&self) -> Kind {
        let shuffled = if self.unsolvable { Kind::Unsolvable } else { Kind::Solvable };
        self.moves.or(self.scramble.map(Kind::Scramble)).unwrap_or(shuffled)
    }
}

fn parse_lengths(text: &str) -> Result<Kind, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    match (least.parse(), most.trim_start_matches('=').parse()) {
        (Ok(least), Ok(most)) => Ok(Kind::Between(least, most)),
        _ => Err("write a number of moves, or a range such as 5..20"),
    }
}

pub(super) fn run(args: &GenerateArgs) -> anyhow::Result<ExitCode> {
    let (goal, layout) = BoardArgs { goal: args.goal.clone(), size: args.size }.resolve()?;
    anyhow::ensure!(!layout.is_paired, "--goal paired is for reading files; name the goal");
    let shape = layout.size.context("--size is needed, unless --goal is a board")?;
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let console = Console::watched()?;
    console.during(Work::Generating, || {
        let mut generator = Generator::new(shape, &goal, args.kind(), seed)?;
        if args.distinct {
            generator = generator.distinct();
        }
        // A set that may turn out impossible is made whole before any of it is written.
        let mut set = Vec::new();
        for number in 1..=args.count {
            let (board, kind) = generator.board_and_kind()?;
            let mut screen = console.lock();
            if args.distinct || args.output.is_some() {
                set.push((board, kind));
            } else {
                writeln!(screen.output(), "{}", board.one_line())?;
            }
            // Such a board is slow to come, so it is a good time to learn that the reader has left.
            if matches!(kind, Kind::Moves(_)) {
                screen.flush()?;
            }
            screen.finished = number;
        }
        match &args.output {
            Some(folder) => folder::write(folder, &set, &goal)?,
            None => {
                for (board, _) in set {
                    writeln!(console.lock().output(), "{}", board.one_line())?;
                }
            }
        }
        Ok(ExitCode::SUCCESS)
    })
}

fn fresh_seed() -> u64 {
    let seed = RandomState::new().hash_one(());
    if io::stderr().is_terminal() {
        tell(format_args!("To repeat these boards, add --seed {seed}"));
    }
    seed
}
