"""What grading a submission produces."""

from base64 import b64encode
from collections.abc import Iterable
from enum import StrEnum
from typing import Literal

from pydantic import Field

from core.base import Frozen
from core.results.details import RunDetails
from core.results.diff import Diff
from core.results.failure import Failure
from core.results.places import Cell, place_of
from core.text.display import decoded, printable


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

    @property
    def step_label(self) -> str:
        """Its words for one step of grading. Only a whole submission is called accepted."""
        return "Passed" if self is Verdict.ACCEPTED else self.label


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


def scored_name(dataset: str, criterion: str) -> str:
    """Names a criterion's points on one dataset. No name of either has a slash."""
    return f"{dataset}/{criterion}"


class CriterionReport(Frozen):
    """How a submission did on one criterion, such as a counter, on one dataset."""

    name: str
    verdict: Verdict
    has_points: bool = False
    """It has points of its own. Otherwise the dataset's points need it."""
    message: str | None = None
    diff: Diff | None = None
    failure: Failure | None = None
    """What stopped the job under another schedule."""

    @property
    def has_passed(self) -> bool:
        return self.verdict is Verdict.ACCEPTED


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
    criteria: tuple[CriterionReport, ...] = Field(default=(), exclude_if=lambda some: not some)
    output_verdict: Verdict | None = Field(default=None, exclude_if=lambda one: one is None)
    """Beside `criteria`, the verdict on the output alone. `verdict` covers them all."""

    @property
    def verdict_on_output(self) -> Verdict:
        return self.output_verdict or self.verdict

    @property
    def own_verdict(self) -> Verdict:
        """The verdict on all that the dataset's own points need."""
        needed = (each.verdict for each in self.criteria if not each.has_points)
        return _together([self.verdict_on_output, *needed])

    @property
    def earns_own_points(self) -> bool:
        return self.own_verdict is Verdict.ACCEPTED

    @property
    def passed(self) -> list[str]:
        """The names whose points it earns: the dataset's own, and those of its criteria."""
        own = [self.name] if self.earns_own_points else []
        earning = (each for each in self.criteria if each.has_points and each.has_passed)
        return [*own, *(scored_name(self.name, each.name) for each in earning)]

    @property
    def label(self) -> str:
        """Its verdict in words."""
        if self.verdict is Verdict.SKIPPED and self.passed:
            return "Partly skipped"
        return self.verdict.step_label

    @property
    def shows_criteria(self) -> bool:
        """Whether it has criteria, and was not skipped altogether."""
        return bool(self.criteria) and (self.verdict is not Verdict.SKIPPED or bool(self.passed))

    def with_criteria(self, reports: Iterable[CriterionReport]) -> "DatasetReport":
        """Gives the report with these criteria, and with the verdict that follows from them."""
        criteria = tuple(reports)
        output = self.verdict_on_output
        return self.model_copy(
            update={
                "criteria": criteria,
                "output_verdict": output if criteria else None,
                "verdict": _together([output, *(each.verdict for each in criteria)]),
            }
        )

    def verdicts_alone(self) -> "DatasetReport":
        """Leaves only the verdicts that decide points."""
        bare = DatasetReport(name=self.name, visible=self.visible, verdict=self.own_verdict)
        return bare.with_criteria(
            CriterionReport(name=each.name, verdict=each.verdict, has_points=True)
            for each in self.criteria
            if each.has_points
        )

    def without_hidden_details(self) -> "DatasetReport":
        """Leaves only the name and the verdicts of a hidden dataset.

        Anything else that a script can influence could carry hidden data.
        """
        return self if self.visible else self.verdicts_alone()


def _together(verdicts: list[Verdict]) -> Verdict:
    """Gives the first failure. With none, it is accepted unless something was skipped."""
    unfailed = Verdict.SKIPPED if Verdict.SKIPPED in verdicts else Verdict.ACCEPTED
    return next((each for each in verdicts if each not in _NOT_FAILED), unfailed)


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
        """The first failed output on visible data, if experiments might yet explain it."""
        visible = (each for each in self.datasets if each.visible)
        failed = next((each for each in visible if each.verdict_on_output not in _NOT_FAILED), None)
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
