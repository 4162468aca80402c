//! Submissions as they arrive: folders and zips, wrapped or not, well made or not.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use checker::class::{Rejection, StageError as Error, Staged, Submission};
use checker::run::Scratch;
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::command::Folder;

/// A zip in which each file holds its own name.
fn zip_of(folder: &Path, names: &[&str]) -> PathBuf {
    let path = folder.join("submission.zip");
    let mut zip = ZipWriter::new(File::create(&path).unwrap());
    for name in names {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(name.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    path
}

fn stage(submission: &Path, commands: &[&str]) -> Result<Scratch, Error> {
    Ok(Submission::at(submission).unwrap().stage(commands)?.scratch)
}

fn rejection(submission: &Path) -> Rejection {
    match stage(submission, &[]) {
        Err(Error::Rejected(rejection)) => rejection,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_working_folder_is_found_in_folders_and_zips() {
    // The command, the files, and where the first of them must be from the working folder.
    let cases: [(&str, &[&str], &str); 18] = [
        ("python3 main.py", &["main.py", "old/main.py"], "main.py"),
        ("python3 main.py", &["a/b/main.py", "README.md", "__MACOSX/main.py"], "main.py"),
        ("python3 src/main.py", &["src/main.py"], "src/main.py"),
        ("python3 src/main.py", &["project/src/main.py"], "src/main.py"),
        ("javac *.java", &["hw/src/Board.java", "hw/notes.txt"], "Board.java"),
        ("Board.java Solver.java", &["x/Board.java", "x/Solver.java", "Board.java"], "Board.java"),
        ("cargo build", &["hw/src/main.rs", "hw/Cargo.toml", "report.pdf"], "src/main.rs"),
        ("./solve", &["a/b/solve", "a/.DS_Store"], "solve"),
        ("python3 driver.py && cat output.txt", &["src/driver.py", "output.txt"], "driver.py"),
        ("gcc -o a.out a.c && ./a.out", &["src/a.c", "a.out"], "a.c"),
        ("python3 main.py {tiles:,} {puzzle}.txt", &["hw/main.py", "puzzle.txt"], "main.py"),
        ("python3 main.py", &["a/b/main.py", "venv/site-packages/main.py"], "main.py"),
        ("javac *.java && java Solve", &["src/Solve.java", "Test.java", "b/B.java"], "Solve.java"),
        ("cd src && make", &["hw/src/Makefile"], "src/Makefile"),
        ("make -C src/c all", &["hw/src/c/Makefile"], "src/c/Makefile"),
        ("python3 -m puzzle.main", &["hw/puzzle/main.py", "README.md"], "puzzle/main.py"),
        ("solve.py solve.ipynb", &["hw/solve.ipynb", "util.py"], "solve.ipynb"),
        ("python3 main.py", &["main.py", "main (1).py"], "main.py"),
    ];
    for (command, names, expected) in cases {
        let (folder, with_zip) = (TempDir::new().unwrap(), TempDir::new().unwrap());
        for name in names {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, name).unwrap();
        }
        for submission in [folder.path(), &zip_of(with_zip.path(), names), with_zip.path()] {
            let scratch = stage(submission, &[command]).unwrap();
            assert!(!scratch.folder().to_string_lossy().ends_with('/'));
            let found = fs::read_to_string(scratch.folder().join(expected));
            assert_eq!(found.ok().as_deref(), Some(names[0]), "{command} in {names:?}");
        }
    }
}

fn staged(files: &[(&str, &str)], command: &str) -> Result<Staged, Error> {
    Submission::at(&Folder::with(files).path("")).unwrap().stage(&[command])
}

#[test]
fn a_file_with_nearly_the_name_is_used_with_a_note() {
    let uuid = "solve-0f8fad5b-d9cb-469f-a165-70867728950e.py";
    let copies = ["solve (1).py", "solve - Copy.py", "Copy of solve.py", "solve 2.py", uuid];
    for name in ["Solve.py", "SOLVE.PY", "solve.py.txt", "solve.py.py"].iter().chain(&copies) {
        let path = format!("hw/{name}");
        let Staged { scratch, notes } = staged(&[(&path, "own")], "python3 solve.py").unwrap();
        assert_eq!(fs::read_to_string(scratch.folder().join("solve.py")).unwrap(), "own");
        assert_eq!(notes, [format!("The file {path} was used as solve.py.")]);
    }
    for name in ["solver.py", "test_solve.py", "solve.pyc", "resolve.py"] {
        let Staged { scratch, notes } = staged(&[(name, "")], "python3 solve.py").unwrap();
        assert!(!scratch.folder().join("solve.py").exists(), "{name}");
        let hint = format!("The commands name solve.py, but this submission has {name}.");
        assert_eq!(notes, Vec::from_iter((name != "test_solve.py").then_some(hint)));
    }
    let java = staged(&[("Solve (1).java", "")], "javac *.java && java Solve").unwrap().scratch;
    let names = fs::read_dir(java.folder()).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.collect::<Vec<_>>(), ["Solve.java"]);
}

#[test]
fn copies_of_the_program_are_ambiguous_only_if_they_differ() {
    let python = "python3 solve.py";
    for (command, one, other) in [
        (python, "hw/solve.py", "hw copy/solve.py"),
        (python, "draft/solve.py", "final/src/solve.py"),
        (python, "solve (1).py", "solve (2).py"),
        (python, "Solve.py", "old/solve.py"),
        ("gcc *.c", "v1/main.c", "v2/main.c"),
    ] {
        let refused = staged(&[(one, "1"), (other, "2")], command).unwrap_err();
        assert!(matches!(refused, Error::Ambiguous(..)), "{refused}");
        assert!(refused.to_string().contains(one) && refused.to_string().contains(other));
        let scratch = staged(&[(one, "1"), (other, "1")], command).unwrap().scratch;
        assert!(["solve.py", "main.c"].iter().any(|it| scratch.folder().join(it).is_file()));
    }
    let helpers = [("a/solve.py", ""), ("b/solve.py", ""), ("b/heap.py", "1"), ("a/heap.py", "2")];
    assert!(matches!(staged(&helpers, python), Err(Error::Ambiguous(..))));
    assert!(staged(&helpers[..3], python).unwrap().scratch.folder().ends_with("b"));
    // The caller who gives only a pattern chooses for itself.
    staged(&[("v1/Board.java", "1"), ("v2/Board.java", "2")], "*.java").unwrap();
}

#[test]
fn documents_alone_are_no_program() {
    let refused = staged(&[("report.pdf", ""), ("link.html", "")], "python3 solve.py");
    assert!(matches!(refused, Err(Error::Rejected(Rejection::NoCode))));
}

#[test]
fn an_environment_does_not_make_a_submission_too_large() {
    let folder = TempDir::new().unwrap();
    let mut names: Vec<_> = (0..=10_000).map(|number| format!("venv/lib/{number}.py")).collect();
    names.extend(["solve.py".into(), "node_modules/kept.js".into()]);
    let zip = zip_of(folder.path(), &names.iter().map(String::as_str).collect::<Vec<_>>());
    let Staged { scratch, notes } = Submission::at(&zip).unwrap().stage(&["solve.py"]).unwrap();
    assert!(
        ["solve.py", "node_modules/kept.js"].iter().all(|it| scratch.folder().join(it).exists())
    );
    assert_eq!(notes, ["The folder venv was left out, because it makes the submission too large."]);
}

#[test]
fn an_archive_within_is_opened_if_the_files_are_nowhere_else() {
    let folder = TempDir::new().unwrap();
    let zip = zip_of(folder.path(), &["hw/main.py"]);
    fs::write(folder.path().join("comments.txt"), "").unwrap();
    let holds =
        |command, file| stage(folder.path(), &[command]).unwrap().folder().join(file).is_file();
    assert!(holds("python3 main.py", "main.py"));
    assert!(holds("cat comments.txt", "comments.txt"));
    assert!(holds("unzip *zip && python3 hw/main.py", "submission.zip"));

    fs::rename(zip, folder.path().join("hw.rar")).unwrap();
    let refused = stage(folder.path(), &["python3 main.py"]).unwrap_err();
    assert_eq!(
        refused.to_string(),
        "the submission's files are in a .rar archive, and only zips are unpacked"
    );
}

#[test]
fn an_archive_beside_the_program_does_not_displace_it() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("makefile"), "").unwrap();
    let is_kept = || {
        ["make", "python3 -m puzzle.main"].iter().all(|command| {
            stage(folder.path(), &[command]).unwrap().folder().join("makefile").is_file()
        })
    };
    let zip = zip_of(folder.path(), &["tests/1.txt"]);
    assert!(is_kept());
    fs::write(&zip, "damaged").unwrap();
    assert!(is_kept());
    fs::rename(zip, folder.path().join("tests.tar.gz")).unwrap();
    assert!(is_kept());
}

