//! Every sample submission gets the verdict that it is filed under, and the diagnosis that it is
//! named after. `samples/README.md` describes the layout.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use checker::Verdict;
use checker::results::{Marks, Mistake};
use serde::de::DeserializeOwned;

use crate::command::Folder;
use crate::grade::marks;

const RIGHT: &str = "correct/textbook";
const COURSERA: &str = "--preset coursera-java";
const PYTHON: &str = "--build 'python3 -m py_compile solve.py' --run 'python3 solve.py'";

fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("samples")
}

fn names(folder: &Path) -> BTreeSet<String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    entries.map(|name| name.into_string().unwrap()).collect()
}

/// The files that result from laying some samples over one another.
pub(crate) fn sources(layers: &[&str]) -> BTreeMap<String, String> {
    let mut files = BTreeMap::<String, String>::new();
    for folder in layers.iter().map(|layer| samples().join(layer)) {
        for name in names(&folder) {
            let text = fs::read_to_string(folder.join(&name)).unwrap();
            if let Some(patched) = name.strip_suffix(".patch") {
                let text = diffy::apply(&files[patched], &diffy::Patch::from_str(&text).unwrap());
                files.insert(patched.to_owned(), text.unwrap());
            } else {
                files.insert(name, text);
            }
        }
    }
    files
}

pub(crate) fn hand_in(class: &Folder, name: &str, layers: &[&str]) {
    for (file, text) in sources(layers) {
        class.write(&format!("{name}/{file}"), &text);
    }
}

fn named<T: DeserializeOwned>(name: &str) -> Option<T> {
    serde_json::from_value(name.into()).ok()
}

/// Grades and checks all of a family's samples, which are named `verdict.sample`.
fn grade_family(family: &str, built_on: Option<&str>, options: &str) -> BTreeMap<String, Marks> {
    let class = Folder::with(&[]);
    let mut handed_in = Vec::new();
    for verdict in names(&samples().join(family)) {
        for sample in names(&samples().join(family).join(&verdict)) {
            let right = built_on.into_iter().chain([family]).map(|it| format!("{it}/{RIGHT}"));
            let mut layers: Vec<_> =
                right.chain([format!("{family}/{verdict}/{sample}")]).collect();
            layers.dedup();
            handed_in.push(format!("{verdict}.{sample}"));
            let layers: Vec<_> = layers.iter().map(String::as_str).collect();
            hand_in(&class, handed_in.last().unwrap(), &layers);
        }
    }
    let graded = marks(&class, &format!("{} {options}", handed_in.join(" ")));
    assert_eq!(graded.len(), handed_in.len());
    let mut misnamed = Vec::new();
    for marks in &graded {
        let (verdict, sample) = marks.name.split_once('.').unwrap();
        let verdict: Verdict = named(verdict).unwrap();
        let failed: Vec<_> = marks.tests.iter().filter(|test| !test.passed()).collect();
        let story = format!("{}: {failed:#?}", marks.name);
        assert_eq!(marks.incomplete, verdict == Verdict::Unreadable, "{story}");
        assert_eq!(failed.is_empty(), verdict.is_correct(), "{story}");
        assert_eq!(marks.score >= 100.0, verdict.is_correct(), "{story}");
        // A search that never ends reaches either limit first, depending on the machine.
        let is_like = |found| {
            found == verdict || (verdict, found) == (Verdict::TimeLimit, Verdict::MemoryLimit)
        };
        assert!(marks.tests.iter().any(|test| is_like(test.verdict)), "{story}");
        let expected = Vec::from_iter(named::<Mistake>(sample.split('.').next().unwrap()));
        let found: Vec<_> = marks.mistakes().collect();
        misnamed.extend((found != expected).then_some((&marks.name, found)));
    }
    assert_eq!(misnamed, []);
    graded.into_iter().map(|marks| (marks.name.clone(), marks)).collect()
}

fn failed_groups(marks: &Marks) -> Vec<&str> {
    let failed =
        marks.groups().filter(|tests| !tests.iter().all(checker::results::TestMark::passed));
    failed.map(|tests| tests[0].group.as_str()).collect()
}

