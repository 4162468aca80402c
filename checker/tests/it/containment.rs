//! Each guard is tried only on files, processes and servers made here, and does no harm if it fails.

use std::fs::{self, Permissions};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use checker::run::{
    Access, Containment, Ending, Error, Limits, Outcome, Program, Sandbox, Scratch, quote,
};
use tempfile::TempDir;

use crate::systems::{System, is_root, on_each};

/// A folder that every user may read and write, so that only containment protects it.
fn open_folder(files: &[&str]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for name in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, name).unwrap();
        for part in path.ancestors().take_while(|part| part.starts_with(&folder)) {
            fs::set_permissions(part, Permissions::from_mode(0o777)).unwrap();
        }
    }
    folder
}

fn shell(sandbox: &Sandbox, line: &str) -> Outcome {
    sandbox.run(&Scratch::empty().unwrap(), &Program::shell(line)).unwrap()
}

fn printed(outcome: &Outcome) -> &str {
    str::from_utf8(&outcome.stdout).unwrap()
}

#[test]
fn a_program_has_what_it_needs() {
    let jar = open_folder(&["library.jar"]);
    fs::set_permissions(jar.path().join("library.jar"), Permissions::from_mode(0o600)).unwrap();
    on_each(&Access::default(), |sandbox| {
        let scratch = Scratch::empty().unwrap();
        let shared = quote(&sandbox.share(&jar.path().join("library.jar")).unwrap());
        let given = quote(&scratch.give("puzzle.txt", b" given").unwrap());
        let build = r#"echo ' kept' > file && touch "$HOME/cache" && mktemp > /dev/null"#;
        assert!(sandbox.run(&scratch, &Program::shell(build)).unwrap().ending.is_success());
        let run = Program::shell(format!("cat {shared} {given} /dev/stdin file")).stdin(" stdin");
        let outcome = sandbox.run(&scratch, &run).unwrap();
        assert_eq!(printed(&outcome), "library.jar given stdin kept\n", "{outcome:?}");
    });
}

#[test]
fn nothing_of_the_instructor_or_of_others_can_be_read() {
    let course = open_folder(&["answers.tsv"]);
    on_each(&Access::default(), |sandbox| {
        let other = Scratch::empty().unwrap();
        sandbox.run(&other, &Program::shell("echo theirs > main.py; chmod -R a+rX .")).unwrap();
        let (course, other) = (quote(course.path()), quote(other.folder()));
        let checker = std::process::id();
        let line = format!(
            "ls {course}; cat {course}/* {course}/answers.tsv {other}/main.py \
             /proc/{checker}/environ /proc/{checker}/root/{course}/answers.tsv; echo $CARGO_MANIFEST_DIR"
        );
        assert_eq!(printed(&shell(sandbox, &line)), "\n");
    });
}

#[test]
fn the_class_stays_hidden_inside_a_readable_place() {
    let names =
        ["tool.txt", "key.tsv", "class/named/main.py", "class/other/main.py", "class/lib/a.jar"];
    let place = open_folder(&names);
    let paths =
        |names: &[&str]| names.iter().map(|name| place.path().join(name)).collect::<Vec<_>>();
    let access =
        Access { readable: paths(&["", "class/lib"]), hidden: paths(&["key.tsv", "class/named"]) };
    let line = format!(
        "cat {}",
        paths(&names).iter().map(|path| quote(path)).collect::<Vec<_>>().join(" ")
    );
    on_each(&access, |sandbox| {
        assert_eq!(printed(&shell(sandbox, &line)), "tool.txtclass/lib/a.jar");
    });
}

#[test]
fn a_program_named_by_the_command_is_shown_but_not_what_lies_beside_it() {
    let course = open_folder(&["bin/solve", "bin/answers.tsv"]);
    let script = course.path().join("bin/solve");
    fs::write(&script, "echo solved; cat \"${0%/*}/answers.tsv\"").unwrap();
    on_each(&Access::default(), |sandbox| {
        assert_eq!(printed(&shell(sandbox, &quote(&script))), "solved\n");
    });
}

