//! `checker grade`, on submissions that need only a shell and Rust.

use std::fmt::Write;
use std::fs::File;
use std::process::{Command, Stdio};
use std::time::Duration;

use checker::Verdict;
use checker::results::{Credit, Marks};
use serde::Deserialize;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::command::Folder;
use crate::samples::hand_in;

pub(crate) const SHELL: &str = "--run 'sh solve.sh {puzzle}' --no-sandbox";
pub(crate) const RIGHT: &str = "case $(tr -d ' \n' < \"$1\") in
    21032) echo d;; 21203) echo r;; 20132) echo rd;; 21230) echo;; *) echo unsolvable;;
esac";

#[derive(Deserialize)]
struct Report {
    submissions: Vec<Marks>,
}

pub(crate) fn marks(class: &Folder, options: &str) -> Vec<Marks> {
    let transcript = class.run(&format!("grade {options} --format json --output marks.json"));
    assert!(class.path("marks.json").exists(), "{transcript}");
    let marks = reported(class);
    std::fs::remove_file(class.path("marks.json")).unwrap();
    marks
}

fn reported(class: &Folder) -> Vec<Marks> {
    serde_json::from_str::<Report>(&class.read("marks.json")).unwrap().submissions
}

pub(crate) fn scores(class: &[Marks]) -> Vec<String> {
    class.iter().map(|it| format!("{} {}/{}", it.name, it.score, it.max_score)).collect()
}

pub(crate) fn class() -> Folder {
    Folder::with(&[
        ("open/2.txt", "2\n1 0\n3 2\n"),
        ("open/10.txt", "2\n0 1\n3 2\n"),
        ("open/11.txt", "2\n2 1\n3 0\n"),
        ("secret/1.txt", "2\n1 2\n0 3\n"),
        ("right/solve.sh", RIGHT),
        ("half/solve.sh", &RIGHT.replace("echo rd", "echo rlrd").replace("echo r;", "echo rlr;")),
        ("constant/solve.sh", "echo unsolvable"),
    ])
}

#[test]
fn puzzles_weigh_the_same_and_a_constant_answer_earns_nothing() {
    let class = class();
    let graded = marks(&class, &format!("right half constant {SHELL} --puzzles open"));
    assert_eq!(scores(&graded), ["right 100/100", "half 50/100", "constant 0/100"]);
    let names: Vec<_> = graded[0].tests.iter().map(|test| &test.name).collect();
    assert_eq!(names, ["2.txt", "10.txt", "11.txt"]);
    assert!(class.run(&format!("grade right {SHELL} --puzzles open")).ends_with("[0]\n"));
    assert!(class.run(&format!("grade right half {SHELL} --puzzles open")).ends_with("[1]\n"));
}

#[test]
fn a_failure_is_shrunk_to_the_smallest_board() {
    let graded = marks(&class(), &format!("half {SHELL} --puzzles open"));
    let diagnosis = graded[0].tests[1].diagnosis.as_ref().unwrap();
    assert_eq!(
        (diagnosis.board.one_line().to_string(), diagnosis.mistake),
        ("1 2/0 3".into(), None)
    );
    let silent = marks(&class(), "half --run true --no-sandbox --puzzles open").remove(0);
    assert!(silent.tests.iter().all(|test| !test.passed() && test.diagnosis.is_none()));
}

