use std::fs;
use std::path::{Path, PathBuf};

use super::{Error, disk, layout, system, unpack};

const GIVEN: &str = "given";
const HOME: &str = "home";
const WORK: &str = "work";

/// A private folder for one submission's builds and runs. Dropping it removes it.
///
/// Programs may have left links in it, so write to it only before the first run, and hand
/// programs their input with [`Self::give`].
#[derive(Debug)]
pub struct Scratch {
    root: TempFolder,
    folder: PathBuf,
}

impl Scratch {
    /// A scratch folder with nothing in it.
    ///
    /// # Errors
    /// If the system's temporary folder cannot be written.
    pub fn empty() -> Result<Self, Error> {
        let root = TempFolder::new()?;
        root.create(GIVEN)?;
        root.create(HOME)?;
        Ok(Self { folder: root.create(WORK)?, root })
    }

    /// A copy of a submission: a folder, a zip, a folder with just a zip in it, or a single file.
    ///
    /// `commands` are the lines that will build and run it, or just the names of the files that
    /// it must hold. They tell which of its folders is the one to work in.
    ///
    /// # Errors
    /// [`Error::Rejected`] if the submission is too large, or is a bad zip.
    pub fn stage(submission: &Path, commands: &[&str]) -> Result<Self, Error> {
        let mut scratch = Self::empty()?;
        match layout::only_zip(submission) {
            Some(zip) => unpack::unzip(&zip, &scratch.folder)?,
            None => unpack::copy(submission, &scratch.folder)?,
        }
        system::settle();
        scratch.folder = layout::working_folder(&scratch.folder, commands);
        Ok(scratch)
    }

    /// Where programs start.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Writes a file that this scratch folder's programs can read but not change, in place of any
    /// given before under that name, and returns its path.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn give(&self, name: &str, contents: &[u8]) -> Result<PathBuf, Error> {
        let path = self.given().join(name);
        fs::write(&path, contents)
            .and_then(|()| disk::set_mode(&path, 0o644))
            .map_err(Error::at(&path))?;
        Ok(path)
    }

    pub(super) fn root(&self) -> &Path {
        self.root.path()
    }

    pub(super) fn given(&self) -> PathBuf {
        self.root().join(GIVEN)
    }

    pub(super) fn home(&self) -> PathBuf {
        self.root().join(HOME)
    }

    pub(super) fn writable(&self) -> [PathBuf; 2] {
        [self.root().join(WORK), self.home()]
    }
}

/// A folder that only its owner can enter, removed on drop whatever has been done to it.
#[derive(Debug)]
pub(super) struct TempFolder(PathBuf);

impl TempFolder {
    pub(super) fn new() -> Result<Self, Error> {
        let made = tempfile::Builder::new().prefix("checker-").tempdir();
        let mut folder = Self(made.map_err(Error::at(std::env::temp_dir()))?.keep());
        disk::set_mode(&folder.0, 0o700)?;
        // On Windows this would give a form of path that many programs cannot read.
        if cfg!(unix) {
            folder.0 = folder.0.canonicalize()?;
        }
        Ok(folder)
    }

    pub(super) fn path(&self) -> &Path {
        &self.0
    }

    pub(super) fn create(&self, name: &str) -> Result<PathBuf, Error> {
        let path = self.0.join(name);
        fs::create_dir(&path)
            .and_then(|()| disk::set_mode(&path, 0o755))
            .map_err(Error::at(&path))?;
        Ok(path)
    }
}

impl Drop for TempFolder {
    fn drop(&mut self) {
        disk::remove(&self.0);
    }
}
