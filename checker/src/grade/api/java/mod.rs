//! Builds Java submissions, and hands their classes to our driver.

mod javac;
mod jvm;
mod own_board;
mod release;
mod sources;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};

pub(super) use javac::Compiled;

use self::javac::{CLASSES, compile};
use self::jvm::{Jvm, POLICY_FILE};
use self::sources::{BOARD, SOLVER, Sources};
use super::{Classes, Driver, Edition, wrong};
use crate::Verdict;
use crate::grade::fault::Fault;
use crate::grade::finding::Finding;
use crate::grade::pattern;
use crate::grade::plan::Plan;
use crate::grade::runner::Runner;
use crate::run::{Limits, Program, Scratch};

macro_rules! embedded {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../../java/driver/", $name)))),*]
    };
}
const DRIVER: [(&str, &str); 8] = embedded!(
    "module-info.java",
    "Driver.java",
    "Footprint.java",
    "Json.java",
    "Queues.java",
    "Scope.java",
    "Signatures.java",
    "Tally.java"
);
const REFERENCE_BOARD: &str = include_str!("../../../../java/reference/Board.java");
const COUNTING_QUEUE: &str = include_str!("../../../../java/reference/MinPQ.java");
const QUEUE: &str = "queue";
const POLICY: &str = include_str!("../../../../java/driver/driver.policy");

/// The compiled driver, our `Board` and the instructor's libraries, where contained programs can
/// read them but not change them.
pub(in crate::grade) struct Java {
    edition: Edition,
    jvm: Jvm,
    reference: PathBuf,
    /// The folder of our `MinPQ`.
    queue: PathBuf,
    libraries: Vec<PathBuf>,
}

/// The `Board` that a class is compiled with.
#[derive(Clone, Copy, PartialEq)]
enum WhichBoard {
    Own,
    Reference,
    /// Its own, made to count calls of `neighbors()` as ours does.
    OwnCounting,
}

impl Java {
    pub(in crate::grade) fn new(
        runner: &Runner,
        classpath: &[PathBuf],
        edition: Edition,
    ) -> anyhow::Result<Self> {
        let shared = classpath.iter().map(|library| runner.sandbox.share(library));
        let libraries: Vec<_> = shared.collect::<Result<_, _>>().context("--classpath")?;
        let unbuilt = |Fault { message, .. }| {
            anyhow!(
                "the Java presets need a JDK, 11 or later, and jars that it can read: {message}"
            )
        };
        let share =
            |built: &Compiled, name| runner.sandbox.share(&built.scratch.folder().join(name));
        let policy = format!("{CLASSES}/{POLICY_FILE}");
        let files = DRIVER.into_iter().chain([(policy.as_str(), POLICY)]);
        let driver = compile(runner, files, &DRIVER.map(|(name, _)| name), vec![CLASSES.into()]);
        let jvm = Jvm::new(share(&driver.map_err(unbuilt)?, CLASSES)?)?;
        for library in classpath {
            let name = library.display();
            let needed =
                release::needed_by(library).with_context(|| format!("{name} is no jar"))?;
            ensure!(
                needed <= jvm.release,
                "{name} needs Java {needed}, and the JDK here is {}",
                jvm.release
            );
        }
        let classpath = [std::slice::from_ref(&jvm.driver), &libraries].concat();
        let files = [(BOARD, reference(edition)), ("MinPQ.java", COUNTING_QUEUE.to_owned())];
        let built = compile(runner, files, &[BOARD, "MinPQ.java"], classpath).map_err(unbuilt)?;
        // The queue needs a folder of its own, since submissions are compiled with the real one.
        let folder = built.scratch.folder();
        fs::create_dir(folder.join(QUEUE))?;
        fs::rename(folder.join(CLASSES).join("edu"), folder.join(QUEUE).join("edu"))?;
        let (reference, queue) = (share(&built, CLASSES)?, share(&built, QUEUE)?);
        Ok(Self { edition, jvm, reference, queue, libraries })
    }

