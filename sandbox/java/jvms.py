"""Decides which JVM serves a request, and keeps those that may serve another.

A JVM serves one build of one submission, and is then closed. Once it has seen hidden data, it
takes no visible data. A spare is one that has run only our own code.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from sandbox.jail.workspace import Workspace
from sandbox.java.install import Launcher
from sandbox.java.jvm import Jvm, JvmSize
from sandbox.sandbox import Sandbox

KEPT_JVMS = 2
"""Shrinking goes back and forth between a submission and the reference."""
RUNS_PER_JVM = 60
"""Each run leaves a class loader behind, and perhaps a thread that has called `System.exit`."""


class Jvms:
    """The JVMs of one workspace. Several threads may ask for one, and they take turns."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._kept: dict[object, Jvm] = {}
        """By the build that each serves, the one used longest ago first."""
        self._spare: Jvm | None = None
        self._last_started: tuple[Launcher, JvmSize] | None = None

    @contextmanager
    def borrowed(
        self,
        sandbox: Sandbox,
        launcher: Launcher,
        size: JvmSize,
        owner: object,
        *,
        is_hidden: bool = False,
    ) -> Iterator[Jvm]:
        """Yields a JVM that nobody but `owner` has used, and keeps it if it is still fit."""
        with self._turn:
            jvm = self._own(owner, size, is_hidden) or self._unused(sandbox, launcher, size)
            jvm.has_seen_hidden_data |= is_hidden
            try:
                yield jvm
            except BaseException:
                jvm.close()
                raise
            if jvm.is_reusable and jvm.runs < RUNS_PER_JVM and not size.is_for_large_data:
                self._kept[owner] = jvm
                if len(self._kept) > KEPT_JVMS:
                    self._kept.pop(next(iter(self._kept))).close()
            else:
                jvm.close()

    def end_used(self) -> None:
        """Closes every JVM that has served a submission."""
        with self._turn:
            while self._kept:
                self._kept.popitem()[1].close()

    def start_spare(self, sandbox: Sandbox) -> None:
        """Warms a JVM up for the next submission, of the size that the last one needed."""
        with self._turn:
            if self._spare is None and self._last_started:
                self._spare = Jvm(sandbox, *self._last_started)
                self._spare.warm_up()

    def close(self) -> None:
        self.end_used()
        if self._spare:
            self._spare.close()
            self._spare = None

    def _own(self, owner: object, size: JvmSize, is_hidden: bool) -> Jvm | None:
        jvm = self._kept.pop(owner, None)
        if jvm is None:
            return None
        may_serve = jvm.size == size and (is_hidden or not jvm.has_seen_hidden_data)
        if may_serve and jvm.jail.alive and (jvm.runs == 0 or jvm.empty_scratch()):
            return jvm
        jvm.close()
        return None

    def _unused(self, sandbox: Sandbox, launcher: Launcher, size: JvmSize) -> Jvm:
        if not size.is_for_large_data:
            self._last_started = (launcher, size)
            spare, self._spare = self._spare, None
            if spare and (spare.launcher, spare.size) == (launcher, size) and spare.jail.alive:
                return spare
            if spare:
                spare.close()
        return Jvm(sandbox, launcher, size)


_BY_WORKSPACE: dict[Workspace, Jvms] = {}


def jvms_of(sandbox: Sandbox) -> Jvms:
    """Gives the JVMs of a sandbox's workspace. They end when it is closed."""
    workspace = sandbox.workspace
    made = Jvms()
    jvms = _BY_WORKSPACE.setdefault(workspace, made)
    if jvms is made:
        workspace.at_close.callback(lambda: _BY_WORKSPACE.pop(workspace).close())
    return jvms
