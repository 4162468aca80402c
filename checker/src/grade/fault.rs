//! Why a test stopped short of a pass.

use std::fmt::Display;

use super::excerpt::excerpt;
use crate::Verdict;
use crate::class::StageError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Fault {
    pub(super) verdict: Verdict,
    pub(super) message: String,
    /// Why the student may not be to blame, and what to mend.
    pub(super) doubt: Option<String>,
}

impl Fault {
    pub(super) fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into(), doubt: None }
    }

    /// The checker's own failure, which costs no marks.
    pub(super) fn ours(cause: impl Display) -> Self {
        Self::new(Verdict::CheckerError, excerpt(&cause.to_string()))
    }

    pub(super) fn interrupted() -> Self {
        Self::ours("this was not graded, because the run was interrupted")
    }
}

impl From<StageError> for Fault {
    fn from(error: StageError) -> Self {
        let unbuilt = Self::new(Verdict::BuildFailed, excerpt(&error.to_string()));
        match error {
            StageError::Rejected(_) => unbuilt,
            StageError::Ambiguous(..) => {
                let doubt = format!(
                    "The checker cannot tell what to grade, because {}. Hand in only one.",
                    unbuilt.message
                );
                Self { doubt: Some(doubt), ..unbuilt }
            }
            StageError::Failed(error) => Self::ours(error),
        }
    }
}
