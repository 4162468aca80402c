//! Calls a function of a Python module or notebook, through `python/call.py`.

use std::time::Duration;

use board::Board;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Attempt;
use super::ending::{judge_ending, judge_run};
use super::placeholder::joined;
use crate::judge::{Judgement, Rules, judge};
use crate::run::{self, Ending, Limit, Limits, Outcome, Program, Reply, Sandbox, Scratch, Session};
use crate::{Puzzle, Verdict};

const SERVER: &str = include_str!("../../python/call.py");
/// What the server's own lines start with. Any other line is the student's printing.
const MARK: char = '\u{1e}';
/// The signal with which a call's own timer ends it.
const SIGPROF: i32 = 27;
/// The time for importing a module, which may build tables or run a notebook's experiments.
const IMPORT_TIME: Duration = Duration::from_mins(1);

/// A Python expression, and the module whose names it sees.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// The module's file without `.py` or `.ipynb`.
    pub module: String,
    /// An expression in the module's names, and in `tiles`, `rows` and `goal`.
    pub expression: String,
}

impl Call {
    /// The names that the module's file may have.
    pub(crate) fn files(&self) -> String {
        format!("{0}.py {0}.ipynb", self.module)
    }

    /// A program that fails if there is no Python, or if the expression is not Python.
    pub(crate) fn trial(&self) -> Program {
        let script = "import sys; compile(sys.argv[1].strip(), '--call', 'eval')";
        Program::new("python3", ["-c", script, &self.expression])
    }
}

/// A submission's module, imported once. Each call runs in a copy of that process, so no call
/// changes what the next one sees.
pub(crate) struct Interpreter<'a> {
    sandbox: &'a Sandbox,
    scratch: &'a Scratch,
    module: String,
    limits: Limits,
    /// The running server, or how its import ended, which would happen again.
    state: Option<Result<Session, Outcome>>,
}

/// What a heuristic returned for the first of some boards, and why it stopped short, if it failed.
pub(crate) struct Estimates {
    pub values: Vec<f64>,
    pub failure: Option<Attempt>,
}

/// What the server says of one request.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Said {
    value: Option<String>,
    estimates: Vec<f64>,
    error: String,
}

impl<'a> Interpreter<'a> {
    pub(crate) fn new(
        sandbox: &'a Sandbox,
        scratch: &'a Scratch,
        call: &Call,
        limits: Limits,
    ) -> Self {
        Self { sandbox, scratch, module: call.module.clone(), limits, state: None }
    }

    /// Whether this import will do for another call.
    pub(crate) fn serves(&self, call: &Call, limits: &Limits) -> bool {
        call.module == self.module && *limits == self.limits
    }

    /// The call's value is the answer. If it is `None`, or says less than what the call printed,
    /// that is.
    pub(crate) fn attempt(
        &mut self,
        call: &Call,
        puzzle: &Puzzle,
        (rules, limits): (Rules, Limits),
    ) -> Result<Attempt, run::Error> {
        let (said, outcome) =
            self.ask(call, &puzzle.goal, limits.cpu, json!({ "tiles": puzzle.board.tiles() }))?;
        let is_silent = outcome.ending.is_success() && outcome.stdout.trim_ascii().is_empty();
        let says_none = is_silent && puzzle.board != puzzle.goal;
        let Some(value) = said.value.or_else(|| says_none.then(|| "No solution".to_owned())) else {
            return Ok(judge_run(puzzle, rules, outcome));
        };
        let returned = Attempt::new(judge(puzzle, rules, value.as_bytes()), value.into_bytes());
        if matches!(returned.judgement.verdict, Verdict::Unreadable | Verdict::NoPath) {
            let printed = judge_run(puzzle, rules, outcome);
            if printed.judgement.verdict.is_of_an_answer() {
                return Ok(printed);
            }
        }
        Ok(returned)
    }

