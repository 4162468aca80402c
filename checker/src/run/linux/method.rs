//! The ways of containing a program.

use std::{fmt, fs};

use rustix::process::geteuid;

use super::landlock;
use crate::run::Containment;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// For root: namespaces, and a user of its own.
    Namespaces,
    /// For anyone: namespaces within a user namespace.
    UserNamespace,
    /// For root in a container: Landlock, and a user of its own.
    Landlock,
    /// For root in a container without Landlock: a user of its own.
    Unprivileged,
}

impl Method {
    /// Those worth a try, the strongest first.
    pub(super) fn candidates(containment: Containment) -> &'static [Self] {
        match (geteuid().is_root(), containment) {
            (false, _) => &[Self::UserNamespace],
            (true, Containment::Unprivileged) => {
                &[Self::Namespaces, Self::Landlock, Self::Unprivileged]
            }
            (true, _) => &[Self::Namespaces, Self::UserNamespace, Self::Landlock],
        }
    }

    pub(super) fn uses_namespaces(self) -> bool {
        matches!(self, Self::Namespaces | Self::UserNamespace)
    }

    /// The kinds of socket with which a program can reach none but its own processes.
    /// `may_see_sockets` says that its namespace may show it those of others.
    pub(super) fn socket_families(
        self,
        containment: Containment,
        may_see_sockets: bool,
    ) -> &'static [i32] {
        if self.uses_namespaces() && may_see_sockets {
            &[libc::AF_INET, libc::AF_INET6]
        } else if self.uses_namespaces() {
            &[libc::AF_UNIX, libc::AF_INET, libc::AF_INET6]
        } else if (self == Self::Landlock && landlock::confines_local_sockets())
            || (containment == Containment::Unprivileged && !has_local_services())
        {
            &[libc::AF_UNIX]
        } else {
            &[]
        }
    }
}

/// Whether any local socket has a name, which is the eighth column of the kernel's list.
fn has_local_services() -> bool {
    let Ok(sockets) = fs::read_to_string("/proc/net/unix") else { return true };
    sockets.lines().skip(1).any(|line| line.split_whitespace().count() > 7)
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Namespaces => "namespaces",
            Self::UserNamespace => "a user namespace",
            Self::Landlock => "Landlock",
            Self::Unprivileged => "an unprivileged user",
        })
    }
}
