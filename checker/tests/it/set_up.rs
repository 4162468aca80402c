//! Whose fault it is when a submission fails, and what happens where the checker cannot tell.

use insta::assert_snapshot;

use crate::grade::{RIGHT, SHELL, class, marks, scores};

const OPTIONS: &str = "--no-sandbox --puzzles secret";

#[test]
fn a_fault_of_the_set_up_gives_nobody_a_mark() {
    let class = class();
    class.write("broken.zip", "not a zip");
    class.write("tile/solve.sh", "echo l");
    class.write("tile-too/solve.sh", "echo left");
    for (options, complaint) in [
        ("right --run 'no-such-python solve.py'", "needs no-such-python,"),
        ("right --run 'sh\u{a0}solve.sh'", "which submissions cannot find"),
        ("right --run ''", "is empty"),
        ("right --run true --build 'cd . && /no/such/make'", "needs /no/such/make,"),
        ("right --run 'sh \"solve.sh'", "the shell cannot read"),
        ("right --run 'sh solve.sh {puzle}'", "{puzle}\" is not a placeholder"),
        ("right half --run 'sh slove.sh'", "A file or a program was not found"),
        ("right half --run 'sh slove.sh'", "name slove.sh, but this submission has solve.sh"),
        ("broken.zip right half --run ./main.sh", "3 of 3 submissions fail alike"),
        ("right half --run true --build 'cat $PWD/lost'", "fail alike"),
        ("right half --run 'sh solve.sh'", "fail alike"),
        ("tile tile-too --run 'sh solve.sh'", "Check --notation"),
        ("right --run 'sh solve.sh {puzzle}' --reference half", "the reference solution fails"),
    ] {
        let said = class.run(&format!("grade {options} {OPTIONS} --output m"));
        assert!(said.contains(complaint) && said.ends_with("[2]\n"), "{said}");
        assert!(!class.path("m").exists() && !class.path("m.partial").exists(), "{said}");
    }
    assert_snapshot!(class.run(&format!("grade tile tile-too --run 'sh solve.sh' {OPTIONS}")));
    for (cure, score) in
        [("--notation tile", 100), ("--trust-commands", 0), ("--reference right", 0)]
    {
        let graded = marks(&class, &format!("tile tile-too {SHELL} --puzzles secret {cure}"));
        assert_eq!(scores(&graded), ["tile", "tile-too"].map(|it| format!("{it} {score}/100")));
    }
}

#[test]
fn a_doubt_holds_the_mark_and_trust_gives_the_zero_with_what_to_mend() {
    let class = class();
    let failing = |words: &str| format!("echo \"{words}\" >&2; exit 1");
    for (script, reason) in [
        (failing("ModuleNotFoundError: No module named 'numpy'"), "needs a module"),
        (failing("Error: Cannot find module 'heap'"), "needs a module"),
        (failing("OSError: [Errno 30] Read-only file system: '/log'"), "is not allowed"),
        (failing("OSError: [Errno 24] Too many open files"), "run short"),
        (failing("SyntaxError: Missing parentheses in call to 'print'"), "another version"),
        (failing("AttributeError: module 'time' has no attribute 'clock'"), "another version"),
        (failing("a.c:3:9: error: unused variable [-Werror=unused-variable]"), "another version"),
        (failing("a.cpp:9:1: error: reference to ‘next’ is ambiguous"), "another version"),
        (failing("a.cpp:9:1: error: ‘strlen’ was not declared in this scope"), "another version"),
        (failing("a.c:(.text+0x2e): undefined reference to 'sqrt'"), "a library"),
        ("kill -9 $$".to_owned(), "run short"),
        ("sh helper.sh".to_owned(), "A file or a program was not found"),
        ("true".to_owned(), "could read no answer"),
        ("echo Fertig".to_owned(), "could read no answer"),
        (RIGHT.replace("unsolvable", "Keine Lösung"), "could read no answer"),
    ] {
        class.write("one/solve.sh", &script);
        let line = format!("right one {SHELL} --puzzles open");
        let held = marks(&class, &line).remove(1);
        assert!(held.incomplete && held.reason.as_ref().unwrap().contains(reason), "{held:#?}");
        let said = class.run(&format!("grade {line} --format csv"));
        assert!(
            said.contains("\none,,100,true")
                && said.contains("held: one")
                && said.ends_with("[2]\n"),
            "{said}"
        );
        let said = class.run(&format!("grade {line} --trust-commands"));
        assert!(
            said.contains(reason) && !said.contains("held") && said.ends_with("[1]\n"),
            "{said}"
        );
    }
}

