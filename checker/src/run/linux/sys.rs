//! The few raw system calls, each behind a safe function.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::mem::{self, MaybeUninit};
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;
use std::{io, ptr};

use rustix::process::Pid;

use super::step::Step;

const STACK_BYTES: usize = 1 << 16;

/// The step that failed, or `None` if it was the creation of the process or the final `execve`.
pub(super) struct Failure {
    pub step: Option<usize>,
    pub cause: io::Error,
}

struct Child<'a> {
    steps: &'a [Step],
    argv: Vec<*const c_char>,
    envp: Vec<*const c_char>,
    failure: Option<Failure>,
}

/// Starts a process in new `namespaces` that takes the steps and then executes `argv[0]`.
///
/// As with `posix_spawn`, it borrows this process's memory until then, so the cost does not grow
/// with the checker's size.
pub(super) fn spawn(
    namespaces: c_int,
    steps: &[Step],
    argv: &[CString],
    env: &[CString],
) -> Result<Pid, Failure> {
    let pointers =
        |texts: &[CString]| texts.iter().map(|text| text.as_ptr()).chain([ptr::null()]).collect();
    let mut child = Child { steps, argv: pointers(argv), envp: pointers(env), failure: None };
    let mut stack = Box::<[u128]>::new_uninit_slice(STACK_BYTES / size_of::<u128>());
    let flags = namespaces | libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: CLONE_VFORK suspends this thread until the child has executed or ended, so the child
    // has sole use of `stack` and `child`. With signals blocked, no handler of ours runs in it.
    let (pid, cause) = unsafe {
        let (mut all, mut before) = (mem::zeroed(), mem::zeroed());
        libc::sigfillset(&raw mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &raw const all, &raw mut before);
        let top = stack.as_mut_ptr_range().end.cast();
        let pid = libc::clone(become_program, top, flags, (&raw mut child).cast());
        let cause = io::Error::last_os_error();
        libc::pthread_sigmask(libc::SIG_SETMASK, &raw const before, ptr::null_mut());
        (pid, cause)
    };
    let pid = Pid::from_raw(pid.max(0)).ok_or(Failure { step: None, cause })?;
    match child.failure {
        Some(failure) => {
            reap(pid).ok();
            Err(failure)
        }
        None => Ok(pid),
    }
}

extern "C" fn become_program(child: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes a live `Child` that nothing else touches meanwhile.
    let child = unsafe { &mut *child.cast::<Child>() };
    for (index, step) in child.steps.iter().enumerate() {
        if let Err(cause) = step.take() {
            child.failure = Some(Failure { step: Some(index), cause });
            return 1;
        }
    }
    // SAFETY: the child has its own signal table, and both arrays end in a null pointer.
    unsafe {
        for signal in 1..32 {
            libc::signal(signal, libc::SIG_DFL);
        }
        let none = mem::zeroed();
        libc::sigprocmask(libc::SIG_SETMASK, &raw const none, ptr::null_mut());
        libc::execve(child.argv[0], child.argv.as_ptr(), child.envp.as_ptr());
    }
    child.failure = Some(Failure { step: None, cause: io::Error::last_os_error() });
    1
}

/// Collects an ended child's status, processor time and peak resident bytes.
pub(super) fn reap(pid: Pid) -> io::Result<(ExitStatus, Duration, u64)> {
    let (mut status, mut child, mut own) = (0, MaybeUninit::zeroed(), MaybeUninit::zeroed());
    // SAFETY: the calls only write to these variables, for which all zeros are valid too.
    let (child, own): (libc::rusage, libc::rusage) = unsafe {
        check(libc::wait4(pid.as_raw_pid(), &raw mut status, 0, child.as_mut_ptr()).into())?;
        libc::getrusage(libc::RUSAGE_SELF, own.as_mut_ptr());
        (child.assume_init(), own.assume_init())
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    // A child starts with its parent's peak, so only a clearly higher one is its own.
    let peak = if child.ru_maxrss > 2 * own.ru_maxrss { child.ru_maxrss as u64 * 1024 } else { 0 };
    Ok((ExitStatus::from_raw(status), time(child.ru_utime) + time(child.ru_stime), peak))
}

/// A process's session. `rustix` cannot represent the session 0 of a kernel thread.
pub(super) fn session_of(pid: i32) -> i32 {
    // SAFETY: takes and gives plain numbers.
    unsafe { libc::getsid(pid) }
}

/// Makes the mounts at and below `path` read-only, or the one at `path` writable again.
pub(super) fn set_read_only(path: &CStr, read_only: bool) -> io::Result<()> {
    let (attr_set, attr_clr, flags) = if read_only {
        (libc::MOUNT_ATTR_RDONLY | libc::MOUNT_ATTR_NOSUID, 0, libc::AT_RECURSIVE)
    } else {
        (0, libc::MOUNT_ATTR_RDONLY, 0)
    };
    let attr = libc::mount_attr { attr_set, attr_clr, propagation: 0, userns_fd: 0 };
    // SAFETY: the kernel only reads the path and `attr`, whose size it is told.
    check(unsafe {
        libc::syscall(
            libc::SYS_mount_setattr,
            libc::AT_FDCWD,
            path.as_ptr(),
            flags,
            &raw const attr,
            size_of_val(&attr),
        )
    })
}

/// The `landlock` crate's own call would free memory, which a [`Step`] must not.
pub(super) fn enforce_landlock(ruleset: BorrowedFd) -> io::Result<()> {
    // SAFETY: takes plain numbers.
    check(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) })
}

/// Closes every descriptor but the standard three. Only for [`Step::take`].
pub(super) fn close_other_files() {
    // SAFETY: the child has its own table of descriptors, and drops none of their owners.
    unsafe {
        if libc::syscall(libc::SYS_close_range, 3, c_int::MAX, 0) != 0 {
            for descriptor in 3..4096 {
                libc::close(descriptor);
            }
        }
    }
}

fn check(result: libc::c_long) -> io::Result<()> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
