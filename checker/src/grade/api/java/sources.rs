//! Finds a submission's Java files, and makes them fit to compile beside our own `Board`.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{fs, io};

use regex_lite::{Regex, escape};
use walkdir::{DirEntry, WalkDir};

use crate::class::StageError;
use crate::grade::fault::Fault;
use crate::grade::pattern;

pub(super) const BOARD: &str = "Board.java";
pub(super) const SOLVER: &str = "Solver.java";

/// The files to compile, in UTF-8, by their paths: `Board.java`, `Solver.java` and the files beside
/// them in no package, and those of any other package in its folder.
pub(super) struct Sources {
    pub(super) files: BTreeMap<String, String>,
    /// Whether the two were in a package.
    pub(super) has_package: bool,
}

struct Source {
    /// Where it is in the submission, under the name that it came with.
    path: PathBuf,
    folder: PathBuf,
    name: String,
    text: String,
}

impl Sources {
    /// Of rival files, one in a folder that holds both classes is taken, and then the nearest.
    pub(super) fn read(root: &Path) -> Result<Self, Fault> {
        let mut found = sources(root).map_err(Fault::ours)?;
        for name in [BOARD, SOLVER] {
            restore_name(&mut found, name);
        }
        found.retain(|source| is_java(&source.name));
        let folders = |name| -> HashSet<_> {
            found.iter().filter(|it| it.name == name).map(|it| it.folder.clone()).collect()
        };
        let with_both = &folders(BOARD) & &folders(SOLVER);
        let rank = |it: &Source| (!with_both.contains(&it.folder), it.folder.iter().count());
        found.sort_by_cached_key(rank);
        let mains = [BOARD, SOLVER].map(|name| found.iter().find(|it| it.name == name));
        for main in mains.iter().flatten() {
            let is_rival = |it: &&Source| {
                (&it.name, rank(it)) == (&main.name, rank(main))
                    && it.text.split_whitespace().ne(main.text.split_whitespace())
            };
            if let Some(rival) = found.iter().find(is_rival) {
                let [one, other] = [main, &rival].map(|it| it.path.display().to_string());
                return Err(StageError::Ambiguous(one, other).into());
            }
        }
        let homes: Vec<_> = mains.iter().flatten().map(|it| &it.folder).collect();
        let packages: Vec<_> = mains.iter().flatten().filter_map(|it| package(&it.text)).collect();

        let mut files = BTreeMap::new();
        for Source { folder, name, text, .. } in &found {
            let path = match package(text) {
                Some(other) if !packages.contains(&other) => {
                    format!("{}/{name}", other.replace('.', "/"))
                }
                _ if homes.contains(&folder) => name.clone(),
                _ => continue,
            };
            let text = packages.iter().fold(text.clone(), |text, package| without(package, &text));
            files.entry(path).or_insert(text);
        }
        Ok(Self { files, has_package: !packages.is_empty() })
    }

    /// `name`, and the files that it needs but that javac would not find, since they hold a class
    /// under another name than their own.
    pub(super) fn roots<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        let declaration =
            pattern(r"(?m)^(?:final |abstract )?(?:class|interface|enum|record) (\w+)");
        let text = self.files.get(name).map_or("", String::as_str);
        let words: Vec<_> = text.split(|it: char| !it.is_alphanumeric() && it != '_').collect();
        let mut needed: HashSet<_> = words.iter().copied().collect();
        for pair in
            words.windows(2).filter(|it| ["class", "interface", "enum", "record"].contains(&it[0]))
        {
            needed.remove(pair[1]);
        }
        let is_lost = |class: &str| {
            needed.contains(class) && !self.files.contains_key(&format!("{class}.java"))
        };
        let helpers = self.files.iter().filter(|(file, text)| {
            let is_plain = file.starts_with(char::is_alphabetic) && !file.contains('/');
            is_plain
                && ![BOARD, SOLVER].contains(&file.as_str())
                && declaration.captures_iter(text).any(|found| is_lost(&found[1]))
        });
        [name].into_iter().chain(helpers.map(|(file, _)| file.as_str())).collect()
    }
}

fn is_java(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|ending| ending == "java")
}

fn sources(folder: &Path) -> io::Result<Vec<Source>> {
    let is_source = |entry: &DirEntry| {
        entry.file_type().is_file()
            && is_java(entry.file_name().to_string_lossy().trim_end_matches(".txt"))
            && entry.file_name() != "module-info.java"
    };
    let read = |entry: DirEntry| {
        Ok(Source {
            path: entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_owned(),
            folder: entry.path().parent().unwrap_or(folder).to_owned(),
            name: entry.file_name().to_string_lossy().into_owned(),
            // A letter that is not UTF-8 may be part of a name, which must stay legal.
            text: crate::answer::decode(&fs::read(entry.path())?).replace('\u{fffd}', "_"),
        })
    };
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    walk.filter(is_source).map(read).collect()
}

