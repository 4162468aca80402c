//! One submission's results. Grading fills in the evidence, and scoring the points.

use board::Board;
use serde::{Deserialize, Serialize};

use super::Mistake;
use crate::class::Student;
use crate::{Figure, Status, Verdict};

/// One submission's marks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    /// What reports call the submission. No two in a class are the same.
    pub name: String,
    /// What the platform says of whose it is.
    #[serde(flatten)]
    pub student: Student,
    /// The sum of the tests' scores, to two decimals.
    pub score: f64,
    /// The points on offer.
    pub max_score: f64,
    /// Whether the mark is held for the instructor. It then enters no gradebook.
    pub incomplete: bool,
    /// Why it is held. This may quote a hidden test, so students get the tests' own doubts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What was done to the submission's files so that they could be run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The tests, group by group, with the puzzles last and in their listed order.
    pub tests: Vec<TestMark>,
}

/// One test's mark.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TestMark {
    /// The puzzle, or what the test checks.
    pub name: String,
    /// The group that shares a weight, such as `board` or `puzzles`.
    pub group: String,
    /// The verdict.
    pub verdict: Verdict,
    /// Why, in one or more lines. It may be empty when the verdict is `correct`.
    pub message: String,
    /// The points earned.
    pub score: f64,
    /// The points on offer.
    pub max_score: f64,
    /// How a pass counts.
    #[serde(default)]
    pub credit: Credit,
    /// Whether students must see nothing of this test but its points.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// A remark on a pass that is worth reading, such as how well informed an estimate is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// Why a pass earned less than its points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub discount: Option<String>,
    /// Why a failure may not be the student's, and what to mend.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub doubt: Option<String>,
    /// What is likely wrong. Tests that fail for one reason carry equal diagnoses.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diagnosis: Option<Diagnosis>,
    /// The boards that show the failure, the test's own first. A passed test has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub boards: Vec<Figure>,
    /// For a failed run, the start and the end of what was judged: its output, its answer's file,
    /// or the value of its call.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stdout: Option<String>,
    /// For a failed run, the start and the end of its messages.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stderr: Option<String>,
}

/// How passing a test counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Credit {
    /// In full.
    #[default]
    Plain,
    /// In full, and as evidence that the program searches.
    Searched,
    /// In full once some searched puzzle is solved, since its answer could be stored.
    Short,
    /// As a short one. So few boards expose its mistake that other seeds are likely to have it too.
    Recurring,
    /// In proportion to the solvable puzzles that counted, since a constant answer would pass.
    Unsolvable,
    /// By this share, which the first release worked out by those rules.
    Share(f64),
}

/// A failure, reduced to a small board and explained if the evidence allows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnosis {
    /// The known mistake that fits the evidence, if one does.
    pub mistake: Option<Mistake>,
    /// The smallest board found on which the submission fails in the same way.
    pub board: Board,
    /// What the submission did on that board, and what is right.
    pub evidence: String,
}

impl Marks {
    /// Whether every test passed.
    pub fn is_accepted(&self) -> bool {
        self.tests.iter().all(TestMark::passed)
    }

    /// How a command ends that graded only this.
    pub fn status(&self) -> Status {
        match (self.incomplete, self.is_accepted()) {
            (true, _) => Status::Failed,
            (false, true) => Status::Accepted,
            (false, false) => Status::Rejected,
        }
    }

    /// Each group's tests, in order.
    pub fn groups(&self) -> impl Iterator<Item = &[TestMark]> {
        self.tests.chunk_by(|one, next| one.group == next.group)
    }

    /// The named mistakes, each once.
    pub fn mistakes(&self) -> impl Iterator<Item = Mistake> + use<> {
        let named = self.tests.iter().filter_map(|test| test.diagnosis.as_ref()?.mistake);
        named.collect::<std::collections::BTreeSet<_>>().into_iter()
    }
}

impl TestMark {
    /// Whether the verdict is `correct`.
    pub fn passed(&self) -> bool {
        self.verdict.is_correct()
    }
}
