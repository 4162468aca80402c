//! Courses with an interface of their own: arguments, files, and a command for each group.

use std::path::Path;

use checker::Verdict;

use crate::command::Folder;
use crate::grade::{class, marks, scores};

const ONE_PUZZLE: &str = "--no-sandbox --puzzles secret --no-diagnosis";

#[test]
fn the_puzzle_comes_as_arguments_or_in_the_courses_own_layout() {
    let class = class();
    class.write("echo/solve.sh", "echo \"$#: $*\" >&2; cat >&2; exit 1");
    for (options, given) in [
        ("--run 'sh solve.sh {tiles} {goal:,}'", "5: 1 2 0 3 1,2,3,0\n2\n 1  2 \n 0  3"),
        (
            "--run 'sh solve.sh' --input '{rows}x{cols}\n{grid}\n\n{goal:}'",
            "0: \n2x2\n1 2\n0 3\n\n1230",
        ),
        ("--run 'sh solve.sh {tiles}' --input '{grid}' --blank '#'", "4: 1 2 # 3\n1 2\n# 3"),
        ("--run 'sh solve.sh' --blank 16", "0: \n2\n 1  2\n16  3"),
        ("--run 'sh solve.sh \"$(cat {puzzle})\"' --input '{tiles:-}'", "1: 1-2-0-3\n1-2-0-3"),
    ] {
        let graded = marks(&class, &format!("echo {options} {ONE_PUZZLE}"));
        assert_eq!(graded[0].tests[0].stderr.as_deref(), Some(given));
    }
    let said =
        class.run("grade echo --run 'sh solve.sh {tiles:}' --no-sandbox --depths 2 --size 4x4");
    assert!(said.contains("cannot write tiles of two digits"), "{said}");
}

#[test]
fn only_an_answer_file_that_the_run_wrote_counts() {
    let class = class();
    class.write("writes/solve.sh", "echo lost in a log; echo r > \"${1:-out.txt}\"");
    class.write("stale/solve.sh", "echo r");
    class.write("stale/out.txt", "r");
    class.write(
        "links/solve.sh",
        &format!("ln -s {} out.txt", class.path("stale/out.txt").display()),
    );
    class.write("pipes/solve.sh", "mkfifo out.txt");
    let line =
        format!("writes stale links pipes --run 'sh solve.sh' --answer-file out.txt {ONE_PUZZLE}");
    let graded = marks(&class, &line);
    assert_eq!(scores(&graded), ["writes 100/100", "stale 0/100", "links 0/100", "pipes 0/100"]);
    assert!(
        graded[1..].iter().all(|it| it.tests[0].message == "the program did not write out.txt")
    );
    assert!(
        marks(&class, &format!("writes --run 'sh solve.sh {{answer}}' {ONE_PUZZLE}"))[0]
            .is_accepted()
    );
    let said = class.run(&format!("grade writes --run true --answer-file ../out.txt {ONE_PUZZLE}"));
    assert!(said.contains("a file in the folder where the program runs"), "{said}");
}

#[test]
fn an_answer_file_may_differ_in_case_and_a_printed_answer_is_held() {
    let class = class();
    class.write("capital/solve.sh", "echo r > Out.TXT");
    class.write("prints/solve.sh", "echo r");
    class.write("prints/OUT.txt", "r");
    let line = format!("capital prints --run 'sh solve.sh' --answer-file out.txt {ONE_PUZZLE}");
    let graded = marks(&class, &line);
    assert_eq!(scores(&graded), ["capital 100/100", "prints 0/100"]);
    assert!(graded[1].reason.as_ref().unwrap().contains("printed its answer, and did not write"));
}

