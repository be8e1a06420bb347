"""The seccomp filter: the only system calls that a script may make."""

import errno
import fcntl
import functools
import mmap
import tempfile
import termios
from collections.abc import Collection
from typing import Any

_ALLOWED = """
    read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2
    open openat creat stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2
    getdents getdents64 getcwd chdir fchdir readlink readlinkat umask fsync fdatasync
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 truncate ftruncate sendfile
    link linkat symlink symlinkat preadv pwritev preadv2 pwritev2 msync
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait
    brk munmap mremap mprotect madvise futex rseq set_robust_list set_tid_address arch_prctl
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait
    sigaltstack restart_syscall kill tgkill alarm setitimer getitimer pause
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    getpid getppid gettid getpgrp getpgid getsid getuid geteuid getgid getegid getgroups
    getresuid getresgid getpriority
    getrlimit getrandom uname sysinfo sched_getaffinity sched_yield
    execve wait4 exit exit_group
"""
# Refused by name so that the traceback reads "Operation not permitted". Everything else is
# "not implemented", which makes the C library fall back to the older calls above.
_REFUSED = "clone fork vfork socket socketpair"
# These succeed and do nothing. `shutil.copy` sets modes and times, and under root a script owns
# /dev/null. A lock on a file that all jails share would let one script hold up another.
_IGNORED = """
    chmod fchmod fchmodat chown fchown lchown fchownat utimensat flock sync fadvise64 setpriority
"""
# "Not supported" is the answer that `shutil.copy2` and the C library know how to do without.
_UNSUPPORTED = "listxattr llistxattr flistxattr fallocate"

# A script is alone with its files, so it always gets a record lock. A real one would take kernel
# memory that no limit counts, as would a larger pipe.
_LOCKS = (fcntl.F_SETLK, fcntl.F_SETLKW, fcntl.F_OFD_SETLK, fcntl.F_OFD_SETLKW)
_FCNTL = (
    fcntl.F_DUPFD,
    fcntl.F_DUPFD_CLOEXEC,
    fcntl.F_GETFD,
    fcntl.F_SETFD,
    fcntl.F_GETFL,
    fcntl.F_SETFL,
    fcntl.F_GETLK,
)
_IOCTL = (termios.TCGETS, termios.TIOCGWINSZ, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO)
_FLAGS_OF_FORK = 0x01200011  # CLONE_CHILD_SETTID, CLONE_CHILD_CLEARTID and SIGCHLD
_PR_SET_SECCOMP = 22


@functools.cache
def compiled_filter() -> bytes:
    """Compiles the filter to a BPF program for this machine's architecture."""
    import pyseccomp as seccomp  # loads libseccomp, whose absence `doctor` has to survive

    rules = common_rules()
    for name in _REFUSED.split():
        rules.add_rule(seccomp.ERRNO(errno.EPERM), name)
    # Only a process's own limits: those of the jail's init are not a script's to lower.
    rules.add_rule(seccomp.ALLOW, "prlimit64", seccomp.Arg(0, seccomp.EQ, 0))
    return exported(rules)


@functools.cache
def shared_jail_filter() -> bytes:
    """Compiles the filter of a shared jail's init. Each of its children adds the one above."""
    import pyseccomp as seccomp

    rules = common_rules()
    for name in ("fork", "recvmsg", "getsockname", "getsockopt"):
        rules.add_rule(seccomp.ALLOW, name)
    rules.add_rule(seccomp.ALLOW, "clone", seccomp.Arg(0, seccomp.EQ, _FLAGS_OF_FORK))
    rules.add_rule(seccomp.ALLOW, "prctl", seccomp.Arg(0, seccomp.EQ, _PR_SET_SECCOMP))
    rules.add_rule(seccomp.ALLOW, "prlimit64", seccomp.Arg(0, seccomp.EQ, 0))
    return exported(rules)


def common_rules(without: Collection[str] = ()) -> Any:
    """Makes a filter with the rules of both jails, but for the plain ones named in `without`."""
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))
    for action, names in (
        (seccomp.ALLOW, _ALLOWED),
        (seccomp.ERRNO(0), _IGNORED),
        (seccomp.ERRNO(errno.EOPNOTSUPP), _UNSUPPORTED),
    ):
        for name in names.split():
            if name not in without:
                rules.add_rule(action, name)
    for action, name, commands in (
        (seccomp.ALLOW, "fcntl", _FCNTL),
        (seccomp.ERRNO(0), "fcntl", _LOCKS),
        (seccomp.ALLOW, "ioctl", _IOCTL),
    ):
        for command in commands:
            rules.add_rule(action, name, seccomp.Arg(1, seccomp.EQ, command))
    # Shared pages outlive the part of a mapping that is unmapped, and so escape the limit on
    # memory. Those of a file are within the limit on scratch space.
    shared_memory = mmap.MAP_SHARED | mmap.MAP_ANONYMOUS
    for flags in (0, mmap.MAP_SHARED, mmap.MAP_ANONYMOUS, shared_memory):
        action = seccomp.ERRNO(errno.ENODEV) if flags == shared_memory else seccomp.ALLOW
        rules.add_rule(action, "mmap", seccomp.Arg(3, seccomp.MASKED_EQ, shared_memory, flags))
    return rules


def exported(rules: Any) -> bytes:
    """Returns a filter as the BPF program that the kernel takes."""
    with tempfile.TemporaryFile() as program:
        rules.export_bpf(program)
        program.seek(0)
        return program.read()
