//! When the checker is root, each scratch folder's programs run as a user of their own.

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::os::unix::fs::{MetadataExt, lchown};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::{fs, io};

use walkdir::WalkDir;

use crate::run::{Scratch, disk};

/// Ids that distributions give to nobody. A container may have only the first 65,536.
const SPARE: Range<u32> = 0x7000_0000..0x7ffe_0000;
const SPARE_IN_CONTAINER: Range<u32> = 60_706..61_184;

/// Starts at random, so that two checkers on one machine do not share users.
static NEXT: LazyLock<Mutex<u32>> =
    LazyLock::new(|| Mutex::new(RandomState::new().hash_one(()) as u32));

/// The folder's user, who on the first call is chosen and given the files.
pub(super) fn owner(scratch: &Scratch) -> io::Result<u32> {
    let mut next = NEXT.lock().unwrap_or_else(PoisonError::into_inner);
    let present = fs::metadata(scratch.root())?.gid();
    if SPARE.contains(&present) || SPARE_IN_CONTAINER.contains(&present) {
        return Ok(present);
    }
    *next = next.wrapping_add(1);
    let claim = |ids: Range<u32>| {
        let id = ids.start + *next % (ids.end - ids.start);
        lchown(scratch.root(), None, Some(id)).map(|()| id)
    };
    let id = claim(SPARE).or_else(|_| claim(SPARE_IN_CONTAINER))?;
    disk::set_mode(scratch.root(), 0o710)?;
    for entry in scratch.writable().into_iter().flat_map(WalkDir::new) {
        lchown(entry?.path(), Some(id), Some(id))?;
    }
    Ok(id)
}