#[test]
fn a_class_shares_puzzles_that_no_submission_foresees_and_its_seed_repeats_them() {
    let class = class();
    hand_in(&class, "search", &["rust/correct/textbook"]);
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition", "2024", "main.rs"]).current_dir(class.path("search"));
    assert!(rustc.status().unwrap().success());

    let store = class.path("store");
    std::fs::create_dir(&store).unwrap();
    let entry = format!("{}/$(cat {{puzzle}} | cksum | tr -d \" \")", store.display());
    assert!(
        marks(&class, &format!("search --seed 1 --no-sandbox --run './main | tee {entry}'"))[0]
            .is_accepted()
    );

    // It holds the answer to every puzzle that the search was given.
    std::fs::create_dir(class.path("stored")).unwrap();
    std::fs::rename(&store, class.path("stored/answers")).unwrap();
    class.write("stored/solve.sh", "cat answers/$(cksum | tr -d ' ') 2>&- || echo d");
    let stored = marks(&class, &format!("stored {SHELL} --seed 2")).remove(0);
    assert!(stored.tests.iter().any(|it| it.passed() && it.credit == Credit::Short));
    assert_eq!(scores(&[stored]), ["stored 0/100"]);

    let tests = |marks: &Marks| serde_json::to_string(&marks.tests).unwrap();
    class.write("copy/solve.sh", "echo unsolvable # a comment");
    let options = format!("{SHELL} --trust-commands --no-diagnosis");
    let both = marks(&class, &format!("constant copy {options}"));
    assert_eq!(tests(&both[0]), tests(&both[1]));
    assert_eq!(tests(&marks(&class, &format!("copy constant {options}"))[0]), tests(&both[0]));
    assert_ne!(tests(&marks(&class, &format!("copy {options}"))[0]), tests(&both[0]));

    class.write(
        "mixed.toml",
        "[[group]]\nname = 'a'\nweight = 1\n[[group]]\nname = 'b'\nweight = 1\nseed = 1",
    );
    for options in [options.clone(), format!("{options} --config mixed.toml")] {
        let said =
            class.run(&format!("grade constant copy {options} --format json --output marks.json"));
        let flag = said.split_once("again, pass ").unwrap().1.lines().next().unwrap();
        assert!(class.read("marks.json").contains(flag.split(' ').nth(1).unwrap()));
        let first = tests(&reported(&class)[1]);
        assert_eq!(tests(&marks(&class, &format!("copy {options} {flag}"))[0]), first);
    }
}

#[test]
fn a_file_sets_options_groups_and_hidden_tests() {
    let class = class();
    let config = "\u{feff}version = 1
        run = 'sh solve.sh {puzzle}'
        no-sandbox = true
        points = 20
        time-limit = 2.5
        puzzles = '../open'
        [[group]]
        name = 'open'
        weight = 3
        [[group]]
        name = 'secret'
        weight = 1
        puzzles = '../secret'
        hidden = true
        memory-limit = '100MB'";
    class.write("course/grading.toml", &config.replace('\n', "\r\n"));
    let graded = marks(&class, "right half --config course/grading.toml");
    assert_eq!(scores(&graded), ["right 20/20", "half 6.67/20"]);
    let tests: Vec<_> = graded[1].tests.iter().map(|test| (&*test.group, test.hidden)).collect();
    assert_eq!(tests, [("open", false), ("open", false), ("open", false), ("secret", true)]);
    assert_eq!(
        scores(&marks(&class, "right --points 7 --config course/grading.toml")),
        ["right 7/7"]
    );
}

#[test]
fn what_gradescope_shows_at_once_tells_nothing_of_the_hidden_tests() {
    let class = class();
    let groups = "group = [{name = 'a', weight = 1, puzzles = 'open'},
        {name = 'b', weight = 1, puzzles = 'secret', hidden = true}]";
    class.write("grading.toml", groups);
    let shown = |script: &str| {
        class.write("one/solve.sh", &script.replace("echo rd", "echo rlrd"));
        let options = "--config grading.toml --no-diagnosis --format gradescope --output out.json";
        class.run(&format!("grade one {SHELL} {options}"));
        let results: serde_json::Value = serde_json::from_str(&class.read("out.json")).unwrap();
        let tests = results["tests"].as_array().unwrap().iter();
        let sum: f64 = tests.clone().map(|test| test["score"].as_f64().unwrap()).sum();
        assert!((sum - results["score"].as_f64().unwrap()).abs() < 0.01, "{results:#}");
        let visible = tests.filter(|test| test["visibility"] == "visible");
        format!("{} {:?}", results["output"], visible.collect::<Vec<_>>())
    };
    assert!(shown(RIGHT).contains("1 of the 2 solvable"));
    assert_eq!(shown(RIGHT), shown(&RIGHT.replace("echo r;", "echo rlr;")));
}

#[test]
fn a_groups_time_limit_holds_for_it_alone() {
    let class = class();
    class.write("slow/solve.sh", &RIGHT.replace("echo r;", "while :; do :; done;"));
    let groups = "[[group]]\nname = 'a'\nweight = 1\npuzzles = 'secret'\ntime-limit = 0.1
        [[group]]\nname = 'b'\nweight = 1\npuzzles = 'open'";
    class.write("grading.toml", groups);
    let graded = marks(&class, &format!("slow {SHELL} --config grading.toml --time-limit 600"));
    let verdicts: Vec<_> = graded[0].tests.iter().map(|test| test.verdict).collect();
    assert_eq!(verdicts[..2], [Verdict::TimeLimit, Verdict::Correct]);
}