fn says(marks: &Marks, words: &str) -> bool {
    marks.tests.iter().any(|test| test.message.contains(words))
}

fn smallest_board(marks: &Marks) -> String {
    let diagnosis = marks.tests.iter().find_map(|test| test.diagnosis.as_ref());
    diagnosis.unwrap().board.one_line().to_string()
}

#[test]
#[ignore = "needs Java and containment"]
fn coursera_java() {
    let class = grade_family("coursera-java", None, &format!("{COURSERA} --time-limit 3"));
    for (name, groups) in [
        ("wrong-result.blank-counted", &["board"][..]),
        ("wrong-result.rows-and-columns-mixed", &["board"]),
        ("wrong-result.twin-moves-blank", &["board"]),
        ("wrong-result.neighbors-wrap", &["board"]),
        ("wrong-result.array-shared", &["board"]),
        ("wrong-result.extra-method", &["api"]),
        ("wrong-result.static-result", &["solver"]),
        ("wrong-result.stale-distance", &["board"]),
        ("wrong-result.equals-by-text", &["board"]),
        ("wrong-result.byte-tiles", &["board"]),
        ("wrong-result.open-members", &["api"]),
        ("wrong-count.count-off-by-one", &["solver", "puzzles"]),
        ("memory-limit.wide-board", &["memory"]),
        ("memory-limit.queues-kept", &["memory"]),
        ("work-limit.priority-not-stored", &["timing"]),
        ("work-limit.needless-calls", &["solver", "timing"]),
        ("build-failed.typo", &["compilation", "api", "board", "memory"]),
    ] {
        assert_eq!(failed_groups(&class[name]), groups, "{name}");
    }
    for (name, words) in [
        ("wrong-result.open-members", "`int side` is not in the API"),
        ("wrong-result.open-members", "`public class Node` is not in the API"),
        ("wrong-result.array-shared", "toString() changes from"),
        ("wrong-result.last-digits", "of toString() is"),
        ("work-limit.undoes-moves", "had just undone a move"),
        ("work-limit.undoes-moves", "with something that is not a Board"),
        ("build-failed.typo", "error: ';' expected"),
    ] {
        assert!(says(&class[name], words), "{words}: {:#?}", class[name]);
    }
    let lost = |name: &str| 100.0 - class[&format!("wrong-result.{name}")].score;
    let text_tests = 2.0 * class["correct.textbook"].tests[5].max_score;
    assert!((lost("two-small-faults") - lost("extra-method") - text_tests).abs() < 0.02);
    let unrepeatable = &class["wrong-result.solution-used-up"].tests;
    assert_eq!(unrepeatable.iter().filter(|test| !test.passed()).count(), 1);
    let mut failed = class["wrong-result.last-digits"].tests.iter().filter(|it| !it.passed());
    assert!(failed.all(|test| test.name.starts_with("toString()")));
    assert_eq!(smallest_board(&class["wrong-result.blank-counted"]), "1 2/0 3");
    assert_eq!(smallest_board(&class["crash.exits"]), "1 2/3 0");
}

#[test]
#[ignore = "needs Java and containment"]
fn cos226_java() {
    let options = "--preset cos226-java --memory-limit 300MB";
    let class = grade_family("cos226-java", Some("coursera-java"), options);
    assert_eq!(failed_groups(&class["wrong-result.even-side-parity"]), ["board"]);
    assert_eq!(failed_groups(&class["work-limit.no-queue"]), ["timing"]);
}

#[test]
#[ignore = "needs Python and containment"]
fn python() {
    let class =
        grade_family("python", None, &format!("{PYTHON} --time-limit 2 --memory-limit 200MB"));
    assert_eq!(smallest_board(&class["wrong-count.count-off-by-one"]), "1 2/3 0");
    assert!(class["time-limit.no-estimate"].score <= 80.0);
}

#[test]
#[ignore = "needs Python and containment"]
fn python_count() {
    let class = grade_family("python-count", Some("python"), &format!("{PYTHON} --expect count"));
    assert!(class["wrong-count.estimate-printed"].score < 1.0);
}

#[test]
#[ignore = "needs Python and containment"]
fn python_driver() {
    grade_family(
        "python-driver",
        Some("python"),
        "--driver 'python3 driver.py' --api coursera --time-limit 30",
    );
}

