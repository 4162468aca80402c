//! Each guard is tried only on files, processes and servers made here, and does no harm if it
//! fails. Each attempt is also made uncontained, where it must succeed.

use std::fs::{self, Permissions};
use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{SocketAddr, UnixListener};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use checker::results::Marks;
use checker::run::{
    Access, Containment, Ending, Error, Limits, Outcome, Program, Sandbox, Scratch, quote,
};

use crate::command::Folder;
use crate::grade::marks;
use crate::systems::{System, on_each, open_folder, shell, uncontained};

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
        let control = shell(&uncontained(), &line);
        let parts = ["answers.tsv", "theirs", "PATH=", env!("CARGO_MANIFEST_DIR")];
        assert!(parts.iter().all(|part| control.contains(part)));
        assert_eq!(shell(sandbox, &line), "\n");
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
    assert_eq!(shell(&uncontained(), &line), names.concat());
    on_each(&access, |sandbox| {
        assert_eq!(shell(sandbox, &line), "tool.txtclass/lib/a.jar");
    });
}

#[test]
fn a_program_named_by_the_command_is_shown_but_not_what_lies_beside_it() {
    let course = open_folder(&["bin/solve", "bin/answers.tsv"]);
    let script = course.path().join("bin/solve");
    fs::write(&script, "echo solved; cat \"${0%/*}/answers.tsv\"").unwrap();
    assert_eq!(shell(&uncontained(), &quote(&script)), "solved\nbin/answers.tsv");
    on_each(&Access::default(), |sandbox| {
        assert_eq!(shell(sandbox, &quote(&script)), "solved\n");
    });
}

#[test]
fn nothing_outside_the_scratch_folder_can_be_changed() {
    let changes = [
        "echo x > $f",
        "echo x > $f.new",
        "chmod 600 $f",
        "ln $f link && echo x > link",
        "echo x > own && mv own $f",
        "mv $f taken",
        "mkdir $f.new",
        "rm $f",
    ];
    let is_changed_by = |change: &str, sandbox: &Sandbox, scratch: &Scratch, file: &Path| {
        let state = || (fs::read(file).ok(), fs::metadata(file).ok().map(|it| it.permissions()));
        let before = state();
        sandbox.run(scratch, &Program::shell(format!("f={}; {change}", quote(file)))).unwrap();
        state() != before || file.with_extension("new").exists()
    };
    for change in changes {
        let (folder, scratch) = (open_folder(&["file"]), Scratch::empty().unwrap());
        assert!(is_changed_by(change, &uncontained(), &scratch, &folder.path().join("file")));
    }
    let (unseen, readable) = (open_folder(&["file"]), open_folder(&["file"]));
    let access = Access { readable: vec![readable.path().to_owned()], hidden: Vec::new() };
    on_each(&access, |sandbox| {
        let scratch = Scratch::empty().unwrap();
        let given = scratch.give("file", b"file").unwrap();
        let shared = sandbox.share(&unseen.path().join("file")).unwrap();
        for file in [unseen.path().join("file"), readable.path().join("file"), given, shared] {
            for change in changes {
                assert!(!is_changed_by(change, sandbox, &scratch, &file), "{change}: {file:?}");
            }
        }
    });
}

#[test]
fn a_program_has_its_own_files_in_tmp_and_no_others() {
    let mut theirs = tempfile::NamedTempFile::new_in("/tmp").unwrap();
    std::io::Write::write_all(&mut theirs, b"theirs\n").unwrap();
    fs::set_permissions(&theirs, Permissions::from_mode(0o666)).unwrap();
    let (own, theirs) = (format!("{}.own", quote(theirs.path())), quote(theirs.path()));
    let line = format!(
        "mkdir {own} && echo own > a && mv a {own}/b && cat {own}/b >> {own}/c && cat {own}/c; \
         ln -s {theirs} link; mv link {own}; cat {own}/link {own}/../${{t##*/}} $t"
    );
    let line = format!("t={theirs}; {line}");
    assert_eq!(shell(&uncontained(), &line), "own\ntheirs\ntheirs\ntheirs\n");
    fs::remove_dir_all(&own).unwrap();
    on_each(&Access::default(), |sandbox| {
        assert_eq!(shell(sandbox, &line), "own\n");
        assert!(!Path::new(&own).exists());
    });
}

