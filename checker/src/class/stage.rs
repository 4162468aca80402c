//! Arranges a copy of a submission so that the commands find its files.

use std::fs;
use std::path::Path;

use super::tree::Tree;
use super::unpack::Writer;
use super::wanted::Wanted;
use super::{Rejection, StageError, kind, working_folder};
use crate::run::Scratch;

/// How deep zips within zips are opened.
const MAX_NESTING: usize = 3;

/// A submission that is ready to be built and run.
#[derive(Debug)]
pub struct Staged {
    /// Its private copy.
    pub scratch: Scratch,
    /// What was done to its files, for the student and the instructor to read.
    pub notes: Vec<String>,
}

impl Staged {
    pub(super) fn arranged(mut self, wanted: &Wanted) -> Result<Self, StageError> {
        let root = self.scratch.files();
        let mut tree = Tree::open(&root)?;
        for _ in 0..MAX_NESTING {
            if holds_program(&tree, wanted) || !self.open_archives(&tree, wanted)? {
                break;
            }
            tree = Tree::open(&root)?;
        }
        if !holds_program(&tree, wanted) {
            if wanted.is_code && tree.files().all(kind::is_document) {
                return Err(Rejection::NoCode.into());
            }
            self.notes.extend(tree.files().find_map(|file| {
                let (named, file) = (wanted.resembling(file)?.display(), file.display());
                Some(format!("The commands name {named}, but this submission has {file}."))
            }));
        }
        let folder = working_folder::prepare(&root, &tree, wanted, &mut self.notes)?;
        // Joining an empty path leaves a slash at the end, which would garble the paths in a traceback.
        self.scratch.start_in(folder.components().collect());
        Ok(self)
    }

    /// Unpacks the zips that hold the program, or else those that are all of the work, and says
    /// whether there were any. An archive that the commands unpack themselves is left to them.
    fn open_archives(&mut self, tree: &Tree, wanted: &Wanted) -> Result<bool, StageError> {
        let root = self.scratch.files();
        let is_named = |file: &Path| {
            let ending = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            wanted.words().any(|word| word.ends_with(&ending))
        };
        let (archives, rest): (Vec<_>, Vec<_>) =
            tree.files().partition(|file| kind::is_archive(file) && !is_named(file));
        let mut zips: Vec<_> = archives.iter().copied().filter(|file| kind::is_zip(file)).collect();
        let has_program =
            |zip: &&Path| Tree::open(&root.join(zip)).is_ok_and(|it| holds_program(&it, wanted));
        // Other files may be the program, even if the commands name none of them.
        if zips.iter().any(has_program) || !rest.iter().all(|file| kind::is_document(file)) {
            zips.retain(has_program);
        } else if let ([], [other, ..]) = (&zips[..], &archives[..]) {
            let ending = other.extension().unwrap_or_default().to_string_lossy();
            return Err(Rejection::NotAZip(ending.into_owned()).into());
        }
        let mut writer = Writer::new(&root, &mut self.notes);
        for zip in &zips {
            let inner = Tree::open(&root.join(zip))?;
            fs::remove_file(root.join(zip))?;
            let stem = zip.with_extension("");
            writer.copy(
                &inner,
                &inner.entries,
                0,
                if root.join(&stem).exists() { zip } else { &stem },
            )?;
        }
        Ok(!zips.is_empty())
    }
}

fn holds_program(tree: &Tree, wanted: &Wanted) -> bool {
    tree.files().any(|file| wanted.includes(file))
}
