"""Serves a running jail: its output, its gate, its parent's messages, and a sample each tick.

A message is `STOP`, `MEASURE`, or else new limits, which are answered with `BEGUN`. A report comes
with the scratch space's root. One answers `MEASURE`, and the last is sent unasked.
"""

import marshal
import math
import os
import select
import socket
import time

from sandbox.program_jail.warden.gate import grant, has_request, next_request
from sandbox.program_jail.warden.output import STDERR_KEPT, Output
from sandbox.program_jail.warden.tree import Tree
from sandbox.program_jail.warden.watch import Watch
from sandbox.warden.processes import Sessions, reap
from sandbox.warden.streams import BreachError
from sandbox.warden.watch import TICK_SECONDS

STOP = b"stop"
MEASURE = b"measure"
BEGUN = b"begun"
MESSAGE_BYTES = 2 * STDERR_KEPT
# A jail may wait for hours to be used, and runs only our own code until then.
_WAITING_TICK_SECONDS = 0.5
# Between two requests a program may wait, and a JVM may go on compiling, but nothing may spin.
_BETWEEN_REQUESTS = {"idle_seconds": math.inf, "wall_seconds": math.inf, "cpu_seconds": 30}


class Warden:
    """Holds a jail to its limits. `control` is the socket to the process that asked for it."""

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

    def run(self, bwrap: int, parent: int) -> dict[str, object]:
        """Lets the program run to its end, and returns the fields of its report."""
        stopped_for = ""
        try:
            # bubblewrap holds both streams open, so they end only when the jail does.
            while self.output.open_streams:
                self._serve()
                if os.getppid() != parent:
                    raise BreachError("cancelled")
        except BreachError as breach:
            stopped_for = breach.args[0]
            self.watch.measure()  # Linux keeps no account of the processes that die with init
        finally:
            self.tree.kill()
        exit_code, cpu_seconds, _ = reap(bwrap)
        self.watch.count_cpu(cpu_seconds)
        ending = self._ending(stopped_for, exit_code)
        return self._usage() | {"ending": ending, "exit_code": exit_code}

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
        if has_request(self.gate, 0) and (waiting := next_request(self.gate)):
            self.watch.check_new_task()
            grant(self.gate, waiting[0])
        if self.control.fileno() in ready:
            self._obey(self.control.recv(MESSAGE_BYTES))

    def _obey(self, message: bytes) -> None:
        if message in (STOP, b""):
            raise BreachError("cancelled")
        if message == MEASURE:
            self._report_so_far()
        else:
            self._begin(marshal.loads(message))

    def _begin(self, limits: dict[str, float]) -> None:
        self.output.restart(int(limits["output_bytes"]))
        self.watch = Watch(self.tree, limits)
        self.watch.set_memory_ceiling()
        self.tick_seconds = TICK_SECONDS
        self.next_tick = time.monotonic() + TICK_SECONDS
        self.control.send(BEGUN)

    def _report_so_far(self) -> None:
        self.output.carry_waiting()
        self.watch.measure()
        self.watch.check_usage()
        report = self._usage() | {"ending": "ok", "is_running": True}
        socket.send_fds(self.control, [marshal.dumps(report)], [self.tree.root])
        self.watch.limits = self.watch.limits | _BETWEEN_REQUESTS
        self.watch.limits["cpu_seconds"] += self.watch.cpu_seconds

    def _usage(self) -> dict[str, object]:
        return {
            "cpu_seconds": self.watch.cpu_seconds,
            "peak_memory": self.watch.peak_memory,
            "wall_seconds": time.monotonic() - self.watch.started,
            "lines_out": self.output.printed.lines,
            "bytes_out": self.output.printed.size,
            "stderr": self.output.stderr,
        }

    def _ending(self, stopped_for: str, exit_code: int) -> str:
        """Names the ending. The first limit that was passed stands."""
        if stopped_for not in ("", "cancelled"):
            return stopped_for
        if exit_code < 0:  # bubblewrap itself was killed, which no program can do
            return "broken"
        try:
            self.output.drain()
            self.watch.check_usage()
        except BreachError as breach:
            return str(breach.args[0])
        return stopped_for or ("ok" if exit_code == 0 else "crash")