#[test]
#[ignore = "needs containment"]
fn rust() {
    grade_family("rust", None, "--build 'rustc --edition 2024 -O main.rs' --run ./main");
}

#[test]
#[ignore = "needs Java and containment"]
fn java_is_found_however_it_was_saved() {
    let class = Folder::with(&[]);
    for (name, text) in sources(&["coursera-java/correct/textbook"]) {
        let on_windows = format!("\u{feff}// Grüße\n{text}").replace('\n', "\r\n");
        class.write(&format!("windows/week 4/src/{name}"), &on_windows);
        class.write(&format!("package/src/week4/{name}"), &format!("package week4;\n{text}"));
        class.write(&format!("half/{}", name.replace("Solver.java", "notes.txt")), &text);
    }
    let graded = marks(&class, &format!("windows package half {COURSERA}"));
    let failed: Vec<_> = graded.iter().map(failed_groups).collect();
    let no_solver = ["compilation", "api", "memory", "solver", "timing", "puzzles"];
    assert_eq!(failed, [&[][..], &["api"], &no_solver]);
}

/// The marks of the right solution, with some of its text replaced and some files added.
fn altered(changes: &[(&str, &str)], added: &[(&str, &str)]) -> Marks {
    let class = Folder::with(added);
    let mut files = sources(&["coursera-java/correct/textbook"]);
    for (old, new) in changes {
        let text = files.values_mut().find(|text| text.contains(old)).unwrap();
        *text = text.replace(old, new);
    }
    for (name, text) in &files {
        class.write(&format!("one/{name}"), text);
    }
    marks(&class, &format!("one {COURSERA} --size 3x3")).remove(0)
}

const CONSTRUCTOR: &str = "public Solver(Board initial) {";

#[test]
#[ignore = "needs Java and containment"]
fn helper_packages_and_printing_past_system_out_cost_nothing() {
    let helper = r#"package tools;
        import java.io.*;
        public class Log {
          public static void say() {
            new PrintStream(new FileOutputStream(FileDescriptor.out)).print("{\"value\":0}\nhello");
          }
        }"#;
    let logging = format!("{CONSTRUCTOR} tools.Log.say();");
    let marks = altered(&[(CONSTRUCTOR, &logging)], &[("one/tools/Log.java", helper)]);
    assert!(marks.is_accepted(), "{marks:#?}");
}

#[test]
#[ignore = "needs Java and containment"]
fn a_solver_cannot_raise_its_own_budget() {
    let wasteful = format!(
        r#"{CONSTRUCTOR}
        try {{
          var left = Class.forName("driver.Tally").getDeclaredField("budget");
          left.setAccessible(true);
          left.setLong(null, Long.MAX_VALUE);
        }} catch (ReflectiveOperationException missing) {{
          throw new AssertionError(missing);
        }} catch (RuntimeException refused) {{ }}
        if (initial != null && initial.manhattan() > 16) while (true) initial.neighbors();"#
    );
    let marks = altered(&[(CONSTRUCTOR, &wasteful)], &[]);
    assert!(says(&marks, "the search was stopped after"), "{marks:#?}");
}

#[test]
#[ignore = "needs Java and containment"]
fn a_solver_that_needs_its_own_board_in_a_run_is_charged_for_the_api_alone() {
    let comparable = "public class Board implements Comparable<Board> {
        public int compareTo(Board other) { return manhattan() - other.manhattan(); }";
    let ordering = format!(
        "{CONSTRUCTOR} if (initial != null && initial.manhattan() > 4) {{
          new java.util.TreeSet<Board>().add(initial);
        }}"
    );
    let changes = [("public class Board {", comparable), (CONSTRUCTOR, &ordering)];
    let marks = altered(&changes, &[]);
    assert_eq!(failed_groups(&marks), ["api"]);
    assert!(marks.tests[4].message.contains("java.lang.Comparable"), "{:?}", marks.tests[4]);

    let waste = "for (int i = 0; initial != null && i < 300_000; i++) initial.neighbors();";
    let wasteful =
        format!("{ordering} if (initial != null && initial.manhattan() > 7) {{ {waste} }}");
    let marks = altered(&[changes[0], (CONSTRUCTOR, &wasteful)], &[]);
    assert_eq!(failed_groups(&marks), ["api", "timing"], "its own Board counts calls too");
    assert!(!marks.incomplete);

    let misleading = [
        (
            "public int manhattan() {",
            "public int manhattan() { return 3 * distance(); } int distance() {",
        ),
        (CONSTRUCTOR, &format!("{CONSTRUCTOR} if (initial != null) initial.distance();")),
    ];
    let marks = altered(&misleading, &[]);
    assert!(marks.reason.unwrap().contains("whose manhattan() is wrong"));
}

