"""Gives a verdict to each criterion of one execution."""

from functools import cached_property
from pathlib import Path

from core.results.diff import Diff
from core.results.report import CriterionReport, Verdict
from problems.comparison import Comparison
from problems.criteria import Criterion, ManifestWithCriteria, checkers_of, criteria_of
from problems.row_order import RowOrder
from sandbox.sandbox import Sandbox
from worker.grading.checker import ask_checker
from worker.grading.compare.diff import compare
from worker.grading.criteria.counters import wrong_counters
from worker.grading.criteria.part_files import wrong_part
from worker.grading.criteria.values import outcome_for, values_of
from worker.grading.execution import Execution
from worker.grading.outcome import Outcome, Output, Stop

ROWS_SHOWN = 5
"""Fewer than of an output, since a dataset may have ten criteria."""


def bare_criterion(criterion: Criterion, verdict: Verdict) -> CriterionReport:
    """Makes a criterion's report with a verdict and no details."""
    return CriterionReport(name=criterion.name, verdict=verdict, has_points=criterion.has_points)


class CriteriaJudge:
    """Judges the criteria of an outcome whose files are still in `folder`."""

    def __init__(
        self, execution: Execution, outcome: Outcome, folder: Path, sandbox: Sandbox
    ) -> None:
        self._execution = execution
        self._manifest = execution.problem.manifest
        self._outcome = outcome
        self._folder = folder
        self._sandbox = sandbox

    def reports(self) -> tuple[CriterionReport, ...]:
        """Judges those in the execution's scope."""
        in_scope = self._execution.scope.criteria
        criteria = criteria_of(self._manifest)
        return tuple(self._report(each) for each in criteria if each.name in in_scope)

    @cached_property
    def values_for_checkers(self) -> dict[str, Path]:
        """What the job gave for each criterion, if it got so far and the problem has a checker."""
        if not checkers_of(self._manifest):
            return {}
        values = {}
        for criterion in criteria_of(self._manifest):
            outcome = outcome_for(criterion, self._outcome)
            if outcome and outcome.output:
                values[criterion.name] = self._values_of(criterion, outcome)
        return values

    def _values_of(self, criterion: Criterion, outcome: Outcome) -> Path:
        return values_of(criterion, outcome, self._folder / f"criterion-{criterion.name}")

    def _report(self, criterion: Criterion) -> CriterionReport:
        outcome = outcome_for(criterion, self._outcome)
        if outcome is None:
            message = (
                f"Your pipeline has no stage named `{criterion.stage}`. "
                "Give that name to the stage that does this work."
            )
            return _wrong(criterion, message)
        if isinstance(outcome.result, Stop):
            stopped = bare_criterion(criterion, outcome.result.verdict)
            return stopped.model_copy(update={"message": "The job stopped before this was made."})
        wrong = self._mistake(criterion, outcome, outcome.result)
        return wrong or bare_criterion(criterion, Verdict.ACCEPTED)

    def _mistake(
        self, criterion: Criterion, outcome: Outcome, output: Output
    ) -> CriterionReport | None:
        expected = self._execution.expected_values[criterion.name]
        if criterion.compare and criterion.checker:
            with_checker = self._execution.with_comparison(criterion.compare)
            values = self.values_for_checkers
            actual = values[criterion.name]
            answer = ask_checker(with_checker, expected, actual, self._sandbox, values)
            return None if answer.accepted else _wrong(criterion, answer.message or None)
        if criterion.counters:
            message = wrong_counters(criterion, expected, self._values_of(criterion, outcome))
            return _wrong(criterion, message) if message else None
        if criterion.part_files:
            rules = self._manifest.compare
            if criterion.compare:  # as a copy, which keeps the kind's own way to read a row
                rules = rules.model_copy(update=vars(criterion.compare))
            part = wrong_part(expected, output.parts, rules, self._folder)
            return _wrong(criterion, part.message, part.diff) if part else None
        rules = criterion.compare or Comparison()
        order = self._order_of(criterion, rules)
        diff = compare(expected, output.path, rules, self._folder, order, output.parts)
        return _wrong(criterion, None, diff) if diff.differences else None

    def _order_of(self, criterion: Criterion, rules: Comparison) -> RowOrder:
        assert criterion.stage
        assert isinstance(self._manifest, ManifestWithCriteria)
        if rules.order:
            return RowOrder(rules.order)
        return self._manifest.order_of_stage(criterion.stage)


def _wrong(criterion: Criterion, message: str | None, diff: Diff | None = None) -> CriterionReport:
    if diff:
        diff = diff.model_copy(update={"rows": diff.rows[:ROWS_SHOWN]})
    report = bare_criterion(criterion, Verdict.WRONG_ANSWER)
    return report.model_copy(update={"message": message, "diff": diff})
