//! Shrinks a solver's failure to a small board, and names the mistake that fits the evidence.
//! Grading and fuzzing differ only in how many runs they allow for it.

mod answers;
mod fit;
pub(crate) mod models;
mod shrink;
mod small_puzzles;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub(crate) use answers::Trial;
use board::Board;
use fit::Models;
use shrink::Shrinking;
use small_puzzles::SmallPuzzles;
pub(crate) use small_puzzles::rank;

use crate::generated::MAX_CELLS;
use crate::judge::Judgement;
use crate::results::{Diagnosis, Mistake};
use crate::{Puzzle, Verdict};

/// A program that can be run on more puzzles, within a budget.
pub(crate) trait Rerun {
    fn may_run(&self) -> bool;

    fn run(&mut self, puzzle: &Puzzle) -> Judgement;
}

/// What diagnosis works out once, and then uses for every program.
pub(crate) struct Diagnoser {
    small_puzzles: SmallPuzzles,
    models: Models,
}

impl Diagnoser {
    /// A diagnoser for programs that are tested on `puzzles`.
    pub(crate) fn new<'a>(puzzles: impl Iterator<Item = &'a Puzzle>) -> Self {
        Self { small_puzzles: SmallPuzzles::new(puzzles), models: Models::default() }
    }

    /// Explains `failures`, which are one class of [`alike_failures`] among `trials`. There is no
    /// diagnosis unless some failing board is one that `may_show` allows.
    pub(crate) fn diagnose(
        &self,
        trials: &[Trial],
        failures: &[usize],
        may_show: impl Fn(&Board) -> bool,
        program: &mut dyn Rerun,
    ) -> Option<Diagnosis> {
        let failures: Vec<_> = failures.iter().map(|&place| &trials[place]).collect();
        let may_show = |board: &Board| board.tiles().len() <= MAX_CELLS && may_show(board);
        let mut shrinking = Shrinking::new(self, trials, &failures, &may_show)?;
        let reruns = shrinking.run(program);
        let (puzzle, judgement) = shrinking.smallest()?;

        let mut all: Vec<_> = trials.iter().collect();
        let plain = answers::common_mistake(&failures, &all);
        // The reruns went where the likeliest models fail, so they can refute those models.
        let reruns: Vec<_> = (reruns.iter())
            .map(|(puzzle, judgement)| Trial {
                puzzle,
                judgement: judgement.clone(),
                suspect: None,
            })
            .collect();
        all.extend(&reruns);
        let mistake = match plain {
            // A heavy weight also keeps a path's estimates low, and the models tell the two apart.
            None | Some(Mistake::PriorityWithoutMoves) => {
                self.models.mistake(&failures, &all).or(plain)
            }
            _ => plain,
        };
        Some(Diagnosis {
            mistake,
            board: puzzle.board.clone(),
            evidence: judgement.message.clone(),
        })
    }
}

/// Whether a verdict says something about the board, and not only about the set-up.
pub(crate) fn is_about_the_board(verdict: Verdict) -> bool {
    !matches!(verdict, Verdict::Correct | Verdict::BuildFailed | Verdict::CheckerError)
}

/// Whether a run went on until a limit stopped it, which makes it costly to repeat.
pub(crate) fn ran_out(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit)
}

/// The places of the failures that may have one cause, class by class.
pub(crate) fn alike_failures(trials: &[Trial]) -> Vec<Vec<usize>> {
    let is_like_the_first = |Trial { judgement, .. }: &Trial| {
        !judgement.verdict.is_of_an_answer() && judgement.message == trials[0].judgement.message
    };
    // No board explains a program that fails in the same words on all of several.
    if trials.len() > 1 && trials.iter().all(is_like_the_first) {
        return Vec::new();
    }
    let mut classes: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (place, Trial { puzzle, judgement, .. }) in trials.iter().enumerate() {
        if is_about_the_board(judgement.verdict) {
            classes.entry((judgement.verdict, puzzle.is_solvable())).or_default().push(place);
        }
    }
    classes.into_values().collect()
}