#[test]
fn a_near_miss_is_named_only_if_the_program_is_missing() {
    let class = class();
    class.write("near/solver.sh", RIGHT);
    class.write("far/main.sh", RIGHT);
    class.write("right/solver.sh", RIGHT);
    let graded = marks(&class, &format!("near far right {SHELL} --puzzles open"));
    let notes: Vec<_> = graded.iter().map(|it| it.notes.concat()).collect();
    assert_eq!(notes, ["The commands name solve.sh, but this submission has solver.sh.", "", ""]);
}

#[test]
fn answers_beside_the_puzzles_are_not_said_to_be_left_out() {
    let class = class();
    for name in ["a.txt", "a.ans", "a.txt.out"] {
        class.write(&format!("own/{name}"), "1 2/0 3");
    }
    let said = || class.run(&format!("grade right {SHELL} --puzzles own"));
    assert!(!said().contains("left out"), "{}", said());
    class.write("own/b.in", "1 2/0 3");
    assert_eq!(said().matches("left out 1 file not named *.txt, such as b.in").count(), 1);
}

#[test]
fn a_command_that_lacks_its_placeholder_costs_no_zero() {
    let class = class();
    class.write("one/solve.sh", "echo 'usage: solve.sh FILE' >&2; exit 2");
    let held = marks(&class, &format!("one --run 'sh solve.sh' {OPTIONS}")).remove(0);
    assert!(held.reason.unwrap().contains("the command needs {puzzle}"));
}

#[test]
fn what_a_program_is_shown_to_do_is_charged() {
    let class = class();
    for (script, score) in [
        ("echo 'IndexError: list index out of range' >&2; exit 1".to_owned(), "0"),
        ("echo 'error: ‘start’ was not declared in this scope' >&2; exit 1".to_owned(), "0"),
        ("echo 'No module named numpy' >&2; echo rlr".to_owned(), "0"),
        (RIGHT.replace("echo unsolvable", "true"), "66.67"),
        (RIGHT.replace("echo rd", "echo hmm"), "50"),
        (RIGHT.replace("echo unsolvable", "echo No solution possible >&2; exit 1"), "100"),
    ] {
        class.write("one/solve.sh", &script);
        let graded = marks(&class, &format!("one {SHELL} --puzzles open")).remove(0);
        assert_eq!((&*graded.score.to_string(), &graded.reason), (score, &None), "{graded:#?}");
    }
    let untidy = marks(&class, &format!("right {SHELL} --puzzles open --strict")).remove(0);
    assert_eq!((untidy.tests[0].verdict, untidy.reason), (checker::Verdict::Unreadable, None));
}

#[test]
fn silence_is_the_path_of_a_solved_board_and_earns_nothing_alone() {
    let class = class();
    class.write("secret/solved.txt", "1 2/3 0");
    class.write("terse/solve.sh", &RIGHT.replace("echo;", "true;"));
    class.write("silent/solve.sh", "true");
    let graded = marks(&class, &format!("terse silent {SHELL} --puzzles secret"));
    assert_eq!(scores(&graded), ["terse 100/100", "silent 0/100"]);
    assert!(graded[1].incomplete);
}

#[test]
#[ignore = "needs containment"]
fn a_file_that_containment_hides_costs_no_zero() {
    let class = class();
    let run = format!("--run 'sh {}'", class.path("right/solve.sh").display());
    let said = class.run(&format!("grade half {run} --puzzles secret --trust-commands"));
    assert!(said.contains("which submissions cannot read") && said.ends_with("[2]\n"), "{said}");
}
