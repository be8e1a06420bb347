"""The task that looks for the cause of a failure, after its verdict has been shown."""

from collections.abc import Callable

from core.db.grading import Diagnosis
from core.logs import add_log_ids
from core.results.report import Report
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
        lease.finish(lambda db: change_report(db, run.id, lambda now: joined(explained, now)))
