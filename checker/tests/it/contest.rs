//! `checker judge`.

use insta::assert_snapshot;

use crate::command::Folder;

fn folder() -> Folder {
    Folder::with(&[
        ("in", "1 2 3/4 0 5/7 8 6\n"),
        ("batch", "1 0/3 2\n1 2/3 0\n2 1/3 0\n"),
        ("ans", ""),
        ("right", "rd\n"),
        ("long", "lrrd\n"),
        ("words", "<a & b>\n"),
        ("all", "d\n\nunsolvable\n"),
        ("too-few", "d\n"),
        ("too-many", "d\nunsolvable\nd\n"),
        ("feedback/judgemessage.txt", ""),
    ])
}

#[test]
fn kattis() {
    let folder = folder();
    let lines = [
        "in ans feedback/ < right",
        "in ans feedback/ < long",
        "in ans feedback/ --expect any-path < long",
        "batch ans feedback/ < all",
        "batch ans feedback/ < too-few",
        "batch ans feedback/ < too-many",
        "missing ans feedback/ < right",
    ];
    let transcripts = lines.map(|line| {
        folder.run(&format!("judge kattis {line}")) + &folder.read("feedback/judgemessage.txt")
    });
    assert_snapshot!(transcripts.join("\n"));
}

#[test]
fn testlib() {
    let folder = folder();
    let transcript = folder.run_each(&[
        "judge testlib in right ans",
        "judge testlib --testset tests --group 1 in long ans report.txt",
        "judge testlib in long ans --expect any-path",
        "judge testlib in words ans report.xml -appes",
        "judge testlib in missing ans",
        "judge testlib missing right ans",
        "judge testlib in right",
    ]);
    assert_snapshot!([transcript, folder.read("report.txt"), folder.read("report.xml")].join("\n"));
}

#[test]
fn silence_is_no_answer_even_for_solved_boards() {
    let folder = Folder::with(&[("in", "1 2/3 0\n1 2/3 0\n"), ("out", "")]);
    assert!(folder.run("judge testlib in out out").ends_with("the output is empty\n[2]\n"));
}
