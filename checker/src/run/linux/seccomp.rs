//! The system calls that a contained program may not make.

use std::collections::BTreeMap;
use std::ffi::c_long;

use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, sock_filter,
};

const REFUSED: &[c_long] = &[
    // These make other calls in ways that a filter cannot inspect.
    libc::SYS_io_uring_setup,
    libc::SYS_clone3,
    // Memory that would be taken where no reading finds it.
    libc::SYS_shmget,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_mq_open,
    // The user's keyrings, which no namespace separates.
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    // Parts of the kernel that no solver needs.
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_setns,
    libc::SYS_syslog,
    libc::SYS_unshare,
    libc::SYS_userfaultfd,
];

/// What a leak sanitizer needs, to stop its own threads and read their registers: `PTRACE_CONT`,
/// `GETREGS`, `ATTACH`, `DETACH` and `GETREGSET`, which not every processor's headers name.
const TRACING: [i32; 5] = [7, 12, 16, 17, 0x4204];

/// On x86-64 each call has a second number, with this bit set.
const X32: u32 = 0x4000_0000;

type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

/// Allows sockets of the given `families` alone. Refused calls fail as unknown, so libraries fall
/// back as they do on an older kernel.
pub(super) fn refusals(families: &[i32]) -> Result<BpfProgram, BackendError> {
    let mut rules = always(REFUSED.iter().copied());
    rules.insert(libc::SYS_clone, vec![masked(0, libc::CLONE_NEWUSER, libc::CLONE_NEWUSER)?]);
    rules.insert(libc::SYS_ptrace, first_argument_is_none_of(&TRACING)?);
    rules.insert(libc::SYS_socket, first_argument_is_none_of(families)?);
    if !families.contains(&libc::AF_UNIX) {
        // One of a pair of datagram sockets could still send to any address. SOCK_RAW means the same.
        let datagrams = vec![masked(1, 0xf, libc::SOCK_DGRAM)?, masked(1, 0xf, libc::SOCK_RAW)?];
        rules.insert(libc::SYS_socketpair, datagrams);
    }
    let refusal = |errno: i32| libc::SECCOMP_RET_ERRNO | errno as u32;
    let unknown = compile(rules, refusal(libc::ENOSYS))?;
    // This would take disk at a stroke. Callers expect that a file system may not support it.
    let unsupported = compile(always([libc::SYS_fallocate]), refusal(libc::EOPNOTSUPP))?;
    let second_numbers = [
        instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0),
        sock_filter { jf: 1, ..instruction(libc::BPF_JMP | libc::BPF_JGE, X32) },
        instruction(libc::BPF_RET, refusal(libc::ENOSYS)),
    ];
    Ok([&second_numbers[..], &falling_through(unknown), &unsupported].concat())
}

/// Holds each of the `calls` until whoever listens to the filter has answered it.
pub(super) fn referrals(calls: impl Iterator<Item = c_long>) -> Result<BpfProgram, BackendError> {
    compile(always(calls), libc::SECCOMP_RET_USER_NOTIF)
}

fn always(calls: impl IntoIterator<Item = c_long>) -> Rules {
    calls.into_iter().map(|call| (call, Vec::new())).collect()
}

/// The library does not know every action, so a trap holds the place of this one.
fn compile(rules: Rules, action: u32) -> Result<BpfProgram, BackendError> {
    let machine = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, SeccompAction::Trap, machine)?;
    let mut program = BpfProgram::try_from(filter)?;
    let trap = instruction(libc::BPF_RET, libc::SECCOMP_RET_TRAP);
    program.iter_mut().filter(|it| **it == trap).for_each(|it| it.k = action);
    Ok(program)
}

/// Leaves what a program would allow to the one that follows it. One long filter loads faster
/// than two short ones.
fn falling_through(mut program: BpfProgram) -> BpfProgram {
    for (to_end, step) in (0..).zip(program.iter_mut().rev()) {
        if *step == instruction(libc::BPF_RET, libc::SECCOMP_RET_ALLOW) {
            *step = instruction(libc::BPF_JMP | libc::BPF_JA, to_end);
        }
    }
    program
}

fn instruction(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}

fn first_argument_is_none_of(values: &[i32]) -> Result<Vec<SeccompRule>, BackendError> {
    let differs = values.iter().map(|&value| condition(0, SeccompCmpOp::Ne, value));
    let conditions = differs.collect::<Result<Vec<_>, _>>()?;
    Ok(if values.is_empty() { Vec::new() } else { vec![SeccompRule::new(conditions)?] })
}

fn masked(argument: u8, mask: i32, value: i32) -> Result<SeccompRule, BackendError> {
    SeccompRule::new(vec![condition(argument, SeccompCmpOp::MaskedEq(mask as u64), value)?])
}

fn condition(at: u8, test: SeccompCmpOp, value: i32) -> Result<SeccompCondition, BackendError> {
    SeccompCondition::new(at, SeccompCmpArgLen::Dword, test, value as u64)
}
