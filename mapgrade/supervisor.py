"""Keeps child processes running, and leaves none behind. `serve` and `worker` each have one."""

import logging
import os
import signal
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mapgrade.children import Child, adopt_orphans
from mapgrade.stopping import has_had_sigterm

ROUND_SECONDS = 0.1
# A child that ends sooner than this after its start counts as one that keeps failing.
STEADY_SECONDS = 5

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Policy:
    """How a supervisor restarts and stops its children. Times are in seconds."""

    shortest_pause: float
    """The wait before a restart. It doubles for a child that keeps failing."""
    longest_pause: float
    stop_seconds: float
    """How long children have between SIGTERM and SIGKILL."""
    stops_on_hangup: bool = False
    waits_for_orphans: bool = False
    """Whether to adopt what a killed child leaves running, and wait for it when stopping."""


class Supervisor:
    """Starts its children in the order given, and restarts each one that ends unasked."""

    def __init__(
        self, children: Sequence[Child], policy: Policy, stop_last: Sequence[Child] = ()
    ) -> None:
        """`stop_last` names those of the children that the others need while they stop."""
        self._children = children
        self._policy = policy
        self._stop_last = stop_last
        self._start_at = dict.fromkeys(children, 0.0)
        """When a running child was started, or when one that has ended is to be."""
        self._pause = dict.fromkeys(children, policy.shortest_pause)
        self._resting: set[Child] = set()
        self._kill_at: dict[Child, float] = {}
        """The time limit of each child that is ending in order to rest."""
        self._is_stopping = False
        self.exit_codes: dict[Child, int] = {}
        """The code with which each child last ended."""

    def run(self, each_round: Callable[[], object]) -> None:
        """Keeps the children running until a signal says to stop, and then stops them.

        It calls `each_round` about ten times a second.
        """
        if self._policy.waits_for_orphans:
            adopt_orphans()
        self._listen_for_stop()
        try:
            while not (self._is_stopping or has_had_sigterm()):
                self._restart_ended()
                each_round()
                time.sleep(ROUND_SECONDS)
        finally:
            self._stop([child for child in self._children if child not in self._stop_last])
            self._stop(self._stop_last)
            if self._policy.waits_for_orphans:
                self._wait_for_orphans()

    def rest(self, child: Child) -> None:
        """Stops a child without waiting for it, and leaves it stopped until it is woken."""
        self._resting.add(child)
        if child.pid:
            child.send(signal.SIGTERM)
            self._kill_at.setdefault(child, time.monotonic() + self._policy.stop_seconds)

    def wake(self, child: Child) -> None:
        """Has a resting child started again, as soon as its last process has gone."""
        self._resting.discard(child)

    def is_resting(self, child: Child) -> bool:
        return child in self._resting

    def _listen_for_stop(self) -> None:
        def stop(*_: object) -> None:
            self._is_stopping = True

        signal.signal(signal.SIGINT, stop)
        signal.signal(signal.SIGTERM, stop)
        is_under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        if self._policy.stops_on_hangup and not is_under_nohup:
            signal.signal(signal.SIGHUP, stop)

    def _restart_ended(self) -> None:
        """Clears away each child that has ended, and starts each one whose pause is over."""
        if self._policy.waits_for_orphans:
            self._collect_ended()
        for child in self._children:
            if child in self._kill_at:
                if child.exit_code() is not None or time.monotonic() > self._kill_at[child]:
                    child.clear_away()
                    del self._kill_at[child]
            elif child.pid and (code := child.exit_code()) is not None:
                log.error("%s ended with code %s%s", child.name, code, _cause(child, code))
                self.exit_codes[child] = code
                child.clear_away()
                self._plan_restart(child)
            is_wanted = child.pid is None and child not in self._resting
            if is_wanted and time.monotonic() >= self._start_at[child]:
                self._start_at[child] = time.monotonic()
                self._start(child)

    def _start(self, child: Child) -> None:
        try:
            child.start()
        except OSError as error:  # as while its program is upgraded, or memory is short
            log.error("%s cannot be started: %s", child.name, error)
            self._plan_restart(child)

    def _plan_restart(self, child: Child) -> None:
        if time.monotonic() - self._start_at[child] > STEADY_SECONDS:
            self._pause[child] = self._policy.shortest_pause
        else:
            self._pause[child] = min(2 * self._pause[child], self._policy.longest_pause)
        self._start_at[child] = time.monotonic() + self._pause[child]

    def _stop(self, children: Sequence[Child]) -> None:
        """Asks them all to stop at once, and kills whatever is left of them at the time limit."""
        running = [child for child in children if child.pid]
        deadline = time.monotonic() + self._policy.stop_seconds
        for child in running:
            child.send(signal.SIGTERM)
        for child in running:
            child.wait(max(0, deadline - time.monotonic()))
            child.clear_away()

    def _wait_for_orphans(self) -> None:
        deadline = time.monotonic() + self._policy.stop_seconds
        while self._collect_ended() and time.monotonic() < deadline:
            time.sleep(0.02)

    def _collect_ended(self) -> bool:
        """Collects every child and orphan that has ended. Returns whether any still runs."""
        children = {child.pid: child for child in self._children if child.pid}
        try:
            while ended := os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT):
                if ended.si_pid in children:
                    children.pop(ended.si_pid).wait()  # so that it learns its exit code
                else:
                    os.waitpid(ended.si_pid, 0)
        except ChildProcessError:
            return False
        return True


def _cause(child: Child, code: int) -> str:
    """What is known of why a child has ended, as the end of a sentence."""
    if code == -signal.SIGKILL:
        return ": it was killed, as happens when memory runs out"
    words = signal.strsignal(-code) if code < 0 else child.last_words()
    return f": {words}" if words else ""
