//! The differences between two snapshots.

use std::cmp::{Ordering, Reverse};
use std::collections::{HashMap, HashSet};
use std::fmt;

use super::Entry;
use crate::Verdict;

/// One puzzle whose answer is not as recorded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// Which way it went.
    pub kind: ChangeKind,
    /// The puzzle's name.
    pub name: String,
    /// What was and what is.
    pub detail: String,
}

/// Which way an answer changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeKind {
    /// It is worse.
    Regressed,
    /// The puzzle was not run, so nothing shows that it still passes.
    Missing,
    /// It is better.
    Improved,
    /// It is different, and no better or worse.
    Changed,
    /// The puzzle is not in the snapshot.
    New,
}

impl ChangeKind {
    /// Whether it fails the comparison.
    pub fn is_regression(self) -> bool {
        matches!(self, Self::Regressed | Self::Missing)
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = format!("{:?}", self.kind).to_lowercase();
        write!(f, "{kind:9}  {}: {}", self.name, self.detail)
    }
}

/// What has changed from `old` to `new`. Puzzles are matched by their boards.
pub fn compare(old: &[Entry], new: &[Entry]) -> Vec<Change> {
    let by_board: HashMap<_, _> = old.iter().map(|entry| (&entry.board, entry)).collect();
    let run: HashSet<_> = new.iter().map(|entry| &entry.board).collect();
    let change = |kind, entry: &Entry, detail| Change { kind, name: entry.name.clone(), detail };

    let changed = new.iter().filter_map(|now| {
        let is_plain = matches!(now.verdict, Verdict::Correct | Verdict::NotShortest);
        let reason = if is_plain { String::new() } else { format!(": {}", now.message) };
        let Some(was) = by_board.get(&now.board) else {
            return Some(change(ChangeKind::New, now, format!("{now}{reason}")));
        };
        let kind = match merit(now).cmp(&merit(was)) {
            Ordering::Less => ChangeKind::Regressed,
            Ordering::Greater => ChangeKind::Improved,
            Ordering::Equal if (now.verdict, now.length) != (was.verdict, was.length) => {
                ChangeKind::Changed
            }
            Ordering::Equal if now.moves == was.moves => return None,
            Ordering::Equal => {
                return Some(change(
                    ChangeKind::Changed,
                    now,
                    "another path of the same length".into(),
                ));
            }
        };
        Some(change(kind, now, format!("was {was}, now {now}{reason}")))
    });
    let missing = old.iter().filter(|was| !run.contains(&was.board));
    let missing =
        missing.map(|was| change(ChangeKind::Missing, was, format!("was {was}, now not run")));
    changed.chain(missing).collect()
}

/// A right answer beats a path that is only too long, which beats any failure. Among paths, the
/// shorter is the better.
fn merit(entry: &Entry) -> (u8, Reverse<Option<usize>>) {
    match entry.verdict {
        Verdict::Correct => (2, Reverse(entry.length)),
        Verdict::NotShortest => (1, Reverse(entry.length)),
        _ => (0, Reverse(None)),
    }
}
