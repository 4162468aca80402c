//! Decides what each run's view holds, from the instructor's choices and the command.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};
use std::{env, io};

use procfs::process::Process;
use walkdir::WalkDir;

use super::project::{self, Installed};
use super::toolchains;
use super::view::{Rule, View};
use crate::run::{Access, Error, Program, Scratch};

/// What all runs see.
#[derive(Debug)]
pub(super) struct Sight {
    view: View,
    /// The variables that the toolchains need.
    pub env: BTreeMap<OsString, OsString>,
    installed: Installed,
    /// The copies of this project that the instructor has made readable by their own paths.
    permitted: Vec<PathBuf>,
}

impl Sight {
    pub(super) fn new(access: &Access, shared: &Path) -> Result<Self, Error> {
        let mut view = chosen_view(access)?;
        view.add(shared, Rule::Readable);
        let env = toolchains::show(&mut view);
        let named = access.readable.iter().filter(|path| project::is_installed_copy(path));
        let permitted = named.flat_map(|path| path.canonicalize()).collect();
        let mut sight = Self { view, env, installed: Installed::default(), permitted };
        for copy in sight.copies_in(&sight.view) {
            sight.view.add(&copy, Rule::Withheld);
        }
        Ok(sight)
    }

    /// A run's view, and whether the instructor lets it use this project.
    pub(super) fn of_run(&self, scratch: &Scratch, program: &Program) -> (View, bool) {
        let (mut view, mut permitted) = (self.view.clone(), self.permitted.clone());
        for name in program.command.names() {
            let found = toolchains::find(&name, self.search_path());
            let Some(executable) = found.filter(|path| path.is_absolute()) else { continue };
            toolchains::show_program(&mut view, &executable);
            // A bare `solver` is more likely a slip for `./solver`, and would give everyone 100.
            if name.is_absolute() {
                permitted
                    .extend(self.installed.within(&name).iter().flat_map(|it| it.canonicalize()));
            }
        }
        for copy in self.copies_in(&view) {
            if view.shows(&copy) {
                view.add(&copy, Rule::Withheld);
            }
        }
        for copy in &permitted {
            view.stop_withholding(copy);
        }
        view.add(&scratch.given(), Rule::Readable);
        for folder in scratch.writable() {
            view.add(&folder, Rule::Writable);
        }
        (view, !permitted.is_empty())
    }

    /// The copies of this project that a program would find if nothing were hidden.
    pub(super) fn forbidden_copies(&self) -> Vec<PathBuf> {
        let on_path = env::split_paths(self.search_path()).filter(|folder| folder.is_absolute());
        let copies =
            on_path.flat_map(|it| self.installed.within(&it)).chain(self.copies_in(&self.view));
        copies.filter(|_| self.permitted.is_empty()).collect()
    }

    pub(super) fn lends_folders(&self) -> bool {
        self.view.lent().next().is_some()
    }

    /// Whether a file system may be mounted within a lent folder. An overlay would leave it out.
    pub(super) fn lends_mounts(&self) -> bool {
        let Ok(mounts) = Process::myself().and_then(|it| it.mountinfo()) else { return true };
        let mut parents = mounts.iter().filter_map(|mount| mount.mount_point.parent());
        parents.any(|at| self.view.lent().any(|folder| at.starts_with(folder)))
    }

    fn copies_in(&self, view: &View) -> Vec<PathBuf> {
        view.shown().flat_map(|top| self.installed.within(top)).collect()
    }

    pub(super) fn search_path(&self) -> &OsStr {
        &self.env[OsStr::new("PATH")]
    }
}

fn chosen_view(access: &Access) -> Result<View, Error> {
    let mut view = View::default();
    for path in &access.readable {
        let real = path.canonicalize().map_err(Error::at(path))?;
        if real.parent().is_none() || env::temp_dir().canonicalize().is_ok_and(|all| all == real) {
            return Err(Error::at(path)(io::Error::other(
                "too much to make readable: it holds every submission's copy",
            )));
        }
        view.add(path, if real.is_dir() { Rule::Lent } else { Rule::Readable });
        if real.metadata().is_ok_and(|it| it.file_type().is_socket()) {
            view.add(path, Rule::Withheld);
        }
        for entry in WalkDir::new(&real).into_iter().flatten() {
            if project::is_installed_copy(entry.path()) {
                view.add(entry.path(), Rule::Withheld);
            }
        }
    }
    // Other submissions and answers tend to lie beside the ones that were named.
    let beside = access
        .hidden
        .iter()
        .filter_map(|path| Some(std::path::absolute(path).ok()?.parent()?.to_owned()));
    for folder in beside.chain(env::current_dir()).chain(env::home_dir()).chain([env::temp_dir()]) {
        view.add(&folder, Rule::Private);
    }
    for path in &access.hidden {
        view.add(path, Rule::Hidden);
        if let Some(course) =
            path.canonicalize().ok().as_deref().and_then(toolchains::course_folder)
        {
            view.add(course, Rule::Private);
        }
    }
    Ok(view)
}
