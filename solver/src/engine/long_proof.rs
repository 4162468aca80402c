//! A proof that takes long enough to plan. It samples the search ahead, builds the tiers that this
//! pays for, and searches a branch at a time.

use std::time::Duration;

use board::Path;

use super::proof::PAYING_SHARE;
use super::tiers::{Tier, Tiers};
use crate::control::{Control, Instant, Lookups};
use crate::problem::Problem;
use crate::search::exact::ida::{Branches, Context, Ending, Ends};
use crate::{Limit, Stage};

/// An estimate may be too high, and an iteration that finds a solution ends early. So a proof is tried
/// up to this far past its budget.
const HOPE: f64 = 2.0;
/// In a forecast of time, the usual pace counts for as much as this many lookups at the pace seen.
const TELLING_LOOKUPS: f64 = 1e8;

pub(super) struct LongProof<'a> {
    pub(super) problem: &'a Problem,
    pub(super) control: &'a Control<'a>,
    pub(super) tier: usize,
    /// No solution is shorter.
    pub(super) lower_bound: usize,
    /// Where a solution of that many moves may yet lie.
    pub(super) pending: Vec<Ends>,
    /// Those branches, once they have been sampled on this tier.
    branches: Option<Branches>,
    /// The bound of the last iteration that a known solution calls for, and its size on this tier.
    last: Option<(usize, f64)>,
    /// The estimated size of the branches searched so far, and the time that they took.
    searched: (f64, Duration),
}

impl<'a> LongProof<'a> {
    pub(super) fn new(
        problem: &'a Problem,
        control: &'a Control<'a>,
        tier: usize,
        lower_bound: usize,
    ) -> Self {
        let (pending, searched) = (vec![Ends::default()], (0.0, Duration::ZERO));
        let (branches, last) = (None, None);
        Self { problem, control, tier, lower_bound, pending, branches, last, searched }
    }

    fn context<'b>(&self, tiers: &'b Tiers) -> Context<'b>
    where
        'a: 'b,
    {
        Context { tables: &tiers.built[self.tier], control: self.control }
    }

    fn branches(&mut self, context: Context) -> &mut Branches {
        let begin = || Branches::new(self.problem, self.lower_bound, &self.pending, context);
        self.branches.get_or_insert_with(begin)
    }

    /// About how many lookups on this tier end the iteration in hand.
    pub(super) fn next_size(&mut self, tiers: &Tiers) -> f64 {
        self.branches(self.context(tiers)).size()
    }

    /// About how many prove that no solution is shorter than a `known` one. The iterations between the
    /// one in hand and the last add little.
    pub(super) fn whole_size(&mut self, tiers: &Tiers, known: usize) -> f64 {
        let (bound, context) = (known.saturating_sub(2), self.context(tiers));
        if bound <= self.lower_bound {
            return self.next_size(tiers);
        }
        self.last.take_if(|last| last.0 != bound);
        let sample =
            || (bound, Branches::new(self.problem, bound, &[Ends::default()], context).size());
        self.last.get_or_insert_with(sample).1 + self.next_size(tiers)
    }

    /// About how long so many `lookups` will take.
    pub(super) fn time_for(&self, lookups: f64) -> Duration {
        let (size, time) = self.searched;
        let usual = TELLING_LOOKUPS / self.control.lookups_per_second();
        let seconds = lookups * (time.as_secs_f64() + usual) / (size + TELLING_LOOKUPS);
        Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
    }

    /// Moves to the next tier, which is built if need be, unless there is no room for it.
    pub(super) fn move_up(&mut self, tiers: &mut Tiers) -> Result<(), Limit> {
        if self.tier + 1 == tiers.built.len() {
            tiers.build_next(self.control)?;
        }
        self.tier = (self.tier + 1).min(tiers.built.len() - 1);
        (self.branches, self.last) = (None, None);
        Ok(())
    }

    /// Searches one branch within `cap`. It returns any solution, and the cost.
    pub(super) fn step(
        &mut self,
        tiers: &Tiers,
        cap: Lookups,
    ) -> Result<(Option<Path>, Lookups), Limit> {
        let (context, lower_bound) = (self.context(tiers), Some(self.lower_bound));
        self.control.report(|it| (it.stage, it.lower_bound) = (Stage::Searching, lower_bound));
        let branches = self.branches(context);
        let (size, started) = (branches.size(), Instant::now());
        let (ending, cost) = branches.step(cap, context)?;
        let (size, pending) = (size - branches.size(), branches.ends());
        self.searched = (self.searched.0 + size, self.searched.1 + started.elapsed());
        match ending {
            None => self.pending = pending,
            Some(Ending::Found(moves)) => return Ok((Some(moves), cost)),
            Some(Ending::Capped) => self.branches = None,
            Some(Ending::Exhausted) => {
                (self.branches, self.pending) = (None, vec![Ends::default()]);
                self.lower_bound += 2;
            }
        }
        Ok((None, cost))
    }

    /// Searches until `budget` is spent, a solution of the `known` length is proven shortest, or it is
    /// clear that the budget will not reach so far. It pays for each tier even if that is built, so that
    /// the outcome depends on the board alone.
    pub(super) fn attempt(
        &mut self,
        tiers: &mut Tiers,
        budget: &mut Lookups,
        known: usize,
    ) -> Result<Option<Path>, Limit> {
        while self.lower_bound < known && *budget > 0 {
            let size = self.whole_size(tiers, known);
            let (tier, cost) = tiers.cheapest(self.tier, size / HOPE);
            if cost > *budget as f64 {
                break;
            }
            let is_shared = |next: &Tier| !next.is_wide() && next.cost < *budget / 2;
            let pays_if_shared = tiers.all.get(self.tier + 1).is_some_and(is_shared)
                && tiers.cheapest(self.tier, size / PAYING_SHARE).0 > self.tier;
            if tier > self.tier || pays_if_shared {
                *budget -= tiers.all[self.tier + 1].cost;
                self.move_up(tiers)?;
                continue;
            }
            let (found, cost) = self.step(tiers, *budget)?;
            *budget = budget.saturating_sub(cost);
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}
