"""Decides which JVM serves a request, and keeps those that may serve another.

A JVM serves one build of one submission, and is then closed. Once it has seen hidden data, it
takes no visible data. A spare is one that has run only our own code.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Generic, Protocol, TypeVar

from sandbox.errors import CancelledError
from sandbox.jail.workspace import Workspace
from sandbox.jvm.jailed_jvm import JailedJvm
from sandbox.sandbox import Sandbox

KEPT_JVMS = 2
"""Shrinking goes back and forth between a submission and the reference."""
RUNS_PER_JVM = 60
"""Each run leaves a class loader behind, and perhaps a thread that has called `System.exit`."""

AnyJvm = TypeVar("AnyJvm", bound=JailedJvm)
StartedJvm = TypeVar("StartedJvm", bound=JailedJvm, covariant=True)


class Spec(Protocol[StartedJvm]):
    """All that is fixed when a JVM starts. JVMs with equal ones can stand in for each other."""

    @property
    def is_for_large_data(self) -> bool:
        """Whether it serves one run, and is neither kept nor started beforehand."""

    def start(self, sandbox: Sandbox) -> StartedJvm: ...


class Pool(Generic[AnyJvm]):
    """The JVMs of one framework in a workspace. Threads that ask for one take turns."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._kept: dict[object, tuple[Spec[AnyJvm], AnyJvm]] = {}
        """By the build that each serves, the one used longest ago first."""
        self._spare: tuple[Spec[AnyJvm], AnyJvm] | None = None
        self._borrowed: AnyJvm | None = None
        self._last_started: Spec[AnyJvm] | None = None
        self._has_lost_a_spare = False
        """Whether one has ended by itself since the last submission."""

    @property
    def has_spare(self) -> bool:
        return self._spare is not None

    @contextmanager
    def borrowed(
        self, sandbox: Sandbox, spec: Spec[AnyJvm], owner: object, *, is_hidden: bool = False
    ) -> Iterator[AnyJvm]:
        """Yields a JVM that nobody but `owner` has used, and keeps it if it is still fit."""
        with self._turn:
            jvm = self._own(owner, spec, is_hidden) or self._unused(sandbox, spec)
            jvm.has_seen_hidden_data |= is_hidden
            self._borrowed = jvm
            try:
                yield jvm
                if jvm.is_cancelled:
                    raise CancelledError
            except BaseException as error:
                jvm.close()
                if jvm.is_cancelled and isinstance(error, Exception):
                    raise CancelledError from error
                raise
            finally:
                self._borrowed = None
            if jvm.is_reusable and jvm.runs < RUNS_PER_JVM and not spec.is_for_large_data:
                self._kept[owner] = (spec, jvm)
                if len(self._kept) > KEPT_JVMS:
                    self._kept.pop(next(iter(self._kept)))[1].close()
            else:
                jvm.close()

    def cancel(self) -> None:
        """Stops the JVM that is borrowed, whose borrower then meets `CancelledError`."""
        if jvm := self._borrowed:
            jvm.is_cancelled = True
            jvm.jail.stop()

    def end_used(self) -> None:
        """Closes every JVM that has served a submission."""
        with self._turn:
            while self._kept:
                _, (_, jvm) = self._kept.popitem()
                jvm.close()

    def keep_spare(self, sandbox: Sandbox, spec: Spec[AnyJvm] | None) -> None:
        """Has such a JVM warm up for the next submission, and does not wait. None closes it."""
        with self._turn:
            # Whatever ended it would end the next, and each costs many seconds of warming.
            self._has_lost_a_spare |= self._spare is not None and not self._spare[1].jail.alive
            spare = self._take_spare(spec)
            if spec is None or self._has_lost_a_spare:
                return
            if spare is None:
                spare = spec.start(sandbox)
                spare.warm_up()
            self._spare = (spec, spare)

    def start_spare(self, sandbox: Sandbox) -> None:
        """Keeps a spare like the JVM that the last submission needed."""
        self.keep_spare(sandbox, self._last_started)

    def close(self) -> None:
        self.end_used()
        self._take_spare(None)

    def _own(self, owner: object, spec: Spec[AnyJvm], is_hidden: bool) -> AnyJvm | None:
        if owner not in self._kept:
            return None
        its_spec, jvm = self._kept.pop(owner)
        may_serve = its_spec == spec and (is_hidden or not jvm.has_seen_hidden_data)
        if may_serve and jvm.jail.alive and (jvm.runs == 0 or jvm.empty_scratch()):
            return jvm
        jvm.close()
        return None

    def _unused(self, sandbox: Sandbox, spec: Spec[AnyJvm]) -> AnyJvm:
        if spec.is_for_large_data:
            return spec.start(sandbox)
        self._last_started = spec
        self._has_lost_a_spare = False
        return self._take_spare(spec) or spec.start(sandbox)

    def _take_spare(self, spec: Spec[AnyJvm] | None) -> AnyJvm | None:
        """Gives up the spare: to the caller if it fits `spec`, and else by closing it."""
        if self._spare is None:
            return None
        (its_spec, spare), self._spare = self._spare, None
        if its_spec == spec and spare.jail.alive:
            return spare
        spare.close()
        return None


_BY_WORKSPACE: dict[Workspace, dict[type[JailedJvm], Pool[Any]]] = {}


def pool_of(sandbox: Sandbox, sort: type[AnyJvm]) -> Pool[AnyJvm]:
    """Gives the JVMs of one sort in a sandbox's workspace. They end when it is closed."""
    workspace = sandbox.workspace
    made: dict[type[JailedJvm], Pool[Any]] = {}
    pools = _BY_WORKSPACE.setdefault(workspace, made)
    if pools is made:
        workspace.at_close.callback(_close_pools, workspace)
    return pools.setdefault(sort, Pool())


def cancel_programs(sandbox: Sandbox) -> None:
    """Cancels whatever a sandbox's JVMs are doing for a submission. Any thread may call it."""
    for pool in list(_BY_WORKSPACE.get(sandbox.workspace, {}).values()):
        pool.cancel()


def _close_pools(workspace: Workspace) -> None:
    for pool in _BY_WORKSPACE.pop(workspace).values():
        pool.close()
