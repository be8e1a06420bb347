"""Starts one jail, has it served until it ends, and reports how it ended."""

import marshal
import os
import resource
import socket
from contextlib import suppress

from sandbox.program_jail.warden.gate import grant, has_request, next_request
from sandbox.program_jail.warden.launch import launch
from sandbox.program_jail.warden.output import Output
from sandbox.program_jail.warden.serving import MESSAGE_BYTES, Warden
from sandbox.program_jail.warden.tree import Tree
from sandbox.warden.processes import reap
from sandbox.warden.watch import TICK_SECONDS

OPEN_FILES = 1024


def main(requests: int, reports: int) -> None:
    """Runs the plan in the working folder. The arguments are the program's ends of its channel."""
    with open("plan", "rb") as file:
        plan = marshal.load(file)
    stdout, stdout_end = os.pipe()
    stderr, stderr_end = os.pipe()
    streams = [os.open(os.devnull, os.O_RDONLY), stdout_end, stderr_end, requests, reports]
    streams.append(os.open("seccomp", os.O_RDONLY))
    bwrap, gate = launch(plan["command"], plan["gate"], streams)
    output = Output(stdout, stderr, plan["limits"]["output_bytes"])
    control = socket.socket(fileno=0)  # its stdin
    if tree := _await_init(bwrap, gate, plan["file_bytes"]):
        report = Warden(tree, gate, output, control, plan["limits"]).run(bwrap, plan["parent"])
    else:
        reap(bwrap)
        output.drain()
        report = {"ending": "broken", "stderr": output.stderr}
    with suppress(ConnectionError):
        socket.send_fds(control, [marshal.dumps(report)], [tree.root] if tree else [])
        # Ending with a message unread would reset the connection, and lose the report.
        while os.getppid() == plan["parent"] and control.recv(MESSAGE_BYTES):
            pass
    os._exit(0)


def _await_init(bwrap: int, gate: int, file_bytes: int) -> Tree | None:
    """Waits until the jail is built, and lets the program start. Returns None if it is not built.

    bubblewrap passes the gate once to make the jail's init, and init once to start the program.
    """
    while not os.waitid(os.P_PID, bwrap, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        if not has_request(gate, TICK_SECONDS) or not (waiting := next_request(gate)):
            continue
        request, pid = waiting
        if pid == bwrap:
            grant(gate, request)
            continue
        tree = Tree(pid)
        for limit, value in (
            (resource.RLIMIT_NOFILE, OPEN_FILES),
            (resource.RLIMIT_FSIZE, file_bytes),
            (resource.RLIMIT_SIGPENDING, 1024),
            (resource.RLIMIT_CORE, 1),  # unlike 0, this also keeps a core from a piped handler
        ):
            tree.set_limit(limit, value, [pid])
        grant(gate, request)
        return tree
    return None
