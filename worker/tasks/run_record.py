"""Writes a run's progress and result to its row, and queues what follows from them.

A report has a visible and a hidden part. Once the visible datasets have run, their part is fixed:
grading never writes it again. So its verdict, its diagnosis and any mail go out while the hidden
datasets run, and tell nothing of them. Only the diagnosis still adds to the visible part.
"""

import logging
import time
from collections.abc import Callable
from typing import Any

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from core.db.grading import Diagnosis, Run
from core.db.work import Lane, Work
from core.results.report import Report
from problems.manifest import Manifest
from worker.mail.result_mail import add_result_mails
from worker.runtime.leases import Lease

log = logging.getLogger(__name__)

_PROGRESS = ("dataset", "visible_verdict", "report", "staff_report", "details", "fingerprint")


class RunRecord:
    """Writes to one run's row, for as long as its lease is held."""

    def __init__(self, lease: Lease, run: Run, manifest: Manifest) -> None:
        self._lease = lease
        self._run = run
        self._visible_count = sum(dataset.visible for dataset in manifest.dataset)
        self._has_visible_verdict = run.visible_verdict is not None
        self._started = time.monotonic()
        if run.lane is Lane.LARGE:
            self._time_column = "large_seconds"
            self._visible_time_column = "visible_large_seconds"
        else:
            self._time_column = "seconds"
            self._visible_time_column = "visible_seconds"
        self._earlier: Run | None = None

    def start_afresh(self, cache_key: str) -> None:
        """Forgets whatever an earlier try wrote."""
        diagnosis = delete(Diagnosis).filter_by(run_id=self._run.id)
        self._lease.write(
            in_same_transaction=lambda db: db.execute(diagnosis),
            cache_key=cache_key,
            **dict.fromkeys(_PROGRESS),
        )
        self._has_visible_verdict = False

    def take_visible_part_from(self, earlier: Run) -> None:
        """Notes that the visible datasets are not run here, so they are not timed or diagnosed."""
        self._earlier = earlier

    def progress(self, dataset: str, report: Report) -> None:
        """Stores the report so far, and the dataset that is about to run."""
        self._write(report, {"dataset": dataset}, is_whole=False)

    def move_to_large_lane(self) -> None:
        """Gives the run back to the queue, for a slot of the large lane to go on with."""
        times = self._times(is_visible=not self._has_visible_verdict)
        self._lease.release(lane=Lane.LARGE, **times)
        self._lease.services.queue.wake(Lane.LARGE, 1)

    def finish(self, report: Report) -> None:
        """Stores the whole report and its verdict, and ends the lease."""
        self._finish(report, self._times(is_visible=False))

    def finish_as_repeat(self, earlier: Run, report: Report) -> None:
        """Finishes with the whole result of an earlier run of the same work."""
        self.take_visible_part_from(earlier)
        self._finish(
            report,
            {"repeated_submission_id": earlier.repeated_submission_id or earlier.submission_id},
        )

    def _finish(self, report: Report, columns: dict[str, Any]) -> None:
        self._write(report, columns | {"dataset": None, "verdict": report.verdict}, is_whole=True)
        log.info("Graded: %s", report.verdict.label)

    def _write(self, report: Report, columns: dict[str, Any], is_whole: bool) -> None:
        """Stores a report in the way that fits how far grading has got."""
        columns |= self._fingerprint(report)
        if self._has_visible_verdict:
            self._write_hidden_part(report, columns, is_whole)
            return
        columns |= report_columns(report) | self._details(report)
        # The visible datasets come first, by `Problem.with_visible_first`.
        if len(report.datasets) < self._visible_count:
            self._commit(columns, is_whole, lambda db: self._mail(db) if is_whole else [])
        else:
            self._fix_visible_part(report, columns, is_whole)

    def _fix_visible_part(self, report: Report, columns: dict[str, Any], is_whole: bool) -> None:
        """Stores the visible verdict, and queues its diagnosis and its mail."""
        diagnoses = self._diagnosis(report)

        def add_work(db: Session) -> list[Work]:
            db.add_all(diagnoses)
            return [*diagnoses, *self._mail(db)]

        self._commit(columns | self._visible_result(report), is_whole, add_work)
        self._has_visible_verdict = True

    def _write_hidden_part(self, report: Report, columns: dict[str, Any], is_whole: bool) -> None:
        """Adds hidden datasets to the stored report, keeping what a diagnosis may have added."""

        def add_work(db: Session) -> list[Work]:
            change_report(db, self._run.id, lambda stored: joined(stored, report))
            return self._mail(db) if is_whole else []

        self._commit(columns, is_whole, add_work)

    def _commit(
        self, columns: dict[str, Any], is_whole: bool, add_work: Callable[[Session], list[Work]]
    ) -> None:
        """Writes the row and calls `add_work` in one transaction, then announces its new rows."""
        added: list[Work] = []
        write = self._lease.finish if is_whole else self._lease.write
        write(in_same_transaction=lambda db: added.extend(add_work(db)), **columns)
        self._lease.services.queue.send(*added)

    def _mail(self, db: Session) -> list[Work]:
        return list(add_result_mails(db, self._lease.services.settings, self._run.id))

    def _visible_result(self, report: Report) -> dict[str, Any]:
        visible = report.while_withheld()
        columns: dict[str, Any] = {
            "visible_verdict": visible.verdict,
            "cpu_seconds": sum(dataset.cpu_seconds or 0 for dataset in visible.datasets),
        }
        if self._earlier is None:
            columns[self._visible_time_column] = time.monotonic() - self._started
        return columns

    def _times(self, is_visible: bool) -> dict[str, Any]:
        names = [self._time_column]
        if is_visible:
            names.append(self._visible_time_column)
        return dict.fromkeys(names, time.monotonic() - self._started)

    def _diagnosis(self, report: Report) -> list[Diagnosis]:
        """Makes the row that queues a diagnosis, unless none is needed."""
        run = self._run
        earlier = self._earlier
        is_explained = earlier and earlier.diagnosis and earlier.diagnosis.is_finished
        if is_explained or not report.diagnosable:
            return []
        lane = Lane.REGRADE if run.lane is Lane.REGRADE else Lane.DIAGNOSIS
        return [Diagnosis(run_id=run.id, lane=lane, owner=run.owner)]

    def _details(self, report: Report) -> dict[str, Any]:
        if report.details is None:
            return {}
        content = report.details.model_dump_json().encode()
        return {"details": self._lease.services.blobs.put(content)}

    def _fingerprint(self, report: Report) -> dict[str, Any]:
        """Gives the column for the first wrong output's fingerprint.

        A stored report has none, so the one in the row stays.
        """
        wrong = next((each for each in report.datasets if each.fingerprint), None)
        first = f"{wrong.name}:{wrong.fingerprint}" if wrong else None
        if self._earlier and self._earlier.fingerprint:
            first = self._earlier.fingerprint
        return {"fingerprint": func.coalesce(Run.fingerprint, first)} if first else {}


def joined(visible: Report, hidden: Report) -> Report:
    """Joins the visible part of one report to the hidden datasets and the verdict of another."""
    datasets = (
        *(each for each in visible.datasets if each.visible),
        *(each for each in hidden.datasets if not each.visible),
    )
    return visible.model_copy(update={"datasets": datasets, "verdict": hidden.verdict})


def change_report(db: Session, run_id: int, change: Callable[[Report], Report]) -> None:
    """Rewrites a run's stored report, if it still has one, while nobody else can."""
    stored = db.scalar(select(Run.staff_report).filter_by(id=run_id).with_for_update())
    if stored:
        columns = report_columns(change(Report.model_validate_json(stored)))
        db.execute(update(Run).filter_by(id=run_id).values(columns))


def report_columns(report: Report) -> dict[str, Any]:
    """Gives the columns of a run that are worked out from its report."""
    return {
        "codes": sorted({finding.code for finding in report.findings}),
        "passed": " ".join(name for dataset in report.datasets for name in dataset.passed),
        "engine": report.engine,
        "python": report.python,
        "report": report.without_hidden_details().model_dump_json(),
        "staff_report": report.model_dump_json(),
    }
