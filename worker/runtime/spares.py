"""Has each kind of job keep a process warm for the next submission, while a slot is idle."""

import logging
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from core.course.open_problems import open_versions
from core.db.base import now
from core.db.floods import owners_with_work
from core.db.runtimes import Installed
from core.jobs.frameworks import framework_of
from core.jobs.limits import MB
from core.services import Services
from problems.kinds.table import MANIFESTS
from problems.problem import Problem
from sandbox.errors import CancelledError, SandboxError
from sandbox.sandbox import Sandbox
from sandbox.streaming.engine import Engine
from worker.kinds.table import RUNNERS, runner_type
from worker.runtime.yielding import CORES_FOR_A_SLOT
from worker.tasks.stored_data import open_version

RUNNER_TYPES = {kind: runner_type(kind) for kind in RUNNERS}
"""A worker imports them all before it forks, so that no submission waits for that."""
LOOK_SECONDS = 5
"""How often an idle slot asks which problems are open, since no message says when one opens."""
BUSY_LOOK_SECONDS = 1
"""How often it asks whether the cores have become free."""
SHARE_OF_MEMORY = 1 / 4
"""The most that one kind's spares take, over all the slots of a worker."""
_CLOSING_SECONDS = 3
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")

log = logging.getLogger(__name__)


class SpareKeeper:
    """Tends the spares of one slot, on a thread of its own, whenever the slot has nothing to do."""

    def __init__(
        self,
        services: Services,
        installed: Callable[[], Installed],
        idle_engine: Callable[[], Engine | None],
        slot_number: int = 1,
    ) -> None:
        """`idle_engine` gives the slot's engine, or None if it has none or a row waits for it."""
        self._services = services
        self._installed = installed
        self._idle_engine = idle_engine
        # The first slots get the room, so that a small machine with many slots has a few spares.
        self._room_mb = memory_mb() * SHARE_OF_MEMORY / slot_number
        self._is_held_off = False
        self._awaits_cores = False
        self._is_due = threading.Event()
        self._is_closed = False
        self._thread = threading.Thread(target=self._keep_looking, daemon=True)

    def start(self) -> None:
        self._thread.start()

    @contextmanager
    def held_off(self) -> Iterator[None]:
        """Starts no spare while the slot works: beside a row, that costs more than it saves."""
        self._is_held_off = True
        try:
            yield
        finally:
            self._is_held_off = False
            self._is_due.set()

    def close(self) -> None:
        self._is_closed = True
        self._is_due.set()
        if self._thread.is_alive():
            self._thread.join(_CLOSING_SECONDS)

    def tend(self) -> None:
        """Tells each kind which of its problems the next submission is likely to be for.

        No row ever waits for this, since a kind may first have to build or unpack something.
        """
        self._awaits_cores = not self._is_held_off and self._are_cores_needed()
        if self._is_held_off or self._awaits_cores or (engine := self._idle_engine()) is None:
            return
        for kind, runner in RUNNER_TYPES.items():
            has_room = 0 < runner.spare_mb <= self._room_mb
            problem, sandbox = (has_room and self._likeliest(kind, engine)) or (None, engine)
            if not self._is_held_off:
                with suppress(SandboxError):  # the kind's next submission meets it again
                    runner.keep_spare(sandbox, problem)

    def _keep_looking(self) -> None:
        while not self._is_closed:
            self._is_due.clear()
            try:
                self.tend()
            except CancelledError:  # it was still at work when the slot gave up a flood's run
                pass
            except Exception as error:  # grading needs no spare, and the next round tries again
                log.warning("No spare could be kept: %s", error)
            if not self._is_closed:
                self._is_due.wait(BUSY_LOOK_SECONDS if self._awaits_cores else LOOK_SECONDS)

    def _are_cores_needed(self) -> bool:
        """Whether submissions, in either lane, could use all the cores.

        Warming costs several times the CPU that it saves, so it pays only on idle cores.
        """
        enough = max(1, len(os.sched_getaffinity(0)) // CORES_FOR_A_SLOT)
        installed = self._installed()
        with self._services.session() as db:
            return len(list(islice(owners_with_work(db, installed), enough))) == enough

    def _likeliest(self, kind: str, engine: Engine) -> tuple[Problem, Sandbox] | None:
        """Opens the kind's likeliest problem among those that this worker can run."""
        installed = self._installed()
        framework = MANIFESTS[kind].framework
        engines = [each for each in installed.engines if framework_of(each) is framework]
        if not engines:
            return None
        with self._services.session() as db:
            versions = open_versions(db, now(), engines)
        for version in versions:
            if version.python in installed.pythons:
                problem, runner = open_version(self._services, version, lambda: engine)
                if problem.manifest.kind == kind:
                    return problem, runner.sandbox
        return None


def memory_mb() -> int:
    """Gives the machine's memory, or its container's limit if that is less."""
    size = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    with suppress(OSError, ValueError):  # without a limit, the file is missing or says "max"
        size = min(size, int(_CONTAINER_LIMIT.read_text()))
    return size // MB
