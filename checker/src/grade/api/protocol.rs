//! The lines that pass between the checker and a driver, as `docs/driver-protocol.md` has them.

use std::collections::HashMap;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use board::Board;
use board::notation::{printable, quoted};
use bytesize::ByteSize;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::wrong;
use crate::Verdict;
use crate::attempt::judge_ending;
use crate::grade::excerpt::excerpt;
use crate::grade::fault::Fault;
use crate::judge::Judgement;
use crate::run::{self, Ending, Limit, Outcome, Session};

/// An object in the driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(super) struct Handle {
    id: usize,
}

impl fmt::Display for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.id)
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Reply {
    Value(Value),
    Threw(Thrown),
    Limit(Exhausted),
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Exhausted {
    Memory,
    Work,
    Items,
}

/// An exception from the student's code.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Thrown {
    /// Its class, then the classes that it extends.
    kinds: Vec<String>,
    message: String,
    place: String,
}

impl Thrown {
    pub(super) fn is_any(&self, kinds: &[&str]) -> bool {
        self.kinds.iter().any(|kind| kinds.contains(&kind.as_str()))
    }

    pub(super) fn crash(&self, what: &str) -> Fault {
        let kind = self.kinds.first().map_or("an exception", String::as_str);
        let place = if self.place.is_empty() { "" } else { " at " };
        let colon = if self.message.is_empty() { "" } else { ": " };
        let text = format!("{what} threw {kind}{place}{}{colon}{}", self.place, self.message);
        Fault::new(Verdict::Crash, excerpt(&printable(&crate::without_colours(&text)).to_string()))
    }
}

/// The tests that ran out of time in a new process, each by a hash of its limits and requests.
/// A test that begins with the same requests would only do so again.
pub(super) type Hangs = HashMap<u64, Fault>;

/// The requests of one test, which share one allowance of processor time.
pub(super) struct Calls<'a> {
    session: &'a mut Session,
    limits: &'a run::Limits,
    key: &'a str,
    hangs: &'a Hangs,
    sent: DefaultHasher,
    /// Whether the process can serve no further test.
    pub(super) is_spent: bool,
    /// Its entry for [`Hangs`], if it ran out of time.
    pub(super) hang: Option<(u64, Fault)>,
}

impl<'a> Calls<'a> {
    pub(super) fn new(
        session: &'a mut Session,
        limits: &'a run::Limits,
        key: &'a str,
        hangs: &'a Hangs,
    ) -> Self {
        session.allow(limits.cpu);
        let mut sent = DefaultHasher::new();
        (limits.cpu, limits.memory).hash(&mut sent);
        Self { session, limits, key, hangs, sent, is_spent: false, hang: None }
    }

    /// Sends a request. Failures call it `what`.
    pub(super) fn try_ask<T: DeserializeOwned>(
        &mut self,
        what: &str,
        request: &str,
    ) -> Result<Result<T, Thrown>, Fault> {
        let exhausted = |verdict, how| Fault::new(verdict, format!("{what} {how}"));
        request.hash(&mut self.sent);
        if let Some(fault) = self.hangs.get(&self.sent.finish()) {
            return Err(fault.clone());
        }
        let reply = self.exchange(what, request).inspect_err(|fault| {
            if !self.is_spent && fault.verdict == Verdict::TimeLimit {
                self.hang = Some((self.sent.finish(), fault.clone()));
            }
            self.is_spent = true;
        })?;
        match reply {
            Reply::Value(value) => T::deserialize(&value).map(Ok).map_err(|_| {
                wrong(format!(
                    "{what} returned {}, which is not a result that it may give",
                    shown(&value)
                ))
            }),
            Reply::Threw(thrown) => Ok(Err(thrown)),
            Reply::Limit(Exhausted::Memory) => {
                self.is_spent = true;
                Err(exhausted(Verdict::MemoryLimit, "ran out of memory"))
            }
            Reply::Limit(Exhausted::Items) => {
                Err(exhausted(Verdict::OutputLimit, "returned too many boards"))
            }
            Reply::Limit(Exhausted::Work) => {
                Err(exhausted(Verdict::WorkLimit, "called neighbors() too often"))
            }
        }
    }

