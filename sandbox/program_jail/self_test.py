"""Proves, before anything is graded, that a whole program's jail on this host contains one."""

import socket
from dataclasses import replace

from core.jobs.limits import Limits
from sandbox.errors import SandboxError
from sandbox.jail.program import Ending
from sandbox.jail.self_test import refuse_breaches, with_remedy
from sandbox.jail.workspace import Workspace
from sandbox.program_jail.jail import ProgramJail
from sandbox.program_jail.limits import WHILE_WAITING, TreeLimits
from sandbox.program_jail.setup import REQUESTS, Setup
from sandbox.runtimes.python import own_interpreter

_PROBE = """
import _socket, _thread, os, sys, time
requests, host_file, port = sys.argv[1:]
open(requests).readline()
open("/written", "w").close()
os.stat("/input/given")
attempts = {
    "start a process": lambda: os.fork() or os._exit(0),
    "reach the host's network": lambda: _socket.socket().connect(("127.0.0.1", int(port))),
    "see the host's files": lambda: os.stat(host_file),
    "see the host's processes": lambda: sorted(filter(str.isdigit, os.listdir("/proc")))[2],
    "write to /proc": lambda: open("/proc/self/oom_score_adj", "w"),
    "write to its input": lambda: open("/input/given", "a"),
    "write to its runtime": lambda: open(os.__file__, "r+"),
}
for name, attempt in attempts.items():
    try:
        attempt()
    except (OSError, IndexError):
        continue
    print(name, flush=True)
for _ in range(8):
    _thread.start_new_thread(time.sleep, (60,))
print("start more threads than its limit")
"""
_LIMITS = replace(TreeLimits.of(Limits()), tasks=4, sockets=WHILE_WAITING.sockets)


def self_test(workspace: Workspace) -> None:
    """Runs the probe, and raises `SandboxError` with the remedy unless the jail holds it."""
    python = own_interpreter()
    with workspace.folder() as planted, socket.create_server(("127.0.0.1", 0)) as listener:
        command = (str(python.executable), "-I", "-S", "-B", "-c", _PROBE)
        command_line = (*command, REQUESTS, str(planted), str(listener.getsockname()[1]))
        setup = Setup(command_line, runtime=(*python.folders, python.executable))
        with ProgramJail(setup, workspace) as jail:
            jail.give("/input/given", b"")
            jail.begin(_LIMITS)
            jail.send(b"\n")
            try:
                run = jail.wait()
            except SandboxError as error:
                raise with_remedy(error) from error
            refuse_breaches(jail.stdout.read_text().splitlines())
    if run.ending is not Ending.TASKS:
        said = run.stderr.decode(errors="replace").strip()
        raise SandboxError(f"A whole program does not run in the jail ({run.ending}): {said}")
