//! Combines how a program ended with what it printed.

use std::sync::LazyLock;

use board::notation::printable;
use regex_lite::Regex;

use super::Attempt;
use crate::judge::{Judgement, Rules, judge};
use crate::run::{Ending, Limit, Outcome};
use crate::{Puzzle, Verdict, pattern};

/// What runtimes say when they reach a memory limit of their own.
const OUT_OF_MEMORY: [&str; 4] =
    ["MemoryError", "std::bad_alloc", "memory allocation of", "out of memory"];

/// Judges a finished run. A verdict on the run comes first, except that a complete right answer
/// followed by a failing exit is `correct`, with a note, unless the rules are strict.
pub(super) fn judge_run(puzzle: &Puzzle, rules: Rules, outcome: Outcome) -> Attempt {
    let failure = judge_ending(&outcome).map(|it| Judgement { shortest: puzzle.shortest, ..it });
    let is_forgiven = !rules.strict && !matches!(outcome.ending, Ending::Exceeded(_));
    let (judgement, note) = match failure {
        None => (answer(puzzle, rules, &outcome), None),
        Some(failure) => match is_forgiven.then(|| answer(puzzle, rules, &outcome)) {
            Some(answer) if stands(&answer) => {
                (answer, Some(format!("The answer counts, but afterwards {}", failure.message)))
            }
            _ => (failure, None),
        },
    };
    Attempt { stderr: outcome.stderr, note, ..Attempt::new(judgement, outcome.stdout) }
}

fn stands(answer: &Judgement) -> bool {
    matches!(answer.verdict, Verdict::Correct | Verdict::CheckerError)
}

/// Judges stdout or, if that holds no answer, a right one on stderr. Of a program that failed only
/// its last words count, since a stack trace quotes source code.
fn answer(puzzle: &Puzzle, rules: Rules, outcome: &Outcome) -> Judgement {
    let printed = judge(puzzle, rules, &outcome.stdout);
    if printed.verdict != Verdict::Unreadable || rules.strict {
        return printed;
    }
    let Outcome { ending, stdout, stderr } = outcome;
    // A program that lists only its moves has none to list for a solved board.
    if ending.is_success() && stdout.is_empty() && puzzle.board == puzzle.goal {
        return judge(puzzle, rules, b"[]");
    }
    let said = if ending.is_success() { Some(&**stderr) } else { telling_line(stderr) };
    let said = said.map(|text| judge(puzzle, rules, text.as_bytes()));
    // A stray number in an error must not pass for a count, or for the path of a solved board.
    said.filter(|it| stands(it) && (ending.is_success() || !puzzle.is_solvable()))
        .unwrap_or(printed)
}

/// The verdict on a run that did not end by itself with status 0.
pub(crate) fn judge_ending(outcome: &Outcome) -> Option<Judgement> {
    const LONGEST: usize = 200;
    let verdict = match outcome.ending {
        Ending::Exited(0) => return None,
        Ending::Exceeded(Limit::Cpu | Limit::Wall) => Verdict::TimeLimit,
        Ending::Exceeded(Limit::Memory) => Verdict::MemoryLimit,
        Ending::Exceeded(Limit::Output | Limit::Disk) => Verdict::OutputLimit,
        _ if OUT_OF_MEMORY.iter().any(|words| outcome.stderr.contains(words)) => {
            Verdict::MemoryLimit
        }
        Ending::Exceeded(Limit::Processes) | Ending::Exited(_) | Ending::Signalled(_) => {
            Verdict::Crash
        }
    };
    let cause = match outcome.ending {
        Ending::Exceeded(_) => None,
        _ => telling_line(&outcome.stderr),
    };
    let cause = cause.map(|line| {
        let line: String = line.chars().take(LONGEST).collect();
        format!(": {line}{}", place(&outcome.stderr).unwrap_or_default())
    });
    let message = format!("the program {}{}", outcome.ending, cause.unwrap_or_default());
    Some(Judgement::new(verdict, printable(&message).to_string()))
}

/// The line of a stack trace that names the fault. Python puts it last, and Java and Rust near the top.
fn telling_line(stderr: &str) -> Option<&str> {
    const TRACE: [&str; 4] = [" ", "\t", "note: ", "Node.js v"];
    stderr.lines().rfind(|line| line.len() > 1 && !TRACE.iter().any(|it| line.starts_with(it)))
}

/// The student's own file and line that is nearest the fault in a stack trace. Python's own files
/// have full paths, and Java's have a module before a slash.
fn place(stderr: &str) -> Option<String> {
    static PYTHON: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"File "(?:\./)?([^/<"][^"]{0,80})", line (\d+)"#));
    static JAVA: LazyLock<Regex> = LazyLock::new(|| pattern(r"\tat [^/(]+\((\w+\.java):(\d+)\)"));
    let (_, [file, line]) =
        PYTHON.captures_iter(stderr).last().or_else(|| JAVA.captures(stderr))?.extract();
    Some(format!(" ({file}, line {line})"))
}
