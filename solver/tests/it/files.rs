//! Replacing an output file.

use std::path::PathBuf;
use std::{fs, io};

use solver::cli::files::replace;
use tempfile::TempDir;

fn old_file() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("marks.csv");
    fs::write(&path, "old").unwrap();
    (folder, path)
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let (folder, path) = old_file();
    let failed = replace(&path, |file| {
        file.write_all(&vec![b'x'; 1 << 20])?;
        // This is what a kill would leave.
        assert_eq!(fs::read_to_string(&path)?, "old");
        assert_eq!(fs::read_dir(&folder)?.count(), if cfg!(unix) { 1 } else { 2 });
        Err(io::Error::other("the disk is full"))
    });
    assert_eq!(failed.unwrap_err().to_string(), "the disk is full");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_new_file_is_like_any_other() {
    let (folder, usual) = old_file();
    let ours = folder.path().join("ours");
    replace(&ours, |file| write!(file, "new")).unwrap();
    assert_eq!(ours.metadata().unwrap().permissions(), usual.metadata().unwrap().permissions());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_read_only_file_is_left_alone() {
    let (_folder, path) = old_file();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(replace(&path, |file| write!(file, "new")).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
}

#[test]
fn an_error_names_the_file() {
    let folder = TempDir::new().unwrap();
    let failed = replace(&folder.path().join("missing/marks.csv"), |file| write!(file, "new"));
    assert!(failed.unwrap_err().to_string().contains("marks.csv"));
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (folder, target) = old_file();
    let link = folder.path().join("link");
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&target, &link).unwrap();
    replace(&link, |file| write!(file, "new")).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), "new");
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_file_that_is_yet_to_be_written_is_kept() {
    let folder = TempDir::new().unwrap();
    let link = folder.path().join("link");
    std::os::unix::fs::symlink("target", &link).unwrap();
    replace(&link, |file| write!(file, "new")).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("target")).unwrap(), "new");
}

#[cfg(unix)]
#[test]
fn a_log_that_is_named_by_its_descriptor_is_added_to() {
    use std::os::fd::AsRawFd;

    let (_folder, path) = old_file();
    let log = fs::OpenOptions::new().append(true).open(&path).unwrap();
    replace(format!("/dev/fd/{}", log.as_raw_fd()).as_ref(), |file| write!(file, "new")).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "oldnew");
}
