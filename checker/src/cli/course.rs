//! The options that describe an assignment, which `grade` and `init` share.

use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use board::notation::quoted;
use clap::{Args, ValueEnum};

use super::testing::{TestingArgs, first};
use crate::settings::{Api, Course, Driver, Edition, Group, Seed};

#[derive(Debug, Default, Args)]
pub(super) struct CourseArgs {
    #[command(flatten)]
    testing: TestingArgs,
    /// Build each submission with this shell command
    #[arg(long, value_name = "COMMAND")]
    build: Option<String>,
    /// Test Board.java and Solver.java against this edition of Princeton's assignment
    #[arg(long, value_enum)]
    preset: Option<Preset>,
    /// Let submissions import this jar, such as algs4.jar
    ///
    /// Repeat the option to give several jars.
    #[arg(long, value_name = "JAR")]
    pub classpath: Vec<PathBuf>,
    /// Test the assignment's classes in another language, through the driver that this shell
    /// command starts
    #[arg(long, value_name = "COMMAND")]
    driver: Option<String>,
    /// Say which edition of the assignment your --driver serves
    #[arg(long, value_enum, value_name = "EDITION")]
    api: Option<Edition>,
    /// Give this many points to a submission that passes every test [default: 100]
    #[arg(long, value_parser = parse_points)]
    pub points: Option<f64>,
}

/// The keys of a `[[group]]`.
#[derive(Debug, Args)]
pub(super) struct GroupArgs {
    #[arg(long)]
    pub name: String,
    #[arg(long, value_parser = parse_points)]
    pub weight: Option<f64>,
    #[arg(long)]
    pub hidden: bool,
    #[command(flatten)]
    testing: TestingArgs,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Preset {
    /// Use the edition of Coursera's Algorithms, Part I
    CourseraJava,
    /// Use the edition of Princeton's COS 226
    Cos226Java,
}

/// Reads points, or a weight.
fn parse_points(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number| (0.0..=1e6).contains(number));
    number.ok_or("points and weights are numbers from 0 to a million")
}

impl CourseArgs {
    /// The course that these flags describe, over the keys and the groups of a configuration.
    pub(super) fn resolve(&self, keys: &Self, groups: &[GroupArgs]) -> anyhow::Result<Course> {
        let (layers, outer) = ([self, keys], [&self.testing, &keys.testing]);
        let group = |args: &GroupArgs| {
            let has_own_puzzles = args.testing.names_puzzles();
            let sources = if has_own_puzzles { 1 } else { 3 };
            let testing = TestingArgs::resolve(&[&args.testing, outer[0], outer[1]], sources);
            let testing = testing.with_context(|| format!("group {}", quoted(&args.name)))?;
            let GroupArgs { weight, hidden, .. } = *args;
            let (name, seed) = (args.name.clone(), args.testing.seed);
            anyhow::Ok(Group { name, weight, hidden, testing, has_own_puzzles, seed })
        };
        Ok(Course {
            build: first(&layers, |it| it.build.as_ref()).cloned(),
            api: Self::api(&layers)?,
            testing: TestingArgs::resolve(&outer, outer.len())?,
            groups: groups.iter().map(group).collect::<Result<_, _>>()?,
            seed: first(&outer, |it| it.seed.as_ref())
                .map_or(Seed::Drawn, |&seed| Seed::Given(seed)),
            points: *first(&layers, |it| it.points.as_ref()).unwrap_or(&Course::default().points),
        })
    }

    fn api(layers: &[&Self]) -> anyhow::Result<Option<Api>> {
        let classpath: Vec<_> = layers.iter().rev().flat_map(|it| it.classpath.clone()).collect();
        let preset = first(layers, |it| it.preset.as_ref());
        ensure!(classpath.is_empty() || preset.is_some(), "--classpath needs --preset");
        let (driver, edition) =
            (first(layers, |it| it.driver.as_ref()), first(layers, |it| it.api.as_ref()));
        Ok(match (preset, driver, edition) {
            (None, None, None) => None,
            (None, Some(line), Some(&edition)) => {
                Some(Api { edition, driver: Driver::Command(line.clone()) })
            }
            (None, ..) => bail!("--driver and --api need each other"),
            (Some(preset), None, None) => {
                ensure!(layers.iter().all(|it| it.build.is_none()), "--preset does its own build");
                let edition = match preset {
                    Preset::CourseraJava => Edition::Coursera,
                    Preset::Cos226Java => Edition::Cos226,
                };
                Some(Api { edition, driver: Driver::Java(classpath) })
            }
            (Some(_), ..) => bail!("--preset has its own driver"),
        })
    }
}
