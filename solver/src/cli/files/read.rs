//! Boards from paths, each with a name.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{fmt, iter};

use board::notation::{self, Layout, Problem, ReadError};
use board::{Board, Goal, Shape};

use super::Name;
use super::folder::split_folder;
use super::stream::{PatientStdin, is_stdin, is_stream, may_wait};
use crate::cli::formats::counted;
use crate::cli::terminal::tell;

/// A board, and where it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// What to call it.
    pub name: Name,
    /// The board.
    pub board: Board,
    /// Its goal, if its file gives one.
    pub goal: Option<Board>,
}

impl Puzzle {
    /// Its own goal, or else the `usual` one.
    pub fn goal_or(&self, usual: &Goal) -> Goal {
        self.goal.clone().map_or_else(|| usual.clone(), Goal::Given)
    }
}

/// Why a file, or one board in it, cannot be read. It displays with the path, and with the line
/// marked if there is one.
#[derive(Debug)]
pub struct FileError {
    name: Name,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Text(#[from] ReadError),
    #[error("the folder has no *.txt files")]
    EmptyFolder,
    #[error(
        "there is no such file; to give the board itself, pipe it in, as in echo '1 2/0 3' | solver"
    )]
    BoardAsName,
}

impl Name {
    fn error(&self, cause: impl Into<Cause>) -> FileError {
        FileError { name: self.clone(), cause: cause.into() }
    }
}

impl FileError {
    /// What the board would have been called.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// The place and the cause on one line, without the path.
    pub fn message(&self) -> String {
        self.cause.to_string()
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = Name::of_file(self.name.path(), true);
        if let Cause::Text(error) = &self.cause
            && let Some((line, column)) = error.line_and_column()
        {
            return write!(f, "{path}:{line}:{column}: {}{}", error.cause(), error.excerpt());
        }
        write!(f, "{path}: {}", self.cause)
    }
}

impl std::error::Error for FileError {}

/// The bytes of a file, or of standard input for `-`.
///
/// # Errors
/// When the file cannot be opened.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>, FileError> {
    if is_stdin(path) {
        return Ok(Box::new(PatientStdin));
    }
    let is_board = |name: &str| name.chars().all(|it| !it.is_alphabetic() || "xX".contains(it));
    let cause = match File::open(path) {
        Ok(file) => return Ok(Box::new(file)),
        Err(_) if !path.exists() && path.to_str().is_some_and(is_board) => Cause::BoardAsName,
        Err(error) => error.into(),
    };
    Err(Name::of_file(path, false).error(cause))
}

/// The one board in a file, or on standard input for `-`.
///
/// # Errors
/// Unless the file holds exactly one board, apart from its goal.
pub fn read_board(path: &Path, layout: impl Into<Layout>) -> Result<Puzzle, FileError> {
    let name = Name::of_file(path, false);
    let problem = notation::read_problem(open(path)?, layout.into());
    let Problem { board, goal, .. } = problem.map_err(|error| name.error(error))?;
    Ok(Puzzle { name, board, goal })
}

/// The one board in a file, whatever its label. `size` is the shape that it must have.
///
/// # Errors
/// Unless the file holds exactly one board.
pub fn read_goal(path: &Path, size: Option<Shape>) -> Result<Board, FileError> {
    notation::read_one(open(path)?, size).map_err(|error| Name::of_file(path, false).error(error))
}

/// Every board of some files, folders and `-`, in order and read on demand. An error does not end
/// the list. A file of just two like boards gets a note on stderr, since one may be the other's goal.
pub fn read_boards<P: AsRef<Path>>(
    paths: &[P],
    layout: Layout,
) -> impl Iterator<Item = Result<Puzzle, FileError>> + Send + use<P> {
    let files: Vec<_> = paths.iter().flat_map(|path| files_at(path.as_ref())).collect();
    let by_path = paths.len() > 1 && share_a_name(files.iter().flatten());
    files.into_iter().flat_map(move |file| {
        file.and_then(|path| boards_in(Name::of_file(&path, by_path), layout))
            .unwrap_or_else(|error| Box::new(iter::once(Err(error))))
    })
}

fn share_a_name<'a>(files: impl Iterator<Item = &'a PathBuf>) -> bool {
    let mut names = HashSet::new();
    !files.collect::<HashSet<_>>().into_iter().all(|file| names.insert(file.file_name()))
}

fn files_at(path: &Path) -> Vec<Result<PathBuf, FileError>> {
    if is_stdin(path) || !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let name = Name::of_file(path, true);
    let (files, mut others) = match split_folder(path) {
        Ok((files, _)) if files.is_empty() => return vec![Err(name.error(Cause::EmptyFolder))],
        Ok(found) => found,
        Err(error) => return vec![Err(name.error(error))],
    };
    // A file that is named after a puzzle, such as `1.ans` or `1.txt.out`, is its answer.
    let puzzles: HashSet<_> =
        files.iter().flat_map(|it| [it.file_name(), it.file_stem()]).collect();
    others.retain(|file| !puzzles.contains(&file.file_stem()));
    others.retain(|file| !file.ends_with("expected.tsv") && !file.ends_with("README.md"));
    if let Some(first) = others.first() {
        let (count, first) = (counted(others.len(), "file"), Name::of_file(first, false));
        tell(format_args!("note: {name}: left out {count} not named *.txt, such as {first}"));
    }
    files.into_iter().map(Ok).collect()
}

type Puzzles = Box<dyn Iterator<Item = Result<Puzzle, FileError>> + Send>;

fn boards_in(file: Name, layout: Layout) -> Result<Puzzles, FileError> {
    let source = open(file.path()).map_err(|error| file.error(error.cause))?;
    let layout = Layout { is_live: may_wait(file.path()), ..layout };
    let mut problems = notation::read_problems(source, layout).zip(1..).peekable();
    // The shapes of the first few boards, where nothing says what they are.
    let mut shapes = Vec::new();
    Ok(Box::new(iter::from_fn(move || {
        let Some((problem, number)) = problems.next() else {
            if matches!(std::mem::take(&mut shapes)[..], [Some(one), Some(other)] if one == other) {
                tell(format_args!(
                    "note: {file}: two puzzles; if the second is the first's goal, pass --goal paired"
                ));
            }
            return None;
        };
        if number <= 3 {
            let is_bare = |it: &&Problem| it.goal.is_none() && (number == 1 || !it.is_announced);
            shapes.push(problem.as_ref().ok().filter(is_bare).map(|it| it.board.shape()));
        }
        // A stream's next board may never come, so it is not waited for.
        let is_alone = number == 1 && !is_stream(file.path()) && problems.peek().is_none();
        let name = if is_alone { file.clone() } else { file.numbered(number) };
        Some(match problem {
            Ok(Problem { board, goal, .. }) => Ok(Puzzle { name, board, goal }),
            Err(error) => Err(name.error(error)),
        })
    })))
}