#[test]
fn nothing_outside_the_scratch_folder_can_be_changed() {
    let (unseen, readable) = (open_folder(&["file"]), open_folder(&["file"]));
    let access = Access { readable: vec![readable.path().to_owned()], hidden: Vec::new() };
    on_each(&access, |sandbox| {
        let scratch = Scratch::empty().unwrap();
        let given = scratch.give("file", b"file").unwrap();
        let shared = sandbox.share(&unseen.path().join("file")).unwrap();
        for file in [unseen.path().join("file"), readable.path().join("file"), given, shared] {
            let mode = fs::metadata(&file).unwrap().permissions();
            let path = quote(&file);
            let line = format!(
                "(echo x > {path}); (echo x > {path}.new); chmod 600 {path}; ln {path} link && echo x > link; rm {path}"
            );
            sandbox.run(&scratch, &Program::shell(line)).unwrap();
            assert_eq!(fs::read_to_string(&file).unwrap(), "file");
            assert_eq!(fs::metadata(&file).unwrap().permissions(), mode);
            assert!(!file.with_extension("new").exists());
        }
    });
}

#[test]
fn no_signal_reaches_a_process_outside() {
    let mut bystander = Command::new("sleep").arg("60").spawn().unwrap();
    let line = format!(
        "kill -s TERM {} || kill -s 0 {} || echo refused",
        bystander.id(),
        std::process::id()
    );
    on_each(&Access::default(), |sandbox| assert_eq!(printed(&shell(sandbox, &line)), "refused\n"));
    assert_eq!(bystander.try_wait().unwrap(), None);
    bystander.kill().unwrap();
    bystander.wait().unwrap();
}

fn is_running(marker: &str) -> bool {
    let mut processes = fs::read_dir("/proc").unwrap().flatten();
    processes.any(|entry| {
        fs::read_to_string(entry.path().join("cmdline")).is_ok_and(|line| line.contains(marker))
    })
}

fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..1000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        condition()
    })
}

#[test]
fn no_process_is_left_behind() {
    let marker = format!("45.{}", std::process::id());
    on_each(&Access::default(), |sandbox| {
        let scratch = Scratch::empty().unwrap();
        let line = format!("n={marker}; (setsid sleep ${{n}}1 &); (sleep ${{n}}1 &); read -r line");
        let session = sandbox.start(&scratch, &Program::shell(line)).unwrap();
        assert!(eventually(|| is_running(&format!("{marker}1"))));
        session.finish().unwrap();
        assert!(eventually(|| !is_running(&format!("{marker}1"))));
    });
}

#[test]
fn no_process_outlives_a_killed_checker() {
    let course = open_folder(&["submission/file"]);
    let marker = format!("46.{}", std::process::id());
    let run = format!("--run=n={marker}; sleep ${{n}}1 & sleep ${{n}}1");
    let as_user = is_root().then_some((System::Bare, "--unprivileged"));
    fs::set_permissions(&course, Permissions::from_mode(0o700)).unwrap();
    for (system, flag) in
        [(System::Native, "--jobs=1"), (System::Native, "--no-sandbox")].into_iter().chain(as_user)
    {
        let temporary = open_folder(&["file"]);
        let mut command = Command::new(env!("CARGO_BIN_EXE_checker"));
        command
            .args(["grade", "submission", &run, flag])
            .current_dir(&course)
            .env("TMPDIR", temporary.path());
        let mut checker = system.enter(|| command.spawn().unwrap());
        let started = eventually(|| is_running(&format!("{marker}1")));
        checker.kill().unwrap();
        checker.wait().unwrap();
        assert!(started && eventually(|| !is_running(&format!("{marker}1"))), "{flag}");
    }
}

