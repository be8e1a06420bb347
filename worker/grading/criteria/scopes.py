"""Says what is still judged after a failure.

Points are earned apart by each criterion that has its own, and by the output together with the
criteria that have none. Each of these stops at its own first failure, and the others go on.
"""

from core.results.report import DatasetReport, Report, Verdict
from problems.criteria import criteria_of
from problems.manifest import Manifest
from worker.grading.criteria.judging import bare_criterion
from worker.grading.execution import Scope


def whole_scope(manifest: Manifest) -> Scope:
    """Gives the scope with the output and every criterion."""
    return Scope(criteria=frozenset(each.name for each in criteria_of(manifest)))


def scope_after(report: Report, manifest: Manifest) -> Scope:
    """Gives what is judged on the dataset after those that the report has."""
    if report.verdict is Verdict.REJECTED:
        return Scope(output=False)
    if report.datasets and manifest.stop_at_first_failure:
        passing = passing_scope(report.datasets[-1])
        if not passing.output:
            return passing
        # From the manifest, since a long report keeps only the criteria that have points.
        needed = {each.name for each in criteria_of(manifest) if not each.has_points}
        return Scope(criteria=passing.criteria | needed)
    return whole_scope(manifest)


def passing_scope(report: DatasetReport) -> Scope:
    """Gives what has earned its points on a dataset."""
    earns = report.earns_own_points
    passed = (each for each in report.criteria if each.verdict is Verdict.ACCEPTED)
    return Scope(earns, frozenset(each.name for each in passed if earns or each.has_points))


def with_the_rest_skipped(report: DatasetReport, manifest: Manifest) -> DatasetReport:
    """Lists every criterion in a dataset's report, as skipped if it was not judged."""
    judged = {each.name: each for each in report.criteria}
    return report.with_criteria(
        judged.get(each.name) or bare_criterion(each, Verdict.SKIPPED)
        for each in criteria_of(manifest)
    )
