//! `checker snapshot`.

use insta::assert_snapshot;

use crate::command::Folder;

/// Both ways round the board take six moves.
const SIX_MOVES: &str = "2\n0 3\n2 1\n";

#[test]
fn our_own_solver_is_recorded_and_unchanged() {
    let folder = Folder::with(&[("boards/a.txt", SIX_MOVES), ("boards/b.txt", "2\n2 1\n3 0\n")]);
    let transcript = folder.run_each(&["snapshot s.toml --puzzles boards"; 2]);
    assert_snapshot!(transcript + &folder.read("s.toml"));
}

#[cfg(unix)]
#[test]
fn only_a_worse_answer_fails_and_only_accept_overwrites() {
    let folder = Folder::with(&[("boards/a.txt", SIX_MOVES)]);
    let run = |script: &str, options: &str| {
        folder.write("solve.sh", script);
        let line =
            format!("snapshot s.toml --puzzles boards --run 'sh solve.sh {{puzzle}}' {options}");
        format!("# {script}\n{}\n", folder.run(line.trim()))
    };
    let mut transcript = run("cmp - \"$1\" && echo druldr", "");
    let recorded = folder.read("s.toml");
    for (script, options) in [
        ("echo rdlurd", ""),
        ("echo druldr; echo late >&2; exit 1", ""),
        ("echo dudruldr", ""),
        ("echo 'ValueError: no' >&2; exit 1", ""),
        ("echo java.lang.OutOfMemoryError >&2; exit 1", ""),
        ("echo druldr; while :; do :; done", "--time-limit 0.2"),
        ("exit 127", "--accept"),
        ("echo druldr", "--expect any-path"),
    ] {
        transcript += &run(script, options);
        assert_eq!(folder.read("s.toml"), recorded);
    }
    transcript += &run("echo dudruldr", "--accept");
    transcript += &run("echo druldr", "");
    folder.write("boards/a.txt", "2\n1 0\n3 2\n");
    transcript += &run("echo d", "");
    transcript += &run("echo d; exit 1", "--strict --accept");
    assert_snapshot!(transcript);
}

#[test]
fn a_file_that_is_not_a_known_snapshot_is_left_alone() {
    let files = [("notes.txt", "Dear class,\n"), ("later.toml", "version = 2\nother = true\n")];
    let folder = Folder::with(&files);
    assert_snapshot!(
        folder.run_each(&["snapshot notes.txt --accept", "snapshot later.toml --accept"])
    );
    assert!(folder.run("snapshot .").contains("it is not a file"));
    for (name, text) in files {
        assert_eq!(folder.read(name), text);
    }
}
