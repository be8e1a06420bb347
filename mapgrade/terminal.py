"""Prints reports, and what verifying finds, for a person."""

from typing import NoReturn

import typer

from core.api import SubmissionStatus
from core.results.diff import Diff
from core.results.diff_view import view_of
from core.results.failure import Failure
from core.results.report import CriterionReport, DatasetReport, Finding, Report, Verdict
from core.results.verification import Remark
from core.text.display import Span
from mapgrade.options import Exit
from mapgrade.printing import Styled, say, say_json, say_styled
from mapgrade.standing import print_standing

INDENT = 4
CRITERION_INDENT = 2
_SIGNS = {
    Verdict.ACCEPTED: Styled("✓ ", "green"),
    Verdict.CHECKS_PASSED: Styled("- ", "cyan"),
    Verdict.SKIPPED: Styled("- ", "dim"),
}
_FAILED = Styled("✗ ", "red")
_SEVERITY_STYLES = {"error": "red", "warning": "yellow", "hint": "cyan"}
_EXITS = {
    None: Exit.ACCEPTED,
    Verdict.ACCEPTED: Exit.ACCEPTED,
    Verdict.SYSTEM_ERROR: Exit.SYSTEM_ERROR,
}


class ReportPrinter:
    """Prints the verdict as soon as there is one, and what explains it when that is known."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._has_verdict = False

    def verdict(self, report: Report) -> None:
        """Prints the checks, the datasets and the verdict, once. In JSON it prints nothing."""
        if not (self._as_json or self._has_verdict):
            self._has_verdict = True
            _print_verdict(report)

    def finish(self, report: Report) -> NoReturn:
        """Prints the rest of the report, and ends the command with the verdict's exit code."""
        if self._as_json:
            say_json(report.model_dump(mode="json"))
        elif report.verdict:
            self.verdict(report)
            _print_causes(report)
        raise typer.Exit(_EXITS.get(report.verdict, Exit.NOT_ACCEPTED))


def print_step(title: str, has_passed: bool) -> None:
    """Prints one step of verifying a problem, with a tick or a cross."""
    say_styled(_SIGNS[Verdict.ACCEPTED] if has_passed else _FAILED, title)


def print_remark(remark: Remark) -> None:
    """Prints a fault or a note from verifying a problem, with its evidence and advice."""
    label = Styled("" if remark.is_fault else "note ", "yellow")
    say_styled(label, remark.message, indent=INDENT)
    if remark.failure:
        print_failure(remark.failure)
        print_input_lines(remark.failure, INDENT)
    if remark.diff:
        _print_diff(remark.diff, whose="printed")
    if remark.advice and (remark.failure or remark.diff):
        say()
    for sentence in remark.advice:
        say_styled(sentence, indent=INDENT)


def print_failure(failure: Failure, stderr: bool = False) -> None:
    """Prints where a script failed, why, and its stderr."""
    heading = failure.place
    if failure.is_in_a_stage:
        title = failure.stage_title
        heading = f"{title[0].upper()}{title[1:]}, {failure.phase}: {heading}"
    paragraphs = [
        Styled(heading, "bold"),
        Styled(failure.message, ""),
    ]
    if failure.stderr.strip():
        paragraphs.append(Styled(failure.stderr.rstrip(), "dim"))
    for paragraph in paragraphs:
        say_styled(paragraph, indent=INDENT, stderr=stderr)


def _print_verdict(report: Report) -> None:
    blocked = any(finding.blocks for finding in report.findings)
    if report.verdict is not Verdict.SYSTEM_ERROR:
        say_styled(*_heading("checks", Verdict.REJECTED if blocked else Verdict.ACCEPTED))
    for finding in report.check_findings:
        _print_finding(finding)
    for dataset in report.datasets:
        _print_dataset(dataset)
    if report.error:
        say(report.error)
    style = _SIGNS.get(report.verdict, _FAILED).style
    say()
    label = report.verdict.label
    if isinstance(report, SubmissionStatus):
        label = report.label or label
    say_styled(Styled(label, f"bold {style}"), Styled(_runtime(report), "dim"))
    if isinstance(report, SubmissionStatus):
        print_standing(report)
    if report.verdict is Verdict.CHECKS_PASSED:
        say("Every dataset is hidden. Its results come when the assignment's are released.")