    fn exchange(&mut self, what: &str, request: &str) -> Result<Reply, Fault> {
        self.session.request(request);
        let line = loop {
            match self.session.reply().map_err(Fault::ours)? {
                run::Reply::Line(line) => {
                    if let Some(reply) = line.strip_prefix(self.key) {
                        break reply.to_owned();
                    }
                }
                run::Reply::Ended(outcome) => return Err(failed_run(what, &outcome, self.limits)),
            }
        };
        serde_json::from_str(&line).map_err(|_| {
            let message = format!("{what} got the reply {} from the driver", quoted(&line));
            Fault::new(Verdict::Unreadable, message)
        })
    }

    pub(super) fn ask<T: DeserializeOwned>(
        &mut self,
        what: &str,
        request: &str,
    ) -> Result<T, Fault> {
        self.try_ask(what, request)?.map_err(|thrown| thrown.crash(what))
    }

    pub(super) fn board(&mut self, board: &Board) -> Result<Handle, Fault> {
        self.ask("new Board()", &format!("new Board {}", rows(board)))
    }

    /// Calls a method that takes nothing.
    pub(super) fn get<T: DeserializeOwned>(
        &mut self,
        on: Handle,
        method: &str,
    ) -> Result<T, Fault> {
        self.ask(&format!("{method}()"), &format!("call {on} {method}"))
    }

    pub(super) fn equals(&mut self, on: Handle, other: impl fmt::Display) -> Result<bool, Fault> {
        self.ask("equals()", &format!("call {on} equals {other}"))
    }

    /// What a method gives, right or wrong, or `None` if it throws.
    pub(super) fn glance(&mut self, on: Handle, method: &str) -> Result<Option<Value>, Fault> {
        Ok(self.try_ask(&format!("{method}()"), &format!("call {on} {method}"))?.ok())
    }

    /// Passes if `request` throws one of `kinds`, of which the first is the one to name.
    pub(super) fn must_throw(
        &mut self,
        what: &str,
        request: &str,
        kinds: &[&str],
    ) -> Result<Thrown, Fault> {
        let instead = match self.try_ask::<Value>(what, request)? {
            Err(thrown) if thrown.is_any(kinds) => return Ok(thrown),
            Err(thrown) => thrown.crash(what).message,
            Ok(_) => format!("{what} threw nothing"),
        };
        Err(wrong(format!("{instead}; it must throw {}", kinds[0])))
    }
}

/// The verdict on a driver that ended while it was busy with `what`.
fn failed_run(what: &str, outcome: &Outcome, limits: &run::Limits) -> Fault {
    let early = || Judgement::new(Verdict::Crash, "the program ended itself");
    let Judgement { verdict, message, .. } = judge_ending(outcome).unwrap_or_else(early);
    let limit = match outcome.ending {
        Ending::Exceeded(Limit::Cpu) => format!(" ({} s)", limits.cpu.as_secs_f64()),
        Ending::Exceeded(Limit::Memory) => format!(" ({})", ByteSize(limits.memory).display().si()),
        _ => String::new(),
    };
    Fault::new(verdict, format!("in {what}, {message}{limit}"))
}

/// A board as one word of a request.
pub(super) fn rows(board: &Board) -> String {
    board.one_line().to_string().replace(' ', ",")
}

/// A string as one word of a request.
pub(super) fn string(text: &str) -> String {
    let written = |byte: u8| match byte {
        b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    std::iter::once("'".to_owned()).chain(text.bytes().map(written)).collect()
}

/// A result, safe to show.
pub(super) fn shown(value: &Value) -> String {
    match value {
        Value::Null | Value::Bool(_) | Value::Number(_) => value.to_string(),
        Value::String(text) => quoted(text),
        Value::Array(_) => "a list that holds something other than boards".to_owned(),
        Value::Object(_) => "an object".to_owned(),
    }
}
