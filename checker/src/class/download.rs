//! Sorts a platform's download by student, and picks each one's latest attempt.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::layout::Label;
use super::records::{self, METADATA, Receipt};
use super::tree::{Child, Form, Tree};
use super::wanted::Wanted;
use super::{Platform, Rejection, Submission, kind};

/// A submission whose files are still in a tree.
#[derive(Clone)]
pub(super) struct Work<'a> {
    pub(super) submission: Submission,
    /// Each file or folder, with its place in the submission.
    pub(super) parts: Vec<(Child<'a>, PathBuf)>,
}

type Labelled<'a> = (Child<'a>, Label<'a>);

/// The children of a folder, parted by whether a platform named them.
pub(super) struct Download<'a> {
    /// Each student's files and folders.
    students: Vec<Vec<Labelled<'a>>>,
    pub(super) strays: Vec<Child<'a>>,
}

impl<'a> Download<'a> {
    pub(super) fn among(children: &[Child<'a>]) -> Self {
        let label = |child: &Child<'a>| {
            Label::read(child.name().to_str().filter(|_| child.form() != Form::Other)?)
        };
        let mut labels: Vec<_> = children.iter().map(label).collect();
        let is_canvas = |label: &Label| label.student.platform == Some(Platform::Canvas);
        let canvas = children.iter().zip(&labels).filter_map(|(child, label)| {
            Some((child, label.as_ref().filter(|it| is_canvas(it) && it.student.id.is_some())?))
        });
        if is_coincidence(&canvas.collect::<Vec<_>>()) {
            labels = labels.into_iter().map(|label| label.filter(|it| !is_canvas(it))).collect();
        }
        let (mut download, mut places) =
            (Self { students: vec![], strays: vec![] }, HashMap::new());
        for (&child, label) in children.iter().zip(labels) {
            let Some(label) = label else {
                download.strays.push(child);
                continue;
            };
            let place = *places.entry(label.owner).or_insert(download.students.len());
            download.students.resize_with(places.len(), Vec::new);
            download.students[place].push((child, label));
        }
        download
    }

    pub(super) fn students(&self) -> usize {
        self.students.len()
    }

    /// Whether the folder is a download, and not a project with a `test_3_3_easy.py` in it.
    pub(super) fn is_whole_folder(&self, wanted: &Wanted) -> bool {
        let strays = || self.strays.iter().filter(|child| !child.is_document());
        let work = || self.students.iter().flatten().filter(|it| has_code(it));
        let is_promising = |(child, label): &Labelled| {
            child.is_container() || label.file.is_some_and(|file| wanted.includes(file.as_ref()))
        };
        let has_program = strays().flat_map(Child::files).any(|file| wanted.includes(file));
        self.students() > 0
            && (strays().count() == 0 || work().count() > strays().count())
            && (!has_program || work().any(is_promising))
    }

    /// One piece of work for each student.
    pub(super) fn work(&self, tree: &Tree) -> anyhow::Result<Vec<Work<'a>>> {
        let mut submitters = HashMap::new();
        if let Some(list) = self.strays.iter().find(|child| child.name() == Path::new(METADATA)) {
            submitters = (tree.read(&list.entries[0], |text| Ok(records::submitters(text)))?)
                .with_context(|| format!("cannot read Gradescope's {METADATA}"))?;
        }
        let mut class = Vec::new();
        for files in &self.students {
            let work = latest(tree, files);
            let team = submitters.remove(&work.submission.name).unwrap_or_default();
            class.extend(team.is_empty().then(|| work.clone()));
            for student in team {
                let mut own = work.clone();
                own.submission.name = student.full_name.clone().unwrap_or(own.submission.name);
                own.submission.student = student;
                class.push(own);
            }
        }
        Ok(class)
    }
}

/// Whether names only look like Canvas's, as `hw_2026_10_first.zip` and `hw_2026_10_second.zip` do.
fn is_coincidence(files: &[(&Child, &Label)]) -> bool {
    let distinct = |parts: std::ops::Range<usize>| {
        files.iter().map(|(_, label)| &label.owner[parts.clone()]).collect::<HashSet<_>>().len()
    };
    let (names, ids, owners) = (distinct(0..1), distinct(1..2), distinct(0..2));
    owners > ids || names == 1 && files.iter().filter(|(child, _)| child.is_container()).count() > 1
}

fn has_code((child, label): &Labelled) -> bool {
    !label.is_extra && child.files().any(|file| !kind::is_document(file))
}

/// The latest of one student's attempts. One with no code, such as a report alone, replaces none.
fn latest<'a>(tree: &Tree, files: &[Labelled<'a>]) -> Work<'a> {
    let attempts =
        |files: &[&Labelled]| files.iter().map(|it| it.1.when).collect::<HashSet<_>>().len();
    let mut files: Vec<_> = files.iter().collect();
    files.sort_by_key(|(_, label)| (label.time(), label.order));
    let all = attempts(&files);
    let last = files[files.len() - 1];
    let (_, chosen) = files.iter().copied().rfind(|it| has_code(it)).unwrap_or(last);
    if files.iter().all(|(_, label)| label.time().is_some()) {
        files.retain(|(_, label)| label.time() == chosen.time());
    }
    // Attempts that cannot be put in order each get a folder, as two copies of the program.
    let is_unordered = attempts(&files) > 1;
    let mut submission = Submission {
        name: chosen.title.clone(),
        student: chosen.student.clone(),
        ..Submission::default()
    };
    if all > 1 && !is_unordered {
        let which = if chosen.when == last.1.when { "latest" } else { "latest with code" };
        submission.notes.push(format!(
            "Of {all} attempts, the {which} was graded. It is from {}.",
            chosen.when
        ));
    }
    let receipt = (files.iter().find(|(_, label)| label.is_extra && label.student.login.is_some()))
        .and_then(|(child, _)| tree.read(&child.entries[0], |text| Ok(Receipt::read(text))).ok())
        .unwrap_or_default();
    // A login may hold underscores, as may the assignment's title before it.
    let whole = format!("{}_{}", chosen.owner[3], chosen.owner[2]);
    if let Some((name, login)) = receipt.owner.filter(|(_, login)| whole.ends_with(login)) {
        submission.name.clone_from(&login);
        (submission.student.full_name, submission.student.login) = (Some(name), Some(login));
    }
    let mut parts: Vec<(Child, PathBuf)> = Vec::new();
    for (child, label) in files.into_iter().filter(|(_, label)| !label.is_extra) {
        let listed = receipt.own_names.get(&*child.name().to_string_lossy()).map(String::as_str);
        // A name such as `..` names no file, so that one keeps the name that it has.
        let own = match listed.or(label.file).map(|file| Path::new(file).file_name()) {
            None if child.form() == Form::Folder => Path::new(""),
            own => own.flatten().map_or(child.name(), Path::new),
        };
        let attempt = Path::new(if is_unordered { label.when } else { "" });
        let place: PathBuf = attempt.iter().chain(own).collect();
        parts.retain(|(_, other)| *other != place);
        parts.push((*child, place));
    }
    if chosen.student.platform == Some(Platform::Canvas) {
        submission.renumbered = parts.iter().map(|(_, own)| own.to_string_lossy().into()).collect();
    }
    submission.rejection = parts.is_empty().then_some(Rejection::NoCode);
    Work { submission, parts }
}
