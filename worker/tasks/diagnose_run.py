"""The task that looks for the cause of a failure, after its verdict has been shown."""

from collections.abc import Callable

from sqlalchemy import update
from sqlalchemy.orm import Session

from core.db.grading import Diagnosis, Run
from core.logs import add_log_ids
from core.results.report import Report
from core.storage.blobs import BlobStore
from core.storage.run_details import details_of
from sandbox.streaming.engine import Engine
from worker.grading.diagnosis.diagnose import diagnose
from worker.runtime.leases import Lease, holding
from worker.tasks.run_record import change_report, joined
from worker.tasks.stored_data import open_version, read_submission, stored_data


def diagnose_run(lease: Lease, slot_engine: Callable[[], Engine]) -> None:
    """Adds to the visible part of a run's report what can be found out about its failure."""
    services = lease.services
    with holding(lease):
        with services.session() as db:
            run = db.get_one(Diagnosis, lease.id).run
            version = run.version
            submission = run.submission
            stored = run.staff_report
        add_log_ids(submission=submission.id)
        if stored is None:  # the run has since ended in a system error
            lease.finish()
            return
        problem, runner = open_version(services, version, slot_engine)
        explained = diagnose(
            problem,
            read_submission(submission, services.blobs),
            Report.model_validate_json(stored).visible_part(),
            runner,
            stored_data(services, version, problem, runner),
        )
        details = _details_with_example(run, explained, services.blobs)

        def store(db: Session) -> None:
            change_report(db, run.id, lambda now: joined(explained, now))
            if details:
                db.execute(update(Run).filter_by(id=run.id).values(details=details))

        lease.finish(store)


def _details_with_example(run: Run, explained: Report, blobs: BlobStore) -> str | None:
    """Stores the run's details with the small example's flow, if it has one, and gives the blob."""
    if explained.details is None:
        return None
    found = {"example_flow": explained.details.example_flow}
    return blobs.put(details_of(run, blobs).model_copy(update=found).model_dump_json().encode())
