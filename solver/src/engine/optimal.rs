//! A long proof that must be finished: its best answer, its forecast and its checkpoint.

use board::Path;

use super::long_proof::LongProof;
use super::tiers::Tiers;
use crate::checkpoint::{Saved, Subject};
use crate::control::{Instant, Lookups};
use crate::{Forecast, Limit, Method};

/// The first round of beams takes about ten milliseconds, and each later one this many times more.
const FIRST_ROUND: Lookups = 1_000_000;
const ROUND_GROWTH: Lookups = 4;
/// A round may cost this share of the proof that its answer could shorten.
const ROUND_SHARE: f64 = 0.1;
/// Where no proof is in sight, the lower bound must still rise. So a round costs at most this much,
/// about three seconds, more than the next iteration.
const MOST_LEAD: f64 = 3e8;

pub(super) struct Optimal<'a> {
    pub(super) proof: LongProof<'a>,
    subject: Subject,
    pub(super) best: Option<(Method, Path)>,
    next_round: Lookups,
    /// What the search has cost since the tiers last heard of it.
    pub(super) unreported: Lookups,
    started: Instant,
}

impl<'a> Optimal<'a> {
    pub(super) fn new(proof: LongProof<'a>, subject: Subject) -> Self {
        let (best, started) = (None, Instant::now());
        Self { proof, subject, best, next_round: FIRST_ROUND, unreported: 0, started }
    }

    fn known(&self) -> Option<usize> {
        self.best.as_ref().map(|(_, moves)| moves.len())
    }

    pub(super) fn is_over(&self) -> bool {
        self.known() == Some(self.proof.lower_bound)
    }

    /// The cost of the next round of beams, if the proof ahead is large enough to pay for it.
    pub(super) fn round_that_pays(&mut self, tiers: &Tiers) -> Option<Lookups> {
        let Some(known) = self.known() else { return Some(self.next_round) };
        let (tier, round) = (self.proof.tier, self.next_round as f64);
        let least = |size| tiers.cheapest(tier, size).1;
        let pays = round <= least(self.proof.whole_size(tiers, known)) * ROUND_SHARE
            && round <= least(self.proof.next_size(tiers)) + MOST_LEAD;
        pays.then_some(self.next_round)
    }

    /// Takes the best answer after a round of beams.
    pub(super) fn end_round(&mut self, best: &(Method, Path)) {
        self.next_round = self.next_round.saturating_mul(ROUND_GROWTH);
        if self.known().is_none_or(|known| best.1.len() < known) {
            self.best = Some(best.clone());
        }
    }

    /// Builds the next tier if that pays, and otherwise searches one branch.
    pub(super) fn advance(&mut self, tiers: &mut Tiers) -> Result<(), Limit> {
        let (control, best) = (self.proof.control, self.known());
        let size = self.proof.whole_size(tiers, best.unwrap_or(0));
        let left = self.proof.time_for(tiers.cheapest(self.proof.tier, size).1);
        let forecast = Some(Forecast { spent: self.started.elapsed(), left });
        control.report(|progress| (progress.best, progress.forecast) = (best, forecast));
        if tiers.should_pause(std::mem::take(&mut self.unreported), size, control) {
            return self.proof.move_up(tiers);
        }
        let found;
        (found, self.unreported) = self.proof.step(tiers, Lookups::MAX)?;
        if let Some(moves) = found {
            self.best = Some((Method::Ida, moves));
        }
        Ok(())
    }

    /// Records the progress, if the monitor keeps a checkpoint.
    pub(super) fn save(&self) {
        let LongProof { control, lower_bound, tier, ref pending, .. } = self.proof;
        if let Some(mut checkpoint) = control.options.monitor.checkpoint_mut() {
            checkpoint.set(Saved {
                subject: self.subject.clone(),
                lower_bound,
                best: self.best.as_ref().map(|(_, moves)| moves.clone()),
                pending: if self.is_over() { Vec::new() } else { pending.clone() },
                tier,
                next_round: self.next_round,
            });
        }
    }

    /// Goes on from the monitor's checkpoint, if that knows the board.
    pub(super) fn resume(&mut self, tiers: &mut Tiers) -> Result<(), Limit> {
        let proof = &mut self.proof;
        let monitor = &proof.control.options.monitor;
        let saved = monitor.checkpoint_mut().and_then(|it| it.get(&self.subject, proof.problem));
        let Some(saved) = saved else { return Ok(()) };
        self.best = saved.best.map(|moves| (Method::Given, moves));
        self.next_round = saved.next_round.max(FIRST_ROUND);
        proof.lower_bound = saved.lower_bound;
        // The branches need the views of their tier, so without them the iteration starts again.
        while !saved.pending.is_empty() && proof.tier < saved.tier.min(tiers.all.len() - 1) {
            proof.move_up(tiers)?;
        }
        if !saved.pending.is_empty() && proof.tier >= saved.tier {
            proof.pending = saved.pending;
        }
        Ok(())
    }
}