/// Editors and course sites rename files, as in `Board.java.txt` or `Board-1.java`.
/// If `name` is missing, it goes to each file that declares its class.
fn restore_name(found: &mut [Source], name: &str) {
    if found.iter().any(|source| source.name == name) {
        return;
    }
    let class = name.trim_end_matches(".java");
    let declaration = pattern(&format!(r"\bpublic\s+(?:final\s+)?class\s+{class}\b"));
    for source in found.iter_mut().filter(|source| declaration.is_match(&source.text)) {
        name.clone_into(&mut source.name);
    }
}

/// The package that a file declares. It becomes a path, so it is short and has only plain words.
fn package(text: &str) -> Option<String> {
    static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?m)^[ \t]*package[ \t]+((?:[^\s\x00-/:-@\[-^{-~]+\.?)+)[ \t]*;")
    });
    Some(DECLARATION.captures(text)?[1].to_owned()).filter(|name| name.len() <= 200)
}

/// The text without its package's declaration, imports and qualifiers. Lines keep their numbers.
fn without(package: &str, text: &str) -> String {
    let name = escape(package);
    let lines = format!(r"\bpackage[ \t]+{name}[ \t]*;|\bimport[ \t]+{name}\.(?:\w+|\*)[ \t]*;");
    let uses = pattern(&format!(r"{lines}|(^|[^\w.]){name}\.([A-Z])"));
    uses.replace_all(text, "$1$2").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(files: &[(&str, &[u8])]) -> Result<Sources, Fault> {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        Sources::read(folder.path())
    }

    fn taken(files: &[(&str, &[u8])]) -> Vec<String> {
        read(files).unwrap().files.iter().map(|(name, text)| format!("{name}: {text}")).collect()
    }

    #[test]
    fn helpers_come_along_and_strays_do_not() {
        let files = taken(&[
            ("Board.java", b"draft"),
            ("src/main/Board.java", b"int gr\xf6sse;"),
            ("src/main/Solver.java", b""),
            ("src/main/MinPQ.java", b""),
            ("src/heap/Heap.java", b"package my_own.heap;"),
            ("week2/Stack.java", b""),
            ("week2/Up.java", b"package ../..;"),
        ]);
        let heap = "my_own/heap/Heap.java: package my_own.heap;";
        assert_eq!(files, ["Board.java: int gr_sse;", "MinPQ.java: ", "Solver.java: ", heap]);
    }

    #[test]
    fn a_class_is_found_in_a_file_of_another_name() {
        let files = [
            (SOLVER, "Heap<Node> heap; class Node {}"),
            ("Draft.java", "class Node {}\nclass Unused {}"),
            ("Tools.java", "class Pair {}\nfinal class Heap<T> {}"),
        ];
        let files = files.map(|(name, text)| (name.to_owned(), text.to_owned())).into();
        assert_eq!(Sources { files, has_package: false }.roots(SOLVER), [SOLVER, "Tools.java"]);
    }

    #[test]
    fn a_renamed_file_is_known_by_its_class() {
        for name in ["7_Board-1.java", "Board.java.txt"] {
            let files = taken(&[(name, b"public class Board {}"), ("Notes.java.txt", b"")]);
            assert_eq!(files, ["Board.java: public class Board {}"]);
        }
    }

    #[test]
    fn equally_likely_copies_hold_the_mark_if_they_differ() {
        for (first, second) in [("a/Board.java", "b/Board.java"), ("Board-1.java", "Board-2.java")]
        {
            let copies = |text| read(&[(first, b"public class Board {}\n"), (second, text)]);
            assert!(copies(b"public class  Board {}\r\n").is_ok());
            let doubt = copies(b"public class Board { int n; }").err().unwrap().doubt.unwrap();
            assert!(doubt.contains(first) && doubt.contains(second), "{doubt}");
        }
    }

    #[test]
    fn every_trace_of_the_package_goes() {
        let text = "package a.b;\nimport a.b.*;\nimport c.a.b.Other;\nList<a.b.Board> x = a.b.c;";
        let package = package(text).unwrap();
        assert_eq!(without(&package, text), "\n\nimport c.a.b.Other;\nList<Board> x = a.b.c;");
    }
}
