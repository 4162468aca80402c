//! Finds a submission's files, however they were wrapped.

use std::cmp::Reverse;
use std::fs;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::unpack::is_litter;

/// Build tools, with the file that each reads without being told.
const MANIFESTS: [(&str, &str); 6] = [
    ("cargo", "Cargo.toml"),
    ("cmake", "CMakeLists.txt"),
    ("go", "go.mod"),
    ("make", "Makefile"),
    ("mvn", "pom.xml"),
    ("npm", "package.json"),
];

/// The zip that a submission is, or that is all it holds.
pub(super) fn only_zip(submission: &Path) -> Option<PathBuf> {
    let file = if submission.is_dir() {
        only_entry(submission).filter(|entry| !entry.is_symlink())?
    } else {
        submission.to_owned()
    };
    (file.is_file() && file.extension()?.eq_ignore_ascii_case("zip")).then_some(file)
}

/// The shallowest folder that holds most of the files that the commands name. If no one folder
/// does, the first that is more than a wrapping round another.
pub(super) fn working_folder(root: &Path, commands: &[&str]) -> PathBuf {
    let wanted = named_files(commands);
    let mut ranked: Vec<_> = (WalkDir::new(root).into_iter().flatten())
        .filter(|entry| entry.file_type().is_dir())
        .filter_map(|entry| {
            let found = wanted.iter().filter(|file| holds(entry.path(), file)).count();
            (found > 0).then(|| ((Reverse(found), entry.depth()), entry.into_path()))
        })
        .collect();
    ranked.sort();
    match ranked.as_slice() {
        [(_, only)] => only.clone(),
        [(best, folder), (second, _), ..] if best != second => folder.clone(),
        _ => unwrapped(root, commands),
    }
}

fn words<'a>(commands: &'a [&str]) -> impl Iterator<Item = &'a str> {
    let separates = |c: char| c.is_whitespace() || ";&|<>()'\"=:".contains(c);
    commands.iter().flat_map(move |command| command.split(separates))
}

fn named_files<'a>(commands: &'a [&str]) -> Vec<&'a Path> {
    let inside = |path: &Path| {
        path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
    };
    let mut files: Vec<_> = words(commands)
        .filter_map(|word| {
            match MANIFESTS.iter().find(|(tool, file)| [*tool, *file].contains(&word)) {
                Some((_, manifest)) => Some(Path::new(manifest)),
                None => {
                    Some(Path::new(word)).filter(|path| path.extension().is_some() && inside(path))
                }
            }
        })
        .collect();
    files.sort();
    files.dedup();
    files
}

/// Whether the folder holds the file, which may be a pattern such as `src/*.java`.
fn holds(folder: &Path, file: &Path) -> bool {
    let path = folder.join(file);
    match path.parent() {
        Some(parent) if path.file_stem().is_some_and(|stem| stem == "*") => {
            entries(parent).any(|entry| entry.extension() == path.extension())
        }
        _ => path.is_file(),
    }
}

fn unwrapped(root: &Path, commands: &[&str]) -> PathBuf {
    let names_src = words(commands).any(|word| word.split('/').any(|part| part == "src"));
    let is_wrapping = |inner: &PathBuf| inner.is_dir() && !(names_src && inner.ends_with("src"));
    let mut folder = root.to_owned();
    while let Some(inner) = only_entry(&folder).filter(is_wrapping) {
        folder = inner;
    }
    folder
}

fn only_entry(folder: &Path) -> Option<PathBuf> {
    let mut entries = entries(folder);
    entries.next().filter(|_| entries.next().is_none())
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    all.filter(|entry| !is_litter(&entry.file_name())).map(|entry| entry.path())
}
