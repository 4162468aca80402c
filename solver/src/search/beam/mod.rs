//! The shortest solution that a budget buys, with no proof.

use board::Path;

use super::reduce;
use crate::Limit;
use crate::control::Control;
use crate::problem::Problem;

/// How much work to spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Budget {
    /// An answer at once.
    Fast,
    /// A fixed amount of work.
    Normal,
    /// Ever more work, until the time limit.
    UntilLimit,
}

/// A short solution of a solvable problem. After the first, a limit only ends the improving.
pub(crate) fn solve(problem: &Problem, control: &Control, _: Budget) -> Result<Path, Limit> {
    reduce::solve(problem, control)
}
