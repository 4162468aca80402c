//! Tells a fault of the instructor's commands or machine from a fault of the students.
//!
//! No single run can settle that, since a submission could then excuse its own failures.

use std::io;

use anyhow::{anyhow, ensure};
use regex_lite::Regex;

use super::Marks;
use super::bench::{Bench, excerpt};
use crate::Verdict;
use crate::run::{Program, Scratch};

/// After one of these, a line may skip a program or find it elsewhere.
const STEERING: [&str; 12] = [
    ".", "alias", "case", "eval", "export", "for", "if", "source", "test", "until", "while",
    "command",
];
/// How shells, interpreters and build tools say that something is absent.
const ABSENT: [&str; 6] =
    ["not found", "notfound", "no such file", "no makefile", "no rule to make", "cannot find"];

/// Fails if the shell cannot read one of `lines`, or cannot find a program that it surely calls.
/// None of them is run.
pub(super) fn try_commands(bench: &Bench, lines: &[&str]) -> anyhow::Result<()> {
    if !cfg!(unix) {
        return Ok(());
    }
    let scratch = Scratch::empty()?;
    // A path that is named twice may be what the build writes.
    let is_built = |name: &str| name.contains('/') && lines.join(" ").matches(name).count() > 1;
    for line in lines {
        let needed = programs(line).into_iter().filter(|name| !is_built(name));
        let script = format!(
            "never_called() {{ :; {line}\n}}
            for name in {}; do command -v $name >/dev/null || echo $name; done",
            needed.collect::<Vec<_>>().join(" ")
        );
        let outcome = bench.run(&scratch, &Program::shell(script));
        let outcome = outcome.map_err(|fault| anyhow!(fault.message))?;
        let (line, said) = (excerpt(line), excerpt(&outcome.stderr));
        ensure!(outcome.ending.is_success(), "the shell cannot read `{line}`: {said}");
        let missing = excerpt(&String::from_utf8_lossy(&outcome.stdout)).replace('\n', " and ");
        ensure!(missing.is_empty(), "`{line}` needs {missing}, which submissions cannot find here");
    }
    Ok(())
}

/// The programs from outside the submission that a line calls, as far as that is plain to see.
fn programs(line: &str) -> Vec<String> {
    let pattern = |text| Regex::new(text).expect("a valid pattern");
    let unquoted = pattern(r#"(?s)'[^']*'|"(?:\\.|[^"\\])*"|\\."#).replace_all(line, "?");
    if unquoted.contains("||") {
        return Vec::new();
    }
    let (unclear, plain) = (pattern(r"[(`#]|<<|\bPATH="), pattern(r"^[\w./][\w./+-]*$"));
    (pattern(r"&&|[;|\n]").split(&unquoted))
        .take_while(|command| !unclear.is_match(command))
        .filter_map(|it| it.split_whitespace().find(|word| !word.contains('=') && *word != "exec"))
        .take_while(|name| plain.is_match(name) && !STEERING.contains(name))
        .filter(|name| name.starts_with('/') || !name.contains('/'))
        .map(str::to_owned)
        .collect()
}

/// The one message with which each of several submissions failed to start, for want of some file.
pub(super) fn common_want(
    class: impl Iterator<Item = io::Result<Marks>>,
) -> io::Result<Option<String>> {
    let (mut common, mut count) = (None, 0);
    for marks in class {
        let want = want(marks?);
        if want.is_none() || (count > 0 && want != common) {
            return Ok(None);
        }
        (common, count) = (want, count + 1);
    }
    Ok(common.filter(|_| count > 1))
}

fn want(Marks { tests, .. }: Marks) -> Option<String> {
    let never_ran =
        tests.iter().all(|it| matches!(it.verdict, Verdict::Crash | Verdict::BuildFailed));
    let message = tests.into_iter().next()?.message;
    let lowered = message.to_lowercase();
    (never_ran && ABSENT.iter().any(|words| lowered.contains(words))).then_some(message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_programs_that_a_line_surely_calls_are_demanded() {
        for (line, expected) in [
            ("cd src && CC=gcc make 2>&1 | tail; exec ./a {puzzle}", &["cd", "make", "tail"][..]),
            ("/opt/python -c 'import a; a.main()' \"x; y\"", &["/opt/python"]),
            ("pypy solve.py || python3 solve.py", &[]),
            ("ls; if [ -f a.rb ]; then ruby a.rb; fi", &["ls"]),
            ("[ -f a.rb ] && ruby a.rb", &[]),
            ("PATH=bin:$PATH solve", &[]),
            (". venv/bin/activate; solve", &[]),
            ("go () { ls; }; go", &[]),
        ] {
            assert_eq!(programs(line), expected, "{line}");
        }
    }
}
