//! Chooses how this machine contains a program, and plans each contained launch.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use rustix::process::{Resource, getegid, geteuid};
use seccompiler::BpfProgram;

use super::broker::{self, Places};
use super::cgroup::Pool;
use super::identity::{self, Identity};
use super::launch::{Launch, SHELL, settle};
use super::members::Members;
use super::method::Method;
use super::sight::Sight;
use super::step::{Step, c_string};
use super::{landlock, mounts, project, seccomp, toolchains};
use crate::run::process::Spawned;
use crate::run::temp_folder::TempFolder;
use crate::run::{Access, Containment, Error, Limits, Program, Scratch, Session, heap};

const NAMESPACES: i32 =
    libc::CLONE_NEWNS | libc::CLONE_NEWPID | libc::CLONE_NEWNET | libc::CLONE_NEWIPC;
const OPEN_FILES: u64 = 4096;
const NOBODY: u32 = 65_534;
/// Room under the cap on memory for what the kernel holds on a program's behalf.
const KERNEL_MEMORY: u64 = 64_000_000;

const ADVICE: &str = "On Ubuntu, `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0` allows \
    user namespaces until the next boot; or run the checker as root.";

/// Fails if a path before `--` is open, or one after it is a program that works or an open folder.
const TRIAL: &str = r#"for path; do
    if [ "$path" = -- ]; then copies=yes
    elif [ "$copies" ] && [ -f "$path" ] && ! "$path" --version > /dev/null 2>&1; then :
    elif [ -r "$path" ] || [ -w "$path" ] || [ -x "$path" ]; then
        echo "$path is open to every user" >&2; exit 1
    fi
done"#;

#[derive(Debug)]
pub(in crate::run) struct Jail {
    method: Method,
    sight: Sight,
    /// Whether lent folders are shown through overlays, which keep their sockets out of reach.
    overlays: bool,
    refusals: Arc<BpfProgram>,
    referrals: Arc<BpfProgram>,
    cgroups: Option<Arc<Pool>>,
    /// Holds the folder on which roots are built, and the script that stands for what is withheld.
    own: TempFolder,
}

impl Jail {
    /// Takes the first method that can run a program here.
    pub(in crate::run) fn new(
        containment: Containment,
        access: &Access,
        shared: &Path,
    ) -> Result<Self, Error> {
        let mut jail = Self {
            method: Method::UserNamespace,
            sight: Sight::new(access, shared)?,
            overlays: false,
            refusals: Arc::default(),
            referrals: Arc::new(broker::filter().map_err(io::Error::other)?),
            cgroups: Pool::new(),
            own: TempFolder::new()?,
        };
        jail.own.create(mounts::ROOT)?;
        jail.own.create(mounts::EMPTY)?;
        project::write_refusal(&jail.own.path().join(mounts::REFUSAL))?;
        let mut reasons = Vec::new();
        for &method in Method::candidates(containment) {
            jail.overlays = method.uses_namespaces()
                && jail.sight.lends_folders()
                && !jail.sight.lends_mounts();
            let mut adopted = jail.adopt(method, containment, &access.hidden);
            if adopted.is_err() && std::mem::take(&mut jail.overlays) {
                adopted = jail.adopt(method, containment, &access.hidden);
            }
            match adopted {
                Ok(()) => return Ok(jail),
                Err(Error::Start { cause, .. } | Error::System(cause)) => {
                    reasons.push(format!("\n  {method}: {cause}"));
                }
                Err(other) => return Err(other),
            }
        }
        if !geteuid().is_root() {
            reasons.push(format!("\n{ADVICE}"));
        }
        Err(Error::CannotContain(format!("no method works{}", reasons.concat())))
    }

    pub(in crate::run) fn method(&self) -> String {
        self.method.to_string()
    }

    fn adopt(
        &mut self,
        method: Method,
        asked: Containment,
        hidden: &[PathBuf],
    ) -> Result<(), Error> {
        self.method = method;
        let families = method.socket_families(asked, self.sight.lends_folders() && !self.overlays);
        self.refusals = Arc::new(seccomp::refusals(families).map_err(io::Error::other)?);
        let mut args = Vec::from(["-c", TRIAL, "sh"].map(PathBuf::from));
        // Only the files' own permissions hide them from a mere user, so those are put to the test.
        if method == Method::Unprivileged {
            args.extend(hidden.iter().flat_map(std::path::absolute));
            args.extend(["--".into()].into_iter().chain(self.sight.forbidden_copies()));
        }
        let (trial, scratch) = (Program::new(SHELL, args), Scratch::empty()?);
        let outcome = Session::start(&trial, None, self.prepare(&scratch, &trial)?)?.finish()?;
        match outcome.stderr.trim() {
            _ if outcome.ending.is_success() => Ok(()),
            "" => Err(io::Error::other(format!("a trial run {}", outcome.ending)).into()),
            message => Err(io::Error::other(message).into()),
        }
    }