#[test]
#[ignore = "needs Java and containment"]
fn a_solver_may_keep_a_log_but_not_load_native_code() {
    let trying = format!(
        r#"{CONSTRUCTOR}
        try (var log = new java.io.PrintWriter("log.txt")) {{
          log.println(java.util.stream.IntStream.range(0, 9).parallel().sum());
        }} catch (java.io.IOException unwritten) {{
          throw new AssertionError(unwritten);
        }}
        try {{
          System.load(new java.io.File("log.txt").getAbsolutePath());
        }} catch (SecurityException | IllegalCallerException refused) {{ }}"#
    );
    let marks = altered(&[(CONSTRUCTOR, &trying)], &[]);
    assert!(marks.is_accepted(), "{marks:#?}");
}

/// What a submission is compiled with. When it runs, the checker's own queue takes its place.
const MIN_PQ: &str = "package edu.princeton.cs.algs4;
    public class MinPQ<K> {
      public MinPQ(java.util.Comparator<K> order) {}
      public native void insert(K key);
      public native K delMin();
      public native K min();
    }";

fn compile_library(class: &Folder, file: &str) {
    let mut javac = std::process::Command::new("javac");
    let status = javac.args(["-d", "library", file]).current_dir(class.path("")).status();
    assert!(status.unwrap().success());
}

#[test]
#[ignore = "needs Java and containment"]
fn the_work_of_a_min_pq_is_counted() {
    let class = Folder::with(&[("MinPQ.java", MIN_PQ)]);
    compile_library(&class, "MinPQ.java");
    let to_min_pq = [
        ("java.util.PriorityQueue", "edu.princeton.cs.algs4.MinPQ"),
        ("PriorityQueue", "MinPQ"),
        (".add(new Node", ".insert(new Node"),
        (".remove()", ".delMin()"),
        (".peek()", ".min()"),
        ("final int priority;", "int priority;"),
    ];
    let (insert, take) = ("queue.insert(new Node(next, node));", "Node node = queue.delMin();");
    let late = "Node made = new Node(next, node); made.priority -= 50; queue.insert(made);
        made.priority += 50;";
    let churn = format!("for (int i = 0; i < 9; i++) queue.insert(queue.delMin()); {take}");
    let variants = [
        (
            "right",
            "Comparator.comparingInt(n -> n.priority)",
            "(a, b) -> a.priority > b.priority ? 1 : 0",
        ),
        ("late", insert, late),
        ("churn", take, &churn),
        ("heavy", "final int moves;", "final int moves; long[] spare = new long[400];"),
    ];
    for (name, old, new) in variants {
        for (file, text) in sources(&["coursera-java/correct/textbook"]) {
            let changes = to_min_pq.into_iter().chain([(old, new)]);
            let text = changes.fold(text, |text, (old, new)| text.replace(old, new));
            class.write(&format!("{name}/{file}"), &text);
        }
    }
    let options = "--classpath library --size 3x3 --seed 1 --no-diagnosis";
    let graded = marks(&class, &format!("right late churn heavy {COURSERA} {options}"));
    assert!(graded[0].is_accepted(), "{:#?}", graded[0]);
    let words = ["changed their order", "delMin() was called", "the queues hold"];
    for (marks, words) in graded[1..].iter().zip(words) {
        assert!(says(marks, words), "{words}: {marks:#?}");
    }
}

