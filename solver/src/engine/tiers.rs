//! The tiers of tables for one shape and goal, from none at all up to the strongest.
//!
//! A search starts without tables, and the next tier is built once the lookups made or foreseen match
//! its cost. So an easy board never waits for tables, nor a hard one on a weak heuristic.
//!
//! Above the strongest partition of a board of over 16 cells come the *wide* tiers. Each has about twice the
//! tables of the last, all of the same size, and a long search takes its pick of the views that they make.
//!
//! The numbers here were chosen by trial on random boards. No length that IDA* finds depends on them.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use board::Board;

use crate::control::{Control, Lookups};
use crate::heuristic::patterns::{Catalog, Partition, Plan, Store};
use crate::search::exact::ida::{Automaton, Tables};
use crate::{ALWAYS_PROVEN_CELLS, Heuristic, Limit, Stage};

/// The cost of learning from one sequence of moves, and the memory that it takes meanwhile.
const SEQUENCE_COST: Lookups = 6;
const SEQUENCE_BYTES: u64 = 200;
/// The share of a tier's cost that goes into its automaton.
const AUTOMATON_SHARE: u64 = 12;
const MAX_SEQUENCES: u64 = 600_000;
/// The tiers of a search without tables differ only in their automata.
const SEQUENCES_WITHOUT_TABLES: [u64; 2] = [5_000, 150_000];
/// The gain of the first tables over linear conflict, and of a larger automaton without tables.
const FIRST_GAIN: f64 = 20.0;
const AUTOMATON_GAIN: f64 = 1.5;
/// A later tier gains this much times the root of how many times dearer it is than the one below.
const GAIN_PER_ROOT_OF_COST: f64 = 1.5;
/// The gain of each wide tier in time, on random 4x5 and 5x5 boards.
const WIDE_GAINS: [f64; 5] = [1.5, 1.4, 1.5, 1.25, 1.25];
/// No wide tier takes the tables past this, so that the process stays within 4 GB.
const MOST_BYTES: u64 = 3_000_000_000;
/// A few hard boards say little about a batch, so foresight brings a build only so far forward.
const MAX_FORESIGHT: f64 = 8.0;

pub(super) struct Tier {
    recipe: Recipe,
    /// The cost of building it.
    pub(super) cost: Lookups,
    /// About how many times fewer lookups a search takes here than on the tier below.
    gain: f64,
}

enum Recipe {
    /// The tables of a partition, if any, and an automaton that learns from so many sequences.
    Plain(Option<Plan>, u64),
    Wide,
}

impl Tier {
    pub(super) fn is_wide(&self) -> bool {
        matches!(self.recipe, Recipe::Wide)
    }
}

pub(super) struct Tiers {
    pub(super) goal: Board,
    heuristic: Heuristic,
    pub(super) all: Vec<Tier>,
    /// The tables of the tiers built so far; never empty.
    pub(super) built: Vec<Tables>,
    /// The boards of this shape that the batch has yet to finish.
    pub(super) waiting: AtomicU64,
    account: Account,
    store: Store,
    catalog: Option<Catalog>,
}

/// What searches have done on the top tier.
#[derive(Default)]
struct Account {
    lookups: AtomicU64,
    boards: AtomicU64,
    next_is_due: AtomicBool,
}

impl Tiers {
    pub(super) fn new(goal: Board, heuristic: Option<Heuristic>) -> Self {
        // Whoever names the tables wants to see them at work, even on an easy board.
        let next_is_due = (heuristic == Some(Heuristic::Patterns)).into();
        let heuristic = heuristic.unwrap_or(Heuristic::Patterns);
        let mut all = vec![Tier { recipe: Recipe::Plain(None, 0), cost: 0, gain: 1.0 }];
        if heuristic == Heuristic::Patterns {
            for partition in Partition::rising(goal.shape()) {
                let plan = Plan::new(&partition, goal.shape(), goal.blank());
                let sequences = (plan.cost() / AUTOMATON_SHARE / SEQUENCE_COST).min(MAX_SEQUENCES);
                let cost = plan.cost() + sequences * SEQUENCE_COST;
                let gain = match all[all.len() - 1].cost {
                    0 => FIRST_GAIN,
                    below => (cost as f64 / below as f64).sqrt() * GAIN_PER_ROOT_OF_COST,
                };
                all.push(Tier { recipe: Recipe::Plain(Some(plan), sequences), cost, gain });
            }
        }
        if all.len() > 1 && goal.shape().cells() > ALWAYS_PROVEN_CELLS {
            let top = all[all.len() - 1].cost;
            all.extend((0..).zip(WIDE_GAINS).map(|(doublings, gain)| Tier {
                recipe: Recipe::Wide,
                cost: top << doublings,
                gain,
            }));
        }
        if all.len() == 1 {
            all.extend(SEQUENCES_WITHOUT_TABLES.map(|sequences| Tier {
                recipe: Recipe::Plain(None, sequences),
                cost: sequences * SEQUENCE_COST,
                gain: AUTOMATON_GAIN,
            }));
        }
        let bottom = Tables::new(heuristic, None, Automaton::without_undoing().into());
        let account = Account { next_is_due, ..Account::default() };
        Self {
            goal,
            heuristic,
            all,
            built: vec![bottom],
            waiting: 0.into(),
            account,
            store: Store::default(),
            catalog: None,
        }
    }

