//! Turns the paths that the instructor names into one submission for each student.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use bytesize::ByteSize;

use super::download::{Download, Work};
use super::layout::Label;
use super::plain::{self, Holds};
use super::records::METADATA;
use super::tree::{Child, Form, Tree, parent};
use super::unpack::Writer;
use super::wanted::Wanted;
use super::{Rejection, StageError, Submission, is_zip, kind};
use crate::run::Scratch;

/// The most that is unpacked from one download.
const MAX_DOWNLOAD: ByteSize = ByteSize::gb(20);
/// What platforms put in a download beside the students' work.
const INDEXES: [&str; 2] = ["index.html", METADATA];

/// The submissions at `paths`, in order and each once.
///
/// A path is a submission, a platform's download, or one file or folder of such a download. If it
/// is the only one, it may also be a plain folder or zip of submissions. `commands` are as for
/// [`Submission::stage`].
///
/// # Errors
/// If a path cannot be read, a download is damaged, or a folder may be a class or one project.
pub fn collect(paths: &[PathBuf], commands: &[&str]) -> anyhow::Result<Vec<Submission>> {
    let (wanted, mut seen) = (Wanted::by(commands), HashSet::new());
    let mut given = Vec::new();
    for path in paths {
        let alone = Submission::at(path)?;
        given.extend(seen.insert((path.canonicalize()?, alone.name.clone())).then_some(alone));
    }
    let mut loose = loose_downloads(paths)?;
    let mut class = Vec::new();
    for alone in &given {
        let path = &alone.paths[0];
        let found = match loose.remove(path) {
            Some(found) => Some(found),
            None => class_at(path, &wanted, given.len() == 1)
                .with_context(|| format!("cannot grade {}", path.display()))?,
        };
        let origin = |it: Submission| {
            (it.paths.first().filter(|_| it.unpacked.is_none()).unwrap_or(path).clone(), it)
        };
        class.extend(found.unwrap_or_else(|| vec![alone.clone()]).into_iter().map(origin));
    }
    rename_namesakes(&mut class, |_, it| {
        Some(format!("{} ({})", it.name, it.student.id.as_ref()?))
    });
    rename_namesakes(&mut class, |origin, it| {
        it.unpacked.is_none().then(|| origin.display().to_string())
    });
    let mut number = 0;
    rename_namesakes(&mut class, |_, it| {
        number += 1;
        Some(format!("{} ({number})", it.name))
    });
    Ok(class.into_iter().map(|(_, submission)| submission).collect())
}

fn rename_namesakes(
    class: &mut [(PathBuf, Submission)],
    mut other_name: impl FnMut(&Path, &Submission) -> Option<String>,
) {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for (_, submission) in &*class {
        *uses.entry(submission.name.clone()).or_default() += 1;
    }
    for (origin, submission) in class.iter_mut().filter(|(_, it)| uses[&it.name] > 1) {
        if let Some(name) = other_name(origin, submission) {
            submission.name = name;
        }
    }
}

/// The submissions among paths such as `download/*`, each under the first path that it is made
/// from. The download's other paths are there with none.
fn loose_downloads(paths: &[PathBuf]) -> anyhow::Result<HashMap<PathBuf, Vec<Submission>>> {
    let is_index = |path: &Path| INDEXES.iter().any(|index| path.ends_with(index));
    let mut folders: HashMap<&Path, Vec<&Path>> = HashMap::new();
    for path in paths {
        if path.file_name().and_then(|name| Label::read(name.to_str()?)).is_some() {
            folders.entry(parent(path)).or_default().push(path);
        }
    }
    let mut found: HashMap<_, Vec<_>> = HashMap::new();
    for (folder, mut members) in folders {
        let indexes = INDEXES.map(|index| folder.join(index));
        members.extend(indexes.iter().map(PathBuf::as_path).filter(|index| index.is_file()));
        let tree = Tree::survey(folder, &members)?;
        let download = Download::among(&tree.children());
        let strays: HashSet<_> = download.strays.iter().map(|it| folder.join(it.path())).collect();
        let taken = members.iter().filter(|path| !strays.contains(**path) || is_index(path));
        found.extend(taken.map(|path| (path.to_path_buf(), Vec::new())));
        let any = members.iter().find(|path| !strays.contains(**path));
        for submission in submissions(&tree, download.work(&tree)?)? {
            let first = submission.paths.first().map(PathBuf::as_path).or(any.copied());
            let place = first.and_then(|path| found.get_mut(path));
            place.context("a file of the download is gone")?.push(submission);
        }
    }
    Ok(found)
}

