//! `solver` at the other end of open pipes.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crate::run::{HARD, command};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_mins(1);

struct Conversation {
    child: Child,
    lines: Receiver<String>,
}

fn spawn(args: &str, stdout: Stdio) -> Child {
    command(args).stdin(Stdio::piped()).stdout(stdout).stderr(Stdio::piped()).spawn().unwrap()
}

impl Conversation {
    fn start(args: &str) -> Self {
        let mut child = spawn(args, Stdio::piped());
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines }
    }

    fn ask(&mut self, text: &str) -> String {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
        self.lines.recv_timeout(PATIENCE).unwrap()
    }

    /// Presses Ctrl-C, and gives the rest of the output.
    #[cfg(unix)]
    fn interrupt(mut self) -> Vec<String> {
        let signal = format!("kill -INT {}", self.child.id());
        assert!(std::process::Command::new("sh").args(["-c", &signal]).status().unwrap().success());
        let rest = std::iter::from_fn(|| match self.lines.recv_timeout(PATIENCE) {
            Err(mpsc::RecvTimeoutError::Timeout) => panic!("Ctrl-C did not stop the solver"),
            line => line.ok(),
        });
        let rest = rest.collect();
        assert_eq!(self.child.wait().unwrap().code(), Some(130));
        rest
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn each_line_is_answered_before_the_next_is_written() {
    let mut solver = Conversation::start("--format moves");
    assert_eq!(solver.ask("1 2 3 4 5 6 7 x 8\n"), "r");
    assert_eq!(solver.ask("1 2 3 4 5 6 7 8 8\n"), "invalid");
    assert_eq!(solver.ask("1 0/3 2\n"), "d");
    assert_eq!(solver.ask("3\n1 2 3\n4 5 6\n0 7 8\n"), "rr");
}

#[test]
fn a_slow_writer_gets_the_same_headings() {
    let mut solver = Conversation::start("");
    solver.child.stdin.as_mut().unwrap().write_all(b"1 0/3 2\n").unwrap();
    thread::sleep(Duration::from_millis(1500));
    assert_eq!(solver.ask("1 0/3 2\n"), "==> stdin#1 <==");
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_wait_for_input() {
    let mut solver = Conversation::start("--format moves");
    assert_eq!(solver.ask("1 0/3 2\n"), "d");
    assert!(solver.interrupt().is_empty());
}

#[cfg(unix)]
#[test]
fn an_answer_comes_before_long_work_and_ctrl_c_stops_that_work() {
    let mut solver = Conversation::start("--format moves --algorithm ida --heuristic manhattan");
    assert_eq!(solver.ask(&format!("1 0/3 2\n{HARD}")), "d");
    assert!(solver.interrupt().iter().all(|line| line == "limit"));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for (args, input) in [
        ("", "1 0/3 2\n".to_owned()),
        ("inspect", "1 0/3 2\n".to_owned()),
        ("--format json --algorithm ida --heuristic manhattan", format!("1 0/3 2\n{HARD}")),
    ] {
        let (_, mut closed) = io::pipe().unwrap();
        // A process that another test is starting may hold the other end for a moment.
        while closed.write(b".").is_ok() {
            thread::sleep(Duration::from_millis(1));
        }
        let mut child = spawn(args, closed.into());
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]), "{args}");
    }
}
