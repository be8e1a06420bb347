"""One JVM in a jail of its own, which runs a launcher of ours and serves at most one submission."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from core.jobs.limits import Limits
from sandbox.errors import SandboxError
from sandbox.jail.program import Ending, ScriptRun
from sandbox.jvm.request import Record, encoded
from sandbox.program_jail.jail import ProgramJail
from sandbox.program_jail.limits import TreeLimits

MOST_FIELDS = 300_000
"""In all the records of one reply. A launcher itself keeps far below this."""
# With -Xrs, SIGTERM ends a JVM at once. Shutdown hooks would first fail the program's jobs.
JAILED_OPTIONS = ("-Dmapgrade.jailed=true", "-XX:+DisableAttachMechanism", "-Xrs")
PORTABLE_OPTIONS = (
    "-Dfile.encoding=UTF-8",
    "-Duser.timezone=UTC",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Djava.net.preferIPv4Stack=true",
    "-XX:-UsePerfData",
    "-XX:-UseContainerSupport",
    "-XX:ActiveProcessorCount=2",
    "-XX:+DisplayVMOutputToStderr",
    "-XX:-OmitStackTraceInFastThrow",
    "-Xlog:disable",
    "-Xss8m",
)
"""With these, a JVM behaves in the same way on every worker, and prints nothing of its own."""

_OUT_OF_MEMORY_EXIT = 87
_EMPTYING = Limits(cpu_seconds=10)
_START_SECONDS = 900
"""A slow lane gets a core only when no other wants it."""

Fields = Iterable[tuple[str, object]]


@dataclass(frozen=True)
class Reply:
    """How one request went: what the jail measured, and what the launcher said."""

    script_run: ScriptRun
    records: list[Record]

    def of_kind(self, kind: str) -> list[Record]:
        return [record for record in self.records if record.kind == kind]


class JailedJvm:
    """A launcher that waits for requests. Making one does not wait for it to start."""

    def __init__(self, jail: ProgramJail) -> None:
        self.jail = jail
        self.runs = 0
        """How often it has been asked to run a student's code."""
        self.is_reusable = True
        self.has_seen_hidden_data = False
        self.is_cancelled = False
        self._is_ready = False

    def warm_up(self) -> None:
        """Has it run programs of ours, in the background."""
        raise NotImplementedError

    def tree_limits(self, limits: Limits, input_bytes: int) -> TreeLimits:
        """Adds what the framework takes for itself to a problem's limits."""
        raise NotImplementedError

    def ask(
        self, name: str, fields: Fields, limits: Limits, script: str, input_bytes: int = 0
    ) -> Reply:
        """Sends a request, and waits until it is done or the jail has ended."""
        if not self._is_ready:
            self.await_start()
            self._is_ready = True
        self.is_reusable = False
        self.jail.begin(self.tree_limits(limits, input_bytes))
        self.send(name, fields)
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

    def send(self, name: str, fields: Fields = ()) -> None:
        self.jail.send(encoded(name, fields).encode() + b"\n")

    def empty_scratch(self) -> bool:
        """Has it delete what the last run left. False if the next would still find a difference.

        This is a request of its own, so that a run's allowance of space starts from nothing.
        """
        self.jail.begin(self.tree_limits(_EMPTYING, 0))
        self.send("empty")
        return Record(self.jail.receive() or b"").kind == "emptied"

    def await_start(self) -> None:
        """Waits until the launcher can serve its first request."""
        self.ready_record()

    def ready_record(self) -> Record:
        """Cuts any warming short, and waits for "ready", so that none of the warming is charged.

        Until then only our own code has run, so any failure is our own. Other records may come
        first: a program that warms the JVM reports its error as any does.
        """
        self.send("settle")
        while (line := self.jail.receive(_START_SECONDS)) is not None:
            if (record := Record(line)).kind == "ready":
                return record
        self.jail.stop()
        ended = self.jail.wait()
        said = ended.stderr[-2000:].decode(errors="replace")
        raise SandboxError(f"The JVM did not start ({ended.ending}): {said}")

    def close(self) -> None:
        self.jail.close()
