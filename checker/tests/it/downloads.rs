//! Classes as they are downloaded: zipped, unpacked, or named file by file.

use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;

use checker::class::{Submission, collect};
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::command::Folder;

const RUN: &[&str] = &["python3 solve.py {puzzle}"];

/// A name such as `hw.zip!solve.py` stands for a zip that holds that file.
fn packed(name: &str, text: &str) -> (String, Vec<u8>) {
    match name.split_once('!') {
        Some((outer, inner)) => (outer.to_owned(), zipped(&[(inner, text)])),
        None => (name.to_owned(), text.into()),
    }
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files.iter().map(|(name, text)| packed(name, text)) {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A folder in which the files are both under `class/` and in `class.zip`.
fn saved(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[]);
    for (name, bytes) in files.iter().map(|(name, text)| packed(name, text)) {
        folder.write(&format!("class/{name}"), "");
        fs::write(folder.path(&format!("class/{name}")), bytes).unwrap();
    }
    fs::write(folder.path("class.zip"), zipped(files)).unwrap();
    folder
}

/// A line that says whose a submission is, what its working folder holds, and its notes.
fn described(submission: &Submission) -> String {
    let outcome = submission.stage(RUN).map(|staged| {
        let root = staged.scratch.folder();
        let entries = WalkDir::new(root).sort_by_file_name().into_iter().flatten();
        let files = entries.filter_map(|entry| {
            let text = fs::read_to_string(entry.path()).ok()?;
            Some(format!("{}={text}", entry.path().strip_prefix(root).ok()?.display()))
        });
        files.chain(staged.notes).collect::<Vec<_>>().join("; ")
    });
    let student = serde_json::to_string(&submission.student).unwrap().replace('"', "");
    format!("{} {student} {}", submission.name, outcome.unwrap_or_else(|it| it.to_string()))
}

fn rows(paths: &[PathBuf]) -> Vec<String> {
    collect(paths, RUN).unwrap().iter().map(described).collect()
}

/// Checks a download as a zip, as a folder, and as `folder/*`.
fn check(files: &[(&str, &str)], expected: &[&str]) {
    let folder = saved(files);
    assert_eq!(rows(&[folder.path("class.zip")]), expected);
    assert_eq!(rows(&[folder.path("class")]), expected);
    let inner = folder.path("class/export");
    let entries = fs::read_dir(if inner.exists() { inner } else { folder.path("class") }).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let (mut found, mut expected) = (rows(&paths), expected.to_vec());
    found.sort();
    expected.sort_unstable();
    assert_eq!(found, expected);
}

#[test]
fn canvas() {
    check(
        &[
            ("five_105_link.html", ""),
            ("four_104_5010_hw-2.zip!hw/solve.py", "4"),
            ("four_104_5011_report.pdf", ""),
            ("one_7_12_solve.py", "1"),
            ("six_106_5020_solve.py", "old"),
            ("six_106_10021_solve-1.py", "table-1.txt"),
            ("six_106_10022_table-1.txt", ""),
            ("team_red_102_5002_solve-0f8fad5b-d9cb-469f-a165-70867728950e.py", "2"),
            ("three_LATE_103_5003_solve-1.py", "3"),
            ("three_LATE_103_5004_8_helper-1.py", "h"),
            ("three_LATE_103_5005_Makefile-1", "m"),
        ],
        &[
            "five_105 {platform:canvas,id:105} the submission holds no code",
            "four_104 {platform:canvas,id:104} solve.py=4",
            "one_7 {platform:canvas,id:7} solve.py=1",
            "six_106 {platform:canvas,id:106} solve.py=table-1.txt; table-1.txt=",
            "team_red_102 {platform:canvas,id:102} solve.py=2",
            "three_103 {platform:canvas,id:103,late:true} 8_helper.py=h; Makefile=m; solve.py=3",
        ],
    );
    check(
        &[("LATE_anon_12345_5002_solve.py", "2"), ("anon_aB3dE_5001_solve.py", "1")],
        &[
            "anon_12345 {platform:canvas,late:true} solve.py=2",
            "anon_aB3dE {platform:canvas} solve.py=1",
        ],
    );
}

#[test]
fn moodle() {
    check(
        &[
            ("Student 1_3001_assignsubmission_file/solve.py", "1"),
            ("Student 1_3001_assignsubmission_onlinetext/onlinetext.html", ""),
            ("Student 2_3002_assignsubmission_file_/hw.zip!hw.zip!solve.py", "2"),
            ("Student 2_3003_assignsubmission_file_heap.py", "h"),
            ("Student 2_3003_assignsubmission_file_solve.py", "3"),
            ("Student 4_3004_assignsubmission_onlinetext_onlinetext.html", ""),
        ],
        &[
            "Student 1 {platform:moodle,id:3001,full_name:Student 1} solve.py=1",
            "Student 2 (3002) {platform:moodle,id:3002,full_name:Student 2} solve.py=2",
            "Student 2 (3003) {platform:moodle,id:3003,full_name:Student 2} heap.py=h; solve.py=3",
            "Student 4 {platform:moodle,id:3004,full_name:Student 4} the submission holds no code",
        ],
    );
}

#[test]
fn blackboard() {
    let receipt = "Name: Student 2 (b_s2)\nAssignment: HW 4\n\nFiles:\n\tOriginal filename: größe.py\n\
                   \tFilename: HW_4_b_s2_attempt_2026-10-05-10-00-00_grf6dfe.py\n";
    check(
        &[
            ("HW_4_a_s2_attempt_2026-10-04-23-59-59_solve.py", "old"),
            ("HW_4_a_s2_attempt_2026-10-04-23-59-59_gone.py", "old"),
            ("HW_4_a_s2_attempt_2026-10-05-00-10-11.txt", "Name: Student 1 (a_s2)\r\n"),
            ("HW_4_a_s2_attempt_2026-10-05-00-10-11_hw.zip!solve.py", "1"),
            ("HW_4_b_s2_attempt_2026-10-05-10-00-00.txt", receipt),
            ("HW_4_b_s2_attempt_2026-10-05-10-00-00_grf6dfe.py", "g"),
            ("HW_4_b_s2_attempt_2026-10-05-10-00-00_solve.py", "2"),
            ("HW_4_s3_attempt_2026-10-05-10-00-00_solve.py", "3"),
        ],
        &[
            "a_s2 {platform:blackboard,login:a_s2,full_name:Student 1} solve.py=1; \
             Of 2 attempts, the latest was graded. It is from 2026-10-05-00-10-11.",
            "b_s2 {platform:blackboard,login:b_s2,full_name:Student 2} größe.py=g; solve.py=2",
            "s3 {platform:blackboard,login:s3} solve.py=3",
        ],
    );
}

#[test]
fn brightspace() {
    check(
        &[
            ("11-90 - Student 1 - Oct 10, 2026 105 PM/solve.py", "1"),
            ("11-90 - Student 1 - Oct 10, 2026 1159 AM/solve.py", "old"),
            ("11-90 - Student 1 - Sep 30, 2026 1159 PM/solve.py", "older"),
            ("12-90 - Student 2 - Oct 5, 2026 900 PM - solve.py", "2"),
            ("12-90 - Student 2 - Oct 6, 2026 900 PM - report.pdf", ""),
            ("13-90 - Student 3 - 5 juin 2026 1407/solve.py", "3"),
            ("13-90 - Student 3 - 6 juil. 2026 1407/solve.py", "other"),
            ("index.html", ""),
        ],
        &[
            "Student 1 {platform:brightspace,id:11,full_name:Student 1} solve.py=1; \
             Of 3 attempts, the latest was graded. It is from Oct 10, 2026 105 PM.",
            "Student 2 {platform:brightspace,id:12,full_name:Student 2} solve.py=2; \
             Of 2 attempts, the latest with code was graded. It is from Oct 5, 2026 900 PM.",
            "Student 3 {platform:brightspace,id:13,full_name:Student 3} there are two copies of the \
             program, which differ: 5 juin 2026 1407/solve.py and 6 juil. 2026 1407/solve.py",
        ],
    );
}

#[test]
fn gradescope() {
    let metadata = "---
submission_1001:
  :submitters:
  - :name: \"Student \\xE9\"
    :sid: '0042'
    :email: s1@example.edu
  - :name: Student 2
    :sid:
    :email: s2@example.edu
  :results:
    output: |
      submission_1002:
        :submitters:
        - :name: Forged
  :history:
  - :submitters:
    - :name: Former
submission_1002:
  :submitters:
  - :name: Student 3
";
    check(
        &[
            ("export/submission_1001/solve.py", "1"),
            ("export/submission_1002/solve.py", "2"),
            ("export/submission_metadata.yml", metadata),
        ],
        &[
            "Student é {platform:gradescope,id:0042,email:s1@example.edu,full_name:Student é} solve.py=1",
            "Student 2 {platform:gradescope,email:s2@example.edu,full_name:Student 2} solve.py=1",
            "Student 3 {platform:gradescope,full_name:Student 3} solve.py=2",
        ],
    );
}

/// The names of the rows that come of these files, as a folder and as a zip alike.
fn names(files: &[&str]) -> String {
    let folder = saved(&files.iter().map(|name| (*name, "")).collect::<Vec<_>>());
    let [zip, unpacked] =
        ["class.zip", "class"].map(|path| match collect(&[folder.path(path)], RUN) {
            Ok(class) => class.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(" "),
            Err(error) => error.root_cause().to_string(),
        });
    assert_eq!(zip, unpacked);
    zip
}

#[test]
fn a_plain_class_is_told_from_one_project() {
    for (files, expected) in [
        (&["s1/solve.py", "s2/hw/Solve.py", "s3/report.pdf", "roster.csv"][..], "s1 s2 s3"),
        (&["hw4/s1.zip!solve.py", "hw4/s2.zip!a/solve.py", "hw4/s3.rar"], "s1 s2 s3"),
        (&["hw4-101/solve.py", "hw4-102/hw.zip!solve.py"], "hw4-101 hw4-102"),
        (&["s1/main.py", "s2/main.py"], "s1 s2"),
        (&["hw_2026_10_a.zip!solve.py", "hw_2026_11_b.zip!solve.py"], "hw_2026_10_a hw_2026_11_b"),
        (&["a_2026_10_hw.zip!solve.py", "b_2026_10_hw.zip!solve.py"], "a_2026_10_hw b_2026_10_hw"),
        (&["a_1_5_solve.py", "b_2_6_solve.py", "emailed/solve.py"], "a_1 b_2 emailed"),
        (&["puzzle/solve.py", "puzzle copy/solve.py", "puzzle (1).zip!solve.py"], "class"),
        (&["v1/solve.py", "v2/solve.py", "old/solve.py"], "class"),
        (&["mine/solve.py", "boards/make.py", "results.zip!1.txt"], "class"),
        (&["solve.py", "test_3_3_easy.py", "test_4_4_hard.py"], "class"),
        (&["src/solve.py", "puzzle_3_3_a.txt", "puzzle_4_4_a.txt"], "class"),
    ] {
        assert_eq!(names(files), expected, "{files:?}");
    }
    for odd in ["solve.py", "src/solve.py"] {
        let message = names(&["red/solve.py", "blue/solve.py", odd]);
        assert!(message.starts_with("it may be a class or one student's project"), "{message}");
    }
}

#[test]
fn one_student_among_others_is_never_a_class() {
    let folder =
        saved(&[("s1/red/solve.py", "1"), ("s1/blue/solve.py", "2"), ("s2/a_1_2_solve.py", "")]);
    let class = collect(&[folder.path("class/s1"), folder.path("class/s2")], RUN).unwrap();
    assert_eq!(class.iter().map(|it| &it.name).collect::<Vec<_>>(), ["s1", "s2"]);
}

#[test]
fn the_limits_are_each_student_s_and_the_unpacked_copy_is_removed() {
    let files = |student, count| {
        (0..count).map(move |n| format!("S{student}_{student}_assignsubmission_file/{n}.py"))
    };
    let names: Vec<_> = files(1, 10_001).chain(files(2, 1)).collect();
    let folder = Folder::with(&[]);
    let zip = zipped(&names.iter().map(|name| (name.as_str(), "")).collect::<Vec<_>>());
    fs::write(folder.path("class.zip"), zip).unwrap();
    let class = collect(&[folder.path("class.zip")], RUN).unwrap();
    assert!(described(&class[0]).ends_with("more than 10000 files and folders"));
    assert!(described(&class[1]).ends_with("} 0.py="));
    let unpacked = class[1].paths()[0].clone();
    assert!(unpacked.exists());
    drop(class);
    assert!(!unpacked.exists());
}

#[test]
fn a_damaged_download_is_no_student_s_fault() {
    let folder = Folder::with(&[]);
    let mut zip = zipped(&[("a_1_5_solve.py", "print(1)"), ("b_2_6_solve.py", "")]);
    zip[30 + "a_1_5_solve.py".len() + 2] ^= 0xff;
    fs::write(folder.path("class.zip"), zip).unwrap();
    let error = collect(&[folder.path("class.zip")], RUN).unwrap_err();
    assert!(error.root_cause().to_string().starts_with("the zip cannot be read"), "{error:#}");
}

#[test]
#[cfg(unix)]
fn a_download_draws_the_same_seed_zipped_or_not() {
    let folder = saved(&[
        ("one_7_12_solve.sh", "echo r"),
        ("one_7_13_notes.txt", "notes"),
        ("two_8_14_hw.zip!solve.sh", "echo d"),
    ]);
    let seed = |class| {
        let options = "--run 'sh solve.sh' --no-sandbox --trust-commands --size 2x2 --count 1";
        let said = folder.run(&format!("grade {class} {options}"));
        said.lines().find(|line| line.starts_with("seed: ")).unwrap().to_owned()
    };
    assert_eq!(seed("class.zip"), seed("class"));
}
