//! Copies one submission's files, within limits and within the destination.
//!
//! Only plain files and folders are ever written, so no later entry can be led elsewhere by a link.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use bytesize::ByteSize;

use super::tree::{Entry, Form, Tree, parent};
use super::{Rejection, StageError, kind};
use crate::run::set_mode;

pub(super) const MAX_SIZE: ByteSize = ByteSize::mb(200);
pub(super) const MAX_ENTRIES: usize = 10_000;
const MAX_DEPTH: usize = 32;

/// Counts what is really written, since a zip's stated sizes may be false.
pub(super) struct Writer<'a> {
    destination: &'a Path,
    notes: &'a mut Vec<String>,
    entries: usize,
    pub(super) bytes: u64,
}

impl<'a> Writer<'a> {
    pub(super) fn new(destination: &'a Path, notes: &'a mut Vec<String>) -> Self {
        Self { destination, notes, entries: 0, bytes: 0 }
    }

    /// Copies `entries` of `tree`, with `prefix` in place of the first `depth` parts of each name.
    pub(super) fn copy(
        &mut self,
        tree: &Tree,
        entries: &[Entry],
        depth: usize,
        prefix: &Path,
    ) -> Result<(), StageError> {
        let renamed = |entry: &Entry| prefix.iter().chain(entry.name.iter().skip(depth)).collect();
        let mut entries: Vec<(_, PathBuf)> = entries.iter().map(|it| (it, renamed(it))).collect();
        let is_in = |folder, name: &Path| parent(name).iter().any(|part| part == folder);
        while let Err(excess) = within_limits(&entries) {
            // Each entry weighs its share of both limits.
            let weight = |folder| -> u128 {
                let held = entries.iter().filter(|(_, name)| is_in(folder, name));
                held.map(|(it, _)| {
                    u128::from(it.size) + u128::from(MAX_SIZE.as_u64()) / MAX_ENTRIES as u128
                })
                .sum()
            };
            let heaviest =
                kind::dispensable().filter(|it| weight(*it) > 0).max_by_key(|it| weight(*it));
            let folder = heaviest.ok_or(excess)?;
            entries.retain(|(_, name)| !is_in(folder, name));
            self.notes.push(format!(
                "The folder {folder} was left out, because it makes the submission too large."
            ));
        }
        entries.iter().try_for_each(|(entry, name)| match entry.form {
            Form::File => self.file(tree, entry, name),
            Form::Folder => self.folder(name),
            Form::Other => Ok(()),
        })
    }

    fn admit(&mut self) -> Result<(), Rejection> {
        self.entries += 1;
        if self.entries > MAX_ENTRIES { Err(Rejection::TooManyFiles(MAX_ENTRIES)) } else { Ok(()) }
    }

    fn folder(&mut self, name: &Path) -> Result<(), StageError> {
        if name.iter().count() > MAX_DEPTH {
            return Err(Rejection::TooDeep(MAX_DEPTH).into());
        }
        let mut path = self.destination.to_owned();
        for part in name {
            path.push(part);
            if !path.is_dir() {
                self.admit()?;
                fs::create_dir(&path).map_err(|cause| uncreated(name, &path, cause))?;
                set_mode(&path, 0o755).map_err(StageError::at(&path))?;
            }
        }
        Ok(())
    }

    fn file(&mut self, tree: &Tree, entry: &Entry, name: &Path) -> Result<(), StageError> {
        self.folder(parent(name))?;
        self.admit()?;
        let path = self.destination.join(name);
        let mut file = File::create_new(&path).map_err(|cause| uncreated(name, &path, cause))?;
        tree.read(entry, |contents| {
            let mut buffer = [0; 1 << 14];
            while let count @ 1.. =
                contents.read(&mut buffer).map_err(|cause| tree.unreadable(entry, cause))?
            {
                self.bytes += count as u64;
                if self.bytes > MAX_SIZE.as_u64() {
                    return Err(Rejection::TooLarge(MAX_SIZE).into());
                }
                file.write_all(&buffer[..count]).map_err(StageError::at(&path))?;
            }
            Ok(())
        })?;
        // Zips made on Windows lose the mark that a script is executable, so every file gets it.
        set_mode(&path, 0o755).map_err(StageError::at(&path))
    }
}

fn within_limits(entries: &[(&Entry, PathBuf)]) -> Result<(), Rejection> {
    let size = entries.iter().fold(0_u64, |sum, (entry, _)| sum.saturating_add(entry.size));
    if entries.len() > MAX_ENTRIES {
        Err(Rejection::TooManyFiles(MAX_ENTRIES))
    } else if size > MAX_SIZE.as_u64() {
        Err(Rejection::TooLarge(MAX_SIZE))
    } else {
        Ok(())
    }
}

fn uncreated(name: &Path, path: &Path, cause: io::Error) -> StageError {
    use io::ErrorKind::{
        AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory,
    };
    match cause.kind() {
        AlreadyExists | InvalidFilename | InvalidInput | IsADirectory | NotADirectory => {
            Rejection::BadName(name.to_string_lossy().into_owned()).into()
        }
        _ => StageError::at(path)(cause),
    }
}