    /// Builds a submission. A class that does not compile fails its own tests only.
    pub(in crate::grade) fn classes<'a>(
        &'a self,
        runner: &'a Runner,
        plan: &'a Plan,
        scratch: &Scratch,
        diagnoses: bool,
    ) -> Result<Classes<'a>, Fault> {
        let sources = Sources::read(&scratch.files())?;
        let build = |name, board| match self.build(runner, &sources, name, board) {
            Err(fault) if fault.verdict == Verdict::CheckerError => Err(fault),
            built => Ok(built.map(|classes| Driver::ours(runner, self, Ok(classes)))),
        };
        let mut board = build(BOARD, WhichBoard::Own)?;
        let mut solver = build(SOLVER, WhichBoard::Reference)?;
        let (mut form, mut doubt) = (Ok(()), None);
        if let Ok(board) = &mut board
            && let Some((own, symptom)) =
                own_board::needed(&mut solver, plan, self.edition, || {
                    build(SOLVER, WhichBoard::OwnCounting)
                })?
        {
            let message = "Solver needs something of Board that is not in the API, so it is tested \
                with your Board";
            form = Err(wrong(format!("{message}\n{symptom}")));
            solver = own;
            doubt = own_board::doubt(board, plan, self.edition);
        }
        if sources.has_package {
            form = form.and(Err(wrong(
                "the classes must not be in a package, so remove the package line",
            )));
        }

        let compiles = |name, built: &Result<_, Fault>| {
            Finding::of(format!("{name} compiles"), built.as_ref().map(drop).map_err(Clone::clone))
        };
        let unbuilt = |name| Fault::new(Verdict::BuildFailed, format!("{name} did not compile"));
        let failing = |name| Driver::ours(runner, self, Err(unbuilt(name)));
        let form = if solver.is_ok() { form } else { Err(unbuilt(SOLVER)) };
        Ok(Classes {
            plan,
            edition: self.edition,
            diagnoses,
            doubt,
            builds: vec![compiles(BOARD, &board), compiles(SOLVER, &solver)],
            form: vec![Finding::of(
                "the classes are in no package, and Solver needs only Board's API",
                form,
            )],
            board: board.unwrap_or_else(|_| failing(BOARD)),
            solver: solver.unwrap_or_else(|_| failing(SOLVER)),
        })
    }

    fn build(
        &self,
        runner: &Runner,
        sources: &Sources,
        name: &str,
        board: WhichBoard,
    ) -> Result<Compiled, Fault> {
        if !sources.files.contains_key(name) {
            return Err(Fault::new(Verdict::BuildFailed, format!("{name} is missing")));
        }
        let (mut files, mut classpath) = (sources.files.clone(), vec![PathBuf::from(CLASSES)]);
        match board {
            WhichBoard::Own => {}
            WhichBoard::Reference => {
                files.remove(BOARD);
                classpath.insert(0, self.reference.clone());
            }
            WhichBoard::OwnCounting => {
                files.entry(BOARD.to_owned()).and_modify(|text| *text = own_board::counting(text));
                classpath.insert(0, self.jvm.driver.clone());
            }
        }
        // The libraries come last, so that no class of theirs hides the student's.
        classpath.extend_from_slice(&self.libraries);
        let mut names = sources.roots(name);
        // A class that Solver needs may be declared in Board's file.
        names.extend((board == WhichBoard::OwnCounting).then_some(BOARD));
        let mut built = compile(runner, files, &names, classpath).map_err(|it| self.doubted(it))?;
        if board == WhichBoard::Reference {
            built
                .classpath
                .insert(built.classpath.len() - self.libraries.len(), self.queue.clone());
            built.has_our_board = true;
        }
        Ok(built)
    }

    /// Courses that have algs4's classes in no package use them without an import, so javac does
    /// not say that a package is missing.
    fn doubted(&self, failure: Fault) -> Fault {
        let from_algs4 = pattern(r"symbol: +(?:class|variable) (?:MinPQ|In|StdOut|StdRandom)\b");
        let doubt = "The program uses a class of algs4, and the checker was given no library. \
                     Either give it with --classpath, or the program must do without it.";
        let is_doubtful = self.libraries.is_empty() && from_algs4.is_match(&failure.message);
        Fault { doubt: is_doubtful.then(|| doubt.to_owned()), ..failure }
    }

    pub(super) fn launch(&self, limits: &Limits, classpath: &[PathBuf]) -> Program {
        self.jvm.launch(limits, classpath)
    }
}

/// Our `Board`, without the other edition's methods.
fn reference(edition: Edition) -> String {
    let foreign: &[_] = match edition {
        Edition::Coursera => &["int size(", "int tileAt(", "boolean isSolvable("],
        Edition::Cos226 => &["int dimension(", "Board twin("],
    };
    foreign.iter().fold(REFERENCE_BOARD.to_owned(), |text, method| {
        text.replace(&format!("public {method}"), &format!("private {method}"))
    })
}
