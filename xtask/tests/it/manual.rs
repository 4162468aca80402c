//! Runs the `console` blocks of the README, the guides and the reference, and compares what they print.
//!
//! A page's commands share one `sh` and one scratch folder, which holds `puzzles/boards` and
//! `examples`. A command follows `$ `, and goes on after a final `\` or through a here-document. Its
//! output is stdout and stderr together. A line `...` stands for any lines, and spaces at the ends of
//! lines do not count.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, iter};

use xshell::{Shell, cmd};

const ANY_LINES: &str = "...";
const SEPARATOR: char = '\u{1e}';

struct Example<'a> {
    line: usize,
    command: String,
    expected: Vec<&'a str>,
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let mut examples: Vec<Example> = Vec::new();
    let mut lines = page.lines().zip(1..);
    while let Some((fence, _)) = lines.find(|(line, _)| line.trim() == "```console") {
        let indent = &fence[..fence.len() - fence.trim_start().len()];
        let block = lines.by_ref().take_while(|(line, _)| line.trim() != "```");
        let mut block = block.map(|(text, line)| (text.strip_prefix(indent).unwrap_or(text), line));
        let first = examples.len();
        while let Some((text, line)) = block.next() {
            if let Some(start) = text.strip_prefix("$ ") {
                let command = whole_command(start, block.by_ref().map(|(text, _)| text));
                examples.push(Example { line, command, expected: Vec::new() });
            } else {
                let example = examples[first..].last_mut().expect("a block opens with a command");
                example.expected.push(text);
            }
        }
    }
    examples
}

fn whole_command<'a>(start: &str, mut rest: impl Iterator<Item = &'a str>) -> String {
    let here_end = start.split_once("<<").and_then(|(_, after)| after.split_whitespace().next());
    let here_end = here_end.map(|word| format!("\n{}", word.trim_matches(['\'', '"'])));
    let mut command = start.to_owned();
    while command.ends_with('\\') || here_end.as_ref().is_some_and(|end| !command.ends_with(end)) {
        command = format!("{command}\n{}", rest.next().expect("a command ends inside its block"));
    }
    command
}

fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match (expected, printed) {
        ([ANY_LINES, rest @ ..], _) => (0..=printed.len()).any(|at| matches(rest, &printed[at..])),
        ([line, rest @ ..], [same, more @ ..]) => {
            line.trim_end() == same.trim_end() && matches(rest, more)
        }
        _ => expected.iter().chain(printed).all(|line| line.trim().is_empty()),
    }
}

/// Runs a page, and describes each example that does not hold.
fn faults(page: &str, shell: &Shell) -> Vec<String> {
    let examples = examples(page);
    let mut script = "exec 2>&1\n".to_owned();
    for Example { command, .. } in &examples {
        let report = format!("printf '{SEPARATOR}%s{SEPARATOR}' $status");
        writeln!(script, "{command}\nstatus=$?; {report}; (exit $status)").unwrap();
    }
    let output = cmd!(shell, "sh -c {script}").stdin("").ignore_status().read().unwrap();
    let mut pieces = output.split(SEPARATOR);
    let faults = examples.iter().filter_map(|Example { line, command, expected }| {
        let (printed, status) = (pieces.next().unwrap_or(""), pieces.next().unwrap_or("none"));
        // Where no output is shown, an error would otherwise pass unseen.
        let is_unseen = expected.iter().all(|&line| line == ANY_LINES);
        let allowed = if is_unseen { &["0", "1"][..] } else { &["0", "1", "2", "3", "42", "43"] };
        let holds =
            allowed.contains(&status) && matches(expected, &printed.lines().collect::<Vec<_>>());
        (!holds).then(|| format!("{line}: $ {command}\n{printed}(exit status {status})\n"))
    });
    faults.collect()
}

/// The folder of both programs. After `cargo test --workspace`, this builds nothing more.
fn build_programs(shell: &Shell) -> PathBuf {
    let cargo = env!("CARGO");
    let build = cmd!(shell, "{cargo} test --quiet --workspace --no-run --message-format json");
    let messages = build.read().unwrap();
    let solver = messages.lines().find_map(|line| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        let program = PathBuf::from(message["executable"].as_str()?);
        program.ends_with("solver").then_some(program)
    });
    solver.expect("cargo builds solver").parent().unwrap().to_owned()
}

#[test]
fn the_manual_shows_what_the_programs_print() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let shell = Shell::new().unwrap();
    shell.change_dir(root);
    let path = env::var_os("PATH").unwrap_or_default();
    let path = iter::once(build_programs(&shell)).chain(env::split_paths(&path));
    shell.set_var("PATH", env::join_paths(path).unwrap());

    let pages = ["docs", "docs/guides"].map(|folder| shell.read_dir(folder).unwrap()).concat();
    let pages = iter::once(root.join("README.md")).chain(pages);
    let (boards, examples) = (root.join("puzzles/boards"), root.join("examples"));
    let must_contain = env::var_os("CHECKER_TEST_ALL_METHODS").is_some();
    let mut report = String::new();
    for page in pages.filter(|page| page.extension().is_some_and(|ending| ending == "md")) {
        let scratch = shell.create_temp_dir().unwrap();
        let _inside = shell.push_dir(scratch.path());
        shell.create_dir("puzzles").unwrap();
        cmd!(shell, "cp -R {boards} puzzles").quiet().run().unwrap();
        cmd!(shell, "cp -R {examples} .").quiet().run().unwrap();
        let faults = faults(&shell.read_file(&page).unwrap(), &shell);
        if !must_contain && faults.iter().any(|fault| fault.contains("cannot contain a program")) {
            eprintln!("{} is left out, because it needs containment", page.display());
            continue;
        }
        for fault in faults {
            writeln!(report, "{}:{fault}", page.display()).unwrap();
        }
    }
    assert!(report.is_empty(), "these commands print something else:\n\n{report}");
}

#[test]
fn only_a_true_example_passes() {
    let holds = |block: &str| {
        faults(&format!("Text\n```console\n{block}\n```\n"), &Shell::new().unwrap()).is_empty()
    };
    for block in [
        "$ seq 4\n1\n...\n4",
        "$ false\n$ echo $?\n1",
        "$ echo one \\\n  two >&2\none two",
        "$ cat <<'END'\ntext\nEND\ntext",
    ] {
        assert!(holds(block), "{block}");
    }
    for block in
        ["$ seq 2\n1", "$ seq 2\n1\n2\n3", "$ seq 4\n...\n3", "$ (exit 2)\n...", "$ exit\n$ true"]
    {
        assert!(!holds(block), "{block}");
    }
}