    /// Plans a launch, to be made from the thread that will wait for it.
    pub(in crate::run) fn prepare(
        &self,
        scratch: &Scratch,
        program: &Program,
    ) -> Result<impl FnOnce() -> Result<Spawned, Error> + use<>, Error> {
        let limits = program.limits;
        let mut launch = Launch::new(program, self.environment(scratch, &limits))?;
        let (view, may_use_project) = self.sight.of_run(scratch, program);
        let is_as_staged = !scratch.has_run.swap(true, Ordering::Relaxed);
        if is_as_staged && project::replace_handed_in(&scratch.files())? {
            settle();
        }
        if let Some(pool) = &self.cgroups {
            // The kernel counts files that are kept in memory too.
            let cap = limits.memory.saturating_add(limits.disk).saturating_add(KERNEL_MEMORY);
            let (lease, join) = pool.lease(cap)?;
            launch.attendants.cgroup = Some(lease);
            launch.steps.push(join);
        }
        if self.method == Method::UserNamespace {
            launch.flags = libc::CLONE_NEWUSER;
            launch.steps.extend(map_own_user());
        } else {
            let identity = Identity::of_new_run(scratch)?;
            (launch.identity, launch.members) = (Some(identity), Members::Identity(identity));
            if is_as_staged && !self.method.uses_namespaces() {
                toolchains::furnish_home(&scratch.home(), self.sight.search_path())?;
                identity::give(&scratch.home(), identity.user)?;
            }
        }
        if self.method.uses_namespaces() {
            launch.flags |= NAMESPACES;
            launch.members = Members::Namespace;
            launch.steps.extend(mounts::steps(&view, self.own.path(), limits.disk, self.overlays)?);
            launch.steps.push(Step::Loopback);
            // A namespace's first process is deaf to signals, so a shell takes that place.
            launch.argv.splice(..0, [SHELL, "-c", r#""$@"; exit"#, "sh"].map(OsString::from));
        }
        // The kernel's caps lie past the limits, so that a reading finds them exceeded.
        launch.steps.extend([
            Step::Cap(Resource::Nproc, limits.processes.saturating_mul(2).saturating_add(1)),
            Step::Cap(Resource::Fsize, limits.disk.saturating_add(1)),
            Step::Cap(Resource::Nofile, OPEN_FILES),
            Step::NoNewPrivileges,
        ]);
        // This is the mark that `solver::graded` looks for.
        launch.steps.extend((!may_use_project).then_some(Step::Cap(Resource::Locks, 0)));
        launch.steps.extend(launch.identity.map(Step::Become));
        if let (Method::Landlock, Some(identity)) = (self.method, launch.identity) {
            launch.steps.push(Step::Landlock(landlock::ruleset(&view)?));
            launch.broker =
                Some((self.referrals.clone(), Places::new(identity, scratch.writable())?));
        }
        launch.steps.extend([
            Step::Filter(self.refusals.clone()),
            Step::EnterIfAble(c_string(scratch.folder())?),
        ]);
        let program = program.clone();
        Ok(move || launch.start(&program))
    }

    fn environment(&self, scratch: &Scratch, limits: &Limits) -> BTreeMap<OsString, OsString> {
        let home = scratch.home();
        let temporary = if self.method.uses_namespaces() { Path::new("/tmp") } else { &home };
        let own = [
            ("HOME", home.as_os_str()),
            ("LANG", OsStr::new("C.UTF-8")),
            ("TMPDIR", temporary.as_os_str()),
            ("USER", OsStr::new("student")),
        ];
        let own = own.map(|(name, value)| (name.into(), value.into()));
        self.sight.env.clone().into_iter().chain(own).chain(heap::variables(limits)).collect()
    }
}

/// The user keeps its number, but for root, which would keep its privileges with it.
fn map_own_user() -> [Step; 3] {
    let map = |id| format!("{} {id} 1", if id == 0 { NOBODY } else { id });
    [
        Step::Write { file: c"/proc/self/setgroups", text: "deny".to_owned() },
        Step::Write { file: c"/proc/self/gid_map", text: map(getegid().as_raw()) },
        Step::Write { file: c"/proc/self/uid_map", text: map(geteuid().as_raw()) },
    ]
}
