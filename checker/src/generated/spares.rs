//! A second chance for a program that does not finish on a large unsolvable board.
//!
//! A right program may search a twin that is too far from the goal. So it gets every board that is
//! the goal with two tiles exchanged. Whichever two its twin exchanges, on one of these boards that
//! twin is the goal itself, and the program answers at once.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::Case;
use super::astar_cost::MAX_CELLS_FOR_ANY_TWIN;
use crate::attempt::Attempt;
use crate::rearrange::exchanges;
use crate::run::Limits;
use crate::{Puzzle, Verdict};

/// The numbers of cells at which boards have spares. A larger board would have too many.
pub(super) const SERVED: RangeInclusive<usize> = MAX_CELLS_FOR_ANY_TWIN + 1..=16;
/// The milliseconds that a program may need to start. The spares are many, so each is given only
/// twice the first of these in which the program finishes on the solved board.
const STARTS: [u64; 10] = [20, 30, 45, 70, 100, 150, 220, 330, 500, 750];

/// One program's attempts at puzzles of one goal. It is given the spares at most once.
#[derive(Default)]
pub(crate) struct Spares {
    were_tried: bool,
    /// The attempt at a spare that stands in for an unfinished one.
    pass: Option<Attempt>,
}

impl Spares {
    /// Has `run` attempt a puzzle. Reaching a limit is forgiven if it then passes a spare.
    pub(crate) fn attempt<E>(
        &mut self,
        case: &Case,
        limits: Limits,
        mut run: impl FnMut(&Puzzle, Limits) -> Result<Attempt, E>,
    ) -> Result<Attempt, E> {
        let first = run(&case.puzzle, limits)?;
        if !case.has_spares || !is_unfinished(&first) {
            return Ok(first);
        }
        if !std::mem::replace(&mut self.were_tried, true) {
            self.pass = first_pass(&case.puzzle, limits, run)?;
        }
        Ok(self.pass.clone().unwrap_or(first))
    }
}

fn is_unfinished(attempt: &Attempt) -> bool {
    matches!(attempt.judgement.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
}

fn first_pass<E>(
    puzzle: &Puzzle,
    limits: Limits,
    mut run: impl FnMut(&Puzzle, Limits) -> Result<Attempt, E>,
) -> Result<Option<Attempt>, E> {
    let goal = &puzzle.goal;
    let within = |millis| Limits { cpu: Duration::from_millis(millis).min(limits.cpu), ..limits };
    let solved = Puzzle { board: goal.clone(), shortest: Some(0), ..puzzle.clone() };
    for start in STARTS {
        if is_unfinished(&run(&solved, within(start))?) {
            continue;
        }
        for board in exchanges(goal).filter(|board| board.blank() == goal.blank()) {
            let attempt = run(&Puzzle { board, ..puzzle.clone() }, within(2 * start))?;
            if !is_unfinished(&attempt) {
                // A spare that the checker failed to run might have been passed.
                let verdict = attempt.judgement.verdict;
                let stands = verdict.is_correct() || verdict == Verdict::CheckerError;
                return Ok(stands.then_some(attempt));
            }
        }
        break;
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use board::{Board, Goal};

    use super::*;
    use crate::judge::Judgement;
    use crate::rearrange::exchanged;
    use crate::results::Credit;

    /// The verdict on a program that has its `ending` only if the board or its twin is the goal.
    fn verdict(goal: &Goal, ending: Verdict, twin: impl Fn(&Board) -> Board) -> Verdict {
        let board = "5 1 0 3/9 6 2 4/13 10 7 8/14 11 15 12".parse().unwrap();
        let puzzle = Puzzle::new("", board, goal).unwrap();
        let case = Case { has_spares: true, ..Case::new(puzzle, Credit::Unsolvable) };
        let run = |Puzzle { board, goal, .. }: &Puzzle, limits: Limits| {
            let finishes = limits.cpu.as_millis() >= 150 && [board, &twin(board)].contains(&goal);
            let verdict = if finishes { ending } else { Verdict::TimeLimit };
            Ok::<_, ()>(Attempt::new(Judgement::new(verdict, ""), Vec::new()))
        };
        Spares::default().attempt(&case, Limits::default(), run).unwrap().judgement.verdict
    }

    #[test]
    fn every_twin_passes_and_a_program_without_one_does_not() {
        for goal in &Goal::NAMED {
            for (first, last) in (0..15).flat_map(|last| (0..last).map(move |first| (first, last)))
            {
                let by_place = |board: &Board| {
                    let cell = |nth| nth + usize::from(nth >= board.blank());
                    exchanged(board, cell(first), cell(last))
                };
                assert_eq!(
                    verdict(goal, Verdict::Correct, by_place),
                    Verdict::Correct,
                    "{first} {last}"
                );
            }
            assert_eq!(verdict(goal, Verdict::Correct, Board::clone), Verdict::TimeLimit);
        }
    }

    #[test]
    fn the_checkers_failure_on_a_spare_is_not_charged() {
        let after = |ending| verdict(&Goal::Standard, ending, Board::twin);
        assert_eq!(after(Verdict::CheckerError), Verdict::CheckerError);
        assert_eq!(after(Verdict::Crash), Verdict::TimeLimit);
    }
}