#[test]
fn the_checkers_own_failure_lowers_no_total() {
    // With its folder gone, the checker cannot hand over any puzzle after the first.
    let class = class();
    class.write("right/solve.sh", &format!("{RIGHT}\nrm -r \"$(dirname \"$1\")\""));
    let graded = marks(&class, &format!("right {SHELL} --puzzles open"));
    assert_eq!((scores(&graded), graded[0].incomplete), (vec!["right 100/100".into()], true));
    assert!(class.run(&format!("grade right {SHELL} --puzzles open")).ends_with("[2]\n"));
    let unjudged =
        format!("grade right {SHELL} --build 'rm -r ../given' --puzzles open --format csv");
    assert!(class.run(&unjudged).contains("\nright,,0,true,0,3,checker-error,,,"));
}

#[test]
fn a_driver_that_talks_nonsense_earns_nothing() {
    let replies = [
        "",
        "[1,",
        r#"{"value":null}"#,
        r#"{"value":-9223372036854775808}"#,
        r#"{"value":{"id":18446744073709551615}}"#,
        r#"{"value":[{"id":1},null]}"#,
        r#"{"value":"\u001b[2J 99999999999 1 2 3 0"}"#,
        r#"{"threw":{"kinds":["\u001b"]}}"#,
        r#"{"limit":"items"}"#,
    ];
    let driver = r#"read -r reply < reply; while read -r request _; do case $request in
        new) echo '{"value":{"id":0}}';; call) printf '%s\n' "$reply";; *) echo '{"value":null}';;
    esac; done"#;
    let class = class();
    let names = (0..replies.len()).map(|number| format!("submission-{number}")).collect::<Vec<_>>();
    for (name, reply) in names.iter().zip(replies) {
        class.write(&format!("{name}/driver.sh"), driver);
        class.write(&format!("{name}/reply"), &format!("{reply}\n"));
    }
    let options = "--driver 'sh driver.sh' --api coursera --no-sandbox --size 2x2 --trust-commands";
    for marks in marks(&class, &format!("{} {options}", names.join(" "))) {
        assert!(!marks.incomplete && marks.score <= 0.0, "{marks:#?}");
        assert!(marks.tests.iter().all(|test| !test.message.contains('\x1b')));
    }
}

#[test]
fn submissions_that_share_a_name_go_by_their_paths() {
    let class = class();
    class.write("late/right/solve.sh", "exit 1");
    let graded = marks(&class, &format!("right late/right half right/ {SHELL} --puzzles secret"));
    assert_eq!(scores(&graded), ["right 100/100", "late/right 0/100", "half 0/100"]);
}

#[test]
fn the_loose_files_of_a_canvas_download_go_by_student() {
    let class = class();
    let files = [
        ("one_101_5001_notes.txt", ""),
        ("one_101_5002_solve-1.sh", ". ./lib.sh"),
        ("one_101_5003_lib.sh", RIGHT),
        ("two_LATE_102_5004_solve.sh", ". ./lib.sh"),
        ("two_LATE_102_5005_.", ""),
        ("three_103_5006_report.pdf", ""),
    ];
    for (name, text) in files {
        class.write(name, text);
    }
    let mut zip = ZipWriter::new(File::create(class.path("three_103_5007_hw.zip")).unwrap());
    zip.start_file("solve.sh", SimpleFileOptions::default()).unwrap();
    std::io::Write::write_all(&mut zip, RIGHT.as_bytes()).unwrap();
    zip.finish().unwrap();
    let names = files.map(|(name, _)| name).join(" ") + " three_103_5007_hw.zip";
    let graded = marks(&class, &format!("{names} {SHELL} --puzzles secret"));
    assert_eq!(scores(&graded), ["one_101 100/100", "two_102 0/100", "three_103 100/100"]);
}

