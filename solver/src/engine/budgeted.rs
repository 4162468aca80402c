//! `auto` on a board whose proof may be out of reach.

use board::Path;

use super::job::{Job, Settled, proven};
use super::ladder::Ladder;
use crate::search::beam::Budget;
use crate::{Algorithm, Limit, Stage};

/// The work of the first look for a shortest solution, which settles a board near its goal.
const GLANCE_WORK: u64 = 60_000;
/// The work of an exact search before any other answer is sought: about a tenth of a second.
const EARLY_PROOF_WORK: u64 = 12_000_000;
/// The work of an exact search once a short answer is known: about three seconds.
const PROOF_WORK: u64 = 310_000_000;

impl Job<'_> {
    pub(super) fn glance(&mut self, ladder: &Ladder) -> Result<Option<Settled>, Limit> {
        Ok(self.proof.glance(&self.problem, ladder, &self.control, GLANCE_WORK)?.map(proven))
    }

    /// A glance, then a narrow beam.
    pub(super) fn at_once(&mut self, ladder: &Ladder) -> Result<Settled, Limit> {
        match self.glance(ladder)? {
            Some(settled) => Ok(settled),
            None => Ok((Algorithm::Beam, self.unproven(self.shorten(Budget::Fast)?))),
        }
    }

    /// A short exact search, then the beam, then a proof if one is in reach. What the proof leaves
    /// of its budget, or of the time limit that takes its place, goes to the beam.
    pub(super) fn within_budget(&mut self, ladder: &mut Ladder) -> Result<Settled, Limit> {
        // Under a short time limit, most of the time must be left for the beam.
        let early = self.control.work_left().map_or(u64::MAX, |work| work / 8);
        if let Some(path) = self.attempt(ladder, &mut early.min(EARLY_PROOF_WORK), None)? {
            return Ok(proven(path));
        }
        let mut best = self.shorten(Budget::Normal)?;
        self.control.report(|progress| {
            (progress.stage, progress.best) = (Stage::Searching, Some(best.len()));
        });
        let mut budget = self.control.work_left().unwrap_or(PROOF_WORK);
        if let Ok(Some(path)) = self.attempt(ladder, &mut budget, Some(best.len())) {
            return Ok(proven(path));
        }
        let rest = self.options.time_limit.map_or(Budget::Spare(budget), |_| Budget::UntilLimit);
        if best.len() > self.proof.search.lower_bound
            && rest.is_of_use(self.problem.shape)
            && let Ok(second) = self.control.tick(0).and_then(|()| self.shorten(rest))
        {
            best = std::cmp::min_by_key(best, second, Path::len);
        }
        Ok((Algorithm::Beam, self.unproven(best)))
    }

    fn attempt(
        &mut self,
        ladder: &mut Ladder,
        budget: &mut u64,
        known: Option<usize>,
    ) -> Result<Option<Path>, Limit> {
        self.proof.attempt(&self.problem, ladder, &self.control, budget, known)
    }
}
