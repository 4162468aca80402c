//! Compiles Java submissions and starts our driver on them.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::java_sources::{BOARD, SOLVER, Sources};
use super::{Classes, Driver, Edition, wrong};
use crate::Verdict;
use crate::grade::bench::{Bench, own_failure, stage};
use crate::grade::finding::{Fault, Finding};
use crate::grade::plan::Plan;
use crate::grade::puzzles::Solves;
use crate::run::{Limits, Program, Scratch};

/// The message of a submission that imports a library that the set-up lacks.
pub(in crate::grade) const MISSING_ALGS4: &str =
    "not graded: the set-up lacks a library that it imports";

macro_rules! embedded {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../java/driver/", $name)))),*]
    };
}
const DRIVER: [(&str, &str); 7] = embedded!(
    "module-info.java",
    "Budget.java",
    "Driver.java",
    "Footprint.java",
    "Json.java",
    "Scope.java",
    "Signatures.java"
);
const REFERENCE_BOARD: &str = include_str!("../../../java/reference/Board.java");
const CLASSES: &str = "classes";

/// Left to itself a JVM takes its collector, compilers, stack and locale from the host.
const JVM: [&str; 10] = [
    "-XX:+UseSerialGC",
    "-XX:ActiveProcessorCount=1",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
    "-Xss8m",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
];
/// The standard library, without the JDK's own modules, which would let a program read any memory.
const MODULES: &str =
    "--limit-modules driver,java.se --add-modules java.se --module driver/driver.Driver";
/// The packages whose objects the driver may look into, to measure a `Board` that holds some.
const MEASURED: [&str; 6] =
    ["lang", "math", "nio", "util", "util.concurrent", "util.concurrent.atomic"];
/// What a JVM needs besides its heap.
const JVM_OVERHEAD: u64 = 200_000_000;

/// The compiled driver, our `Board` and the instructor's libraries, where contained programs can
/// read them but not change them.
pub(in crate::grade) struct Java {
    driver: PathBuf,
    reference: PathBuf,
    libraries: Vec<PathBuf>,
}

/// A submission's classes, and where they find the rest, in order.
pub(super) struct Compiled {
    pub(super) scratch: Scratch,
    pub(super) classpath: Vec<PathBuf>,
}

impl Java {
    pub(in crate::grade) fn new(
        bench: &Bench,
        classpath: &[PathBuf],
        edition: Edition,
    ) -> anyhow::Result<Self> {
        let shared = classpath.iter().map(|library| bench.sandbox.share(library));
        let libraries: Vec<_> = shared.collect::<Result<_, _>>().context("--classpath")?;
        let share = |built: Result<Compiled, Fault>| match built {
            Ok(built) => Ok(bench.sandbox.share(&built.scratch.folder().join(CLASSES))?),
            Err(Fault { message, .. }) => {
                bail!(
                    "the Java presets need a JDK, 11 or later, and jars that it can read: {message}"
                )
            }
        };
        let driver =
            share(compile(bench, DRIVER, &DRIVER.map(|(name, _)| name), vec![CLASSES.into()]))?;
        let classpath = [std::slice::from_ref(&driver), &libraries].concat();
        let reference = share(compile(bench, [(BOARD, reference(edition))], &[BOARD], classpath))?;
        Ok(Self { driver, reference, libraries })
    }

