//! Hashes files. The hash is the same in every release, so that a class keeps its puzzles.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::class::Submission;

/// Past this much, as in a whole toolchain, files are known by their size alone.
const MAX_HASHED_BYTES: u64 = 250_000_000;

/// A seed that depends on every submission, in whatever order they come. No submission can hold the
/// answers to its puzzles, since adding them changes the seed.
pub(super) fn class_seed(class: &[Submission]) -> u64 {
    let mut hashes: Vec<_> = class.iter().map(|it| fingerprint("", it.parts())).collect();
    hashes.sort_unstable();
    // JavaScript and spreadsheets keep a number of 15 digits exact.
    fingerprint(&format!("{hashes:?}"), &[]) % 10_u64.pow(15)
}

/// A hash of `context`, and of the names and contents of what is at `paths`, wherever that is.
pub(super) fn fingerprint(context: &str, paths: &[PathBuf]) -> u64 {
    let mut hasher = Sha256::new_with_prefix(context);
    let (mut room, mut bytes) = (MAX_HASHED_BYTES, Vec::new());
    let entries = paths.iter().flat_map(|path| WalkDir::new(path).sort_by_file_name()).flatten();
    for entry in entries.filter(|entry| entry.path().is_file()) {
        let Ok(file) = File::open(entry.path()) else { continue };
        let name = (entry.depth() > 0).then(|| entry.file_name().to_string_lossy());
        let size = file.metadata().map_or(0, |it| it.len());
        hasher.update(format!("/{}/{}/{size}/", entry.depth(), name.unwrap_or_default()));
        while let Ok(count @ 1..) = (&file).take(room.min(1 << 16)).read_to_end(&mut bytes) {
            hasher.update(&bytes);
            bytes.clear();
            room -= count as u64;
        }
    }
    hasher.finalize().iter().take(8).fold(0, |hash, &byte| hash << 8 | u64::from(byte))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_hash_is_the_start_of_sha_256() {
        assert_eq!(super::fingerprint("abc", &[]), 0xba78_16bf_8f01_cfea);
    }
}