#[test]
fn backslashes_separate_folders() {
    let folder = TempDir::new().unwrap();
    let scratch = stage(&zip_of(folder.path(), &[r"hw\main.py"]), &[]).unwrap();
    assert!(scratch.folder().join("main.py").is_file());
}

#[test]
fn entries_stay_within_their_folder() {
    let folder = TempDir::new().unwrap();
    let absolute = folder.path().join("escaped");
    for name in ["../escaped", r"..\escaped", "a/../../escaped", absolute.to_str().unwrap()] {
        assert!(
            matches!(rejection(&zip_of(folder.path(), &[name])), Rejection::Escapes(_)),
            "{name}"
        );
    }
    assert!(!absolute.exists());
}

#[test]
#[cfg(unix)]
fn links_bring_in_nothing_from_outside() {
    let (course, folder) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    fs::write(course.path().join("answers"), "secret").unwrap();
    fs::write(folder.path().join("main.py"), "own").unwrap();
    for (name, target) in [
        ("file", course.path().join("answers")),
        ("folder", course.path().into()),
        ("own", "main.py".into()),
    ] {
        std::os::unix::fs::symlink(target, folder.path().join(name)).unwrap();
    }
    let scratch = stage(folder.path(), &[]).unwrap();
    assert_eq!(fs::read_dir(scratch.folder()).unwrap().count(), 2);
    assert_eq!(fs::read_to_string(scratch.folder().join("own")).unwrap(), "own");

    let path = folder.path().join("linked.zip");
    let mut zip = ZipWriter::new(File::create(&path).unwrap());
    zip.add_symlink("link", course.path().display(), SimpleFileOptions::default()).unwrap();
    zip.start_file("link/planted", SimpleFileOptions::default()).unwrap();
    zip.finish().unwrap();
    stage(&path, &[]).unwrap();
    assert!(!course.path().join("planted").exists());
}