    /// Builds the submission, and has `test` test it.
    pub(in crate::grade) fn with_classes<T>(
        &self,
        (bench, plan, edition): (&Bench, &Plan, Edition),
        submission: &Path,
        test: impl FnOnce(&mut dyn Solves) -> T,
    ) -> Result<T, Fault> {
        let sources = Sources::read(stage(submission, &[])?.folder()).map_err(own_failure)?;
        let Sources { files, has_package } = &sources;
        let build = |name: &str, our_board: Option<&PathBuf>| {
            if !files.contains_key(name) {
                return Err(Fault::new(Verdict::BuildFailed, format!("{name} is missing")));
            }
            let files = files.iter().filter(|(name, _)| our_board.is_none() || *name != BOARD);
            // The libraries come last, so that no class of theirs hides the student's.
            let own = PathBuf::from(CLASSES);
            let classpath = our_board.into_iter().chain([&own]).chain(&self.libraries);
            compile(bench, files, &sources.roots(name), classpath.cloned().collect())
        };
        let board = build(BOARD, None);
        let mut solver = build(SOLVER, Some(&self.reference));
        let mut form = Ok(());
        if let (Ok(_), Err(failure)) = (&board, &solver) {
            let message =
                "Solver needs more of Board than the API, so it is tested with your Board";
            let reason = wrong(format!("{message}\n{}", failure.message));
            solver = build(SOLVER, None).inspect(|_| form = Err(reason));
        }
        if *has_package {
            form = form.and(Err(wrong("the classes must be in no package")));
        }
        let own_fault = [&board, &solver].into_iter().find_map(|built| {
            built.as_ref().err().filter(|it| it.verdict == Verdict::CheckerError)
        });
        if let Some(failure) = own_fault {
            return Err(failure.clone());
        }

        let compiles = |name, built: &Result<_, Fault>| {
            Finding::of(format!("{name} compiles"), built.as_ref().map(drop).map_err(Clone::clone))
        };
        let unbuilt = |name| Fault::new(Verdict::BuildFailed, format!("{name} did not compile"));
        let form = if solver.is_ok() { form } else { Err(unbuilt(SOLVER)) };
        Ok(test(&mut Classes {
            plan,
            edition,
            builds: vec![compiles(BOARD, &board), compiles(SOLVER, &solver)],
            form: vec![Finding::of("no package, and Solver needs only Board's API", form)],
            board: Driver::ours(bench, self, board.or(Err(unbuilt(BOARD)))),
            solver: Driver::ours(bench, self, solver.or(Err(unbuilt(SOLVER)))),
        }))
    }

    pub(super) fn launch(&self, limits: &Limits, classpath: &[PathBuf]) -> Program {
        let heap = limits.memory.saturating_sub(JVM_OVERHEAD).max(limits.memory / 3) >> 20;
        let sized = [format!("-Xms{heap}m"), format!("-Xmx{heap}m"), format!("-Xmn{}m", heap / 8)];
        let opened = MEASURED.map(|it| format!("--add-opens=java.base/java.{it}=driver"));
        let args = (JVM.into_iter().map(OsString::from))
            .chain(sized.into_iter().chain(opened).map(OsString::from))
            .chain(["--module-path".into(), self.driver.clone().into()])
            .chain(MODULES.split(' ').map(OsString::from))
            .chain(classpath.iter().map(OsString::from));
        Program::new("java", args)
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

/// Compiles `names`, and whichever other of `files` they need, in a folder of their own.
fn compile(
    bench: &Bench,
    files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
    names: &[&str],
    classpath: Vec<PathBuf>,
) -> Result<Compiled, Fault> {
    let scratch = written(files).map_err(own_failure)?;
    let options = "-proc:none -nowarn -Xmaxerrs 5 -encoding UTF-8 -sourcepath . -d classes -cp";
    let args = (JVM.iter().chain(&["-Xmx512m"]).map(|flag| format!("-J{flag}").into()))
        .chain(options.split(' ').map(OsString::from))
        .chain([std::env::join_paths(&classpath).map_err(own_failure)?])
        .chain(names.iter().map(OsString::from));
    match bench.build(&scratch, Program::new("javac", args)) {
        Ok(()) => Ok(Compiled { scratch, classpath }),
        Err(failure) if failure.message.lines().any(lacks_algs4) => {
            Err(Fault::new(Verdict::CheckerError, MISSING_ALGS4))
        }
        Err(failure) => Err(failure),
    }
}

/// A misspelt name inside the library is the student's fault, and javac words it otherwise.
fn lacks_algs4(line: &str) -> bool {
    line.ends_with(": error: package edu.princeton.cs.algs4 does not exist")
}

fn written(
    files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
) -> Result<Scratch, crate::run::Error> {
    let scratch = Scratch::empty()?;
    for (name, text) in files {
        let path = scratch.folder().join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, text)?;
    }
    Ok(scratch)
}