#[test]
fn boards_may_start_after_the_first_move_unless_the_rules_are_strict() {
    let class = Folder::with(&[("secret/a.txt", "1 2 3/4 0 5/7 8 6")]);
    let [left, right, beside, goal] =
        ["0 4 5\n7 8 6", "4 5 0\n7 8 6", "4 5 6\n7 0 8", "4 5 6\n7 8 0"];
    for (boards, options, verdict) in [
        (&[right, goal][..], "", Verdict::Correct),
        (&[right, goal], "--strict", Verdict::NotSolved),
        (&[right, goal, beside, goal], "", Verdict::NotShortest),
        (&[left, right, goal], "", Verdict::IllegalMove),
        (&[beside, goal], "", Verdict::NotSolved),
        (&[goal, right], "", Verdict::NotSolved),
    ] {
        let boards: Vec<_> = boards.iter().map(|rows| format!("1 2 3\n{rows}\n")).collect();
        class.write("one/path.txt", &boards.join("\n"));
        class.write("one/solve.sh", "cat path.txt");
        let line = format!("one --run 'sh solve.sh' {options} {ONE_PUZZLE}");
        let test = marks(&class, &line).remove(0).tests.remove(0);
        assert_eq!(test.verdict, verdict, "{boards:?} {test:#?}");
        assert_eq!(test.note.is_some(), test.passed());
    }
}

#[test]
fn a_crash_is_named_by_its_cause_and_its_file_however_long_the_trace() {
    let class = class();
    let script = "echo \"Overflow in $PWD/solve.sh\"; yes '  at Solver.searchonandon(Solver)' | head -n 9999";
    class.write("one/solve.sh", &format!("({script}) >&2; exit 1"));
    let graded = marks(&class, &format!("one --run 'sh solve.sh' {ONE_PUZZLE}"));
    let message = &graded[0].tests[0].message;
    assert!(message.ends_with("status 1: Overflow in ./solve.sh"), "{message}");
}

#[test]
fn a_project_whose_packages_share_a_file_name_is_one_submission() {
    for (program, run) in [("solve.sh", "sh solve.sh"), ("start/it", "cd ./start; sh it")] {
        let class = class();
        class.write(&format!("one/{program}"), "echo r");
        for package in ["board", "queue", "search"] {
            class.write(&format!("one/{package}/__init__.py"), "");
        }
        let graded = marks(&class, &format!("one --run '{run}' {ONE_PUZZLE}"));
        assert_eq!(scores(&graded), ["one 100/100"]);
    }
}

#[test]
fn each_group_has_its_own_command_rules_and_goal() {
    let class = class();
    class.write("one/solve.sh", "case $1 in short) echo r;; long) echo rlr;; other) echo u;; esac");
    let config = "run = 'sh solve.sh short'
        [[group]]\nname = 'a'\nweight = 1
        [[group]]\nname = 'b'\nweight = 2\nrun = 'sh solve.sh long'\nexpect = 'any-path'
        [[group]]\nname = 'c'\nweight = 3\nrun = 'sh solve.sh other'\ngoal = '0 2/1 3'
        [[group]]\nname = 'd'\nweight = 4\nrun = 'sh solve.sh long'";
    class.write("grading.toml", config);
    let graded = marks(&class, &format!("one --config grading.toml {ONE_PUZZLE}"));
    assert_eq!(scores(&graded), ["one 60/100"]);
    assert_eq!(graded[0].tests[3].verdict, Verdict::NotShortest);
}

#[test]
#[ignore = "needs Python, Java and containment"]
fn each_example_gives_its_solution_full_marks() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples");
    let folders = examples.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = folders.filter(|path| path.is_dir()).collect();
    assert_eq!(folders.len(), 6);
    for folder in folders {
        let line =
            format!("'{0}/solution' --config '{0}/grading.toml' --points 100", folder.display());
        let graded = marks(&Folder::with(&[]), &line);
        let failed: Vec<_> = graded[0].tests.iter().filter(|test| !test.passed()).collect();
        assert_eq!(scores(&graded), ["solution 100/100"], "{line}: {failed:#?}");
    }
}
