//! What students are given to read, and all that it must not hold.

use std::fs;

use checker::report::StudentPages;
use checker::results::Header;
use serde_json::Value;

use crate::command::Folder;

const CONFIG: &str = r#"
run = "sh solve.sh {puzzle}"
no-sandbox = true

[[group]]
name = "open"
weight = 1
puzzles = "open"

[[group]]
name = "vault"
weight = 3
hidden = true
puzzles = "hidden"
"#;

/// Each hidden puzzle's name, tiles and length. The last is so near the goal that a diagnosis of
/// an open puzzle would come upon it.
const HIDDEN: [(&str, &str, Option<&str>); 3] = [
    ("zebra", "8 6 7/2 5 4/3 0 1", Some("31")),
    ("quokka", "6 4 7/8 5 0/3 2 1", Some("31")),
    ("narwhal", "1 2 3/4 5 6/7 0 8", None),
];

/// Each student's program. They put the puzzle wherever a program can.
const CLASS: [(&str, &str); 8] = [
    ("echoes", "cat $1; echo uuuu"),
    ("crashes", "echo KeyError: $(cat $1) >&2; exit 1"),
    ("miscounts", "echo 'Minimum number of moves = 99'; echo rr"),
    (
        "denies",
        "grep -q '1  2  3' $1 && grep -q '4  5  6' $1 && ! grep -q ' 0 *$' $1 || exit 0; echo unsolvable",
    ),
    (
        "imports",
        "grep -q '1  2  3' $1 && echo rr && exit; echo No module named $(cat $1) >&2; exit 1",
    ),
    ("stumbles", "echo rr; echo $(cat $1) >&2; exit 3"),
    ("detours", "echo udlurdrulurdlldrrululddruulddrurd"),
    ("solves-open", "echo rr"),
];

fn course() -> Folder {
    let course = Folder::with(&[("course.toml", CONFIG), ("open/first.txt", "1 2 3/4 5 6/0 7 8")]);
    for (name, tiles, _) in HIDDEN {
        course.write(&format!("hidden/{name}.txt"), tiles);
    }
    for (name, program) in CLASS {
        course.write(&format!("class/{name}/solve.sh"), program);
    }
    course
}

/// The runs of digits in a text.
fn numbers(text: &str) -> Vec<&str> {
    text.split(|letter: char| !letter.is_ascii_digit()).filter(|it| !it.is_empty()).collect()
}

/// The secrets in a text, which may write a board in any way at all.
fn secrets(text: &str, reader: &str) -> Vec<&'static str> {
    // Styles and a picture's coordinates hold numbers of no meaning, but its label holds its board.
    let drawing =
        regex_lite::Regex::new(r"(?s)<head>.*?</head>|role=.img.[^:]*|<rect.*?</svg>").unwrap();
    let words = drawing.replace_all(text, "").replace("\\n", "\n");
    let found = numbers(&words);
    let mut secrets = Vec::new();
    for (name, tiles, length) in HIDDEN {
        secrets.extend(text.contains(name).then_some(name));
        secrets.extend(found.windows(9).any(|it| it == numbers(tiles)).then_some(tiles));
        secrets.extend(length.filter(|length| found.contains(length)));
    }
    let others = CLASS.iter().map(|(name, _)| *name).filter(|name| *name != reader);
    secrets.extend(others.chain(["vault"]).filter(|name| text.contains(name)));
    secrets
}

#[test]
fn no_student_is_shown_a_hidden_test_or_another_student() {
    let course = course();
    course.run("grade class --config course.toml --format json --output all.json --feedback first");
    // A group may also be hidden only after the run.
    course.write("open.toml", &CONFIG.replace("hidden = true", ""));
    course.run("grade class --config open.toml --format json --output open.json --feedback all");
    course.run("report open.json --config course.toml --feedback later");

    let results: Value = serde_json::from_str(&course.read("all.json")).unwrap();
    assert_eq!(results["submissions"].as_array().unwrap().len(), CLASS.len());
    for marks in results["submissions"].as_array().unwrap() {
        let name = marks["name"].as_str().unwrap();
        let mark = match marks["score"].as_f64().filter(|_| marks["incomplete"] == false) {
            Some(score) => format!("class=\"mark\">{score}<"),
            None => "No mark yet".into(),
        };
        for folder in ["first", "later"] {
            let page = course.read(&format!("{folder}/{name}.html"));
            assert_eq!(secrets(&page, name), [""; 0], "{folder}/{name}");
            assert!(page.contains(&mark) && page.contains("first"), "{folder}/{name}");
        }
        course.run(&format!(
            "grade class/{name} --config course.toml --format gradescope --output one"
        ));
        let mut shown: Value = serde_json::from_str(&course.read("one")).unwrap();
        shown["tests"].as_array_mut().unwrap().retain(|test| test["visibility"] == "visible");
        shown["extra_data"].take();
        assert_eq!(secrets(&shown.to_string(), name), [""; 0], "{name}");
    }
    // The search finds them all where nothing is hidden.
    let open = course.read("all/detours.html") + &course.read("all/denies.html");
    let found = secrets(&open, "denies");
    for (name, tiles, length) in HIDDEN {
        assert!([name, tiles].iter().chain(&length).all(|it| found.contains(it)), "{found:?}");
    }
    assert!(course.read("first/imports.html").contains("A hidden test needs"));
    assert!(course.read("first/crashes.html").contains("KeyError: 3 1 2 3 4 5 6 0 7 8"));
}

#[test]
fn a_failed_build_is_explained_even_if_every_test_is_hidden() {
    let course = course();
    course.write("course.toml", &CONFIG.replace("weight = 1", "weight = 1\nhidden = true"));
    course
        .run("grade class/echoes --config course.toml --build 'echo typo; exit 1' --feedback out");
    let page = course.read("out/echoes.html");
    assert!(
        page.contains("typo") && secrets(&page, "echoes").is_empty() && !page.contains("first<")
    );
}

#[test]
fn pages_among_the_submissions_are_no_submission() {
    let course = course();
    for _ in 0..2 {
        course.run("grade class --config course.toml --no-diagnosis --feedback class/pages");
        assert_eq!(fs::read_dir(course.path("class/pages")).unwrap().count(), CLASS.len());
    }
}

#[test]
fn file_names_are_safe_and_distinct() {
    let mut pages = StudentPages::new(&Header::default(), None);
    for (name, file) in [
        ("Student é", "Student é.html"),
        ("student É", "student É (2).html"),
        ("late/one", "late_one.html"),
        ("late_one", "late_one (2).html"),
        ("../up", "_.._up.html"),
        ("-rf", "_-rf.html"),
        ("a\n\u{202e}<b>:", "a___b__.html"),
        ("NUL.x", "_NUL.x.html"),
        ("com1", "_com1.html"),
        ("", "_.html"),
    ] {
        assert_eq!(pages.file_name(name), file);
    }
    assert!(pages.file_name(&"𝐀".repeat(300)).len() < 255);
}
