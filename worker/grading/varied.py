"""Takes back what a dataset's run has earned only by the luck of one schedule."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from core.results.report import CriterionReport, DatasetReport, Finding, Verdict
from worker.grading.criteria.scopes import passing_scope
from worker.grading.execution import Execution
from worker.grading.judge import Judged
from worker.grading.outcome import Outcome
from worker.grading.runner import Runner
from worker.grading.variations import FailedVariation, find_failed_variation, is_heavy


class Varied(NamedTuple):
    """How a dataset went, under every schedule that it was tried with."""

    report: DatasetReport
    shown: Outcome
    """The run whose data flow explains the output's verdict."""
    hints: tuple[Finding, ...] = ()


def without_luck(execution: Execution, expected: Path, judged: Judged, runner: Runner) -> Varied:
    """Tries all that has passed under other schedules, until what is left passes them all."""
    varied = Varied(judged.report, judged.outcome)
    one_at_a_time = is_heavy(judged.outcome)
    while scope := passing_scope(varied.report):
        narrowed = replace(execution, scope=scope)
        failing = find_failed_variation(narrowed, expected, runner, one_at_a_time)
        if failing is None:
            break
        again = failing.judged.report
        failed = {each.name: each for each in again.criteria if not each.has_passed}
        criteria = [
            _failed_criterion(failed[each.name], failing) if each.name in failed else each
            for each in varied.report.criteria
        ]
        if scope.output and again.verdict_on_output is not Verdict.ACCEPTED:
            varied = _failed_output(failing)
        varied = varied._replace(report=varied.report.with_criteria(criteria))
    return varied


def _failed_output(failing: FailedVariation) -> Varied:
    """Makes a wrong answer, with the reason, of an output that failed under another schedule.

    Students see every finding, so a hidden dataset keeps the reason in its own report.
    """
    wrong = {"verdict": Verdict.WRONG_ANSWER, "output_verdict": None, "criteria": ()}
    failed = failing.judged.report.model_copy(update=wrong)
    finding = failing.variation.finding
    if failed.visible:
        return Varied(failed, failing.judged.outcome, (finding,))
    message = _joined(finding.message, failed.message)
    return Varied(failed.model_copy(update={"message": message}), failing.judged.outcome)


def _failed_criterion(criterion: CriterionReport, failing: FailedVariation) -> CriterionReport:
    """Makes a wrong answer, with the reason, of a criterion that failed under another schedule."""
    message = _joined(failing.variation.finding.message, criterion.message)
    has_stopped = criterion.verdict is not Verdict.WRONG_ANSWER
    failure = failing.judged.report.failure if has_stopped else None
    if failure:  # several criteria may share it, and a report must stay small
        failure = failure.model_copy(update={"stderr": ""})
    changes = {"verdict": Verdict.WRONG_ANSWER, "message": message, "failure": failure}
    return criterion.model_copy(update=changes)


def _joined(reason: str, detail: str | None) -> str:
    return f"{reason} {detail}" if detail else reason
