//! Starts programs in their scratch folders, contained if that is asked for.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::system::{self, Jail};
use super::temp_folder::TempFolder;
use super::{Error, Outcome, Program, Scratch, Session, disk};

/// How much containment is demanded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Containment {
    /// All of it, or a refusal.
    #[default]
    Full,
    /// For root in a throwaway container: programs run as an unprivileged user, with whatever
    /// else the kernel offers. What any user may read or write, they may be able to as well.
    Unprivileged,
    /// None. The limits still apply.
    Off,
}

/// What contained programs may read besides the system, its toolchains and their own [`Scratch`].
#[derive(Clone, Debug, Default)]
pub struct Access {
    /// Further files and folders, read-only and where they are: an unusual toolchain, say.
    pub readable: Vec<PathBuf>,
    /// What stays out of sight even if it lies in a readable place: the submissions, the puzzles
    /// with their answers, the configuration and the report. The current folder and the home
    /// folder need not be listed.
    pub hidden: Vec<PathBuf>,
}

/// Runs submissions. One serves a whole class, from any number of threads.
#[derive(Debug)]
pub struct Sandbox {
    jail: Option<Jail>,
    shared: TempFolder,
    shares: AtomicUsize,
}

impl Sandbox {
    /// Finds how this system can contain a program, and tries it.
    ///
    /// # Errors
    /// [`Error::CannotContain`] if it cannot.
    pub fn new(containment: Containment, access: &Access) -> Result<Self, Error> {
        system::reserve_files()?;
        let shared = TempFolder::new()?;
        // Programs that run as another user must be able to pass through it.
        disk::set_mode(shared.path(), 0o711)?;
        let copies = shared.create("shared")?;
        let contained = containment != Containment::Off;
        let jail = contained.then(|| Jail::new(containment, access, &copies)).transpose()?;
        Ok(Self { jail, shared, shares: AtomicUsize::new(0) })
    }

    /// The method of containment, in words, or `None` if there is none.
    pub fn method(&self) -> Option<String> {
        self.jail.as_ref().map(Jail::method)
    }

    /// Copies a file or folder, such as a jar or a compiled driver, to where every program can
    /// read it but not change it, and returns the copy's path.
    ///
    /// # Errors
    /// If it cannot be read, or holds more than 200 MB.
    pub fn share(&self, path: &Path) -> Result<PathBuf, Error> {
        let number = self.shares.fetch_add(1, Ordering::Relaxed);
        let folder = self.shared.create(&format!("shared/{number}"))?;
        disk::copy(path, &folder).map_err(Error::at(path))?;
        system::settle();
        Ok(match path.file_name() {
            Some(name) if path.is_file() => folder.join(name),
            _ => folder,
        })
    }

    /// Runs a program in [`Scratch::folder`] to its end.
    ///
    /// # Errors
    /// If it cannot be started.
    pub fn run(&self, scratch: &Scratch, program: &Program) -> Result<Outcome, Error> {
        self.start(scratch, program)?.finish()
    }

    /// Starts a program in [`Scratch::folder`] and leaves its input open.
    ///
    /// # Errors
    /// If it cannot be started.
    pub fn start(&self, scratch: &Scratch, program: &Program) -> Result<Session, Error> {
        if let Some(jail) = &self.jail {
            return Session::start(program, Some(scratch), jail.prepare(scratch, program)?);
        }
        let (copy, folder) = (program.clone(), scratch.folder().to_owned());
        Session::start(program, Some(scratch), move || system::spawn(&copy, &folder))
    }
}
