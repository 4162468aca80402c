//! The views from which a hard board takes its pick, and the tables that add the most to them.

use board::Shape;
use rustc_hash::{FxHashMap, FxHashSet};

use super::covers::{Cover, covers};
use super::{Part, Pattern, Store, View};
use crate::control::Lookups;
use crate::threads::Threads;

/// A cover that needs one more of the smallest tables is as dear as one that is this much looser.
const LOOSENESS_PER_TABLE: u64 = 2;
/// The goal's own home of the blank serves more searches than any other, so it gets more views.
const GOAL_SHARE: usize = 3;

/// The views on offer for one home of the blank. They share most of their parts.
#[derive(Default)]
pub(crate) struct Candidates {
    pub(crate) parts: Vec<Part>,
    /// The indices of each view's parts.
    pub(crate) views: Vec<Vec<usize>>,
}

impl Candidates {
    pub(crate) fn view(&self, indices: &[usize]) -> View {
        indices.iter().map(|&index| self.parts[index].clone()).collect()
    }
}

/// The covers for every home of the blank, since a search from the goal's end may meet any. Those
/// whose patterns are all among the `stocked` are on offer.
pub(crate) struct Catalog {
    covers: Vec<Vec<Cover>>,
    goal_blank: usize,
    pub(crate) stocked: Vec<Pattern>,
}

impl Catalog {
    /// Starts from the patterns `stocked`, to offer views of `count` parts.
    pub(crate) fn new(
        (shape, goal_blank): (Shape, usize),
        count: usize,
        stocked: Vec<Pattern>,
        threads: &Threads,
    ) -> Self {
        let covers = threads.map(0..shape.cells(), |home| covers(shape, home, count));
        Self { covers, goal_blank, stocked }
    }

    /// The patterns to stock next, for about so much `cost`. Each time, the home that has the fewest
    /// views gets the one that it can most cheaply add.
    pub(crate) fn next_patterns(&self, cost: Lookups) -> Vec<Pattern> {
        let mut stocked: FxHashSet<Pattern> = self.stocked.iter().copied().collect();
        let mut added: Vec<Pattern> = Vec::new();
        let cost_of = |patterns: &[Pattern]| patterns.iter().map(|it| it.cost()).sum::<Lookups>();
        let pieces = self.covers.iter().flatten().flat_map(|cover| &cover.pieces);
        let cheapest = pieces.map(|piece| piece.pattern.cost()).min().unwrap_or(0);
        while cost_of(&added) < cost {
            let lacking = |cover: &Cover| {
                let mut patterns: Vec<_> = cover.pieces.iter().map(|it| it.pattern).collect();
                patterns.retain(|pattern| !stocked.contains(pattern));
                patterns.sort();
                patterns.dedup();
                (
                    cost_of(&patterns) * LOOSENESS_PER_TABLE
                        + u64::from(cover.looseness) * cheapest,
                    patterns,
                )
            };
            let offers = self.covers.iter().enumerate().filter_map(|(home, covers)| {
                let (whole, rest): (Vec<_>, Vec<_>) =
                    covers.iter().map(lacking).partition(|(_, patterns)| patterns.is_empty());
                let share = if home == self.goal_blank { 1 } else { GOAL_SHARE };
                Some(((whole.len() + 1) * share, rest.into_iter().min()?))
            });
            let Some((_, (_, patterns))) = offers.min() else { break };
            stocked.extend(&patterns);
            added.extend(patterns);
        }
        added
    }

    /// The candidates for each home of the blank, once the stocked patterns are built.
    pub(crate) fn candidates(&self, store: &Store) -> Vec<Candidates> {
        let stocked: FxHashSet<&Pattern> = self.stocked.iter().collect();
        let is_whole = |cover: &&Cover| cover.pieces.iter().all(|it| stocked.contains(&it.pattern));
        let offer = |covers: &Vec<Cover>| {
            let (mut parts, mut indices, mut views) =
                (Vec::new(), FxHashMap::default(), Vec::new());
            for cover in covers.iter().filter(is_whole) {
                let view = cover.pieces.iter().map(|piece| {
                    *indices.entry(piece.homes).or_insert_with(|| {
                        parts.push(store.part(piece));
                        parts.len() - 1
                    })
                });
                views.push(view.collect());
            }
            Candidates { parts, views }
        };
        self.covers.iter().map(offer).collect()
    }
}
