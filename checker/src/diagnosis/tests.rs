use std::collections::HashSet;

use super::*;
use crate::generated::{Estimate, Flaw, Search, Target, cases};
use crate::settings::Testing;

/// A program that is a function from a puzzle to a length, with so many runs left.
struct Modelled<F>(F, usize);

impl<F: Fn(&Puzzle) -> Option<usize>> Rerun for Modelled<F> {
    fn may_run(&self) -> bool {
        self.1 > 0
    }

    fn run(&mut self, puzzle: &Puzzle) -> Judgement {
        self.1 -= 1;
        let length = puzzle.shortest.and_then(|_| self.0(puzzle));
        let verdict = match length {
            _ if length == puzzle.shortest => Verdict::Correct,
            Some(_) => Verdict::NotShortest,
            None => Verdict::WrongSolvability,
        };
        Judgement { length, ..Judgement::new(verdict, "") }
    }
}

struct Class(Vec<Puzzle>, Diagnoser);

impl Class {
    fn new(seed: u64) -> Self {
        let cases = cases("", &Testing::default(), seed, &HashSet::new()).unwrap();
        let puzzles: Vec<_> = cases.into_iter().map(|case| case.puzzle).collect();
        let diagnoser = Diagnoser::new(puzzles.iter());
        Self(puzzles, diagnoser)
    }

    fn diagnose(
        &self,
        is_hidden: bool,
        length: impl Fn(&Puzzle) -> Option<usize>,
    ) -> Option<Diagnosis> {
        let mut program = Modelled(length, self.0.len() + 3);
        let trial = |puzzle| Trial { puzzle, judgement: program.run(puzzle), suspect: None };
        let trials: Vec<_> = self.0.iter().map(trial).collect();
        let may_show = |board: &Board| !is_hidden || self.0.iter().all(|it| it.board != *board);
        self.1.diagnose(&trials, &alike_failures(&trials)[0], may_show, &mut program)
    }
}

fn length(search: Search, cap: u64) -> impl Fn(&Puzzle) -> Option<usize> {
    move |puzzle| search.run(&Target::new(&puzzle.goal), &puzzle.board, cap).length
}

fn weighted(tenths: u32) -> Vec<Search> {
    Search::variants(Estimate::Weighted(tenths)).collect()
}

#[test]
fn each_modelled_mistake_is_named() {
    for seed in 0..2 {
        let class = Class::new(seed);
        for (searches, mistake) in [
            (Flaw::BlankCounted.searches(), Mistake::BlankCounted),
            (Flaw::ConflictsByPairs.searches(), Mistake::ConflictsByPairs),
            (Flaw::KeepsFirstPath.searches(), Mistake::FirstPathKept),
            (weighted(13), Mistake::WeightedEstimate),
            (weighted(20), Mistake::WeightedEstimate),
        ] {
            for search in searches.into_iter().step_by(7) {
                let named = class.diagnose(false, length(search, 100_000)).unwrap().mistake;
                assert_eq!(named, Some(mistake), "{search:?} under seed {seed}");
            }
        }
        // A weight between two of the models may go unnamed, but never gets another name.
        for search in weighted(14).into_iter().step_by(7) {
            let named = class.diagnose(false, length(search, 100_000)).unwrap().mistake;
            assert!(
                matches!(named, None | Some(Mistake::WeightedEstimate)),
                "{search:?}: {named:?}"
            );
        }
        let capped = class.diagnose(false, length(Search::RIGHT, 1000));
        assert_eq!(capped.unwrap().mistake, Some(Mistake::SearchGivesUp));
    }
}

#[test]
fn failures_that_fit_no_model_are_given_no_name() {
    let class = Class::new(0);
    let detours = |extra: fn(&Puzzle) -> usize| move |it: &Puzzle| Some(it.shortest? + extra(it));
    for extra in [
        |_: &Puzzle| 2,
        |it: &Puzzle| 2 * (it.board.blank() % 2),
        |it: &Puzzle| 2 * it.shortest.unwrap(),
    ] {
        assert_eq!(class.diagnose(false, detours(extra)).unwrap().mistake, None);
    }
    let erratic = class.diagnose(false, |it| it.shortest.filter(|moves| moves % 3 != 1));
    assert_eq!(erratic.unwrap().mistake, None);
}

#[test]
fn three_runs_find_as_short_a_failure_as_trying_every_board_does() {
    let class = Class::new(0);
    let ranked = class.1.small_puzzles.of_goals(|goal| goal.dimension() == 3).next().unwrap();
    for search in weighted(30).into_iter().step_by(5) {
        let program = length(search, 100_000);
        let least =
            ranked.iter().find(|it| it.is_solvable() && program(it) != it.shortest).unwrap();
        let shown = class.diagnose(false, program).unwrap().board;
        assert_eq!(solver::Solver::new(&shown).unwrap().moves(), least.shortest, "{search:?}");
    }
}

#[test]
fn a_hidden_board_is_never_shown() {
    let class = Class::new(0);
    let shown = class.diagnose(true, length(weighted(20)[0], 100_000)).unwrap().board;
    assert!(class.0.iter().all(|it| it.board != shown));
    let tested = |puzzle: &Puzzle| class.0.iter().any(|it| it.board == puzzle.board);
    assert_eq!(
        class.diagnose(true, |it| it.shortest.filter(|&moves| moves < 2 || !tested(it))),
        None
    );
}
