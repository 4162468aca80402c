//! Looks for a smaller board on which a program fails. Runs are few, so the likeliest come first.

use board::Board;

use super::{Diagnoser, Rerun, Trial, rank};
use crate::generated::{Search, Weight};
use crate::judge::Judgement;
use crate::{Puzzle, Verdict};

/// If no failing board may be shown, one of so many more moves will do.
const LEEWAY: usize = 4;

/// A search for the smallest board on which a program gets one verdict.
pub(super) struct Shrinking<'a> {
    diagnoser: &'a Diagnoser,
    may_show: &'a dyn Fn(&Board) -> bool,
    verdict: Verdict,
    is_solvable: bool,
    /// Every run so far, whether of a test or of this search.
    runs: Vec<(Puzzle, Judgement)>,
}

impl<'a> Shrinking<'a> {
    pub(super) fn new(
        diagnoser: &'a Diagnoser,
        trials: &[Trial],
        failures: &[&Trial],
        may_show: &'a dyn Fn(&Board) -> bool,
    ) -> Option<Self> {
        let first = failures.first()?;
        let (verdict, is_solvable) = (first.judgement.verdict, first.puzzle.is_solvable());
        let alike = trials.iter().filter(|it| it.puzzle.is_solvable() == is_solvable);
        let runs = alike.map(|it| (it.puzzle.clone(), it.judgement.clone())).collect();
        Some(Self { diagnoser, may_show, verdict, is_solvable, runs })
    }

    /// Runs `program` until its runs are spent or nothing is left to try, and returns those runs.
    pub(super) fn run(&mut self, program: &mut dyn Rerun) -> Vec<(Puzzle, Judgement)> {
        let tests = self.runs.len();
        while program.may_run()
            && let Some(puzzle) = self.next()
        {
            let judgement = program.run(&puzzle);
            self.runs.push((puzzle, judgement));
        }
        self.runs[tests..].to_vec()
    }

    /// The smallest failure that may be shown.
    pub(super) fn smallest(&self) -> Option<&(Puzzle, Judgement)> {
        self.least_failure(self.may_show)
    }

    fn least_failure(&self, counts: &dyn Fn(&Board) -> bool) -> Option<&(Puzzle, Judgement)> {
        let failures = self.runs.iter().filter(|it| it.1.verdict == self.verdict);
        failures.filter(|it| counts(&it.0.board)).min_by_key(|it| rank(&it.0))
    }

    /// The next puzzle to try: where the models fail, then halfway down, then a move nearer the
    /// goal, and last every small puzzle in turn.
    fn next(&self) -> Option<Puzzle> {
        let shown = self.least_failure(self.may_show).map(|it| &it.0);
        let failing = shown.or_else(|| Some(&self.least_failure(&|_| true)?.0))?;
        let (cells, moves) = rank(failing);
        let bound = (cells, if shown.is_some() { moves } else { moves + LEEWAY });
        // A program need not handle a shape or a goal that it is not tested on.
        let is_used = |goal: &Board| self.runs.iter().any(|(puzzle, _)| puzzle.goal == *goal);
        let lists =
            || self.diagnoser.small_puzzles.of_goals(|it| it.tiles().len() <= cells && is_used(it));
        let ranked = || lists().flatten().filter(|it| it.is_solvable() == self.is_solvable);
        let is_worth_a_run = |puzzle: &&Puzzle| {
            rank(puzzle) < bound
                && (self.may_show)(&puzzle.board)
                && self.runs.iter().all(|(tried, _)| tried.board != puzzle.board)
                && Weight::Heavy.allows(&puzzle.board, &puzzle.goal)
        };

        let forecast = self.forecast(lists()).into_iter().find(is_worth_a_run).cloned();
        let found = forecast.or_else(|| {
            let passed =
                self.runs.iter().filter(|it| it.1.verdict.is_correct()).map(|it| rank(&it.0));
            let floor = passed.filter(|&it| it < (cells, moves)).max()?;
            let halfway = usize::midpoint(if floor.0 == cells { floor.1 } else { 0 }, moves + 1);
            // The boards on the way from a hidden one would give it away.
            let on_the_way = std::iter::successors(shown.cloned(), |it| self.nearer(it).next());
            let mut near = (on_the_way.skip(moves.saturating_sub(halfway)).take(1))
                .chain(shown.into_iter().flat_map(|it| self.nearer(it)));
            let mut stand_ins =
                ranked().filter(|it| shown.is_none() && rank(it) >= (cells, halfway));
            near.find(|it| is_worth_a_run(&it)).or_else(|| stand_ins.find(is_worth_a_run).cloned())
        });
        found.or_else(|| ranked().find(is_worth_a_run).cloned())
    }

    /// The puzzles on which the models that are most like the program fail, the smallest first.
    fn forecast(&self, lists: impl Iterator<Item = &'a [Puzzle]>) -> Vec<&'a Puzzle> {
        let is_too_long = |(puzzle, judgement): &(Puzzle, Judgement)| {
            let detour =
                judgement.length.zip(puzzle.shortest).and_then(|(it, least)| it.checked_sub(least));
            judgement.verdict == self.verdict && detour.is_some_and(|it| it > 0 && it % 2 == 0)
        };
        let is_of_length = matches!(self.verdict, Verdict::NotShortest | Verdict::WrongCount);
        if !is_of_length || !self.runs.iter().any(is_too_long) {
            return Vec::new();
        }
        let models = &self.diagnoser.models;
        let searches = models.likeliest(self.runs.iter().map(|(puzzle, it)| (puzzle, it)));
        let failed =
            |ranked| searches.iter().flat_map(move |&search| models.failures(search, ranked));
        let mut puzzles: Vec<_> = lists.flat_map(failed).collect();
        puzzles.sort_by_key(|it| rank(it));
        puzzles
    }

    /// The neighbors of `puzzle` that are nearer the goal, as far as a short search can tell.
    fn nearer(&self, puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> + use<'a> {
        let (models, shortest) =
            (&self.diagnoser.models, puzzle.shortest.and_then(|it| it.checked_sub(1)));
        let boards = puzzle.board.neighbors().filter(|_| shortest.is_some());
        let puzzles: Vec<_> =
            boards.map(|board| Puzzle { board, shortest, ..puzzle.clone() }).collect();
        puzzles.into_iter().filter(move |it| models.ending(Search::RIGHT, it).length == shortest)
    }
}
