//! The puzzle files of a folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The `*.txt` files of `folder` in natural order, so that `2.txt` comes before `10.txt`. As in a
/// shell, hidden files are left out, such as the `._2.txt` that macOS adds to an archive.
///
/// # Errors
/// When the folder cannot be read.
pub fn list_folder(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(split_folder(folder)?.0)
}

/// The files of [`list_folder`], and the others that are not hidden.
pub(super) fn split_folder(folder: &Path) -> io::Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if !is_hidden && (entry.file_type()?.is_file() || !path.is_dir()) {
            files.push((path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), path));
        }
    }
    files.sort_by(|a, b| alphanumeric_sort::compare_str(&a.0, &b.0).then_with(|| a.cmp(b)));
    let is_text =
        |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt"));
    Ok(files.into_iter().map(|(_, path)| path).partition(is_text))
}
