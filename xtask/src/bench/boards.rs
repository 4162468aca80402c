//! Where the boards of a case come from.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use board::{Board, Goal};
use solver::cli::files::read_board;
use solver::generate::{Generator, Kind};

pub(super) enum Source {
    /// A size and a count.
    Random(&'static str, usize),
    /// A size, a shortest length and a count.
    Depth(&'static str, usize, usize),
    /// A size, a number of random moves from the goal, and a count.
    Scrambled(&'static str, usize, usize),
    /// A table under `benchmarks/`, and the ids to take; all of them if there are none.
    Listed(&'static str, &'static [&'static str]),
    /// The solvable files under `princeton/` whose names start with this.
    Assignment(&'static str),
}

pub(super) struct Sample {
    pub(super) board: Board,
    /// Published, or claimed by the first entrant that proved it.
    pub(super) shortest: Option<usize>,
}

impl Source {
    /// `None` if the boards are outside data, and there is none.
    pub(super) fn boards(
        &self,
        goal: &Goal,
        seed: u64,
        data: Option<&Path>,
    ) -> Result<Option<Vec<Sample>>> {
        let generate = |size: &str, kind, count, shortest| -> Result<Vec<Sample>> {
            let mut generator = Generator::new(size.parse()?, goal, kind, seed)?;
            (0..count).map(|_| Ok(Sample { board: generator.board()?, shortest })).collect()
        };
        match (self, data) {
            (&Self::Random(size, count), _) => generate(size, Kind::Solvable, count, None),
            (&Self::Depth(size, moves, count), _) => {
                generate(size, Kind::Moves(moves), count, Some(moves))
            }
            (&Self::Scrambled(size, moves, count), _) => {
                generate(size, Kind::Scramble(moves), count, None)
            }
            (Self::Listed(name, ids), Some(data)) => {
                listed(&data.join(format!("benchmarks/{name}.tsv")), ids)
            }
            (Self::Assignment(prefix), Some(data)) => assignment(&data.join("princeton"), prefix),
            (_, None) => return Ok(None),
        }
        .map(Some)
    }
}

/// The rows of a table of three columns, its header first.
fn table(path: &Path) -> Result<Vec<[String; 3]>> {
    let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
    let row = |line: &str| line.split('\t').map(String::from).collect::<Vec<_>>().try_into().ok();
    let rows = text.lines().map(row).collect::<Option<Vec<_>>>().filter(|rows| !rows.is_empty());
    rows.with_context(|| format!("{} is not a table of three columns", path.display()))
}

fn listed(path: &Path, ids: &[&str]) -> Result<Vec<Sample>> {
    let rows = table(path)?;
    let has_shortest = rows[0][1] == "shortest";
    let chosen = rows[1..].iter().filter(|[id, ..]| ids.is_empty() || ids.contains(&id.as_str()));
    let sample = |[_, length, tiles]: &[String; 3]| {
        Ok(Sample {
            board: tiles.parse()?,
            shortest: has_shortest.then(|| length.parse()).transpose()?,
        })
    };
    chosen.map(sample).collect()
}

fn assignment(folder: &Path, prefix: &str) -> Result<Vec<Sample>> {
    let rows = table(&folder.join("expected.tsv"))?;
    let chosen = rows[1..]
        .iter()
        .filter(|[file, _, length]| file.starts_with(prefix) && length != "unsolvable");
    let sample = |[file, _, length]: &[String; 3]| {
        Ok(Sample {
            board: read_board(&folder.join(file), None)?.board,
            shortest: Some(length.parse()?),
        })
    };
    chosen.map(sample).collect()
}
