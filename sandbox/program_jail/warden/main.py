"""Starts one jail, serves it until it ends, and reports how it ended.

The warden's stdin is a socket to its parent. A message on it is `STOP`, or else new limits, which
the warden answers with `BEGUN`. Its last message is the report, with the scratch space's root.
"""

import marshal
import os
import resource
import select
import socket
import time
from contextlib import suppress

from sandbox.program_jail.warden.gate import grant, next_request
from sandbox.program_jail.warden.launch import launch
from sandbox.program_jail.warden.output import STDERR_KEPT, Output
from sandbox.program_jail.warden.tree import Tree
from sandbox.program_jail.warden.watch import Watch
from sandbox.warden.processes import Sessions, reap
from sandbox.warden.streams import BreachError
from sandbox.warden.watch import TICK_SECONDS

STOP = b"stop"
BEGUN = b"begun"
MESSAGE_BYTES = 2 * STDERR_KEPT
OPEN_FILES = 1024
# A jail may wait for hours to be used, and runs only our own code until then.
_WAITING_TICK_SECONDS = 0.5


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
    control = socket.socket(fileno=0)
    if tree := _await_init(bwrap, gate, plan["file_bytes"]):
        report = Warden(tree, gate, output, control, plan["limits"]).run(bwrap, plan["parent"])
    else:
        reap(bwrap)
        report = {"ending": "broken", "stderr": os.read(stderr, STDERR_KEPT)}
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
        if not _is_waiting(gate, TICK_SECONDS) or not (waiting := next_request(gate)):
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


def _is_waiting(gate: int, seconds: float) -> bool:
    """Whether a request waits. A gate that nothing is left behind looks readable too."""
    poll = select.poll()
    poll.register(gate, select.POLLIN)
    return any(events & select.POLLIN for _, events in poll.poll(1000 * seconds))


class Warden:
    """Serves a running jail: its output, its gate, its parent's messages, and a sample a tick."""

    def __init__(
        self,
        tree: Tree,
        gate: int,
        output: Output,
        control: socket.socket,
        limits: dict[str, float],
    ) -> None:
        self.tree = tree
        self.gate = gate
        self.output = output
        self.control = control
        self.sessions = Sessions([f"/proc/{tree.init}"], os.getpriority(os.PRIO_PROCESS, tree.init))
        self.sessions.lower()
        self.watch = Watch(tree, limits)
        self.tick_seconds = _WAITING_TICK_SECONDS
        self.next_tick = time.monotonic()
        self.ending = ""

    def run(self, bwrap: int, parent: int) -> dict[str, object]:
        """Lets the program run to its end, and returns the fields of its report."""
        try:
            # bubblewrap holds both streams open, so they end only when the jail does.
            while self.output.open_streams:
                self._serve()
                if os.getppid() != parent:
                    raise BreachError("cancelled")
        except BreachError as breach:
            self.ending = breach.args[0]
            self.watch.measure()  # Linux keeps no account of the processes that die with init
        finally:
            self.tree.kill()
        exit_code, cpu_seconds, _ = reap(bwrap)
        self.watch.count_cpu(cpu_seconds)
        return {
            "ending": self._ending(exit_code),
            "exit_code": exit_code,
            "cpu_seconds": self.watch.cpu_seconds,
            "peak_memory": self.watch.peak_memory,
            "wall_seconds": time.monotonic() - self.watch.started,
            "lines_out": self.output.printed.lines,
            "bytes_out": self.output.printed.size,
            "stderr": self.output.stderr,
        }

    def _serve(self) -> None:
        """Waits for anything to do, and does it."""
        sources = [*self.output.open_streams, self.gate, self.control.fileno()]
        ready = select.select(sources, [], [], max(self.next_tick - time.monotonic(), 0))[0]
        if time.monotonic() >= self.next_tick:
            self.sessions.lower()
            self.watch.sample(waits_for_warden=bool(ready))
            self.next_tick = time.monotonic() + self.tick_seconds
        for stream in set(ready).intersection(self.output.open_streams):
            self.output.carry(stream)
        if (
            self.gate in ready
            and _is_waiting(self.gate, 0)
            and (waiting := next_request(self.gate))
        ):
            self.watch.check_new_task()
            grant(self.gate, waiting[0])
        if self.control.fileno() in ready:
            self._obey(self.control.recv(MESSAGE_BYTES))

    def _obey(self, message: bytes) -> None:
        if message in (STOP, b""):
            raise BreachError("cancelled")
        limits = marshal.loads(message)
        self.output.restart(limits["output_bytes"])
        self.watch = Watch(self.tree, limits)
        self.tick_seconds = TICK_SECONDS
        self.next_tick = time.monotonic() + TICK_SECONDS
        self.control.send(BEGUN)

    def _ending(self, exit_code: int) -> str:
        """Names the ending. The first limit that was passed stands."""
        if self.ending not in ("", "cancelled"):
            return self.ending
        if exit_code < 0:  # bubblewrap itself was killed, which no program can do
            return "broken"
        try:
            self.output.drain()
            self.watch.check_usage()
        except BreachError as breach:
            return str(breach.args[0])
        return self.ending or ("ok" if exit_code == 0 else "crash")