#[test]
fn bad_zips_are_the_submission_s_fault() {
    let folder = TempDir::new().unwrap();
    for names in [&["a", "a/b"][..], &["a/b", "a"], &[&"x".repeat(300)], &["nul\0"]] {
        assert!(
            matches!(rejection(&zip_of(folder.path(), names)), Rejection::BadName(_)),
            "{names:?}"
        );
    }
    let path = zip_of(folder.path(), &["main.py"]);
    let whole = fs::read(&path).unwrap();
    for index in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[index] ^= 0xff;
        for bytes in [&damaged, &whole[..index]] {
            fs::write(&path, bytes).unwrap();
            assert!(matches!(stage(&path, &[]), Ok(_) | Err(Error::Rejected(_))), "byte {index}");
        }
    }
}

#[test]
fn limits_are_stated() {
    let folder = TempDir::new().unwrap();
    let deep = zip_of(folder.path(), &[&format!("{}file", "a/".repeat(33))]);
    assert_eq!(rejection(&deep), Rejection::TooDeep(32));

    let names: Vec<_> = (0..=10_000).map(|number| number.to_string()).collect();
    let many = zip_of(folder.path(), &names.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(rejection(&many), Rejection::TooManyFiles(10_000));

    File::create(folder.path().join("large")).unwrap().set_len(200_000_001).unwrap();
    assert_eq!(
        rejection(folder.path()).to_string(),
        "the submission holds more than 200.0 MB of files"
    );
}
