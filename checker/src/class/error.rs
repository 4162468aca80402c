//! Why a submission could not be made ready to run.

use std::io;
use std::path::PathBuf;

use bytesize::ByteSize;

use crate::run;

/// Why a submission has no scratch copy.
#[derive(Debug, thiserror::Error)]
pub enum StageError {
    /// The student's fault.
    #[error(transparent)]
    Rejected(#[from] Rejection),
    /// There are two differing copies of the program, and only a person can choose.
    #[error("there are two copies of the program, which differ: {0} and {1}")]
    Ambiguous(String, String),
    /// The checker's own failure.
    #[error(transparent)]
    Failed(#[from] run::Error),
}

impl StageError {
    pub(super) fn at(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| run::Error::at(path)(cause).into()
    }
}

impl From<io::Error> for StageError {
    fn from(cause: io::Error) -> Self {
        Self::Failed(cause.into())
    }
}

/// Why a submission's files were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    /// The zip is damaged, encrypted or packed in an unknown way.
    #[error("the zip cannot be read: {0}")]
    BadZip(String),
    /// A file has a name that cannot be written, or that another has too.
    #[error("the file name {:?} is not allowed, or two files have it", shortened(.0))]
    BadName(String),
    /// There are only documents, or a link, or nothing.
    #[error("the submission holds no code")]
    NoCode,
    /// The files are in another kind of archive, with this extension.
    #[error("the submission's files are in a .{0} archive, and only zips are unpacked")]
    NotAZip(String),
    /// An entry of the zip would land outside the submission's folder.
    #[error("the zip's entry {:?} lies outside its folder", shortened(.0))]
    Escapes(String),
    /// The files are larger than the limit, once unpacked.
    #[error("the submission holds more than {} of files", .0.display().si())]
    TooLarge(ByteSize),
    /// There are more files and folders than the limit.
    #[error("the submission holds more than {0} files and folders")]
    TooManyFiles(usize),
    /// Folders are nested deeper than the limit.
    #[error("the submission's folders are nested more than {0} deep")]
    TooDeep(usize),
}

fn shortened(name: &str) -> String {
    name.chars().take(60).collect()
}
