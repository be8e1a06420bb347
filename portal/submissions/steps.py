"""A run as the list of steps that its page shows, whether or not it has finished."""

from dataclasses import dataclass

from core.course.visibility import ResultVisibility
from core.db.grading import Submission
from core.db.work import WorkState
from core.results.report import DatasetReport, Report, Verdict
from core.uploads.left_out import with_left_out
from problems.manifest import Dataset, Manifest


@dataclass(frozen=True)
class DatasetStep:
    dataset: Dataset
    status: str
    """A verdict, or "waiting", "running" or "withheld"."""
    report: DatasetReport | None


@dataclass(frozen=True)
class Steps:
    report: Report | None
    checks: str
    datasets: list[DatasetStep]


def steps_of(submission: Submission, manifest: Manifest, visibility: ResultVisibility) -> Steps:
    report, withholds = (
        visibility.report(submission, with_hidden_details=True),
        visibility.withholds(submission),
    )
    pending = Verdict.SKIPPED if visibility.verdict(submission) else "waiting"
    is_running = visibility.status(submission) is WorkState.RUNNING

    checks: str = "running" if is_running else pending
    if report:
        report = with_left_out(report, submission.unused, submission.ignored)
        checks = Verdict.REJECTED if report.verdict is Verdict.REJECTED else Verdict.ACCEPTED
    done = {each.name: each for each in report.datasets} if report else {}
    datasets = []
    for dataset in manifest.dataset:
        outcome = done.get(dataset.name)
        status = "running" if is_running and submission.run.dataset == dataset.name else pending
        status = "withheld" if withholds and not dataset.visible else status
        datasets.append(DatasetStep(dataset, outcome.verdict if outcome else status, outcome))
    return Steps(report, checks, datasets)