    pub(super) fn top(&self) -> &Tables {
        &self.built[self.built.len() - 1]
    }

    /// The memory held.
    pub(super) fn bytes(&self) -> u64 {
        self.store.bytes() + size_of_val(self.goal.tiles()) as u64
    }

    /// The tier, from `tier` up, on which a search that takes so many `lookups` there is cheapest,
    /// and what it then costs with the building.
    pub(super) fn cheapest(&self, tier: usize, mut lookups: f64) -> (usize, f64) {
        let (mut cheapest, mut building) = ((tier, lookups), 0.0);
        for (tier, above) in self.all.iter().enumerate().skip(tier + 1) {
            (lookups, building) = (lookups / above.gain, building + above.cost as f64);
            if building + lookups < cheapest.1 {
                cheapest = (tier, building + lookups);
            }
        }
        cheapest
    }

    /// Accounts for lookups `done` on the top tier, and says whether a search that is `expected` to take
    /// more should pause for a better one.
    pub(super) fn should_pause(&self, done: Lookups, expected: f64, control: &Control) -> bool {
        let Some(next) = self.all.get(self.built.len()) else { return false };
        let Account { lookups, boards, next_is_due } = &self.account;
        let done = (lookups.fetch_add(done, Relaxed) + done) as f64;
        let to_come = self.waiting.load(Relaxed).saturating_sub(1) as f64;
        let foresight = (to_come / (boards.load(Relaxed) + 2) as f64).min(MAX_FORESIGHT);
        // Long proofs differ a thousandfold in size, so one tells nothing of the boards to come.
        let foresight = if next.is_wide() { 0.0 } else { foresight };
        // One board's next iteration tells less of the others than those already made do.
        let ahead = done * (1.0 + foresight) + expected * (1.0 + foresight / 3.0);
        let top = self.built.len() - 1;
        if self.cheapest(top, ahead).0 > top && control.has_time_for(next.cost) {
            next_is_due.store(true, Relaxed);
        }
        self.next_is_due()
    }

    /// Accounts for a board finished on the top tier, with `lookups` not yet reported.
    pub(super) fn finish(&self, lookups: Lookups) {
        if self.built.len() < self.all.len() {
            self.account.lookups.fetch_add(lookups, Relaxed);
            self.account.boards.fetch_add(1, Relaxed);
            self.waiting.fetch_sub(1, Relaxed);
        }
    }

    pub(super) fn next_is_due(&self) -> bool {
        self.account.next_is_due.load(Relaxed)
    }

    /// Builds the next tier, if there is one. Where memory is short, it and those above are dropped.
    pub(super) fn build_next(&mut self, control: &Control) -> Result<(), Limit> {
        self.account = Account::default();
        if self.built.len() == self.all.len() {
            return Ok(());
        }
        control.report(|progress| progress.stage = Stage::BuildingTables);
        match self.build(control) {
            Ok(tables) => self.built.push(tables),
            Err(Limit::Memory(_)) => self.all.truncate(self.built.len()),
            Err(limit) => return Err(limit),
        }
        control.report(|progress| progress.stage = Stage::Searching);
        Ok(())
    }

    fn build(&mut self, control: &Control) -> Result<Tables, Limit> {
        let Recipe::Plain(plan, sequences) = &self.all[self.built.len()].recipe else {
            return self.widen(control);
        };
        control.hold(sequences * SEQUENCE_BYTES)?;
        let (store, shape) = (&mut self.store, self.goal.shape());
        let (patterns, automaton) = control.threads.join(
            || plan.as_ref().map(|plan| plan.build(store, control)).transpose(),
            || Automaton::learn(shape, *sequences as usize),
        );
        Ok(Tables::new(self.heuristic, patterns?, automaton.into()))
    }

    /// The top tier's tables with more views on offer, if there are more and they fit.
    fn widen(&mut self, control: &Control) -> Result<Tables, Limit> {
        let catalog = self.catalog.get_or_insert_with(|| {
            let plan = self.all.iter().rev().find_map(|tier| match &tier.recipe {
                Recipe::Plain(plan, _) => plan.as_ref(),
                Recipe::Wide => None,
            });
            let plan = plan.expect("a partition comes before the wide tiers");
            let goal = (self.goal.shape(), self.goal.blank());
            Catalog::new(goal, plan.parts(), plan.patterns.clone(), control.threads)
        });
        let more = catalog.next_patterns(self.all[self.built.len()].cost);
        let bytes = self.store.bytes() + more.iter().map(|it| it.bytes().0).sum::<u64>();
        if bytes <= MOST_BYTES {
            self.store.build(&more, control)?;
            catalog.stocked.extend(more);
        }
        let top = &self.built[self.built.len() - 1];
        let mut tables = Tables::new(self.heuristic, top.patterns.clone(), top.automaton.clone());
        tables.candidates = catalog.candidates(&self.store);
        Ok(tables)
    }
}
