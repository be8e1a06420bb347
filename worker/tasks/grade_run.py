"""The task that grades a submission: what is quick in one lane, and the rest in another."""

from collections.abc import Callable
from contextlib import suppress

from core.db.grading import ProblemVersion, Run
from core.db.work import Lane, State
from core.logs import about
from core.results.details import RunDetails
from core.results.report import Report
from core.services import Services
from core.storage.blobs import BlobStore, DamagedBlobError
from problems.manifest import Dataset
from problems.problem import Problem
from problems.stored import StoredDataset, stored_problem
from sandbox.engine import Engine
from sandbox.errors import KilledError
from worker.grading.grade import grade
from worker.grading.schedules import SMALL
from worker.runtime.leases import Lease, holding
from worker.runtime.pinned_engine import pinned_engine
from worker.tasks.lane_engine import LaneEngine, TooSlowError
from worker.tasks.result_cache import cache_key_of, earlier_run, is_settled
from worker.tasks.run_record import RunRecord
from worker.tasks.stored_data import stored_data


def grade_run(lease: Lease, slot_engine: Callable[[], Engine]) -> None:
    services = lease.services
    with holding(lease), services.session() as db:
        run = db.get_one(Run, lease.id)
        about(submission=run.submission_id)
        version, submission = run.version, run.submission
        db.commit()  # holds no connection while it grades
        problem = stored_problem(version.files, services.blobs)
        engine = pinned_engine(services, version.id, problem.manifest.python, slot_engine())
        scripts = {
            role: services.blobs.read(blob, role) for role, blob in submission.scripts.items()
        }
        cache_key = cache_key_of(run, problem.manifest, engine)
        record = RunRecord(lease, run, problem.manifest)
        # After a change of lane or a fault it goes on, so what a student has seen still stands.
        so_far = _stored_report(run, services.blobs) if run.cache_key == cache_key else None
        earlier = None if so_far else earlier_run(db, run, cache_key)
        taken = _stored_report(earlier, services.blobs) if earlier else None
        db.commit()
        if so_far is None:
            record.start_afresh(cache_key)
        if earlier and taken and earlier.state is State.DONE and is_settled(taken):
            record.finish_as_repeat(earlier, taken)
            return
        # Running the visible datasets again would tell how the earlier run fared on hidden ones.
        if earlier and taken and is_settled(taken.without_hidden()):
            record.take_visible_part_from(earlier)
            so_far = taken.visible_part()
        try:
            record.finish(_grade(services, run, problem, scripts, engine, record, so_far))
        except TooSlowError:
            record.move_to_large_lane()


def _stored_report(run: Run, blobs: BlobStore) -> Report | None:
    """None also if its data flow is damaged: grading again makes a new one."""
    if run.staff_report:
        with suppress(DamagedBlobError):
            details = run.details and RunDetails.model_validate_json(blobs.read(run.details))
            report = Report.model_validate_json(run.staff_report)
            return report.model_copy(update={"details": details})
    return None


def _grade(
    services: Services,
    run: Run,
    problem: Problem,
    scripts: dict[str, bytes],
    engine: Engine,
    record: RunRecord,
    so_far: Report | None,
) -> Report:
    is_hurried, was_killed = run.lane is Lane.SAMPLE, KilledError.__name__ in (run.error or "")
    wary = LaneEngine(engine, is_hurried, doubts_kills=not was_killed)

    def progress(dataset: Dataset, report: Report) -> None:
        record.progress(dataset.name, report)
        if is_hurried and not _is_small(dataset, run.version, problem):
            raise TooSlowError

    data = stored_data(services, run.version, problem, engine)
    return grade(problem, scripts, wary, data, progress, so_far)


def _is_small(dataset: Dataset, version: ProblemVersion, problem: Problem) -> bool:
    """One that is still to be generated may be of any size."""
    if dataset.name in version.datasets:
        inputs = StoredDataset.model_validate(version.datasets[dataset.name]).inputs
        return sum(file.size for file in inputs.values()) <= SMALL
    paths = [problem.files[name] for name in dataset.given_inputs.values()]
    return not dataset.generator and sum(path.stat().st_size for path in paths) <= SMALL
