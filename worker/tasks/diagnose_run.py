"""The task that looks for the cause of a failure, after its verdict has been shown."""

from collections.abc import Callable

from core.db.grading import Diagnosis
from core.logs import about
from core.results.report import Report
from problems.stored import stored_problem
from sandbox.engine import Engine
from worker.grading.diagnosis.diagnose import diagnose
from worker.runtime.leases import Lease, holding
from worker.runtime.pinned_engine import pinned_engine
from worker.tasks.run_record import change_report, joined
from worker.tasks.stored_data import stored_data


def diagnose_run(lease: Lease, slot_engine: Callable[[], Engine]) -> None:
    services = lease.services
    with holding(lease):
        with services.session() as db:
            run = db.get_one(Diagnosis, lease.id).run
            version, blobs, stored = run.version, run.submission.scripts, run.staff_report
        about(submission=run.submission_id)
        if stored is None:  # the run has since ended in a system error
            lease.finish()
            return
        problem = stored_problem(version.files, services.blobs)
        engine = pinned_engine(services, version.id, problem.manifest.python, slot_engine())
        explained = diagnose(
            problem,
            {role: services.blobs.read(blob, role) for role, blob in blobs.items()},
            Report.model_validate_json(stored).visible_part(),
            engine,
            stored_data(services, version, problem, engine),
        )
        lease.finish(lambda db: change_report(db, run.id, lambda now: joined(explained, now)))
