//! A set of boards as a folder of files, with their key.

use std::collections::HashSet;
use std::io;
use std::path::Path;
use std::{fs, iter};

use anyhow::{Context, bail};
use board::{Board, Goal};

use super::key::{Key, Row};
use crate::cli::files;
use crate::generate::Kind;
use crate::{ALWAYS_PROVEN_CELLS, Engine, Options};

/// A large board is solved for the key only if it is this near to its goal. On any other, a proof is
/// unlikely and slow to fail.
const MOST_MOVES_SOLVED: usize = 100;

/// Writes `boards`, each of the kind beside it. Nothing is written if a file holds another board, as that
/// may have been handed out, or have its length on record.
pub(super) fn write(folder: &Path, boards: &[(Board, Kind)], goal: &Goal) -> anyhow::Result<()> {
    let key = Key::open(folder)?;
    let rows = rows(boards, goal)?;
    let mut new = Vec::new();
    for ([name, ..], (board, _)) in iter::zip(&rows, boards) {
        let path = folder.join(name);
        match fs::read(&path) {
            Ok(old) if old == board.to_string().as_bytes() => {}
            Ok(_) => {
                bail!("{} holds another board; remove it, or use another folder", path.display())
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                new.push((name.as_str(), board));
            }
            Err(error) => return Err(error).context(format!("cannot read {}", path.display())),
        }
    }
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    // The key goes first, so that an interruption leaves no board beside the length of another.
    let names: HashSet<_> = new.iter().map(|&(name, _)| name).collect();
    key.write(&rows, |name| names.contains(name))?;
    for (name, board) in new {
        files::replace(&folder.join(name), |file| write!(file, "{board}"))?;
    }
    Ok(())
}

fn rows(boards: &[(Board, Kind)], goal: &Goal) -> anyhow::Result<Vec<Row>> {
    let is_solved = |(board, kind): &(Board, Kind)| {
        board.shape().cells() <= ALWAYS_PROVEN_CELLS
            || matches!(
                kind,
                Kind::Moves(..=MOST_MOVES_SOLVED) | Kind::Scramble(..=MOST_MOVES_SOLVED)
            )
    };
    let solved: Vec<_> = boards.iter().filter(|it| is_solved(it)).map(|it| it.0.clone()).collect();
    let mut engine = Engine::new(Options { goal: goal.clone(), ..Options::default() });
    let mut answers = engine.answers(&solved)?.into_iter();
    let digits = boards.len().to_string().len();
    let row = |(number, entry): (usize, &(Board, Kind))| {
        let answer = is_solved(entry).then(|| answers.next()).flatten();
        let proven = answer.as_ref().and_then(|answer| {
            answer.solution().filter(|it| it.is_optimal() || entry.1 == Kind::Moves(it.moves.len()))
        });
        let found = proven.map_or(String::new(), |it| it.moves.len().to_string());
        let (label, shortest) = match entry.1 {
            Kind::Moves(moves) => (format!("{moves:02}"), moves.to_string()),
            Kind::Unsolvable => ("unsolvable".to_owned(), "unsolvable".to_owned()),
            Kind::Scramble(moves) => (format!("scramble{moves}"), found),
            _ => ("random".to_owned(), found),
        };
        let name = format!("{}-{label}-{number:0digits$}.txt", entry.0.shape());
        [name, shortest, proven.map_or(String::new(), |it| it.moves.to_string()), goal.to_string()]
    };
    Ok(iter::zip(1.., boards).map(row).collect())
}
