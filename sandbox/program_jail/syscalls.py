"""The seccomp filters of a whole program: what a script may do, and threads and sockets too."""

import errno
import functools
import signal
import socket
import termios
from typing import Any

from sandbox.jail.syscalls import common_rules, exported

_ALLOWED = """
    tkill waitid setpgid getcpu sched_getparam sched_getscheduler sched_get_priority_min
    sched_get_priority_max mincore eventfd2 epoll_create
    bind listen accept accept4 connect shutdown getsockname getpeername getsockopt setsockopt
    sendto recvfrom sendmsg recvmsg
"""
# These succeed and do nothing. A new session would have a full share of the cores, and the
# kernel's limits are the warden's to set.
_IGNORED = "setsid setrlimit utime utimes futimesat"
_UNSUPPORTED = "getxattr lgetxattr fgetxattr"
# They list the network's interfaces: SIOCGIFCONF, and the flags, address, broadcast address,
# mask, MTU, hardware address and index of one.
_INTERFACE_IOCTL = (0x8912, 0x8913, 0x8915, 0x8919, 0x891B, 0x8921, 0x8927, 0x8933)
_PR_SET_NAME = 15
_PR_GET_NAME = 16
_CLONE_FILES = 0x400
_CLONE_THREAD = 0x10000
_CLONE_NAMESPACES = 0x7E020000
_SOCKET_TYPE_MASK = 0xF


@functools.cache
def program_filter(child_processes: bool) -> bytes:
    """Compiles the filter of the only system calls that a whole program may make."""
    import pyseccomp as seccomp  # loads libseccomp, whose absence `doctor` has to survive

    rules = common_rules(without=["rt_sigaction"] if child_processes else [])
    for action, names in (
        (seccomp.ALLOW, _ALLOWED),
        (seccomp.ERRNO(0), _IGNORED),
        (seccomp.ERRNO(errno.EOPNOTSUPP), _UNSUPPORTED),
    ):
        for name in names.split():
            rules.add_rule(action, name)
    for command in (termios.FIONREAD, *_INTERFACE_IOCTL):
        rules.add_rule(seccomp.ALLOW, "ioctl", seccomp.Arg(1, seccomp.EQ, command))
    for option in (_PR_SET_NAME, _PR_GET_NAME):
        rules.add_rule(seccomp.ALLOW, "prctl", seccomp.Arg(0, seccomp.EQ, option))
    rules.add_rule(seccomp.ALLOW, "prlimit64", seccomp.Arg(2, seccomp.EQ, 0))
    rules.add_rule(seccomp.ERRNO(0), "prlimit64", seccomp.Arg(2, seccomp.NE, 0))
    _add_sockets(rules)
    _add_tasks(rules, child_processes)
    return exported(rules)


def _add_sockets(rules: Any) -> None:
    """Allows TCP, UDP and Unix sockets, and none of the kernel's rarer protocols."""
    import pyseccomp as seccomp

    for name in ("socket", "socketpair"):
        rules.add_rule(seccomp.ALLOW, name, seccomp.Arg(0, seccomp.EQ, socket.AF_UNIX))
    for family in (socket.AF_INET, socket.AF_INET6):
        for sort, usual_protocol in (
            (socket.SOCK_STREAM, socket.IPPROTO_TCP),
            (socket.SOCK_DGRAM, socket.IPPROTO_UDP),
        ):
            for protocol in (0, usual_protocol):
                rules.add_rule(
                    seccomp.ALLOW,
                    "socket",
                    seccomp.Arg(0, seccomp.EQ, family),
                    seccomp.Arg(1, seccomp.MASKED_EQ, _SOCKET_TYPE_MASK, sort),
                    seccomp.Arg(2, seccomp.EQ, protocol),
                )


def _add_tasks(rules: Any, child_processes: bool) -> None:
    """Allows threads, and perhaps processes, but never a new namespace."""
    import pyseccomp as seccomp

    # A thread with a table of its own would have the limit on open files all over again.
    thread = _CLONE_THREAD | _CLONE_FILES
    is_thread = seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_NAMESPACES | thread, thread)
    is_process = seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_NAMESPACES | _CLONE_THREAD, 0)
    for_processes = seccomp.ALLOW if child_processes else seccomp.ERRNO(errno.EPERM)
    rules.add_rule(seccomp.ALLOW, "clone", is_thread)
    rules.add_rule(for_processes, "clone", is_process)
    rules.add_rule(for_processes, "fork")
    rules.add_rule(for_processes, "vfork")
    if child_processes:
        # Linux forgets the CPU time of a child whose parent ignores SIGCHLD. A filter cannot see
        # which action is asked for, so none takes effect.
        for number in range(1, signal.NSIG):
            action = seccomp.ERRNO(0) if number == signal.SIGCHLD else seccomp.ALLOW
            rules.add_rule(action, "rt_sigaction", seccomp.Arg(0, seccomp.EQ, number))


@functools.cache
def gate_filter() -> tuple[int, bytes]:
    """Compiles the filter that makes each new task wait for the warden.

    Returns the number of the system call that installs it, and the filter.
    """
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    for name in ("clone", "fork", "vfork"):
        rules.add_rule(seccomp.NOTIFY, name)
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # the C library falls back to `clone`
    return seccomp.resolve_syscall(seccomp.Arch.NATIVE, "seccomp"), exported(rules)
