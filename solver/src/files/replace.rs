//! Writing a file whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use board::notation::printable;

/// Replaces the file at `path` with what `write` writes. If anything fails, or the process is
/// killed, the old file stays as it was. The file keeps its permissions, a link to it stays a link,
/// and a device or a pipe is written to directly.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// let path = folder.path().join("answer.txt");
/// solver::files::replace(&path, |file| writeln!(file, "rdrd"))?;
/// assert_eq!(std::fs::read_to_string(path)?, "rdrd\n");
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// Those of `write`, and those of the file system, which name the file.
pub fn replace<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file() || names_an_open_stream(path)) {
        let stream = OpenOptions::new().append(true).open(path).map_err(naming(path))?;
        return fill(&stream, path, write);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| match fs::read_link(path) {
        Ok(missing) => path.with_file_name(missing),
        Err(_) => path.to_owned(),
    });
    let folder = target.parent().unwrap_or(Path::new("."));
    // Opened here because a temporary file is otherwise readable by its owner alone.
    let create = |draft: &Path| OpenOptions::new().write(true).create_new(true).open(draft);
    let draft = tempfile::Builder::new().make_in(folder, create).map_err(naming(path))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions()).map_err(naming(path))?;
    }
    fill(draft.as_file(), path, write)?;
    draft.as_file().sync_data().map_err(naming(path))?;
    draft.persist(target).map_err(|failure| naming(path)(failure.error))?;
    Ok(())
}

/// Such a name may lead to a log that the shell has opened, which is not ours to replace.
fn names_an_open_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"]
        .iter()
        .any(|name| path.starts_with(name))
}

fn fill<E: From<io::Error>>(
    file: &File,
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let mut output = BufWriter::with_capacity(1 << 16, NamedFile { file, path });
    write(&mut output)?;
    Ok(output.flush()?)
}

/// A file whose errors name it.
struct NamedFile<'a> {
    file: &'a File,
    path: &'a Path,
}

impl Write for NamedFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(naming(self.path))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(naming(self.path))
    }
}

fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| {
        let message = format!("cannot write {}: {error}", printable(&path.to_string_lossy()));
        io::Error::new(error.kind(), message)
    }
}
