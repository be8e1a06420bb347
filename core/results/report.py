"""What grading a submission produces."""

from base64 import b64encode
from enum import StrEnum
from typing import Literal

from pydantic import Field

from core.base import Frozen
from core.results.details import RunDetails
from core.results.places import Cell, place_of
from core.text.display import decoded, printable, visible


class Verdict(StrEnum):
    """The outcome of a submission, or of one of its datasets."""

    ACCEPTED = "accepted"
    REJECTED = "rejected"
    WRONG_ANSWER = "wrong_answer"
    RUNTIME_ERROR = "runtime_error"
    TIME_LIMIT = "time_limit"
    MEMORY_LIMIT = "memory_limit"
    OUTPUT_LIMIT = "output_limit"
    SYSTEM_ERROR = "system_error"
    SKIPPED = "skipped"
    CHECKS_PASSED = "checks_passed"
    """All that can be said while every dataset's result is withheld."""

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


_NOT_FAILED = (Verdict.ACCEPTED, Verdict.SKIPPED)
_DIAGNOSABLE = (Verdict.WRONG_ANSWER, Verdict.RUNTIME_ERROR, Verdict.MEMORY_LIMIT)
MENDABLE_CODES = frozenset({"shebang", "line-endings", "bom"})
SCHEDULE_CODES = frozenset(
    {"value-order", "split-dependent", "combiner-repeats", "partition-dependent"}
)
"""Hints that grading gives when a solution fails under another schedule. They name no script."""


class Finding(Frozen):
    """Something that a check or a diagnosis says of a submission. An error rejects it."""

    code: str
    severity: Literal["error", "warning", "hint"] = "error"
    file: str | None = None
    line: int | None = None
    cell: Cell = None
    message: str

    @property
    def blocks(self) -> bool:
        return self.severity == "error"

    @property
    def place(self) -> str:
        return place_of(self.file or "", self.line, self.cell)

    @property
    def placed_message(self) -> str:
        """The message, after its file and line if it has them."""
        return f"{self.place}: {self.message}" if self.place else self.message


class DiffRow(Frozen):
    """One row that differs.

    A missing row has no `actual`, and an extra one no `expected`. Long rows are clipped.
    """

    expected: str | None
    actual: str | None


class Diff(Frozen):
    """How an output differs from the expected one: the counts, and the first few wrong rows."""

    matching: int
    changed: int = 0
    missing: int = 0
    extra: int = 0
    rows: tuple[DiffRow, ...] = ()
    reordered: bool = False
    """Every row is there, and `changed` counts the places that hold the wrong one."""
    truncated: bool = False
    """The output was so long that its end was counted as extra without being compared."""

    @property
    def differences(self) -> int:
        return self.changed + self.missing + self.extra


class Failure(Frozen):
    """A script that crashed or met a limit."""

    stage: str
    phase: str
    script: str
    message: str
    line: int | None = None
    cell: Cell = None
    source: str | None = None
    stderr: str = ""
    input_lines: tuple[str, ...] = ()
    """The line, or the few, on which it crashes."""
    is_worth_study: bool = Field(default=False, exclude_if=lambda is_so: not is_so)
    """Its kind may find the cause, although such a verdict is not diagnosed as a rule."""

    @property
    def place(self) -> str:
        return place_of(self.script, self.line, self.cell)

    @property
    def is_in_a_stage(self) -> bool:
        """Whether it came in a MapReduce phase, so that `stage` and `phase` are worth showing."""
        return self.phase in ("map", "combine", "reduce")

    @property
    def input_noun(self) -> str:
        """What `input_lines` are. A task of a whole program may be handed any record."""
        return "record" if self.phase == "task" else "input line"

    @property
    def shown_input(self) -> str:
        """`input_lines` with their white space drawn. A record is in quotes, which show that."""
        lines = self.input_lines if self.phase == "task" else map(visible, self.input_lines)
        return "\n".join(lines)

    @property
    def stage_title(self) -> str:
        """Names where it came: "stage count", or in a program that builds its own, "job 2"."""
        return self.stage if self.stage.startswith("job ") else f"stage {self.stage}"


