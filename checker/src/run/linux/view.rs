//! Which of the machine's files a contained program may see.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{self, Component, Path, PathBuf};
use std::sync::Arc;

/// What holds at a path and below it, until a deeper rule says otherwise. Of two rules for one
/// path, the greater wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rule {
    /// Probably holds the instructor's files, unless it is itself a system folder.
    Private,
    Readable,
    /// A readable folder of the instructor's, in which a socket may appear at any time.
    Lent,
    /// No secret, but not for a submission to use: a copy of this project.
    Withheld,
    Hidden,
    Writable,
}

impl Rule {
    pub(super) fn shows(self) -> bool {
        matches!(self, Self::Readable | Self::Lent | Self::Writable)
    }
}

/// By real path, with whether it is a folder.
type Rules = BTreeMap<PathBuf, (Rule, bool)>;

#[derive(Clone, Debug, Default)]
pub(super) struct View {
    shown: Rules,
    /// There are as many as submissions, so each run's copy of the view shares them.
    covered: Arc<Rules>,
    /// The symbolic links on the way to what is shown.
    links: BTreeMap<PathBuf, PathBuf>,
}

/// A place where the view turns from hidden to shown, or back.
pub(super) struct Edge<'a> {
    pub path: &'a Path,
    pub rule: Rule,
    pub is_folder: bool,
}

impl View {
    /// Adds a rule, unless nothing is at the path.
    pub(super) fn add(&mut self, path: &Path, rule: Rule) {
        let Ok(real) = path.canonicalize() else { return };
        if rule.shows() && real != path {
            self.record_links(&path::absolute(path).unwrap_or_default());
        }
        let entry = (rule, real.is_dir());
        let rules = if rule.shows() { &mut self.shown } else { Arc::make_mut(&mut self.covered) };
        rules.entry(real).and_modify(|present| *present = entry.max(*present)).or_insert(entry);
    }

    /// Shows a path that nobody asked for by name, unless it lies in a hidden place.
    pub(super) fn offer(&mut self, path: &Path) {
        if path.canonicalize().is_ok_and(|real| self.rule_at(&real) != Rule::Hidden) {
            self.add(path, Rule::Readable);
        }
    }

    pub(super) fn stop_withholding(&mut self, real: &Path) {
        if self.covered.get(real).is_some_and(|(rule, _)| *rule == Rule::Withheld) {
            Arc::make_mut(&mut self.covered).remove(real);
        }
    }

    /// The real paths that were added to be shown.
    pub(super) fn shown(&self) -> impl Iterator<Item = &PathBuf> {
        self.shown.keys()
    }

    pub(super) fn lent(&self) -> impl Iterator<Item = &PathBuf> {
        self.shown.iter().filter(|(_, (rule, _))| *rule == Rule::Lent).map(|(path, _)| path)
    }

    pub(super) fn shows(&self, real: &Path) -> bool {
        self.rule_at(real).shows()
    }

    /// Parents come before their children.
    pub(super) fn edges(&self) -> impl Iterator<Item = Edge<'_>> {
        let covered_within = |top| {
            self.covered
                .range::<PathBuf, _>(top..)
                .map(|(path, _)| path)
                .take_while(move |path| path.starts_with(top))
        };
        let paths: BTreeSet<_> =
            self.shown.keys().flat_map(|top| covered_within(top).chain([top])).collect();
        paths.into_iter().filter_map(|path| {
            let (rule, is_folder) = self.own_rule(path)?;
            let turns = matches!(rule, Rule::Lent | Rule::Writable)
                || rule.shows() != self.shows(path.parent()?);
            turns.then_some(Edge { path, rule, is_folder })
        })
    }

    /// The links that are not already inside something shown, each with its target.
    pub(super) fn links(&self) -> impl Iterator<Item = (&PathBuf, &PathBuf)> {
        self.links.iter().filter(|(at, _)| !self.shows(at))
    }

    fn rule_at(&self, real: &Path) -> Rule {
        // The root is never shown as a whole.
        let mut folders = real.ancestors().filter(|path| path.parent().is_some());
        folders.find_map(|path| self.own_rule(path)).map_or(Rule::Private, |(rule, _)| rule)
    }

    fn own_rule(&self, real: &Path) -> Option<(Rule, bool)> {
        self.shown.get(real).max(self.covered.get(real)).copied()
    }

    /// Follows a path that is known to resolve, and returns where it leads.
    fn record_links(&mut self, path: &Path) -> PathBuf {
        let mut real = PathBuf::new();
        for part in path.components() {
            if part == Component::ParentDir {
                real.pop();
                continue;
            }
            let next = real.join(part);
            real = match fs::read_link(&next) {
                Ok(target) => {
                    let followed = self.record_links(&real.join(&target));
                    self.links.insert(next, target);
                    followed
                }
                Err(_) => next,
            };
        }
        real
    }
}
