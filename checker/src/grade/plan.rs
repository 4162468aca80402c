//! What to run and what it is worth, settled once for a whole class.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use board::notation::Layout;
use board::notation::quoted;
use board::{Goal, Shape};

use super::api::{Timed, timing_puzzles};
use super::estimates::Survey;
use super::fingerprint::fingerprint;
use crate::generated;
pub(super) use crate::generated::Case;
use crate::judge::Rules;
use crate::puzzle::{self, Puzzle};
use crate::results::{self, Credit, Header};
use crate::run::Limits;
use crate::settings::{self, Api, Course, Driver, Estimate, Invocation, Seed, Testing};

const PUZZLES: &str = "puzzles";

#[derive(Debug)]
pub(super) struct Plan {
    pub(super) build: Option<String>,
    pub(super) api: Option<Api>,
    /// What tells where in a submission its program is.
    pub(super) commands: Vec<String>,
    pub(super) groups: Vec<Group>,
    /// The rules of the API's own tests.
    pub(super) rules: Rules,
    /// The one size of the API's own puzzles, if they have one.
    pub(super) size: Option<Shape>,
    /// The class's seed, unless no test depends on it.
    pub(super) seed: Option<u64>,
}

/// Tests that share a weight and limits.
#[derive(Debug)]
pub(super) struct Group {
    pub(super) name: String,
    pub(super) weight: f64,
    pub(super) hidden: bool,
    pub(super) limits: Limits,
    pub(super) rules: Rules,
    pub(super) goal: Goal,
    /// `None` if the tests go through the API.
    pub(super) invocation: Option<Invocation>,
    pub(super) tests: Tests,
}

#[derive(Debug)]
pub(super) enum Tests {
    Build,
    Signatures,
    Board,
    Memory,
    Solver,
    Timing(Vec<Timed>),
    Puzzles(Vec<Case>),
    Estimates(Estimate, Vec<Survey>),
}

impl Group {
    fn new(name: &str, weight: f64, testing: &Testing, tests: Tests) -> Self {
        let Testing { limits, rules, goal, invocation, .. } = testing.clone();
        Self {
            name: name.to_owned(),
            weight,
            hidden: false,
            limits,
            rules,
            goal,
            invocation,
            tests,
        }
    }

    pub(super) fn cases(&self) -> &[Case] {
        if let Tests::Puzzles(cases) = &self.tests { cases } else { &[] }
    }
}

impl Plan {
    /// `draw` is called if the course gives no seed, and some test needs one.
    pub(super) fn new(course: &Course, draw: impl FnOnce() -> u64) -> anyhow::Result<Self> {
        let seed = LazyCell::new(|| match course.seed {
            Seed::Drawn => draw(),
            Seed::Given(seed) | Seed::Repeated(seed) => seed,
        });
        let maker = Maker { course, class_seed: &|| *seed };
        let mut groups = maker.built_in()?;
        let built_in = groups.len();
        let mut takes_course_puzzles = false;
        // Hidden groups are made last, so that they can avoid the boards of the open ones.
        let (hidden, open): (Vec<_>, Vec<_>) = course.groups.iter().partition(|it| it.hidden);
        for entry in open.into_iter().chain(hidden) {
            let in_entry = || format!("group {}", quoted(&entry.name));
            if let Some(group) = groups.iter_mut().find(|group| group.name == entry.name) {
                ensure!(
                    !entry.has_own_puzzles,
                    "{} has tests of its own, not puzzles or a seed",
                    in_entry()
                );
                group.weight = entry.weight.unwrap_or(group.weight);
                (group.hidden, group.limits) = (entry.hidden, entry.testing.limits);
            } else {
                groups.push(maker.own_group(entry, &groups).with_context(in_entry)?);
                takes_course_puzzles |= !entry.has_own_puzzles;
            }
        }
        groups[built_in..]
            .sort_by_key(|group| course.groups.iter().position(|it| it.name == group.name));
        if groups.len() == built_in {
            let (name, testing) = (PUZZLES.to_owned(), course.testing.clone());
            groups.push(
                maker.own_group(&settings::Group { name, testing, ..Default::default() }, &[])?,
            );
        } else if course.testing.folder.is_some() && !takes_course_puzzles {
            bail!("--puzzles has no effect, since every group names its own puzzles");
        }
        ensure!(groups.iter().any(|group| group.weight > 0.0), "every group has a weight of 0");
        Ok(Self {
            build: course.build.clone(),
            api: course.api.clone(),
            commands: course.commands(),
            groups,
            rules: course.testing.rules,
            size: course.testing.size,
            seed: LazyCell::get(&seed).copied(),
        })
    }

    pub(super) fn puzzles(&self) -> impl Iterator<Item = &Puzzle> {
        self.groups.iter().flat_map(Group::cases).map(|case| &case.puzzle)
    }

    /// The first of the groups that are run in the same way as this one.
    pub(super) fn program(&self, group: usize) -> usize {
        let invocation = &self.groups[group].invocation;
        self.groups.iter().position(|other| other.invocation == *invocation).unwrap_or(group)
    }

    pub(super) fn header(&self) -> Header {
        let stored = |(number, group): (usize, &Group)| results::Group {
            name: group.name.clone(),
            weight: group.weight,
            hidden: group.hidden,
            goal: Some(group.goal.to_string()),
            program: self.program(number),
        };
        let groups = self.groups.iter().enumerate().map(stored).collect();
        Header { seed: self.seed, groups, ..Header::default() }
    }
}

struct Maker<'a> {
    course: &'a Course,
    class_seed: &'a dyn Fn() -> u64,
}