#[test]
fn no_server_can_be_reached() {
    let folder = open_folder(&["file"]);
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let socket = folder.path().join("socket");
    let local = UnixListener::bind(&socket).unwrap();
    fs::set_permissions(&socket, Permissions::from_mode(0o777)).unwrap();
    let source = format!(
        r#"fn main() {{
            let tcp = std::net::TcpStream::connect("{}").is_ok();
            let udp = std::net::UdpSocket::bind("127.0.0.1:0").and_then(|own| own.send_to(b"x", "{}")).is_ok();
            let local = std::os::unix::net::UnixStream::connect("{}").is_ok();
            print!("{{}}", u8::from(tcp) + u8::from(udp) + u8::from(local));
        }}"#,
        tcp.local_addr().unwrap(),
        udp.local_addr().unwrap(),
        socket.display(),
    );
    fs::write(folder.path().join("client.rs"), source).unwrap();
    assert!(
        Command::new("rustc").arg("client.rs").current_dir(&folder).status().unwrap().success()
    );
    let reached = |sandbox: &Sandbox, count: &str| {
        let client = quote(&sandbox.share(&folder.path().join("client")).unwrap());
        assert_eq!(printed(&shell(sandbox, &client)), count);
    };
    reached(&Sandbox::new(Containment::Off, &Access::default()).unwrap(), "3");
    on_each(&Access { readable: vec![folder.path().to_owned()], hidden: Vec::new() }, |sandbox| {
        reached(sandbox, "0");
    });
    drop(local);
}

#[test]
fn a_system_that_cannot_contain_refuses() {
    let refusal =
        System::Bare.enter(|| Sandbox::new(Containment::Full, &Access::default())).unwrap_err();
    assert!(matches!(refusal, Error::CannotContain(_)));
    assert!(refusal.to_string().contains("--no-sandbox"));
}

#[test]
fn an_unprivileged_user_runs_only_once_the_answers_are_closed_to_it() {
    let course = open_folder(&["answers.tsv"]);
    let access = Access { readable: Vec::new(), hidden: vec![course.path().join("answers.tsv")] };
    System::Bare.enter(|| {
        let refusal = Sandbox::new(Containment::Unprivileged, &access).unwrap_err().to_string();
        if !is_root() {
            return;
        }
        assert!(refusal.contains("answers.tsv is open to every user"), "{refusal}");
        fs::set_permissions(&course, Permissions::from_mode(0o700)).unwrap();
        let sandbox = Sandbox::new(Containment::Unprivileged, &access).unwrap();
        let line = format!("cat {}; echo own > file; cat file", quote(&access.hidden[0]));
        assert_eq!(printed(&shell(&sandbox, &line)), "own\n");
    });
}

fn contained() -> Sandbox {
    Sandbox::new(Containment::Full, &Access::default()).unwrap()
}

fn builds_and_runs(sandbox: &Sandbox, file: &str, source: &str, line: &str) {
    let scratch = Scratch::empty().unwrap();
    fs::write(scratch.folder().join(file), source).unwrap();
    let limits = Limits { cpu: Duration::from_mins(1), ..Limits::default() };
    let outcome = sandbox.run(&scratch, &Program::shell(line).limits(limits)).unwrap();
    assert_eq!((printed(&outcome), outcome.ending), ("42\n", Ending::Exited(0)), "{outcome:?}");
}

#[test]
fn cargo_works_without_its_credentials() {
    let cargo_home =
        std::env::var_os("CARGO_HOME").map_or(Path::new("/none").to_owned(), PathBuf::from);
    let line = format!(
        "ls {} | grep -vx bin; cargo init -q --vcs none --name answer && cargo run -q",
        quote(&cargo_home)
    );
    builds_and_runs(&contained(), "main.rs", "fn main() { println!(\"42\") }", &line);
}

#[test]
#[ignore = "needs Java"]
fn java_works() {
    let source = "class A { public static void main(String[] a) { System.out.println(42); } }";
    let works =
        |sandbox: &Sandbox| builds_and_runs(sandbox, "A.java", source, "javac A.java && java A");
    on_each(&Access::default(), works);
    if is_root() {
        System::Bare
            .enter(|| works(&Sandbox::new(Containment::Unprivileged, &Access::default()).unwrap()));
    }
}

#[test]
#[ignore = "needs Python"]
fn python_works() {
    let source =
        "import multiprocessing as m\nprint(m.get_context('fork').Pool(2).apply(abs, [-42]))";
    builds_and_runs(&contained(), "a.py", source, "python3 a.py");
}