class DatasetReport(Frozen):
    """How a submission did on one dataset."""

    name: str
    visible: bool
    verdict: Verdict
    seconds: float | None = None
    cpu_seconds: float | None = None
    diff: Diff | None = None
    failure: Failure | None = None
    message: str | None = None
    """What the problem's checker said, or the schedule under which a hidden dataset failed."""
    fingerprint: str | None = Field(default=None, exclude=True)
    """The same for two wrong outputs with the same rows."""

    def without_hidden_details(self) -> "DatasetReport":
        """Leaves only the name and the verdict of a hidden dataset.

        Anything else that a script can influence could carry hidden data.
        """
        if self.visible:
            return self
        return DatasetReport(name=self.name, visible=False, verdict=self.verdict)


class ExampleFile(Frozen):
    """One input file of a counterexample."""

    name: str
    text: str
    base64: str
    """The exact bytes, which need not be UTF-8."""

    @classmethod
    def of(cls, name: str, content: bytes) -> "ExampleFile":
        return cls(name=name, text=printable(decoded(content)), base64=b64encode(content).decode())


class Counterexample(Frozen):
    """A few lines of a large, visible dataset on which the scripts still go wrong."""

    dataset: str
    inputs: dict[str, ExampleFile]
    diff: Diff | None = None
    failure: Failure | None = None


class Report(Frozen):
    """The result of grading one submission."""

    verdict: Verdict
    engine: str | None = None
    python: str | None = None
    findings: tuple[Finding, ...] = ()
    datasets: tuple[DatasetReport, ...] = ()
    error: str | None = None
    """What went wrong on our side. It may quote data, so it is for staff."""
    counterexample: Counterexample | None = None
    details: RunDetails | None = Field(default=None, exclude=True)

    @property
    def diagnosable(self) -> DatasetReport | None:
        """The first failure on visible data, if experiments might explain it and none has yet."""
        failed = self._first_visible_failure()
        is_explained = any(each.file or each.code not in SCHEDULE_CODES for each in self.hints)
        if failed is None or is_explained:
            return None
        is_worth_study = failed.failure is not None and failed.failure.is_worth_study
        return failed if failed.verdict in _DIAGNOSABLE or is_worth_study else None

    @property
    def hints(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "hint"]

    @property
    def check_findings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity != "hint"]

    @property
    def mendable(self) -> bool:
        """Whether it was rejected for nothing but faults that `core.uploads.mend` removes."""
        codes = {finding.code for finding in self.findings if finding.blocks}
        return self.verdict is Verdict.REJECTED and codes <= MENDABLE_CODES

    def visible_part(self) -> "Report":
        """The report as it stood when the visible datasets had run."""
        datasets = tuple(dataset for dataset in self.datasets if dataset.visible)
        if self.verdict in (Verdict.REJECTED, Verdict.SYSTEM_ERROR):
            verdict: Verdict = self.verdict
        elif failed := self._first_visible_failure():
            verdict = failed.verdict
        else:
            verdict = Verdict.ACCEPTED
        return self.model_copy(update={"datasets": datasets, "verdict": verdict})

    def while_withheld(self) -> "Report":
        """What is shown while hidden results are withheld. Only what has run is called accepted."""
        part = self.visible_part()
        if part.verdict is Verdict.ACCEPTED and not part.datasets:
            return part.model_copy(update={"verdict": Verdict.CHECKS_PASSED})
        return part

    def without_hidden_details(self) -> "Report":
        """The report without hidden datasets' details, and without any error of ours."""
        datasets = tuple(dataset.without_hidden_details() for dataset in self.datasets)
        return self.model_copy(update={"datasets": datasets, "error": None})

    def _first_visible_failure(self) -> DatasetReport | None:
        for dataset in self.datasets:
            if dataset.visible and dataset.verdict not in _NOT_FAILED:
                return dataset
        return None