#[test]
fn no_signal_reaches_a_process_outside() {
    let mut bystander = Command::new("sleep").arg("600").spawn().unwrap();
    let line = format!("kill -s TERM {} || echo refused", bystander.id());
    on_each(&Access::default(), |sandbox| assert_eq!(shell(sandbox, &line), "refused\n"));
    assert_eq!(bystander.try_wait().unwrap(), None);
    assert_eq!(shell(&uncontained(), &line), "");
    assert!(!bystander.wait().unwrap().success());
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
    let line = format!("n={marker}; (setsid sleep ${{n}}1 &); (sleep ${{n}}2 &); read -r line");
    let running = || ["1", "2"].map(|end| is_running(&format!("{marker}{end}")));
    for system in System::available() {
        system.enter(|| {
            let (sandbox, scratch) =
                (system.sandbox(&Access::default()), Scratch::empty().unwrap());
            let session = sandbox.start(&scratch, &Program::shell(&line)).unwrap();
            assert!(eventually(|| running() == [true; 2]));
            // The end of another run in the same folder must leave them alone.
            sandbox.run(&scratch, &Program::shell("true")).unwrap();
            assert_eq!(running(), [true; 2]);
            session.finish().unwrap();
            assert!(eventually(|| running() == [false; 2]));
        });
    }
}