impl Maker<'_> {
    /// With the puzzles' 24, these are Princeton's weights: compilation 5, API 5, correctness 60,
    /// and 30 for timing and memory.
    fn built_in(&self) -> anyhow::Result<Vec<Group>> {
        let Course { api: Some(api), testing, .. } = self.course else { return Ok(Vec::new()) };
        self.require_api_fits(&testing.goal, testing.size)?;
        let timing = timing_puzzles((self.class_seed)(), testing.size);
        let is_java = matches!(api.driver, Driver::Java(_));
        let group = |name, weight, tests| Group::new(name, weight, testing, tests);
        let groups = [
            is_java.then(|| group("compilation", 5.0, Tests::Build)),
            is_java.then(|| group("api", 5.0, Tests::Signatures)),
            Some(group("board", 30.0, Tests::Board)),
            is_java.then(|| group("memory", 10.0, Tests::Memory)),
            Some(group("solver", 6.0, Tests::Solver)),
            (!timing.is_empty()).then(|| group("timing", 20.0, Tests::Timing(timing))),
        ];
        Ok(groups.into_iter().flatten().collect())
    }

    fn own_group(&self, entry: &settings::Group, others: &[Group]) -> anyhow::Result<Group> {
        let (testing, has_api) = (&entry.testing, self.course.api.is_some());
        ensure!(
            has_api != testing.invocation.is_some(),
            "say how to run the submissions, with one of --run, --call, --preset and --driver"
        );
        self.require_api_fits(&testing.goal, testing.size)?;
        let usual = (entry.name == PUZZLES).then_some(if has_api { 24.0 } else { 100.0 });
        let weight = entry.weight.or(usual).context("it needs a weight")?;
        let tests = match testing.estimate {
            Some(expected) => Tests::Estimates(expected, self.surveys(entry)?),
            None => Tests::Puzzles(self.cases(entry, others)?),
        };
        Ok(Group { hidden: entry.hidden, ..Group::new(&entry.name, weight, testing, tests) })
    }

    /// A group's name goes into its seed, or a hidden group would repeat an open one's puzzles.
    fn seed(&self, entry: &settings::Group) -> u64 {
        match (entry.seed, self.course.seed) {
            (Some(own), Seed::Given(class)) => own ^ class.rotate_left(32),
            (Some(own), _) => own,
            (None, _) => (self.class_seed)() ^ fingerprint(&entry.name, &[]),
        }
    }

    fn cases(&self, entry: &settings::Group, others: &[Group]) -> anyhow::Result<Vec<Case>> {
        let Testing { folder, generated, invocation, .. } = &entry.testing;
        let mut cases =
            folder.as_ref().map_or(Ok(Vec::new()), |it| self.loaded(it, &entry.testing))?;
        if folder.is_none() || generated.is_some() {
            let name = if entry.name == PUZZLES { "puzzle" } else { &entry.name };
            let open = others.iter().filter(|it| entry.hidden && !it.hidden).flat_map(Group::cases);
            let avoided: HashSet<_> = open.chain(&cases).map(|it| &it.puzzle.board).collect();
            let made = generated::cases(name, &entry.testing, self.seed(entry), &avoided)?;
            cases.extend(made);
            ensure!(!cases.is_empty(), "--count and --unsolvable are 0, which leaves no puzzles");
        }
        if matches!(invocation, Some(Invocation::Command(it)) if it.runs_tiles_together()) {
            let fits = cases.iter().all(|case| case.puzzle.board.shape().cells() <= 10);
            ensure!(fits, "{{tiles:}} cannot write tiles of two digits; add --size 3x3");
        }
        Ok(cases)
    }

    fn loaded(&self, folder: &Path, testing: &Testing) -> anyhow::Result<Vec<Case>> {
        let layout = Layout { is_paired: testing.is_paired, ..testing.size.into() };
        let mut puzzles = puzzle::load(&[folder], &testing.goal, layout)?;
        ensure!(!puzzles.is_empty(), "{} holds no puzzles", folder.display());
        for Puzzle { name, goal, .. } in &puzzles {
            let given = if goal.is_goal() { Goal::Standard } else { Goal::Given(goal.clone()) };
            self.require_api_fits(&given, Some(goal.shape())).with_context(|| name.clone())?;
        }
        if testing.rules.expect.needs_shortest() {
            puzzle::prove(&mut puzzles);
        }
        let case = |puzzle: Puzzle| {
            let credit = match puzzle.is_solvable() {
                true if puzzle.board == puzzle.goal => Credit::Short,
                true => Credit::Searched,
                false => Credit::Unsolvable,
            };
            Case::new(puzzle, credit)
        };
        Ok(puzzles.into_iter().map(case).collect())
    }

    fn surveys(&self, entry: &settings::Group) -> anyhow::Result<Vec<Survey>> {
        let Testing { goal, size, invocation, .. } = &entry.testing;
        ensure!(
            matches!(invocation, Some(Invocation::Call(_))),
            "an estimate is the value of a Python call; give --python and --call"
        );
        let shapes = size.map_or(vec![Shape::new(3, 3)?, Shape::new(4, 4)?], |size| vec![size]);
        let survey = |shape: Shape| {
            let most = solver::ALWAYS_PROVEN_CELLS;
            ensure!(shape.cells() <= most, "estimates are checked on boards of up to {most} cells");
            Survey::new(goal.board(shape)?, self.seed(entry))
        };
        shapes.into_iter().map(survey).collect()
    }

    fn require_api_fits(&self, goal: &Goal, shape: Option<Shape>) -> anyhow::Result<()> {
        if self.course.api.is_some() {
            ensure!(*goal == Goal::Standard, "the assignment's API has only the standard goal");
            ensure!(
                shape.is_none_or(Shape::is_square),
                "the assignment's API has only square boards"
            );
        }
        Ok(())
    }
}
