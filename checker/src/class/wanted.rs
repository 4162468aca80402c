//! The files that the commands need, and the names that pass for theirs.

use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::{kind, pattern};
use crate::run::shell;

/// Build tools, with the file that each reads without being told.
const MANIFESTS: [(&str, &str); 8] = [
    ("cargo", "Cargo.toml"),
    ("cmake", "CMakeLists.txt"),
    ("dotnet", "*.csproj"),
    ("go", "go.mod"),
    ("make", "Makefile"),
    ("make", "makefile"),
    ("mvn", "pom.xml"),
    ("npm", "package.json"),
];

/// What the commands say of a submission's files.
pub(super) struct Wanted {
    /// The program's files, from the working folder. A stem of `*` stands for any.
    pub(super) files: Vec<PathBuf>,
    /// Whether those are known to be source code or a build tool's.
    pub(super) is_code: bool,
    /// Whether the commands are only a pattern, so that the caller will choose among the files.
    pub(super) is_pattern: bool,
    words: Vec<String>,
}

/// How surely a file that a command names is the program. Only the surest count, so that an old
/// `output.txt` or `a.out` does not decide where the commands run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Document,
    Unknown,
    Code,
}

impl Wanted {
    pub(super) fn by(commands: &[&str]) -> Self {
        static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\{[\w-]+(:[^}]*)?\}"));
        static STARTS_ELSEWHERE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"\b(make|go) +-C *(\S+)"));
        let (mut words, mut named) = (Vec::<String>::new(), Vec::new());
        for line in commands {
            let mut folder = PathBuf::new();
            let line = STARTS_ELSEWHERE.replace_all(line, "cd $2; $1");
            for word in shell::words(&PLACEHOLDER.replace_all(&line, "{}")) {
                if words.last().is_some_and(|last| last == "cd") {
                    folder.push(word);
                }
                for (rank, file) in named_by(word) {
                    named.extend([(rank, folder.join(file)), (rank, file.into())]);
                }
                words.push(word.to_owned());
            }
        }
        let mut named: Vec<_> =
            named.iter().filter_map(|(rank, file)| Some((*rank, inside(file)?))).collect();
        let best = named.iter().map(|(rank, _)| *rank).max();
        named.retain(|(rank, _)| Some(*rank) == best);
        let mut files: Vec<_> = named.into_iter().map(|(_, file)| file).collect();
        // `javac *.java` and `java Solve` together name `Solve.java`.
        for any in files.clone().iter().filter(|file| is_any(file)) {
            let stems = words.iter().filter(|word| word.chars().all(char::is_alphanumeric));
            let ending = any.extension().unwrap_or_default();
            files.extend(stems.map(|stem| any.with_file_name(stem).with_extension(ending)));
        }
        files.sort();
        files.dedup();
        let is_pattern = words.iter().all(|word| is_any(word.as_ref()));
        Self { files, is_code: best == Some(Rank::Code), is_pattern, words }
    }

    /// Whether `file` has, or nearly has, the name of one of the program's files.
    pub(super) fn includes(&self, file: &Path) -> bool {
        self.name_of(file).is_some()
    }

    /// What the commands call `file`, if they want it.
    pub(super) fn name_of<'a>(&'a self, file: &'a Path) -> Option<&'a Path> {
        let wanted = self.files.iter().find(|wanted| fits(wanted, file))?;
        Some(if is_any(wanted) { file } else { wanted })
    }

    /// The source file whose name is a slip of the hand away from that of `file`, if there is one.
    pub(super) fn resembling(&self, file: &Path) -> Option<&Path> {
        let is_near = |wanted: &&Path| {
            let [wanted, name] = [wanted, file].map(folded);
            strsim::osa_distance(&wanted, &name) <= (wanted.len() / 4).min(2)
        };
        self.files
            .iter()
            .map(PathBuf::as_path)
            .filter(|it| self.is_code && !is_any(it))
            .find(is_near)
    }

    /// Whether a pattern in the commands covers `file`.
    pub(super) fn covers(&self, file: &Path) -> bool {
        self.files.iter().any(|wanted| is_any(wanted) && fits(wanted, file))
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(String::as_str)
    }
}

fn named_by(word: &str) -> Vec<(Rank, &str)> {
    let manifests = MANIFESTS.iter().filter(|(tool, file)| [*tool, *file].contains(&word));
    let mut named: Vec<_> = manifests.map(|(_, file)| (Rank::Code, *file)).collect();
    let path = Path::new(word);
    if !word.contains('{') && (path.extension().is_some() || word.starts_with("./")) {
        let rank = if kind::is_document(path) { Rank::Document } else { Rank::Unknown };
        named.push((if kind::is_source(path) { Rank::Code } else { rank }, word));
    }
    named
}

/// A path without its `./`, unless it leads out of the working folder.
fn inside(path: &Path) -> Option<PathBuf> {
    let parts = path.components().filter(|part| *part != Component::CurDir);
    let parts = parts.map(|part| matches!(part, Component::Normal(_)).then_some(part));
    parts.collect::<Option<PathBuf>>().filter(|path| path.file_name().is_some())
}

pub(super) fn is_any(wanted: &Path) -> bool {
    wanted.file_stem().is_some_and(|stem| stem == "*")
}

/// Whether the name of `file` will do for that of `wanted`.
pub(super) fn fits(wanted: &Path, file: &Path) -> bool {
    if is_any(wanted) {
        return wanted.extension() == file.extension();
    }
    let [wanted, name] = [wanted, file].map(folded);
    let (stem, ending) = wanted.split_at(wanted.rfind('.').unwrap_or(wanted.len()));
    name.split_once(stem).is_some_and(|(before, after)| {
        // Browsers, editors, file managers and course sites add these to a name.
        static BEFORE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(copy_of_|\d+_)*$"));
        static AFTER: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r"^(_*\(\d+\)|_+copy|_\d+|_[0-9a-f]{8}(_[0-9a-f]{4}){3}_[0-9a-f]{12})*_*$")
        });
        let after = after.strip_suffix(".txt").filter(|_| ending != ".txt").unwrap_or(after);
        let is_whole = after.ends_with(ending);
        is_whole && BEFORE.is_match(before) && AFTER.is_match(after.trim_end_matches(ending))
    })
}

/// A file's name without regard to case, or to what parts its words.
pub(super) fn folded(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().to_lowercase().replace([' ', '-'], "_")
}