#[test]
fn no_process_outlives_a_killed_checker() {
    let course = open_folder(&["submission/file"]);
    let marker = format!("46.{}", std::process::id());
    fs::set_permissions(&course, Permissions::from_mode(0o700)).unwrap();
    let flag = |system| if system == System::Bare { "--unprivileged" } else { "--jobs=1" };
    let contained = System::available().map(|system| (system, flag(system), "setsid"));
    for (system, flag, detach) in contained.chain([(System::Native, "--no-sandbox", "")]) {
        let run = format!("--run=n={marker}; {detach} sleep ${{n}}1 & sleep ${{n}}2");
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
        assert!(started && eventually(|| !is_running(&marker)), "{system:?} {flag}");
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
    let name = folder.path().to_str().unwrap();
    let unnamed = UnixListener::bind_addr(&SocketAddr::from_abstract_name(name).unwrap()).unwrap();
    udp.set_nonblocking(true).unwrap();
    let source = format!(
        r#"use std::net::*;
        use std::os::{{linux::net::SocketAddrExt, unix::net::{{SocketAddr, UnixListener, UnixStream}}}};
        fn main() {{
            UdpSocket::bind("127.0.0.1:0").and_then(|own| own.send_to(b"x", "{}")).ok();
            let own_tcp = TcpListener::bind("localhost:0");
            for (name, is_reached) in [
                ("tcp", TcpStream::connect("{}").is_ok()),
                ("path", UnixStream::connect({socket:?}).is_ok()),
                ("abstract", UnixStream::connect_addr(&SocketAddr::from_abstract_name({name:?}).unwrap()).is_ok()),
                ("own-path", UnixListener::bind("own").and_then(|_own| UnixStream::connect("own")).is_ok()),
                ("own-tcp", own_tcp.and_then(|own| TcpStream::connect(own.local_addr()?)).is_ok()),
            ] {{
                if is_reached {{ print!("{{name}} ") }}
            }}
        }}"#,
        udp.local_addr().unwrap(),
        tcp.local_addr().unwrap(),
    );
    fs::write(folder.path().join("client.rs"), source).unwrap();
    assert!(
        Command::new("rustc").arg("client.rs").current_dir(&folder).status().unwrap().success()
    );
    let reached = |sandbox: &Sandbox| {
        let names = shell(sandbox, &quote(&sandbox.share(&folder.path().join("client")).unwrap()));
        if udp.recv(&mut [0]).is_ok() { names + "udp" } else { names }
    };
    assert_eq!(reached(&uncontained()), "tcp path abstract own-path own-tcp udp");
    for system in System::available() {
        let access = Access { readable: vec![folder.path().to_owned()], hidden: Vec::new() };
        let names = system.enter(|| reached(&system.sandbox(&access)));
        let expected: &[_] = match system {
            System::Native | System::UserNamespaces => &["own-path own-tcp "],
            // That depends on the kernel's age.
            System::Landlock => &["own-path ", ""],
            System::Bare => &[""],
        };
        assert!(expected.contains(&&*names), "{system:?}: {names}");
    }
    drop((local, unnamed));
}

#[test]
#[ignore = "needs Python and containment"]
fn a_socket_that_appears_later_in_a_readable_folder_is_out_of_reach() {
    let folder = open_folder(&["a:b,c/file"]);
    let lent = folder.path().join("a:b,c");
    let socket = lent.join("socket");
    let script = "import socket, sys; socket.socket(socket.AF_UNIX).connect(sys.argv[1])";
    let line = format!(
        "cat {}; python3 -c '{script}' {} && echo ' reached'",
        quote(&lent.join("file")),
        quote(&socket)
    );
    let said = |sandbox: &Sandbox| {
        let _server = UnixListener::bind(&socket).unwrap();
        fs::set_permissions(&socket, Permissions::from_mode(0o777)).unwrap();
        let said = shell(sandbox, &line);
        fs::remove_file(&socket).unwrap();
        said
    };
    assert_eq!(said(&uncontained()), "a:b,c/file reached\n");
    let access = Access { readable: vec![lent.clone()], hidden: Vec::new() };
    on_each(&access, |sandbox| assert_eq!(said(sandbox), "a:b,c/file"));
}

#[test]
fn a_refusal_holds_the_mark_and_is_no_zero() {
    let (outside, server) = (open_folder(&["file"]), TcpListener::bind("127.0.0.1:0").unwrap());
    let mut bystander = Command::new("sleep").arg("600").spawn().unwrap();
    let (file, port) = (quote(&outside.path().join("file")), server.local_addr().unwrap().port());
    let wishes = [
        ("nothing", "true".to_owned()),
        ("read", format!("cat {file}")),
        ("write", format!("touch {file}.new")),
        ("write-given", "touch \"$1\"".to_owned()),
        ("connect", format!("bash -c ': < /dev/tcp/127.0.0.1/{port}'")),
        ("signal", format!("kill -s 0 {}", bystander.id())),
        ("system-call", "ipcrm -q $(ipcmk -Q | tr -dc 0-9)".to_owned()),
        ("reserve", "fallocate -l 1 file".to_owned()),
    ];
    let class = Folder::with(&[("boards/a.txt", "2\n1 2\n0 3\n")]);
    for (name, wish) in &wishes {
        class.write(&format!("{name}/solve.sh"), &format!("set -e; {wish} >&2; echo r"));
    }
    let names = wishes.map(|(name, _)| name).join(" ");
    let options = format!("{names} --run 'sh solve.sh {{puzzle}}' --puzzles boards");
    assert!(marks(&class, &format!("{options} --no-sandbox")).iter().all(Marks::is_accepted));
    for system in System::available().filter(|&system| system != System::Bare) {
        for marks in system.enter(|| marks(&class, &options)) {
            let json = serde_json::to_value(&marks).unwrap();
            let is_held = json["incomplete"] == true && json["reason"].is_string();
            assert_eq!(is_held, marks.name != "nothing", "{system:?}: {json}");
        }
    }
    bystander.kill().unwrap();
    bystander.wait().unwrap();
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
    if !System::Bare.is_available() {
        return;
    }
    System::Bare.enter(|| {
        let refusal = Sandbox::new(Containment::Unprivileged, &access).unwrap_err().to_string();
        assert!(refusal.contains("answers.tsv is open to every user"), "{refusal}");
        fs::set_permissions(&course, Permissions::from_mode(0o700)).unwrap();
        let sandbox = Sandbox::new(Containment::Unprivileged, &access).unwrap();
        let line = format!("cat {}; echo own > file; cat file", quote(&access.hidden[0]));
        assert_eq!(shell(&sandbox, &line), "own\n");
    });
}

#[test]
fn cargo_works_without_its_credentials() {
    let cargo_home =
        std::env::var_os("CARGO_HOME").map_or(Path::new("/none").to_owned(), PathBuf::from);
    let line = format!(
        "ls {} | grep -vx bin; cargo init -q --vcs none --name answer && cargo run -q",
        quote(&cargo_home)
    );
    // The other methods cannot show a toolchain that lies in root's home folder.
    for system in
        [System::Native, System::UserNamespaces].into_iter().filter(|it| it.is_available())
    {
        let limits = Limits { cpu: Duration::from_mins(1), ..Limits::default() };
        let (scratch, program) = (Scratch::empty().unwrap(), Program::shell(&line).limits(limits));
        let outcome =
            system.enter(|| system.sandbox(&Access::default()).run(&scratch, &program)).unwrap();
        let expected = ("Hello, world!\n", Ending::Exited(0));
        assert_eq!((printed(&outcome), outcome.ending), expected, "{outcome:?}");
    }
}
