//! Compares a program's answers with those of the models of flawed searches.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use board::Board;

use super::Trial;
use crate::generated::{Ending, Estimate, Flaw, MAX_CELLS, Repeats, Search, Target};
use crate::judge::Judgement;
use crate::results::Mistake;
use crate::{Puzzle, Verdict};

/// The weights that are modelled, in tenths.
const WEIGHTS: [u32; 7] = [11, 12, 13, 15, 20, 30, 50];
/// A model that needs more expansions than this says nothing about a puzzle.
const MOST_EXPANSIONS: u64 = 20_000;
/// Every model is run only on puzzles that cost a right search less than this.
const EASY: u64 = 3000;
/// It is run on only so many of a program's puzzles.
const MOST_PUZZLES: usize = 30;
/// How many of the models that fit best say where a program will fail.
const FORECASTERS: usize = 4;

/// The mistakes that lengthen paths, each with the searches that make it. A weight has several
/// entries, each for the weights between two that are modelled.
static FAMILIES: LazyLock<Vec<(Mistake, Vec<Search>)>> = LazyLock::new(|| {
    let weighted = |tenths: &u32| Search::variants(Estimate::Weighted(*tenths));
    let between =
        |pair: &[u32]| (Mistake::WeightedEstimate, pair.iter().flat_map(weighted).collect());
    let others = [
        (Mistake::BlankCounted, Flaw::BlankCounted.searches()),
        (Mistake::ConflictsByPairs, Flaw::ConflictsByPairs.searches()),
        (Mistake::FirstPathKept, Flaw::KeepsFirstPath.searches()),
    ];
    others.into_iter().chain(WEIGHTS.windows(2).map(between)).collect()
});

/// Values that are worked out once for a class.
type Cache<K, V> = Mutex<HashMap<K, Arc<OnceLock<V>>>>;

fn cached<K: Eq + std::hash::Hash, V: Clone>(
    cache: &Cache<K, V>,
    key: K,
    make: impl FnOnce() -> V,
) -> V {
    let cell = cache.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
    cell.get_or_init(make).clone()
}

/// What the models do.
#[derive(Default)]
pub(super) struct Models {
    /// By the search, the board and the goal.
    endings: Cache<(Search, Board, Board), Ending>,
    /// By the search and the goal: the places among the small puzzles of the first puzzles that it fails.
    first_failures: Cache<(Search, Board), Vec<usize>>,
}

impl Models {
    /// How `search` ends on a solvable puzzle.
    pub(super) fn ending(&self, search: Search, puzzle: &Puzzle) -> Ending {
        let Puzzle { board, goal, .. } = puzzle;
        if board.tiles().len() > MAX_CELLS {
            return Ending { length: None, expanded: MOST_EXPANSIONS };
        }
        let run = || search.run(&Target::new(goal), board, MOST_EXPANSIONS);
        cached(&self.endings, (search, board.clone(), goal.clone()), run)
    }

    /// The modelled mistake that explains all of `failures`, and fits the rest of `all` too.
    pub(super) fn mistake(&self, failures: &[&Trial], all: &[&Trial]) -> Option<Mistake> {
        let first = failures.first().filter(|it| it.puzzle.shortest.is_some())?;
        let passed = all.iter().filter(|it| it.passed() && it.puzzle.shortest.is_some());
        let passed: Vec<_> = passed.map(|trial| trial.puzzle).collect();
        let failed: Vec<_> = failures.iter().map(|trial| trial.puzzle).collect();
        match first.judgement.verdict {
            Verdict::NotShortest | Verdict::WrongCount => self.lengthener(all),
            Verdict::WrongSolvability | Verdict::NoPath => {
                // A search that gives up never claims to solve an unsolvable board.
                let mut unsolvable = all.iter().filter(|it| !it.puzzle.is_solvable());
                let fits =
                    unsolvable.all(|it| it.passed() || it.judgement.verdict == Verdict::NoPath);
                (fits && self.are_the_hardest(&failed, &passed)).then_some(Mistake::SearchGivesUp)
            }
            Verdict::TimeLimit | Verdict::MemoryLimit => {
                self.are_only_deep(&failed, &passed).then_some(Mistake::NoEstimate)
            }
            _ => None,
        }
    }

