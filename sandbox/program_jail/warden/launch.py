"""Starts bubblewrap behind the gate, with the descriptors that the program is to have."""

import ctypes
import fcntl
import os
import signal
import socket

from sandbox.program_jail.warden.gate import install_gate

REQUESTS_FD = 3
REPORTS_FD = 4
FILTER_FD = 5
_PR_SET_CHILD_SUBREAPER = 36
_PR_SET_NO_NEW_PRIVS = 38
_PR_SET_THP_DISABLE = 41


def launch(command: list[str], gate: tuple[int, bytes], streams: list[int]) -> tuple[int, int]:
    """Starts the command with `streams` as its descriptors from 0 up, and closes them here.

    Returns its pid and the gate's descriptor. Without a gate, it raises `OSError`.
    """
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    ours, its = socket.socketpair()
    pid = os.fork()
    if pid == 0:
        try:
            _restrict_self()
            socket.send_fds(its, [b"."], [install_gate(*gate)])
            _renumber(streams)
            os.execvpe(command[0], command, {"PATH": os.environ["PATH"]})
        except OSError as error:
            os.write(2, f"{error}\n".encode())
        finally:
            os._exit(1)
    its.close()
    for stream in streams:
        os.close(stream)
    with ours:
        gates = socket.recv_fds(ours, 1, 1)[1]
    if not gates:
        raise OSError("The jail was not started.")
    return pid, gates[0]


def _restrict_self() -> None:
    """Sets what every process of the jail inherits."""
    libc = ctypes.CDLL(None)
    libc.prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    # With huge pages, a program's memory would depend on the host's settings.
    libc.prctl(_PR_SET_THP_DISABLE, 1, 0, 0, 0)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it
    # If the host runs out of memory, the jail is the first to go.
    with open("/proc/self/oom_score_adj", "w") as score:
        score.write("1000")


def _renumber(streams: list[int]) -> None:
    """Makes the streams this process's descriptors from 0 up, and closes all others."""
    copies = [fcntl.fcntl(stream, fcntl.F_DUPFD, len(streams)) for stream in streams]
    for number, copy in enumerate(copies):
        os.dup2(copy, number)
    os.closerange(len(streams), max(*copies, *streams) + 1)