    /// Calls it on as many of `boards` as the time allows. `boards` is the text of [`Self::list`].
    pub(crate) fn estimate(
        &mut self,
        call: &Call,
        boards: &str,
        goal: &Board,
        cpu: Duration,
    ) -> Result<Estimates, run::Error> {
        let file = self.scratch.give("boards.txt", boards.as_bytes())?;
        // The rest of the time is for the reply.
        let seconds = cpu.as_secs_f64() * 0.8;
        let (said, outcome) =
            self.ask(call, goal, cpu, json!({ "boards": file, "seconds": seconds }))?;
        let early = || Judgement::new(Verdict::Crash, "the call ended the program");
        let failure = judge_ending(&outcome).or_else(|| said.estimates.is_empty().then(early));
        let failure = failure
            .map(|it| Attempt { stderr: outcome.stderr, ..Attempt::new(it, outcome.stdout) });
        Ok(Estimates { values: said.estimates, failure })
    }

    /// Boards as the server reads them.
    pub(crate) fn list<'b>(boards: impl Iterator<Item = &'b Board>) -> String {
        boards.map(|board| joined(board.tiles(), " ", "0") + "\n").collect()
    }

    fn ask(
        &mut self,
        call: &Call,
        goal: &Board,
        cpu: Duration,
        mut request: Value,
    ) -> Result<(Said, Outcome), run::Error> {
        let mut session = match self.state.take().map_or_else(|| self.start(), Ok)? {
            Ok(session) => session,
            Err(outcome) => {
                self.state = Some(Err(outcome.clone()));
                return Ok((Said::default(), outcome));
            }
        };
        request["call"] = call.expression.trim().into();
        request["goal"] = goal.tiles().into();
        request["cols"] = goal.shape().cols().into();
        // A brief call stops itself, so that the module need not be imported again after each.
        let is_brief = cpu < self.limits.cpu;
        request["timer"] = if is_brief { cpu.as_secs_f64() } else { 0.0 }.into();
        session.allow(self.limits.cpu);
        session.request(&request.to_string());
        let (said, outcome, is_alive) = self.listen(&mut session)?;
        self.state = is_alive.then_some(Ok(session));
        Ok((said, outcome))
    }

    fn start(&self) -> Result<Result<Session, Outcome>, run::Error> {
        let server = self.scratch.give("call.py", SERVER.as_bytes())?;
        let patience = self.limits.cpu.max(Limits::default().cpu);
        let words = [self.module.clone(), patience.as_secs_f64().to_string()];
        let arguments = [server.into_os_string()].into_iter().chain(words.map(Into::into));
        let limits = Limits { cpu: IMPORT_TIME.max(patience * 12), ..self.limits };
        let program = Program::new("python3", arguments).limits(limits);
        let mut session = self.sandbox.start(self.scratch, &program)?;
        let (_, outcome, is_alive) = self.listen(&mut session)?;
        Ok(if is_alive { Ok(session) } else { Err(outcome) })
    }

    /// Reads up to the line that gives the exit status of a request, and tells whether the server
    /// lives on.
    fn listen(&self, session: &mut Session) -> Result<(Said, Outcome, bool), run::Error> {
        let (mut said, mut stdout) = (Said::default(), Vec::new());
        loop {
            let line = match session.reply()? {
                Reply::Line(line) => line,
                Reply::Ended(outcome) => return Ok((said, Outcome { stdout, ..outcome }, false)),
            };
            let Some(reply) = line.strip_prefix(MARK) else {
                stdout.extend(line.bytes().chain([b'\n']));
                continue;
            };
            let Ok(status) = reply.parse::<i32>() else {
                said = serde_json::from_str(reply).unwrap_or_default();
                continue;
            };
            let ending = match -status {
                SIGPROF => Ending::Exceeded(Limit::Cpu),
                signal @ 1.. => Ending::Signalled(signal),
                _ => Ending::Exited(status),
            };
            let stderr = self.scratch.location().hide_in(&crate::without_colours(&said.error));
            return Ok((said, Outcome { ending, stdout, stderr }, true));
        }
    }
}