    /// The one mistake whose models give paths both as short and as long as the program's, puzzle by
    /// puzzle. The program's own tie-breaks need not be among theirs. If several mistakes fit so,
    /// it is the one with a model that gives just the same lengths.
    fn lengthener(&self, all: &[&Trial]) -> Option<Mistake> {
        let answers = self.answers(all.iter().map(|trial| (trial.puzzle, &trial.judgement)));
        let wrong =
            answers.iter().filter(|&&(puzzle, length)| puzzle.shortest != Some(length)).count();
        // Where most paths are too long, a tie-break of its own takes a few out of any range.
        let spared = Some(wrong).filter(|&it| it > 0)? / 5;
        let fits = |searches: &[Search]| {
            let is_outside = |&&(puzzle, length): &&(&Puzzle, usize)| {
                let lengths = || searches.iter().filter_map(|&it| self.ending(it, puzzle).length);
                lengths().all(|it| it < length) || lengths().all(|it| it > length)
            };
            answers.iter().filter(is_outside).nth(spared).is_none()
        };
        let is_exact = |&search: &Search| {
            answers
                .iter()
                .all(|&(puzzle, length)| self.ending(search, puzzle).length == Some(length))
        };
        let sole = |test: &dyn Fn(&[Search]) -> bool| {
            let fitting = FAMILIES.iter().filter(|(_, searches)| test(searches));
            let mut mistakes: BTreeSet<_> = fitting.map(|&(mistake, _)| mistake).collect();
            mistakes.pop_first().filter(|_| mistakes.is_empty())
        };
        sole(&fits).or_else(|| sole(&|searches| searches.iter().any(is_exact)))
    }

    /// The easy puzzles on which a program gave a length, with that length. Wrong ones come first.
    fn answers<'a>(
        &self,
        runs: impl Iterator<Item = (&'a Puzzle, &'a Judgement)>,
    ) -> Vec<(&'a Puzzle, usize)> {
        let has_length = |(puzzle, judgement): (&'a Puzzle, &Judgement)| {
            use Verdict::{Correct, NotShortest, WrongCount};
            let counts = matches!(judgement.verdict, Correct | NotShortest | WrongCount);
            Some((puzzle, judgement.length.filter(|_| counts && puzzle.shortest.is_some())?))
        };
        let mut answers: Vec<_> = runs.filter_map(has_length).collect();
        answers.sort_by_key(|&(puzzle, length)| (puzzle.shortest == Some(length), puzzle.shortest));
        let is_easy = |it: &(&Puzzle, _)| self.ending(Search::RIGHT, it.0).expanded < EASY;
        answers.into_iter().filter(is_easy).take(MOST_PUZZLES).collect()
    }

    /// Whether some cap on depth or on expansions divides the failed puzzles from the passed ones.
    fn are_the_hardest(&self, failed: &[&Puzzle], passed: &[&Puzzle]) -> bool {
        let divides = |measure: &dyn Fn(&Puzzle) -> u64| {
            let hardest_passed = passed.iter().map(|it| measure(it)).max();
            hardest_passed
                .is_some_and(|most| most > 1 && failed.iter().all(|it| measure(it) > most))
        };
        divides(&|puzzle| puzzle.shortest.unwrap_or_default() as u64)
            || Search::variants(Estimate::Manhattan)
                .any(|search| divides(&|puzzle| self.ending(search, puzzle).expanded))
    }

    /// Whether the program runs out on all the deep boards of 4x4 and up, and there alone, although
    /// it passes a puzzle that costs A* far more than one of them does.
    fn are_only_deep(&self, failed: &[&Puzzle], passed: &[&Puzzle]) -> bool {
        let is_deep = |it: &&Puzzle| it.board.tiles().len() >= 16 && it.shortest >= Some(20);
        let cost = |puzzle: &&Puzzle| self.ending(Search::RIGHT, puzzle).expanded;
        failed.iter().all(is_deep)
            && !passed.iter().any(is_deep)
            && passed.iter().any(|it| it.board.shape() == failed[0].board.shape())
            && passed.iter().map(cost).max() > failed.iter().map(cost).min().map(|it| 4 * it)
    }

    /// The searches whose paths are most often as long as those of a program that finds long ones.
    pub(super) fn likeliest<'a>(
        &self,
        runs: impl Iterator<Item = (&'a Puzzle, &'a Judgement)>,
    ) -> Vec<Search> {
        let answers = self.answers(runs);
        let greedy = Search::variants(Estimate::Weighted(1000));
        let greedy = greedy.filter(|it| it.repeats == Repeats::Closed);
        let all = FAMILIES.iter().flat_map(|(_, searches)| searches).copied().chain(greedy);
        let (mut best, mut fewest) = (Vec::new(), answers.len() / 2 + 1);
        for search in all {
            let misses = answers.iter().filter(|it| self.ending(search, it.0).length != Some(it.1));
            let misses = misses.take(fewest + 1).count();
            if misses < fewest {
                (best, fewest) = (Vec::new(), misses);
            }
            if misses == fewest && best.len() < FORECASTERS && !best.contains(&search) {
                best.push(search);
            }
        }
        best
    }

    /// The first few of one goal's `ranked` on which `search` finds too long a path.
    pub(super) fn failures<'a>(&self, search: Search, ranked: &'a [Puzzle]) -> Vec<&'a Puzzle> {
        let goal = &ranked[0].goal;
        let find = || {
            let target = Target::new(goal);
            let fails = |Puzzle { board, shortest, .. }: &Puzzle| {
                shortest.is_some() && search.run(&target, board, EASY).length > *shortest
            };
            (0..ranked.len()).filter(|&place| fails(&ranked[place])).take(FORECASTERS).collect()
        };
        let places = cached(&self.first_failures, (search, goal.clone()), find);
        places.into_iter().map(|place| &ranked[place]).collect()
    }
}
