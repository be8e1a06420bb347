"""Verifies a problem's criteria: the reference meets them, and not by chance."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from core.results.report import CriterionReport, DatasetReport, Verdict
from core.results.verification import Remark
from problems.criteria import Criterion, criteria_of, given_criteria
from problems.dataset import Dataset
from problems.problem import REFERENCE, Problem
from worker.grading.compare.rows import rows_of
from worker.grading.criteria.counters import read_counters
from worker.grading.criteria.part_files import placed_rows
from worker.grading.criteria.scopes import whole_scope
from worker.grading.datasets import DataSource, reference_execution
from worker.grading.execution import Execution
from worker.grading.judge import judge
from worker.grading.runner import Runner
from worker.grading.variations import find_failed_variation
from worker.grading.verify.luck import UP_AND_DOWN, nudged_execution, under_reference_variations

_COUNTERS_VARY = (
    "A counter varies if a combiner adds to it or changes what it counts, or if it is added to "
    "once for each task. Count what a mapper reads or a reducer prints, or do not grade it."
)


def criteria_faults(
    problem: Problem, dataset: Dataset, runner: Runner, data: DataSource
) -> Iterator[Remark]:
    """Finds the criteria on which the reference is wrong, or is right only sometimes."""
    files = data(dataset)
    runner = runner.for_extra_runs()
    execution = replace(
        reference_execution(problem, dataset, files.inputs, runner),
        expected_values=files.criteria,
        scope=replace(whole_scope(problem.manifest), output=False),
    )
    report = judge(execution, files.expected, runner).report
    if report.verdict is Verdict.SKIPPED:
        yield from _by_chance(execution, files.expected, runner)
    for criterion, failed in _failed(problem, report):
        given = given_criteria(dataset).get(criterion.name)
        other = f"the expected file `{given}`" if given else "its own earlier run"
        message = f"{dataset.name}: {REFERENCE} disagrees with {other} on {criterion.subject}."
        yield _remark(message, failed, "Correct one of them." if given else None)


def empty_criteria_faults(problem: Problem, data: DataSource) -> Iterator[Remark]:
    """Finds the criteria that expect so little, on every dataset, that they test nothing."""
    datasets = problem.manifest.dataset
    for criterion in criteria_of(problem.manifest):
        name = criterion.name
        expected = [data(dataset).criteria[name] for dataset in datasets]
        if criterion.counters:
            sums = [read_counters(criterion, path) for path in expected]
            for counter in criterion.counters:
                if not any(each[counter] for each in sums):
                    yield Remark(
                        message=f"{name}: the counter `{counter}` is 0 on every dataset.",
                        advice=("Correct its name, or add data on which it counts.",),
                    )
        elif criterion.part_files:
            if len({number for path in expected for number, _ in placed_rows(path)}) < 2:
                yield Remark(
                    message=f"{name}: all rows are in one part file, on every dataset.",
                    advice=("Give the last stage several reducers, or add data.",),
                )
        elif not any(any(rows_of(path)) for path in expected):
            message = f"{name}: {criterion.subject} is empty on every dataset."
            yield Remark(message=message, advice=("Add data.",))


def _by_chance(execution: Execution, expected: Path, runner: Runner) -> Iterator[Remark]:
    """Finds the criteria that change with the schedule, or with the way that a tie is rounded."""
    problem = execution.problem
    name = execution.dataset.name
    if problem.manifest.vary_schedules:
        failing = find_failed_variation(execution, expected, runner)
        if failing := failing or under_reference_variations(execution, expected, runner):
            for criterion, failed in _failed(problem, failing.judged.report):
                when = failing.variation.when
                message = f"{name}: {REFERENCE} changes {criterion.subject} when {when}."
                yield _remark(message, failed, _schedule_advice(criterion))
            return
    for direction in UP_AND_DOWN:
        if nudged := nudged_execution(execution, direction, runner):
            ties = _failed(problem, judge(nudged, expected, runner).report)
            for criterion, failed in ties:
                message = f"{name}: {criterion.subject} depends on a rounding tie."
                advice = "Give the criterion a `compare.tolerance`, or change the data."
                yield _remark(message, failed, advice)
            if ties:
                return


def _schedule_advice(criterion: Criterion) -> str:
    if criterion.counters:
        return _COUNTERS_VARY
    if criterion.part_files:
        return "Only reducers' part files are the same on every cluster, and only if the rows are."
    return "Mend it, or allow for the difference in the criterion's `compare`."


def _failed(problem: Problem, report: DatasetReport) -> list[tuple[Criterion, CriterionReport]]:
    criteria = {each.name: each for each in criteria_of(problem.manifest)}
    return [(criteria[each.name], each) for each in report.criteria if not each.has_passed]


def _remark(message: str, failed: CriterionReport, advice: str | None) -> Remark:
    return Remark(
        message=message, diff=failed.diff, advice=tuple(filter(None, [failed.message, advice]))
    )
