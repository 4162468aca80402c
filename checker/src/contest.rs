//! The contracts of contest judges: Kattis's output validator and testlib's checker.

use board::notation::printable;

use crate::judge::{Expect, Judgement, Rules};
use crate::puzzle::{judge_with_proof, prove};
use crate::{Puzzle, Verdict, answer};

/// testlib's exit status for the checker's own failure, which includes bad usage.
pub const TESTLIB_FAILURE: u8 = 3;

/// Judges the output for one test file. If the file holds several boards, each answer is one line;
/// empty lines are passed over, so a solved board's empty path needs none.
pub fn judge_test(puzzles: &mut [Puzzle], rules: Rules, output: &[u8]) -> Judgement {
    if let [puzzle] = puzzles {
        return judge_with_proof(puzzle, rules, output);
    }
    if output.is_empty() {
        return Judgement::new(Verdict::Unreadable, "the output is empty");
    }
    if rules.expect.needs_shortest() {
        prove(puzzles);
    }
    let text = answer::decode(output);
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    for (number, puzzle) in (1..).zip(&*puzzles) {
        if puzzle.board == puzzle.goal && rules.expect != Expect::Count {
            continue;
        }
        let found = match lines.next() {
            Some(line) => crate::judge::judge(puzzle, rules, format!("{line}\n").as_bytes()),
            None => Judgement::new(Verdict::Unreadable, "the output ends before its answer"),
        };
        if !found.verdict.is_correct() {
            return Judgement { message: format!("board {number}: {}", found.message), ..found };
        }
    }
    match lines.next() {
        Some(_) => Judgement::new(Verdict::Unreadable, "the output has more lines than answers"),
        None => Judgement::new(Verdict::Correct, format!("{} right answers", puzzles.len())),
    }
}

/// The exit status of a Kattis or `DOMjudge` output validator.
pub fn kattis_status(verdict: Verdict) -> u8 {
    match verdict {
        Verdict::Correct => 42,
        Verdict::CheckerError => crate::Status::Failed as u8,
        _ => 43,
    }
}

/// How testlib reports a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Testlib {
    /// The exit status.
    pub status: u8,
    /// The words before the message on stderr.
    pub prefix: &'static str,
    outcome: &'static str,
}

impl Testlib {
    /// The report of `verdict`.
    pub fn of(verdict: Verdict) -> Self {
        let (status, prefix, outcome) = match verdict {
            Verdict::Correct => (0, "ok", "accepted"),
            Verdict::Unreadable => (2, "wrong output format", "presentation-error"),
            Verdict::CheckerError => (TESTLIB_FAILURE, "FAIL", "fail"),
            _ => (1, "wrong answer", "wrong-answer"),
        };
        Self { status, prefix, outcome }
    }

    /// The report file that `-appes` asks for.
    pub fn xml(self, message: &str) -> String {
        let text = printable(message).to_string();
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?><result outcome = \"{}\">{}</result>\n",
            self.outcome,
            quick_xml::escape::escape(text)
        )
    }
}
