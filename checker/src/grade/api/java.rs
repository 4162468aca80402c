//! Compiles Java submissions and starts our driver on them.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::driver::Launch;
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
const DRIVER: [(&str, &str); 5] =
    embedded!("Driver.java", "Footprint.java", "Json.java", "Scope.java", "Signatures.java");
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
/// What a JVM needs besides its heap.
const JVM_OVERHEAD: u64 = 200_000_000;

/// The compiled driver and the instructor's libraries, where contained programs can read them.
pub(in crate::grade) struct Java {
    driver: PathBuf,
    libraries: Vec<PathBuf>,
}

impl Java {
    pub(in crate::grade) fn new(bench: &Bench, classpath: &[PathBuf]) -> anyhow::Result<Self> {
        let shared = classpath.iter().map(|library| bench.sandbox.share(library));
        let libraries = shared.collect::<Result<_, _>>().context("--classpath")?;
        let mut java = Self { driver: PathBuf::new(), libraries };
        let scratch = written(DRIVER)?;
        if let Err(failure) = java.compile(bench, &scratch, &DRIVER.map(|(name, _)| name)) {
            bail!(
                "the Java presets need a JDK, 11 or later, and jars that it can read: {}",
                failure.message
            );
        }
        java.driver = bench.sandbox.share(&scratch.folder().join(CLASSES))?;
        Ok(java)
    }

    /// Builds the submission, and has `test` test it.
    pub(in crate::grade) fn with_classes<T>(
        &self,
        (bench, plan, edition): (&Bench, &Plan, Edition),
        submission: &Path,
        test: impl FnOnce(&mut dyn Solves) -> T,
    ) -> Result<T, Fault> {
        let Sources { files, has_package } =
            Sources::read(stage(submission, &[BOARD, SOLVER])?.folder()).map_err(own_failure)?;
        // The reference lies in another folder, where the student's Board cannot borrow from it.
        let own = written(&files).map_err(own_failure)?;
        let mut with_reference = files.clone();
        with_reference.insert(BOARD.to_owned(), REFERENCE_BOARD.to_owned());
        let with_reference = written(&with_reference).map_err(own_failure)?;

        let compile = |scratch, name: &str| {
            if !files.contains_key(name) {
                return Err(Fault::new(Verdict::BuildFailed, format!("{name} is missing")));
            }
            self.compile(bench, scratch, &[name]).map(|()| scratch)
        };
        let board = compile(&own, BOARD);
        let mut solver = compile(&with_reference, SOLVER);
        let mut form = Ok(());
        if let (Ok(_), Err(failure)) = (&board, &solver) {
            let message =
                "Solver needs more of Board than the API, so it is tested with your Board";
            let reason = wrong(format!("{message}\n{}", failure.message));
            solver = compile(&own, SOLVER).inspect(|_| form = Err(reason));
        }
        if has_package {
            form = form.and(Err(wrong("the classes must be in no package")));
        }
        let mut failures = [&board, &solver].into_iter().filter_map(|built| built.as_ref().err());
        if let Some(failure) = failures.find(|it| it.verdict == Verdict::CheckerError) {
            return Err(failure.clone());
        }

        let compiles = |name, built: &Result<_, _>| {
            Finding::of(format!("{name} compiles"), built.clone().map(drop))
        };
        let driver = |name, built: &Result<_, Fault>| {
            let launch: Launch = Box::new(|limits| self.launch(limits));
            let unbuilt = Fault::new(Verdict::BuildFailed, format!("{name} did not compile"));
            Driver::new(
                bench,
                built.clone().map(|scratch| (scratch, launch)).or(Err(unbuilt)),
                true,
            )
        };
        let unbuilt = Fault::new(Verdict::BuildFailed, format!("{SOLVER} did not compile"));
        let form = if solver.is_ok() { form } else { Err(unbuilt) };
        Ok(test(&mut Classes {
            plan,
            edition,
            builds: vec![compiles(BOARD, &board), compiles(SOLVER, &solver)],
            form: vec![Finding::of("no package, and Solver needs only Board's API", form)],
            board: driver(BOARD, &board),
            solver: driver(SOLVER, &solver),
        }))
    }

    fn compile(&self, bench: &Bench, scratch: &Scratch, files: &[&str]) -> Result<(), Fault> {
        let classpath = std::env::join_paths(self.classpath()).map_err(own_failure)?;
        let options = "-proc:none -nowarn -Xmaxerrs 5 -encoding UTF-8 -sourcepath . -d classes -cp";
        let args = (JVM.iter().chain(&["-Xmx512m"]).map(|flag| format!("-J{flag}").into()))
            .chain(options.split(' ').map(OsString::from))
            .chain([classpath])
            .chain(files.iter().map(OsString::from));
        let built = bench.build(scratch, Program::new("javac", args));
        built.map_err(|failure| {
            if failure.message.lines().any(lacks_algs4) {
                Fault::new(Verdict::CheckerError, MISSING_ALGS4)
            } else {
                failure
            }
        })
    }

    /// The libraries come last, so that no class of theirs hides the student's.
    fn classpath(&self) -> impl Iterator<Item = &Path> {
        [Path::new(CLASSES)].into_iter().chain(self.libraries.iter().map(PathBuf::as_path))
    }

    fn launch(&self, limits: &Limits) -> Program {
        let heap = limits.memory.saturating_sub(JVM_OVERHEAD).max(limits.memory / 3) >> 20;
        let sized = [format!("-Xms{heap}m"), format!("-Xmx{heap}m"), format!("-Xmn{}m", heap / 8)];
        let opened =
            ["lang", "util"].map(|it| format!("--add-opens=java.base/java.{it}=ALL-UNNAMED"));
        let args = (JVM.into_iter().map(OsString::from))
            .chain(sized.into_iter().chain(opened).map(OsString::from))
            .chain(["-cp".into(), self.driver.clone().into(), "driver.Driver".into()])
            .chain(self.classpath().map(OsString::from));
        Program::new("java", args)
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
        fs::write(scratch.folder().join(name), text)?;
    }
    Ok(scratch)
}