def _runtime(report: Report) -> str:
    if report.engine and report.engine.startswith("java"):
        return "  (Java on Hadoop)"
    if report.engine and report.engine.startswith("spark"):
        return "  (Spark)"
    return f"  ({report.engine} engine, Python {report.python})" if report.python else ""


def _print_causes(report: Report) -> None:
    if report.hints:
        say_styled(Styled("\nWhy", "bold"))
    for finding in report.hints:
        _print_finding(finding)
    for dataset in report.datasets:
        if dataset.failure:
            print_input_lines(dataset.failure, 0)
    if example := report.counterexample:
        for name, file in example.inputs.items():
            heading = f"\nIt still goes wrong on this much of {example.dataset}'s {name}"
            say_styled(Styled(heading, "bold"))
            say(file.text.removesuffix("\n"))  # not indented, so that it can be copied
        if example.diff:
            _print_diff(example.diff)


def print_input_lines(failure: Failure, indent: int, stderr: bool = False) -> None:
    """Prints what a script crashes on, if that is known."""
    if failure.input_lines:
        say_styled(Styled(f"\n{failure.script} crashes on", "bold"), indent=indent, stderr=stderr)
        say_styled(failure.shown_input, indent=indent + INDENT, stderr=stderr)


def _print_dataset(dataset: DatasetReport) -> None:
    seconds = "" if dataset.seconds is None else f"  {dataset.seconds:.1f} s"
    say_styled(*_heading(dataset.name, dataset.verdict, dataset.label), Styled(seconds, "dim"))
    if dataset.shows_criteria:
        say_styled(*_heading("output", dataset.verdict_on_output), indent=CRITERION_INDENT)
    has_details = _print_evidence(dataset)
    for criterion in dataset.criteria if dataset.shows_criteria else ():
        say_styled(*_heading(criterion.name, criterion.verdict), indent=CRITERION_INDENT)
        has_details |= _print_evidence(criterion)
    if not (dataset.visible or has_details) and dataset.verdict not in _SIGNS:
        say_styled("This dataset is hidden, so only its verdict is shown.", indent=INDENT)


def _print_evidence(report: DatasetReport | CriterionReport) -> bool:
    """Prints why an output or a criterion failed. False if the report does not say."""
    has_diff = bool(report.diff and report.diff.differences)
    if report.message:
        say_styled(report.message, indent=INDENT)
    if report.failure:
        print_failure(report.failure)
    elif report.diff and has_diff:
        _print_diff(report.diff)
    return bool(report.message or report.failure or has_diff)


def _print_diff(diff: Diff, whose: str = "yours") -> None:
    view = view_of(diff)
    counts = f"{diff.matching:,} matching, {diff.changed:,} changed, "
    say_styled(f"{counts}{diff.missing:,} missing, {diff.extra:,} extra", indent=INDENT)
    if view.summary:
        say_styled(view.summary, indent=INDENT)
    for row in view.rows:
        say()
        _print_row("expected", row.expected, "green")
        _print_row(whose, row.actual, "red")
    if diff.differences > len(diff.rows):
        say_styled(f"\n… and {diff.differences - len(diff.rows):,} more", indent=INDENT)
    if view.legend:
        say_styled(Styled("\n" + " ".join(view.legend), "dim"), indent=INDENT)


def _print_row(label: str, spans: list[Span] | None, colour: str) -> None:
    if spans is None:
        pieces = [Styled("(no such row)", "dim")]
    else:
        pieces = [Styled(s.text, f"reverse {colour}" if s.differs else colour) for s in spans]
    say_styled(f"{label:<10}", *pieces, indent=INDENT)


def _heading(name: str, verdict: Verdict, label: str | None = None) -> list[Styled]:
    sign = _SIGNS.get(verdict, _FAILED)
    return [sign, Styled(f"{name:<10} ", "bold"), Styled(label or verdict.step_label, sign.style)]


def _print_finding(finding: Finding) -> None:
    severity = Styled(f"{finding.severity} ", _SEVERITY_STYLES[finding.severity])
    place = Styled(f"{finding.place}: " if finding.place else "", "bold")
    say_styled(severity, place, finding.message, indent=INDENT)
