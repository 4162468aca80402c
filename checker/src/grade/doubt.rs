//! Finds the failures that may not be the student's.
//!
//! A doubt only holds a mark for the instructor, and gives no points. So a program gains nothing by
//! printing one of these excuses, and its words are evidence enough.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::excerpt::excerpt;
use super::plan::Group;
use crate::results::{Credit, TestMark};
use crate::settings::Invocation;
use crate::{Verdict, pattern};

/// How runtimes and compilers report each kind of trouble, what that means, and what to mend.
const SYMPTOMS: [(&str, &str, &str); 5] = [
    (
        r"Too many open files|No space left on device|Disk quota exceeded|was ended by signal 9",
        "The grading machine may have run short of something",
        "Grade it again with more room, or with fewer jobs.",
    ),
    (
        r"Operation not permitted|[Pp]ermission denied|Read-only file system|Network is unreachable|No such process|Connection refused|Invalid cross-device link|Operation not supported|Name or service not known|Function not implemented|Bad system call|was ended by signal 31|Address family not supported|name resolution|resolve host|UnknownHostException|AccessControlException|UnauthorizedAccess|\bE(?:ACCES|PERM|ROFS|NOSYS|NETUNREACH|CONNREFUSED|XDEV|NOTFOUND|AI_AGAIN)\b",
        "The program tried something that is not allowed during grading",
        "A submission can use its own files, but no other files and no network.",
    ),
    (
        concat!(
            r"Missing parentheses in call to|name '(?:xrange|raw_input|reduce|cmp)' is not defined|No module named 'Queue'|no attribute '(?:has_key|iter(?:items|keys|values))'",
            r"|module '[\w.]+' has no attribute|'type' object is not subscriptable|for \|: 'type'",
            r"|\[-Werror\b|reference to \S+ is ambiguous|\b(?:str[a-z]{2,4}|mem[a-z]{3}|gets)\W+was not declared|member of \W+std\W*$|forget to \W+include",
            r"|unmappable character|UnsupportedClassVersionError|invalid (?:source|target) release|requires (?:rustc|go >=)|GLIBC\w*_[\d.]+' not found",
        ),
        "The program may be written for another version of its language, compiler or libraries",
        "Either it must be changed, or it must be graded with that version.",
    ),
    (
        r"No module named|ImportError|Cannot find (?:module|package)|package \S+ does not exist|NoClassDefFoundError|ClassNotFoundException|(?:can't|cannot) find (?:crate|package|-l)|no matching package|unlinked crate|no required module|error while loading shared libraries|undefined reference to .(?:sqrt|pow|floor|ceil|log|pthread_create)f?'|cannot load such file|Can't locate \S+ in @INC",
        "The program needs a module or a library that was not found",
        "Either it must be handed in or installed, or the program must do without it.",
    ),
    (
        r"[Nn]o such file|: not found|command not found|cannot open|file not found|FileNotFound|no makefile found|No rule to make target|Unable to access jarfile|could not find `Cargo.toml`",
        "A file or a program was not found",
        "Check that the files have the names that the assignment gives.",
    ),
];

/// Marks the doubtful failures among all the tests that are run as those of `group` are. It is
/// one of `groups`.
pub(super) fn mark(tests: &mut [&mut TestMark], group: &Group, groups: &[Group]) {
    let answers = |is_unsolvable: bool| {
        let mut kind = tests.iter().filter(|it| (it.credit == Credit::Unsolvable) == is_unsolvable);
        // Silence passes a solved board, so passing a short puzzle shows nothing.
        kind.any(|it| it.verdict.is_of_an_answer() && !(it.passed() && it.credit == Credit::Short))
    };
    let answers = [answers(false), answers(true)];
    let never_answers = answers == [false; 2];
    let is_on_stdin =
        matches!(&group.invocation, Some(Invocation::Command(it)) if it.has_no_placeholder());
    for test in tests.iter_mut().filter(|test| test.doubt.is_none()) {
        if test.verdict.is_of_an_answer() || test.verdict == Verdict::CheckerError {
            continue;
        }
        let said = [Some(&test.message), test.stderr.as_ref(), test.stdout.as_ref()];
        let said: Vec<_> = said.into_iter().flatten().flat_map(|text| text.lines()).collect();
        // A program that answers other puzzles, and prints nothing for this one, has left it out.
        let has_printed = test.stdout.as_ref().is_some_and(|text| !text.is_empty());
        // Where an exact layout is demanded, any other is a fault.
        let is_foreign = test.verdict == Verdict::Unreadable
            && !groups.iter().any(|it| it.name == test.group && it.rules.strict)
            && !answers[usize::from(test.credit == Credit::Unsolvable)]
            && (has_printed || never_answers);
        test.doubt = (is_on_stdin && never_answers && said.iter().any(|line| wants_argument(line)))
            .then(|| WANTS_ARGUMENT.to_owned())
            .or_else(|| symptom(&said))
            .or_else(|| is_foreign.then(|| NEVER_READABLE.to_owned()));
    }
}

const WANTS_ARGUMENT: &str = "The program seems to expect an argument, but it was given the puzzle \
    on standard input. Either it must read that, or the command needs {puzzle}.";
const NEVER_READABLE: &str = "The checker could read no answer in what the program printed. The \
    answer may be in an unusual form, or in a file. Print the moves or the boards of the solution, \
    or \"No solution\".";

fn wants_argument(line: &str) -> bool {
    static WORDS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)\bargv\b|\busage\b|\barguments? (?:are|is) required|Index 0 out of bounds for length 0",
        )
    });
    WORDS.is_match(line)
}

fn symptom(said: &[&str]) -> Option<String> {
    static PATTERNS: LazyLock<[Regex; 5]> = LazyLock::new(|| SYMPTOMS.map(|it| pattern(it.0)));
    // A line of its own shows the trouble better than the verdict's message, which comes first.
    PATTERNS.iter().zip(SYMPTOMS).find_map(|(pattern, (_, meaning, cure))| {
        let line = said.iter().rfind(|line| pattern.is_match(line))?;
        Some(format!("{meaning} ({}). {cure}", excerpt(line.trim())))
    })
}
