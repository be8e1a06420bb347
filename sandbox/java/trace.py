"""What the launcher said of one run of `main`: its jobs, and what was thrown.

The student's code shares the launcher's JVM, so all of it is a claim. It words a report and can
fail a run, but it lifts no limit.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sandbox.jvm.request import Record, whole_number
from sandbox.jvm.thrown import LONGEST_NAME, Cause, Frame, causes_of, frames_of

_PHASES = ("map", "reduce", "submit", "main")
_COMBINING = ("CombinerRunner", "combineAndSpill")


@dataclass(frozen=True)
class Thrown:
    """What failed a job, or else what left `main`."""

    job: int | None
    phase: str
    """ "map", "combine", "reduce", "main", or "submit" for a job that failed outside its tasks."""
    causes: list[Cause]
    """The outermost first. There are none if a task called `System.exit`."""
    input_line: str | None = None
    input_file: str | None = None


@dataclass(frozen=True)
class JobTrace:
    """One job that the program submitted."""

    number: int
    name: str
    succeeded: bool
    classes: dict[str, str]
    """Those that the program set, by what they are for: "mapper", "map_key" and so on."""
    reducers: int
    inputs: list[str]
    output: str
    counters: dict[str, int]
    """Hadoop's own by name, such as MAP_INPUT_RECORDS, and the program's as "group: name"."""


@dataclass
class Trace:
    """One run of `main`."""

    jobs: list[JobTrace] = field(default_factory=list)
    thrown: Thrown | None = None
    exit_code: int | None = None
    """0 if `main` returned. None if it threw, or the JVM ended without a word."""
    exit_frames: list[Frame] = field(default_factory=list)
    """Where `System.exit` was called."""
    written: list[str] = field(default_factory=list)
    """The files that it left. They are listed only if its answer is missing."""
    all_records: Sequence[Record] = ()

    def records(self, kind: str) -> list[dict[str, str]]:
        """Gives the records of one kind, such as an experiment adds."""
        return [record.as_dict() for record in self.of_kind(kind)]

    def of_kind(self, kind: str) -> list[Record]:
        return [record for record in self.all_records if record.kind == kind]


def read_trace(records: Sequence[Record]) -> Trace:
    """Puts a run's records together."""
    trace = Trace(all_records=records)
    ends = {record.number("number"): record for record in trace.of_kind("job-end")}
    for start in trace.of_kind("job"):
        trace.jobs.append(_job(start, ends.get(start.number("number"), Record(b""))))
    for record in trace.of_kind("exit")[:1]:
        trace.exit_code = record.number("code")
        trace.exit_frames = frames_of(record)
    for record in trace.of_kind("thrown")[:1]:
        trace.thrown = _thrown(record, causes_of(records))
    return trace


def _job(start: Record, end: Record) -> JobTrace:
    return JobTrace(
        number=start.number("number"),
        name=start.text("name")[:LONGEST_NAME],
        succeeded=end.is_true("succeeded"),
        classes=dict(zip(start.all("role"), start.all("class"), strict=False)),
        reducers=start.number("reducers"),
        inputs=start.all("input"),
        output=start.text("output"),
        counters=dict(zip(end.all("counter"), map(whole_number, end.all("value")), strict=False)),
    )


def _thrown(record: Record, causes: list[Cause]) -> Thrown:
    phase = record.text("phase") if record.text("phase") in _PHASES else "main"
    calls = {f"{each.class_name}.{each.method}" for cause in causes for each in cause.frames}
    if phase != "main" and any(sign in call for call in calls for sign in _COMBINING):
        phase = "combine"
    # Spilling goes on beside the mapper, so the record in hand has nothing to do with its failure.
    is_spill = any(cause.message == "Spill failed" for cause in causes)
    input_line = record.get("input_line") if phase == "map" and not is_spill else None
    return Thrown(record.number("job") or None, phase, causes, input_line, record.get("input_file"))
