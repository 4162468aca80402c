//! A long proof that has no budget, and so must be finished. It takes turns with rounds of beams, gives
//! a forecast of its time, and keeps a checkpoint.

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

pub(super) struct Unbounded<'a> {
    pub(super) proof: LongProof<'a>,
    subject: Subject,
    pub(super) best: Option<(Method, Path)>,
    next_round: Lookups,
    /// What the search has cost since the tiers last heard of it.
    unreported: Lookups,
    started: Instant,
}

impl<'a> Unbounded<'a> {
    pub(super) fn new(proof: LongProof<'a>, subject: Subject) -> Self {
        let (best, started) = (None, Instant::now());
        Self { proof, subject, best, next_round: FIRST_ROUND, unreported: 0, started }
    }

    /// Works until `best` is proven shortest. `beams`, if there are any, run a round of so many
    /// lookups and give their best answer so far.
    pub(super) fn run(
        &mut self,
        tiers: &mut Tiers,
        mut beams: Option<impl FnMut(Lookups) -> (Method, Path)>,
    ) -> Result<(), Limit> {
        self.resume(tiers)?;
        while !self.is_over() {
            self.proof.control.tick(0)?;
            match beams.as_mut().filter(|_| self.round_pays(tiers)) {
                Some(beams) => self.end_round(beams(self.next_round)),
                None => self.advance(tiers)?,
            }
            self.save();
        }
        tiers.finish(self.unreported);
        Ok(())
    }

    fn known(&self) -> Option<usize> {
        self.best.as_ref().map(|(_, moves)| moves.len())
    }

    fn is_over(&self) -> bool {
        self.known() == Some(self.proof.lower_bound)
    }

    /// Whether the proof ahead is large enough to pay for the next round of beams.
    fn round_pays(&mut self, tiers: &Tiers) -> bool {
        let Some(known) = self.known() else { return true };
        let (tier, round) = (self.proof.tier, self.next_round as f64);
        let least = |size| tiers.cheapest(tier, size).1;
        self.proof.control.has_time_for(self.next_round.saturating_mul(2))
            && round <= least(self.proof.whole_size(tiers, known)) * ROUND_SHARE
            && round <= least(self.proof.next_size(tiers)) + MOST_LEAD
    }

    /// Takes the best answer after a round of beams.
    fn end_round(&mut self, best: (Method, Path)) {
        self.next_round = self.next_round.saturating_mul(ROUND_GROWTH);
        if self.known().is_none_or(|known| best.1.len() < known) {
            self.best = Some(best);
        }
    }

    /// Builds the next tier if that pays, and otherwise searches one branch.
    fn advance(&mut self, tiers: &mut Tiers) -> Result<(), Limit> {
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
    fn save(&self) {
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
    fn resume(&mut self, tiers: &mut Tiers) -> Result<(), Limit> {
        let proof = &mut self.proof;
        let monitor = &proof.control.options.monitor;
        let saved = monitor.checkpoint_mut().and_then(|it| it.get(&self.subject, proof.problem));
        let Some(saved) = saved else { return Ok(()) };
        self.best = saved.best.map(|moves| (Method::Given, moves));
        self.next_round = saved.next_round.max(FIRST_ROUND);
        proof.lower_bound = saved.lower_bound;
        if !saved.pending.is_empty() {
            proof.pending = saved.pending;
            // The branches are valid on any tier, but may have no views below their own.
            while proof.tier < saved.tier.min(tiers.all.len() - 1) {
                proof.move_up(tiers)?;
            }
        }
        Ok(())
    }
}
