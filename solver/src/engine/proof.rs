//! IDA* on the tiers of tables: to the end, or briefly. `long_proof` takes over where neither will do.
//!
//! Whether a budget is enough must depend on the board alone, whatever tables other boards have left.
//! So a board first gets a short search on every cheap tier, and any one that succeeds will do. From
//! there it moves up by its own count of lookups, and pays for each tier even if that is built.
//!
//! The numbers here were chosen by trial on random boards of 17 to 28 cells.

use board::Path;

use super::tiers::Tiers;
use crate::Limit;
use crate::control::{Control, Lookups};
use crate::heuristic::classic;
use crate::problem::Problem;
use crate::search::exact::ida::Deepening;

/// Tiers that cost up to this much, about a tenth of a second, give a short search.
const CHEAP_TIER: Lookups = 10_000_000;
/// The least and the most that a short search gets.
const BRIEFEST_SEARCH: Lookups = 60_000;
const LONGEST_SHORT_SEARCH: Lookups = 3_000_000;
/// Under a time limit, short searches take up to one part in this many, and leave the rest to beams.
const SHORT_SHARE: Lookups = 8;
/// A tier often serves more boards than one, so it is built once it saves this share of its cost.
pub(super) const PAYING_SHARE: f64 = 0.3;

/// How far a proof has come.
#[derive(Default)]
pub(super) struct Proof {
    pub(super) search: Deepening,
    /// The tier of the last short search.
    pub(super) tier: usize,
}

type Searched = Result<Option<Path>, Limit>;

impl Proof {
    /// No solution is shorter.
    pub(super) fn lower_bound(&self) -> usize {
        self.search.lower_bound
    }

    /// Looks on the best tier that is built for a solution of up to `longest` moves, in iterations
    /// of up to `most`. It pauses once the next tier would pay.
    pub(super) fn search_on_top(
        &mut self,
        problem: &Problem,
        tiers: &Tiers,
        control: &Control,
        longest: usize,
        most: Lookups,
    ) -> Searched {
        let search = &mut self.search;
        let found = search.run(problem, tiers.top(), control, &mut |next| {
            let pause = next.bound > longest
                || tiers.should_pause(next.done, next.expected as f64, control)
                || next.expected > most;
            (!pause).then_some(most.saturating_mul(4))
        })?;
        if found.is_some() || search.lower_bound > longest {
            tiers.finish(search.unreported);
        }
        if found.is_none() && search.lower_bound > longest {
            // Better tables may know a higher bound, which must not show.
            let first_unsearched = longest + 2 - search.lower_bound % 2;
            search.lower_bound = first_unsearched.max(classic::linear_conflict(problem));
        }
        Ok(found)
    }

    /// About a millisecond of search, without tables.
    pub(super) fn briefest_search(
        &mut self,
        problem: &Problem,
        tiers: &Tiers,
        control: &Control,
    ) -> Searched {
        self.short_search(problem, tiers, control, (0, BRIEFEST_SEARCH))
    }

    /// The short search of the best cheap tier that is built.
    pub(super) fn short_search_on_top(
        &mut self,
        problem: &Problem,
        tiers: &Tiers,
        control: &Control,
    ) -> Searched {
        let best = cheap_tiers(tiers).take(tiers.built.len()).last();
        let best = best.filter(|&(_, lookups)| control.has_time_for(SHORT_SHARE * lookups));
        self.short_search(problem, tiers, control, best.unwrap_or((0, 0)))
    }

    /// The short search of each cheap tier, which is built if need be.
    pub(super) fn short_searches(
        &mut self,
        problem: &Problem,
        tiers: &mut Tiers,
        control: &Control,
    ) -> Searched {
        for (tier, lookups) in cheap_tiers(tiers).collect::<Vec<_>>() {
            if tier == tiers.built.len() && control.has_time_for(SHORT_SHARE * tiers.all[tier].cost)
            {
                tiers.build_next(control)?;
            }
            if tier >= tiers.built.len() || !control.has_time_for(SHORT_SHARE * lookups) {
                break;
            }
            if let Some(moves) = self.short_search(problem, tiers, control, (tier, lookups))? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    fn short_search(
        &mut self,
        problem: &Problem,
        tiers: &Tiers,
        control: &Control,
        (tier, mut left): (usize, Lookups),
    ) -> Searched {
        (self.tier, self.search.unreported) = (tier, 0);
        self.search.run(problem, &tiers.built[tier], control, &mut |next| {
            left = left.saturating_sub(next.done);
            (next.expected < left).then_some(left)
        })
    }
}

/// Each cheap tier from the bottom up, with the lookups of its short search: as many as it takes for the next
/// tier to pay.
fn cheap_tiers(tiers: &Tiers) -> impl Iterator<Item = (usize, Lookups)> {
    let cheap = tiers.all.iter().take_while(|tier| tier.cost <= CHEAP_TIER).count();
    (0..cheap).map(move |tier| {
        let next = tiers.all[..cheap].get(tier + 1);
        let cost =
            next.map_or(LONGEST_SHORT_SEARCH, |next| (next.cost as f64 * PAYING_SHARE) as u64);
        (tier, cost.clamp(BRIEFEST_SEARCH, LONGEST_SHORT_SEARCH))
    })
}
