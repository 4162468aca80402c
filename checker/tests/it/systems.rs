//! Stands in for the systems that the checker meets, by taking features away from this one.

use std::collections::BTreeMap;
use std::thread;

use checker::run::{Access, Containment, Sandbox};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum System {
    /// This machine as it is.
    Native,
    /// Mount namespaces only within a user namespace, as ordinary users have them.
    UserNamespaces,
    /// A container with Landlock and no namespaces.
    Landlock,
    /// A container with neither.
    Bare,
}

pub(crate) fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

impl System {
    /// Runs `job` in a thread that, with all it starts, lacks what this system lacks.
    pub(crate) fn enter<T: Send>(self, job: impl FnOnce() -> T + Send) -> T {
        let clone_with = |mask: i32, flags: i32| {
            let test = SeccompCmpOp::MaskedEq(mask as u64);
            let condition = SeccompCondition::new(0, SeccompCmpArgLen::Dword, test, flags as u64);
            (libc::SYS_clone, vec![SeccompRule::new(vec![condition.unwrap()]).unwrap()])
        };
        let no_namespaces = clone_with(libc::CLONE_NEWNS, libc::CLONE_NEWNS);
        let refused = match self {
            Self::Native => return job(),
            Self::UserNamespaces => {
                vec![clone_with(libc::CLONE_NEWNS | libc::CLONE_NEWUSER, libc::CLONE_NEWNS)]
            }
            Self::Landlock => vec![no_namespaces],
            Self::Bare => vec![no_namespaces, (libc::SYS_landlock_create_ruleset, Vec::new())],
        };
        let (refusal, machine) =
            (SeccompAction::Errno(libc::EPERM as u32), std::env::consts::ARCH.try_into().unwrap());
        let filter = SeccompFilter::new(
            BTreeMap::from_iter(refused),
            SeccompAction::Allow,
            refusal,
            machine,
        );
        let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
        thread::scope(|scope| {
            let restricted =
                thread::Builder::new().name(format!("{self:?}")).spawn_scoped(scope, || {
                    seccompiler::apply_filter(&filter).unwrap();
                    job()
                });
            restricted.unwrap().join().unwrap()
        })
    }
}

/// Runs `test` on every system on which this user can fully contain a program.
pub(crate) fn on_each(access: &Access, test: impl Fn(&Sandbox) + Sync) {
    for system in [System::Native, System::UserNamespaces, System::Landlock] {
        system.enter(|| match Sandbox::new(Containment::Full, access) {
            Ok(sandbox) => test(&sandbox),
            // Where the tests run may itself lack user namespaces or Landlock.
            Err(error) if system != System::Native => eprintln!("skipped {system:?}: {error}"),
            Err(error) => panic!("{error}"),
        });
    }
}
