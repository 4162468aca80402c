//! One student's work.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;

use super::tree::Tree;
use super::unpack::Writer;
use super::wanted::Wanted;
use super::{Rejection, StageError, Staged, Student, is_zip, renumbered};
use crate::run::Scratch;

/// One student's work.
#[derive(Clone, Debug, Default)]
pub struct Submission {
    /// What reports call it. No two of a class share one.
    pub name: String,
    /// What the platform says of whose it is.
    pub student: Student,
    pub(super) paths: Vec<PathBuf>,
    /// Where each of `paths` goes in the copy. One with no place is all of the submission.
    pub(super) places: Vec<PathBuf>,
    /// The files that Canvas may have numbered, in the order of handing in.
    pub(super) renumbered: Vec<String>,
    pub(super) notes: Vec<String>,
    /// Why its files could not be taken from a download.
    pub(super) rejection: Option<Rejection>,
    /// What `paths` would be if the download were not zipped.
    pub(super) parts: Option<Vec<PathBuf>>,
    /// The folder that a download was unpacked to.
    pub(super) unpacked: Option<Arc<Scratch>>,
}

impl Submission {
    /// The folder, zip or file at `path` as one submission, even if it looks like a class.
    ///
    /// # Errors
    /// If there is nothing at `path`.
    pub fn at(path: &Path) -> anyhow::Result<Self> {
        let full =
            path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
        let named = if path.file_name().is_some() { path } else { &full };
        let name = if is_zip(named) { named.file_stem() } else { named.file_name() };
        let name = name.unwrap_or(named.as_os_str()).to_string_lossy().into_owned();
        Ok(Self { name, paths: vec![path.to_owned()], ..Self::default() })
    }

    /// The files and folders that it is made from, which are hidden from the others.
    /// Those of a zipped download are in a temporary folder.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// Its files and folders as they were handed in, whether or not the download was unpacked.
    pub fn parts(&self) -> &[PathBuf] {
        self.parts.as_ref().unwrap_or(&self.paths)
    }

    /// A scratch copy, in which `commands` are to run.
    ///
    /// `commands` are the lines that will build and run it, or just the names of the files that it
    /// must hold. They tell which of its folders is the one to work in.
    ///
    /// # Errors
    /// If the submission is refused or ambiguous, or cannot be copied.
    pub fn stage(&self, commands: &[&str]) -> Result<Staged, StageError> {
        if let Some(rejection) = &self.rejection {
            return Err(rejection.clone().into());
        }
        let (scratch, mut notes) = (Scratch::empty()?, self.notes.clone());
        let (root, wanted) = (scratch.files(), Wanted::by(commands));
        let mut writer = Writer::new(&root, &mut notes);
        for (index, path) in self.paths.iter().enumerate() {
            let (tree, depth, place) = match self.places.get(index) {
                Some(place) => (Tree::as_it_is(path)?, path.is_file().into(), place.as_path()),
                None => (Tree::open(path)?, 0, Path::new("")),
            };
            writer.copy(&tree, &tree.entries, depth, place)?;
        }
        renumbered::restore(&root, &self.renumbered, &wanted)?;
        Staged { scratch, notes }.arranged(&wanted)
    }

    /// The file that is all of it, unless that is a zip or comes from a download.
    pub fn lone_file(&self) -> Option<&Path> {
        let path = self.paths.first()?;
        (self.places.is_empty() && path.is_file() && !is_zip(path)).then_some(path)
    }
}
