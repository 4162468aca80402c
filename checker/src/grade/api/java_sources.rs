//! Finds a submission's Java files, and makes them fit to compile beside our own `Board`.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use regex_lite::{Regex, escape};
use walkdir::{DirEntry, WalkDir};

pub(super) const BOARD: &str = "Board.java";
pub(super) const SOLVER: &str = "Solver.java";

/// `Board.java`, `Solver.java` and the Java files beside them, by name, in UTF-8 and in no package.
pub(super) struct Sources {
    pub(super) files: BTreeMap<String, String>,
    /// Whether they were in a package.
    pub(super) has_package: bool,
}

impl Sources {
    /// Of files with one name, the one nearest to `folder` is taken.
    pub(super) fn read(folder: &Path) -> io::Result<Self> {
        let is_source = |entry: &DirEntry| {
            entry.file_type().is_file()
                && entry.path().extension().is_some_and(|it| it == "java")
                && entry.file_name() != "module-info.java"
        };
        let walk = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
        let mut found: Vec<_> = walk.filter(is_source).collect();
        found.sort_by_key(DirEntry::depth);
        let home = |name| found.iter().find(|entry| entry.file_name() == name)?.path().parent();
        let homes = [BOARD, SOLVER].map(home);

        let mut files = BTreeMap::new();
        for entry in found.iter().rev().filter(|entry| homes.contains(&entry.path().parent())) {
            let name = entry.file_name().to_string_lossy().into_owned();
            files.insert(name, crate::answer::decode(&fs::read(entry.path())?));
        }
        let packages: Vec<_> =
            [BOARD, SOLVER].iter().filter_map(|it| package(files.get(*it)?)).collect();
        for package in &packages {
            for text in files.values_mut() {
                *text = without(package, text);
            }
        }
        Ok(Self { files, has_package: !packages.is_empty() })
    }
}

/// The package that a file declares. No real one has a name of 200 letters.
fn package(text: &str) -> Option<String> {
    let declaration = pattern(r"(?m)^[ \t]*package[ \t]+([^\s;]{1,200})[ \t]*;");
    Some(declaration.captures(text)?[1].to_owned())
}

/// The text without its package's declaration, imports and qualifiers. Lines keep their numbers.
fn without(package: &str, text: &str) -> String {
    let name = escape(package);
    let lines = format!(r"\bpackage[ \t]+{name}[ \t]*;|\bimport[ \t]+{name}\.(?:\w+|\*)[ \t]*;");
    let uses = pattern(&format!(r"{lines}|(^|[^\w.]){name}\.([A-Z])"));
    uses.replace_all(text, "$1$2").into_owned()
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_trace_of_the_package_goes() {
        let text = "package a.b;\nimport a.b.*;\nimport c.a.b.Other;\nList<a.b.Board> x = a.b.c;";
        let package = package(text).unwrap();
        assert_eq!(without(&package, text), "\n\nimport c.a.b.Other;\nList<Board> x = a.b.c;");
    }
}