/// Stops a run with `signal` while it builds the second submission, then runs it again.
fn stop_and_resume(signal: &str, earlier_report: Option<&str>) -> Option<Vec<Marks>> {
    let class = class();
    let (log, gate) = (class.path("log"), class.path("gate"));
    let (log, gate) = (log.display(), gate.display());
    class.write("right/build.sh", &format!("echo right >> {log}"));
    let wait = format!("for i in $(seq 1000); do [ -e {gate} ] && break; sleep 0.02; done");
    class.write("half/build.sh", &format!("echo half >> {log}; {wait}"));
    class.write("log", "");
    class.write("wrapper.sh", "sh build.sh");
    let line = format!(
        "grade right half {SHELL} --build 'sh {}' --puzzles open --jobs 1 --trust-commands --format json \
         --output marks.json",
        class.path("wrapper.sh").display()
    );
    let mut checker = class.command(&line);
    checker.stderr(Stdio::null());
    if let Some(text) = earlier_report {
        class.write("marks.json", text);
    }
    let mut running = checker.env("TMPDIR", class.path("")).spawn().unwrap();
    while !class.read("log").contains("half") {
        assert!(running.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(class.run(&line).contains("another run is writing marks.json.partial"));
    let kill = format!("kill -s {signal} {}", running.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    class.write("gate", "");
    assert!(!running.wait().unwrap().success());
    let first = class.path("marks.json").exists().then(|| reported(&class));

    let cut_short = class.read("marks.json.partial") + "{\"version\":1,\"ke";
    class.write("marks.json.partial", &cut_short);
    assert!(class.run(&line).contains("the marks of 1 of 2 come from an interrupted run"));
    assert_eq!(scores(&reported(&class)), ["right 100/100", "half 50/100"]);
    assert_eq!(class.read("log"), "right\nhalf\nhalf\n");
    assert!(!class.path("marks.json.partial").exists());

    class.write("marks.json.partial", &cut_short.replacen("correct", "crash", 1));
    assert!(!class.run(&line).contains("interrupted"), "a mended set-up may cure a crash");

    class.write("marks.json.partial", &cut_short);
    class.write("right/solve.sh", "exit 1");
    class.run(&line);
    assert_eq!(scores(&reported(&class))[0], "right 0/100", "a changed submission is graded again");

    class.write("marks.json.partial", &cut_short);
    class.write("right/solve.sh", RIGHT);
    class.write("wrapper.sh", "exit 1");
    class.run(&line);
    assert_eq!(scores(&reported(&class))[0], "right 0/100", "so is all after a changed wrapper");
    first
}

#[test]
fn an_interrupted_run_reports_the_marks_already_made() {
    let first = stop_and_resume("TERM", None).unwrap();
    assert_eq!(scores(&first), ["right 100/100", "half 0/0"]);
    assert!(!first[0].incomplete && first[1].incomplete);
}

#[test]
fn an_interrupted_run_leaves_an_earlier_report_as_it_is() {
    assert_eq!(stop_and_resume("TERM", Some(r#"{"submissions":[]}"#)), Some(Vec::new()));
}

#[test]
fn a_killed_run_keeps_them_for_the_next() {
    assert!(stop_and_resume("KILL", None).is_none());
}

#[test]
fn bad_options_are_explained() {
    let class = class();
    class.write("wide/1.txt", "2 3\n1 2 3\n4 0 5\n");
    class.write("empty.toml", "");
    class.write("Board.java", "");
    let mut transcript = class.run_each(&[
        "grade right",
        "grade nobody --run true",
        "grade right --run true --preset coursera-java",
        "grade right --run true --classpath algs4.jar",
        "grade right --run true --puzzles right",
        "grade right --run true --size 11x11",
        "grade right --run true --output no/such/folder",
        "grade right --preset coursera-java --goal snail",
        "grade right --preset coursera-java --puzzles wide",
        "grade right --config none.toml",
        "grade right --run true --config empty.toml --output ./empty.toml",
        "grade Board.java --preset coursera-java --size 2x2",
    ]);
    for config in [
        "timelimit = 3",
        "version = 2",
        "time-limit = -1",
        "strict = 'yes'",
        "run = ['a', 'b']",
        "[[group]]\nname = 'a'\nweight = 1\nhiden = true",
        "[[group]]\nname = 'a'\nweight = nan",
        "[[group]]\nname = 'a'",
        "[[group]]\nname = 'a'\nweight = 0",
        "[[group]]\nname = 'a'\n[[group]]\nname = 'a'",
        "puzzles = 'open'\n[[group]]\nname = 'a'\nweight = 1\npuzzles = 'secret'",
    ] {
        class.write("bad.toml", config);
        write!(transcript, "\n{config}\n{}", class.run("grade right --run true --config bad.toml"))
            .unwrap();
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn help() {
    insta::assert_snapshot!(class().run("grade -h"));
}
