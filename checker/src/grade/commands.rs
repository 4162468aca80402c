//! Tries the instructor's commands before any submission is graded.

use std::path::PathBuf;

use anyhow::{anyhow, ensure};

use super::excerpt::excerpt;
use super::runner::Runner;
use crate::attempt::QUOTATION;
use crate::pattern;
use crate::run::{Outcome, Program, Scratch, quote, shell};
use crate::settings::{Api, Course, Driver, Invocation};

/// After one of these, a line may skip a program or find it elsewhere.
const STEERING: [&str; 12] = [
    ".", "alias", "case", "eval", "export", "for", "if", "source", "test", "until", "while",
    "command",
];

/// Fails if a command or a call is misspelt, or needs a program or one of the instructor's files
/// that submissions cannot reach. None of them is run.
pub(super) fn try_commands(runner: &Runner, course: &Course) -> anyhow::Result<()> {
    let lines = lines(course);
    let is_empty = lines.iter().skip(course.build.iter().len()).any(|run| run.trim().is_empty());
    ensure!(!is_empty, "the command that runs a submission is empty");
    if !cfg!(unix) {
        return Ok(());
    }
    let scratch = Scratch::empty()?;
    let run = |program: Program| runner.run(&scratch, &program).map_err(|it| anyhow!(it.message));
    for invocation in course.invocations() {
        if let Invocation::Call(call) = invocation {
            let Outcome { ending, stderr, .. } = run(call.trial())?;
            let said = excerpt(stderr.lines().last().unwrap_or_default());
            ensure!(
                ending.is_success(),
                "Python cannot read `{}`: {said}",
                excerpt(&call.expression)
            );
        }
    }
    for line in &lines {
        let needed = programs(line).into_iter().filter(|name| !may_be_built(course, name));
        let Outcome { ending, stdout, stderr } = run(Program::shell(format!(
            "never_called() {{ :; {line}\n}}
            for name in {}; do command -v $name >/dev/null || echo $name; done",
            needed.collect::<Vec<_>>().join(" ")
        )))?;
        let (line, said) = (excerpt(line), excerpt(&stderr));
        ensure!(ending.is_success(), "the shell cannot read `{line}`: {said}");
        let missing = excerpt(&String::from_utf8_lossy(&stdout)).replace('\n', " and ");
        ensure!(missing.is_empty(), "`{line}` needs {missing}, which submissions cannot find here");
    }
    // A line with `||` has provided for a failure.
    let is_optional = |name: &str| lines.iter().any(|it| it.contains(name) && it.contains("||"));
    let is_needed = |name: &str| !may_be_built(course, name) && !is_optional(name);
    for file in named_files(course).iter().filter(|it| is_needed(&it.to_string_lossy())) {
        ensure!(
            run(Program::shell(format!("[ -r {} ]", quote(file))))?.ending.is_success(),
            "the commands name {}, which submissions cannot read; add --allow-read for it",
            file.display()
        );
    }
    Ok(())
}

/// The instructor's own files that the commands name, such as a driver or a wrapper.
pub(super) fn named_files(course: &Course) -> Vec<PathBuf> {
    let written = pattern(r">\s*\S+");
    let lines = lines(course).into_iter().map(|line| written.replace_all(line, "").into_owned());
    let words = lines.flat_map(|line| {
        let mut words: Vec<_> =
            shlex::Shlex::new(&line).chain(shell::words(&line).map(Into::into)).collect();
        words.sort();
        words.dedup();
        words
    });
    words.map(PathBuf::from).filter(|path| path.is_absolute() && path.is_file()).collect()
}

/// The instructor's shell lines, with the build first.
fn lines(course: &Course) -> Vec<&str> {
    let runs = course.invocations().filter_map(|invocation| match invocation {
        Invocation::Command(command) => Some(command.line()),
        Invocation::Call(_) => None,
    });
    let driver = match &course.api {
        Some(Api { driver: Driver::Command(line), .. }) => Some(line.as_str()),
        _ => None,
    };
    course.build.as_deref().into_iter().chain(driver).chain(runs).collect()
}

/// A path that the build or one line names before it is used may be what is written there.
fn may_be_built(course: &Course, name: &str) -> bool {
    let build = course.build.as_deref().unwrap_or_default();
    let uses = |line: &&str| format!("{build} {line}").matches(name).count();
    name.contains('/')
        && lines(course).iter().skip(course.build.iter().len()).any(|it| uses(it) > 1)
}

/// The programs from outside the submission that a line calls, as far as that is plain to see.
fn programs(line: &str) -> Vec<String> {
    let unquoted = QUOTATION.replace_all(line, "?");
    if unquoted.contains("||") {
        return Vec::new();
    }
    let (unclear, plain) = (
        pattern(r"[(`#]|<<|\bPATH="),
        pattern(r"^[\w./\x{80}-\x{10ffff}][\w./+\x{80}-\x{10ffff}-]*$"),
    );
    (pattern(r"&&|[;|\n]").split(&unquoted))
        .take_while(|command| !unclear.is_match(command))
        .filter_map(|it| {
            it.split_ascii_whitespace().find(|word| !word.contains('=') && *word != "exec")
        })
        .take_while(|name| plain.is_match(name) && !STEERING.contains(name))
        .filter(|name| name.starts_with('/') || !name.contains('/'))
        .map(str::to_owned)
        .collect()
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
