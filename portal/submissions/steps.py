"""A run as the list of steps that its page shows, whether or not it has finished."""

from dataclasses import dataclass

from core.course.visibility import ResultVisibility
from core.db.grading import Submission
from core.db.work import WorkState
from core.results.report import CriterionReport, DatasetReport, Report, Verdict
from core.uploads.left_out import with_left_out
from problems.criteria import criteria_of
from problems.dataset import Dataset
from problems.manifest import Manifest


@dataclass(frozen=True)
class CriterionStep:
    """One criterion's line, below its dataset's."""

    subject: str
    report: CriterionReport


@dataclass(frozen=True)
class DatasetStep:
    """One dataset's line on the page."""

    dataset: Dataset
    status: str
    """A verdict, or "waiting", "running" or "withheld"."""
    report: DatasetReport | None
    criteria: list[CriterionStep]
    """Empty until the dataset has run, and for a problem that grades only its output."""


@dataclass(frozen=True)
class Steps:
    """The checks and then each dataset, as far as grading has got."""

    report: Report | None
    checks: str
    """The status of the checks, in the words of `DatasetStep.status`."""
    datasets: list[DatasetStep]


def steps_of(submission: Submission, manifest: Manifest, visibility: ResultVisibility) -> Steps:
    """Lists a submission's steps, with what this person may see of each."""
    report = visibility.report(submission, with_hidden_details=True)
    if report:
        language = manifest.upload_rules.language
        report = with_left_out(report, submission.unused, submission.ignored, language)
    withholds = visibility.withholds(submission)
    not_reached = Verdict.SKIPPED if visibility.verdict(submission) else "waiting"
    is_running = visibility.status(submission) is WorkState.RUNNING

    def status_of_checks() -> str:
        if report is None:
            return "running" if is_running else not_reached
        return Verdict.REJECTED if report.verdict is Verdict.REJECTED else Verdict.ACCEPTED

    def status_of(dataset: Dataset, dataset_report: DatasetReport | None) -> str:
        if dataset_report:
            return dataset_report.verdict
        if withholds and not dataset.visible:
            return "withheld"
        if is_running and submission.run.dataset == dataset.name:
            return "running"
        return not_reached

    dataset_reports = {each.name: each for each in report.datasets} if report else {}
    datasets = []
    for dataset in manifest.dataset:
        dataset_report = dataset_reports.get(dataset.name)
        status = status_of(dataset, dataset_report)
        criteria = _criterion_steps(dataset_report, manifest)
        datasets.append(DatasetStep(dataset, status, dataset_report, criteria))
    return Steps(report, status_of_checks(), datasets)


def _criterion_steps(report: DatasetReport | None, manifest: Manifest) -> list[CriterionStep]:
    if report is None or not report.shows_criteria:
        return []
    subjects = {each.name: each.subject for each in criteria_of(manifest)}
    return [CriterionStep(subjects[each.name], each) for each in report.criteria]
