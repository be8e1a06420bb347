"""One JVM in a jail of its own, which runs our launcher and serves at most one submission."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from core.jobs.limits import MB, Limits
from sandbox.errors import SandboxError
from sandbox.jail.program import Ending, ScriptRun
from sandbox.java.install import Launcher
from sandbox.jvm.request import Record, encoded
from sandbox.program_jail.limits import TreeLimits
from sandbox.program_jail.setup import REPORTS, REQUESTS, Setup, with_link_targets
from sandbox.sandbox import Sandbox

HADOOP_HEAP_MB = 96
"""The heap that Hadoop and the compiler take for themselves, on top of a problem's limit."""
OUTSIDE_HEAP_MB = 256
"""For classes, compiled code, stacks and buffers."""
LOADING_CPU_SECONDS = 2
"""What a cold JVM takes to load Hadoop, on top of a problem's limit."""

MOST_FIELDS = 300_000
"""In all the records of one reply. The launcher itself keeps far below this."""

_OUT_OF_MEMORY_EXIT = 87
_EMPTYING = Limits(cpu_seconds=10)
_START_SECONDS = 900
"""A slow lane gets a core only when no other wants it."""
_ALWAYS = (
    "-Dmapgrade.jailed=true",
    "-Dfile.encoding=UTF-8",
    "-Duser.timezone=UTC",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Djava.net.preferIPv4Stack=true",
    "-XX:-UsePerfData",
    "-XX:+DisableAttachMechanism",
    "-XX:-UseContainerSupport",
    "-XX:ActiveProcessorCount=2",
    "-XX:+DisplayVMOutputToStderr",
    "-XX:-OmitStackTraceInFastThrow",
    "-Xlog:disable",
    "-Xss8m",
)


@dataclass(frozen=True)
class JvmSize:
    """What a JVM is started for. It cannot be changed afterwards."""

    memory_mb: int
    is_for_large_data: bool = False

    @property
    def heap_mb(self) -> int:
        return self.memory_mb + HADOOP_HEAP_MB

    @property
    def options(self) -> tuple[str, ...]:
        heap = (f"-Xmx{self.heap_mb}m", f"-Dmapgrade.heap.mb={self.heap_mb}")
        if self.is_for_large_data:
            return (*heap, f"-Xms{self.heap_mb}m", f"-Xmn{min(64, self.heap_mb // 8)}m")
        # On small data, the optimising compiler would cost more than it saves.
        return (*heap, "-Xms96m", "-Xmn32m", "-XX:TieredStopAtLevel=1")


@dataclass(frozen=True)
class Reply:
    """How one request went: what the jail measured, and what the launcher said."""

    script_run: ScriptRun
    records: list[Record]

    def of_kind(self, kind: str) -> list[Record]:
        return [record for record in self.records if record.kind == kind]


class Jvm:
    """A launcher that waits for requests. Making one does not wait for it to start."""

    def __init__(self, sandbox: Sandbox, launcher: Launcher, size: JvmSize) -> None:
        self.launcher = launcher
        self.size = size
        self.runs = 0
        """How often it has been asked to run a student's code."""
        self.is_reusable = True
        self.has_seen_hidden_data = False
        self._is_ready = False
        runtime = launcher.runtime
        options = (*_ALWAYS, *size.options, f"-XX:SharedArchiveFile={launcher.archive}")
        self.jail = sandbox.start_jail(
            Setup(
                command=(*launcher.java, *options, "mapgrade.Launcher", REQUESTS, REPORTS),
                runtime=(*with_link_targets(runtime.java_home), *runtime.folders, launcher.folder),
            )
        )

    def warm_up(self) -> None:
        """Has it compile and run a program of ours, in the background."""
        self.jail.send(b"warm\n")

    def ask(
        self,
        name: str,
        fields: Iterable[tuple[str, object]],
        limits: Limits,
        script: str,
        input_bytes: int = 0,
    ) -> Reply:
        """Sends a request, and waits until it is done or the jail has ended."""
        self._await_start()
        self.is_reusable = False
        self._begin(limits, input_bytes)
        self.jail.send(encoded(name, fields).encode() + b"\n")
        records: list[Record] = []
        field_count = 0
        while (line := self.jail.receive()) is not None:
            field_count += line.count(b"&") + 1
            if field_count > MOST_FIELDS:
                self.jail.stop()
                return Reply(replace(self.jail.wait("program", script), ending=Ending.OUTPUT), [])
            records.append(Record(line))
            if records[-1].kind == "done":
                script_run = self.jail.measure("program", script)
                is_fit = script_run.ending is Ending.OK
                self.is_reusable = is_fit and records[-1].is_true("reusable")
                return Reply(script_run, records)
        script_run = self.jail.wait("program", script)
        if script_run.ending is Ending.CRASH and script_run.exit_code == _OUT_OF_MEMORY_EXIT:
            script_run = replace(script_run, ending=Ending.MEMORY)
        return Reply(script_run, records)

    def empty_scratch(self) -> bool:
        """Has it delete what the last run left. False if the next would still find a difference.

        This is a request of its own, so that a run's allowance of space starts from nothing.
        """
        self._begin(_EMPTYING)
        self.jail.send(b"empty\n")
        return Record(self.jail.receive() or b"").kind == "emptied"

    def close(self) -> None:
        self.jail.close()

    def _begin(self, limits: Limits, input_bytes: int = 0) -> None:
        tree_limits = replace(
            TreeLimits.of(limits, input_bytes),
            memory_bytes=(self.size.heap_mb + OUTSIDE_HEAP_MB) * MB,
            cpu_seconds=limits.cpu_seconds + LOADING_CPU_SECONDS,
        )
        self.jail.begin(tree_limits)

    def _await_start(self) -> None:
        """Waits for the launcher's first word. Until then, any failure is our own."""
        if not self._is_ready:
            if self.jail.receive(_START_SECONDS) is None:
                self.jail.stop()
                said = self.jail.wait().stderr[-2000:].decode(errors="replace")
                raise SandboxError(f"The JVM did not start: {said}")
            self._is_ready = True
