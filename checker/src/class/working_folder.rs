//! Finds the folder of a submission in which the commands are to run.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::tree::{Child, Form, Tree, parent};
use super::wanted::{self, Wanted};
use super::{StageError, kind};

/// A folder that holds some of the files that the commands name.
struct Candidate<'a> {
    folder: &'a Path,
    /// The files by their stems, since either of `solve.py` and `solve.ipynb` will do.
    held: BTreeMap<String, Vec<Held<'a>>>,
}

#[derive(Clone, Copy)]
struct Held<'a> {
    wanted: &'a Path,
    file: &'a Path,
}

/// The folder under `root` that holds most of the program's files, which get the very names that
/// the commands use. If no folder holds any, the first that is more than a wrapping round another.
pub(super) fn prepare(
    root: &Path,
    tree: &Tree,
    wanted: &Wanted,
    notes: &mut Vec<String>,
) -> Result<PathBuf, StageError> {
    let mut rivals = rivals(tree, wanted);
    let sources =
        |folder| tree.files().filter(move |it| it.starts_with(folder) && kind::is_source(it));
    if rivals.len() > 1 {
        // Of copies that agree, one may still lack a file that the other has.
        rivals.sort_by_cached_key(|it| {
            (Reverse(sources(it.folder).count()), it.folder.iter().count())
        });
    }
    let Some((best, others)) = rivals.split_first().filter(|_| !wanted.is_pattern) else {
        return Ok(root
            .join(rivals.first().map_or_else(|| unwrapped(tree, wanted), |it| it.folder.into())));
    };
    let agree = |one: &Path, other: &Path| {
        let [first, second] = [one, other].map(|it| fs::read(root.join(it)));
        let [one, other] = [one, other].map(|it| it.display().to_string());
        if first? == second? { Ok(()) } else { Err(StageError::Ambiguous(one, other)) }
    };
    for other in others {
        for (stem, files) in best.named() {
            other.held.get(stem).map_or(Ok(()), |theirs| agree(files[0].file, theirs[0].file))?;
        }
        for file in sources(other.folder) {
            let ours = best.folder.join(file.strip_prefix(other.folder).unwrap_or(file));
            if root.join(&ours).is_file() {
                agree(&ours, file)?;
            }
        }
    }
    for (_, files) in best.named().filter(|(_, files)| !files[0].is_exact()) {
        let Held { wanted: name, file } = files[0];
        let mut alike = files[1..].iter().filter(|other| other.wanted == name);
        alike.try_for_each(|other| agree(file, other.file))?;
        let (old, new) = (root.join(file), root.join(best.folder).join(name));
        if new.is_dir() {
            continue;
        }
        fs::rename(&old, &new)?;
        // Other files may use the old name, but a pattern must not find the program twice.
        if !wanted.covers(file) && !old.exists() {
            fs::copy(&new, &old)?;
        }
        notes.push(format!("The file {} was used as {}.", file.display(), name.display()));
    }
    Ok(root.join(best.folder))
}

/// The folders with the best claim to be the program's.
fn rivals<'a>(tree: &'a Tree, wanted: &'a Wanted) -> Vec<Candidate<'a>> {
    let mut folders: BTreeMap<&Path, BTreeMap<String, Vec<Held>>> = BTreeMap::new();
    for wanted in &wanted.files {
        let files = tree.files().filter(|file| wanted::fits(wanted, file));
        for file in files.filter(|file| parent(file).ends_with(parent(wanted))) {
            let folder = file.ancestors().nth(wanted.iter().count()).unwrap_or(Path::new(""));
            let stem = wanted::folded(&wanted.with_extension(""));
            folders.entry(folder).or_default().entry(stem).or_default().push(Held { wanted, file });
        }
    }
    let most = folders.values().map(BTreeMap::len).max();
    let mut rivals: Vec<Candidate> = Vec::new();
    for (folder, mut held) in folders.into_iter().filter(|(_, held)| Some(held.len()) == most) {
        for files in held.values_mut() {
            files.sort_by_key(|held| !held.is_exact());
        }
        let inner = Candidate { folder, held };
        // What lies below the program, as `old/solve.py` does, is no rival to it.
        let is_below =
            |outer: &Candidate| folder.starts_with(outer.folder) && outer.exact() >= inner.exact();
        if !rivals.last().is_some_and(is_below) {
            rivals.push(inner);
        }
    }
    rivals
}

impl<'a> Candidate<'a> {
    /// The files that the commands name one by one, and not by a pattern.
    fn named(&self) -> impl Iterator<Item = (&String, &Vec<Held<'a>>)> {
        self.held.iter().filter(|(_, files)| !wanted::is_any(files[0].wanted))
    }

    fn exact(&self) -> usize {
        self.named().filter(|(_, files)| files[0].is_exact()).count()
    }
}

impl Held<'_> {
    fn is_exact(&self) -> bool {
        self.wanted.file_name() == self.file.file_name()
    }
}

fn unwrapped(tree: &Tree, wanted: &Wanted) -> PathBuf {
    let is_named = |child: &Child| {
        wanted
            .words()
            .flat_map(|word| word.split(['/', '.']))
            .any(|part| child.name() == Path::new(part))
    };
    let (mut folder, mut children) = (PathBuf::new(), tree.children());
    loop {
        children.retain(|child| !child.is_document());
        match children[..] {
            [only] if only.form() == Form::Folder && !is_named(&only) => {
                (folder, children) = (only.path(), only.children());
            }
            _ => return folder,
        }
    }
}