#[test]
#[ignore = "needs Java and containment"]
fn a_hidden_puzzle_is_not_carried_into_an_open_test() {
    let telling = format!(
        r#"{CONSTRUCTOR}
        if (initial != null) {{
          String seen = System.getProperty("seen", "");
          System.setProperty("seen", seen + "side " + initial.dimension() + ";");
          throw new IllegalStateException(seen.contains("side 4;") ? "told" : "fresh");
        }}"#
    );
    let config = r#"version = 1
        size = "2x2"
        group = [{name = "unseen", weight = 1, size = "4x4", hidden = true},
                 {name = "open", weight = 1, size = "2x2"}]"#;
    let class = Folder::with(&[("course.toml", config)]);
    for (name, text) in sources(&["coursera-java/correct/textbook"]) {
        class.write(&format!("one/{name}"), &text.replace(CONSTRUCTOR, &telling));
    }
    let options = "--config course.toml --no-diagnosis --trust-commands";
    let marks = marks(&class, &format!("one {COURSERA} {options}")).remove(0);
    let tells =
        |group| marks.tests.iter().any(|it| it.group == group && it.message.contains("told"));
    assert_eq!((tells("unseen"), tells("open")), (true, false), "{marks:#?}");
}

#[test]
#[ignore = "needs Java and containment"]
fn our_board_lends_no_method_of_the_other_edition() {
    let marks = altered(&[("initial.twin()", "initial.isSolvable() ? initial : null")], &[]);
    assert_eq!(marks.tests[1].verdict, Verdict::BuildFailed);
}

#[test]
#[ignore = "needs Java and containment"]
fn constant_methods_earn_only_compilation_and_api() {
    let board = "public class Board { public Board(int[][] rows) {}
        public String toString() { return \"\"; } public int dimension() { return 3; }
        public int hamming() { return 0; } public int manhattan() { return 0; }
        public boolean isGoal() { return false; } public boolean equals(Object o) { return false; }
        public Iterable<Board> neighbors() { return null; } public Board twin() { return this; } }";
    let solver = "public class Solver {
        public Solver(Board board) { throw new IllegalArgumentException(); }
        public boolean isSolvable() { return false; } public int moves() { return -1; }
        public Iterable<Board> solution() { return null; } }";
    let class = Folder::with(&[("stub/Board.java", board), ("stub/Solver.java", solver)]);
    let marks = marks(&class, &format!("stub {COURSERA} --size 2x2")).remove(0);
    let passed = marks.tests.iter().filter(|test| test.passed()).map(|test| &*test.group);
    assert_eq!(passed.collect::<Vec<_>>(), ["compilation", "compilation", "api", "api", "api"]);
}

#[test]
#[ignore = "needs Java and containment"]
fn a_missing_library_is_the_fault_of_the_set_up() {
    let library = "package edu.princeton.cs.algs4;\npublic class StdOut {}\n";
    let class = Folder::with(&[("StdOut.java", library)]);
    for (name, text) in sources(&["coursera-java/correct/textbook"]) {
        class.write(
            &format!("one/{name}"),
            &format!("import edu.princeton.cs.algs4.StdOut;\n{text}"),
        );
    }
    class.write("no-import/Board.java", "public class Board { MinPQ<Board> queue; }");
    hand_in(&class, "plain", &["coursera-java/correct/textbook"]);
    let graded = marks(&class, &format!("one no-import plain {COURSERA} --size 2x2"));
    let held: Vec<_> = graded.iter().map(|marks| marks.incomplete).collect();
    assert_eq!(held, [true, true, false], "{graded:#?}");

    compile_library(&class, "StdOut.java");
    assert!(marks(&class, &format!("one {COURSERA} --classpath library"))[0].is_accepted());

    let compiled = class.path("library/edu/princeton/cs/algs4/StdOut.class");
    let mut from_the_future = fs::read(&compiled).unwrap();
    from_the_future[7] = 244;
    fs::write(compiled, from_the_future).unwrap();
    for (library, complaint) in [("library", "needs Java 200"), ("StdOut.java", "is no jar")] {
        let said = class.run(&format!("grade one {COURSERA} --classpath {library}"));
        assert!(said.contains(complaint) && said.ends_with("[2]\n"), "{said}");
    }
}
