"""Grades without running anything, but writes the result as a worker does.

Each dataset holds one number, and a submission passes those that do not exceed its skill.
"""

from contextlib import contextmanager

from sqlalchemy import select, update

from core.db.grading import Run
from core.db.work import WorkState
from core.results.report import DatasetReport, Report, Verdict
from problems.stored import stored_manifest
from tests.support.factories import report_of_datasets
from worker.runtime.leases import claim
from worker.tasks.run_record import RunRecord, report_columns


def grade_waiting_runs(services, skill_of):
    """Grades every queued run. `skill_of` gives the skill of a submission, by its id."""
    with services.session() as db:
        for run in db.scalars(select(Run).filter_by(state=WorkState.QUEUED).order_by(Run.id)).all():
            manifest = stored_manifest(run.version.files, services.blobs)
            record = RunRecord(claim(services, Run, run.id, run.lane), run, manifest)
            datasets = []
            for dataset in manifest.dataset:
                difficulty = int(services.blobs.read(run.version.files[dataset.input]))
                is_right = skill_of(run.submission_id) >= difficulty
                verdict = Verdict.ACCEPTED if is_right else Verdict.WRONG_ANSWER
                record.progress(dataset.name, report_of_datasets(datasets))
                datasets.append(
                    DatasetReport(name=dataset.name, visible=dataset.visible, verdict=verdict)
                )
            record.finish(report_of_datasets(datasets))


@contextmanager
def opposite_hidden_results(services):
    """Within the block, every hidden dataset that was passed is failed, and the reverse."""
    _turn_hidden_results(services)
    yield
    _turn_hidden_results(services)


def _turn_hidden_results(services):
    opposite = {Verdict.ACCEPTED: Verdict.WRONG_ANSWER, Verdict.WRONG_ANSWER: Verdict.ACCEPTED}
    with services.session.begin() as db:
        for run_id, stored in db.execute(
            select(Run.id, Run.staff_report).filter_by(state=WorkState.DONE)
        ).all():
            report = Report.model_validate_json(stored)
            datasets = tuple(
                each
                if each.visible
                else each.model_copy(update={"verdict": opposite[each.verdict]})
                for each in report.datasets
            )
            report = report.model_copy(
                update={"datasets": datasets, "verdict": report_of_datasets(datasets).verdict}
            )
            columns = report_columns(report) | {"verdict": report.verdict}
            db.execute(update(Run).filter_by(id=run_id).values(columns))