/// The class in a folder or zip, if it holds one. What cannot be listed is taken for a submission,
/// whose marks will say why it could not be read.
fn class_at(
    path: &Path,
    wanted: &Wanted,
    is_alone: bool,
) -> anyhow::Result<Option<Vec<Submission>>> {
    let tree = if is_zip(path) { Tree::open(path) } else { Tree::survey(path, &[path]) };
    tree.map_or(Ok(None), |tree| class_in(&tree, wanted, is_alone))
}

fn class_in(
    tree: &Tree,
    wanted: &Wanted,
    is_alone: bool,
) -> anyhow::Result<Option<Vec<Submission>>> {
    let mut children = tree.children();
    let work = loop {
        let download = Download::among(&children);
        if download.is_whole_folder(wanted) && (is_alone || download.students() > 1) {
            let strays =
                download.strays.iter().filter(|it| !it.is_document() && it.form() != Form::Other);
            break download.work(tree)?.into_iter().chain(strays.map(unlabelled)).collect();
        }
        children.retain(|child| !child.is_document());
        match children[..] {
            [only] if only.form() == Form::Folder => children = only.children(),
            [only]
                if tree.folder().is_some()
                    && only.form() == Form::File
                    && kind::is_zip(only.name()) =>
            {
                let inner = tree.inner(&only.entries[0]);
                return inner.map_or(Ok(None), |inner| class_in(&inner, wanted, is_alone));
            }
            // Among other paths this is one student's, who cannot stop the run or add a row.
            _ if !is_alone => return Ok(None),
            _ => match plain::holds(tree, &children, wanted) {
                Holds::One => return Ok(None),
                Holds::Class => break children.iter().map(unlabelled).collect(),
                Holds::Doubt(odd) => bail!(
                    "it may be a class or one student's project, since it holds several programs \
                     and also {odd}\nfor a class, name each submission, as in FOLDER/*; for one \
                     student, add --single"
                ),
            },
        }
    };
    submissions(tree, work).map(Some)
}

/// A file or folder as the submission of whoever it is named for.
fn unlabelled<'a>(child: &Child<'a>) -> Work<'a> {
    let (name, is_folder) = (child.name(), child.form() == Form::Folder);
    let title = if !is_folder && kind::is_archive(name) { &name.with_extension("") } else { name };
    Work {
        submission: Submission { name: title.display().to_string(), ..Submission::default() },
        parts: vec![(*child, if is_folder { PathBuf::new() } else { name.to_owned() })],
    }
}

/// Gives each piece of work its paths. Those in a zip are unpacked, each within its own limits.
fn submissions(tree: &Tree, class: Vec<Work>) -> anyhow::Result<Vec<Submission>> {
    if let Some(folder) = tree.folder() {
        let located = |Work { mut submission, parts }| {
            let parts = parts.into_iter().map(|(child, place)| (folder.join(child.path()), place));
            (submission.paths, submission.places) = parts.unzip();
            submission
        };
        return Ok(class.into_iter().map(located).collect());
    }
    let (unpacked, mut total) = (Arc::new(Scratch::empty()?), 0);
    let unpack = |(index, Work { mut submission, parts }): (usize, Work)| {
        let folder = unpacked.files().join(index.to_string());
        fs::create_dir(&folder)?;
        let mut writer = Writer::new(&folder, &mut submission.notes);
        let copied = (parts.iter()).try_for_each(|(child, place)| {
            writer.copy(tree, child.entries, child.depth + 1, place)
        });
        total += writer.bytes;
        ensure!(
            total <= MAX_DOWNLOAD.as_u64(),
            "a download may hold at most {}",
            MAX_DOWNLOAD.display().si()
        );
        match copied {
            // The platform made this zip, so damage to it is no student's fault.
            Err(StageError::Rejected(why)) if !matches!(why, Rejection::BadZip(_)) => {
                submission.rejection = Some(why);
            }
            other => other?,
        }
        submission.parts = Some(parts.iter().map(|(_, place)| folder.join(place)).collect());
        Ok(Submission { paths: vec![folder], unpacked: Some(unpacked.clone()), ..submission })
    };
    class.into_iter().enumerate().map(unpack).collect()
}
