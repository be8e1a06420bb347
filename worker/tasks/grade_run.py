"""The task that grades a submission: what is quick in one lane, and the rest in another."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy.orm import Session, joinedload, undefer

from core.db.grading import Run
from core.db.work import Lane, WorkState
from core.logs import add_log_ids
from core.results.details import Highlight, RunDetails
from core.results.report import Report
from core.services import Services
from core.storage.blobs import BlobStore, DamagedBlobError
from problems.dataset import Dataset
from problems.input_folders import input_paths
from problems.problem import Problem
from problems.stored import StoredDataset
from sandbox.errors import KilledError
from sandbox.streaming.engine import Engine
from worker.grading.data_files import input_size
from worker.grading.execution import SMALL, RetryRules
from worker.grading.given_inputs import given_inputs
from worker.grading.grade import grade
from worker.grading.retries import NeedsLargeLaneError
from worker.grading.runner import Runner
from worker.languages.highlights import highlights_of
from worker.languages.language import Files
from worker.runtime.leases import Lease, holding, last_fault_was
from worker.tasks.result_cache import cache_key_of, earlier_run, is_settled
from worker.tasks.run_record import RunRecord
from worker.tasks.stored_data import open_version, read_submission, stored_data

SAMPLE_FILES = 40
"""The most input files that a dataset has in the sample lane. Each takes a map task."""


@dataclass(frozen=True)
class _Grading:
    """A claimed run, with all that it takes to grade it."""

    services: Services
    run: Run
    problem: Problem
    files: Files
    runner: Runner
    record: RunRecord

    def coloured(self, report: Report) -> Report:
        """Adds the code's highlights to a report's details, unless an earlier try has."""
        details = report.details or RunDetails()
        if details.highlights:
            return report
        details = details.model_copy(update={"highlights": self._highlights})
        return report.model_copy(update={"details": details})

    @cached_property
    def _highlights(self) -> dict[str, tuple[Highlight, ...]]:
        return highlights_of(self.files, self.runner.language_of(self.files).lexer)


def grade_run(lease: Lease, slot_engine: Callable[[], Engine]) -> None:
    """Grades a claimed run, doing only the work that has not been done before.

    It goes on from its own report, if it has one. Otherwise an earlier run with the same cache key
    may give the whole result, or only the visible part. What is then left is graded.
    """
    with holding(lease), lease.services.session() as db:
        grading = _load(db, lease, slot_engine)
        cache_key = cache_key_of(grading.run, grading.problem.manifest, grading.runner)
        so_far = _own_progress(grading, cache_key)
        earlier = None if so_far else earlier_run(db, grading.run, cache_key)
        cached = _stored_report(earlier, lease.services.blobs) if earlier else None
        db.commit()  # so that no connection is held while it grades
        if so_far is None:
            grading.record.start_afresh(cache_key)
        if earlier and cached:
            if earlier.state is WorkState.DONE and is_settled(cached):
                grading.record.finish_as_repeat(earlier, cached)
                return
            so_far = _reuse_visible_part(grading, earlier, cached)
        _grade_the_rest(grading, so_far)


def _load(db: Session, lease: Lease, slot_engine: Callable[[], Engine]) -> _Grading:
    services = lease.services
    # Whole, so that reading it later opens no transaction.
    whole = [joinedload(Run.version), joinedload(Run.submission), undefer(Run.staff_report)]
    run = db.get_one(Run, lease.id, options=whole)
    add_log_ids(submission=run.submission_id)
    db.commit()  # so that no connection is held while files are fetched and an engine starts
    problem, runner = open_version(services, run.version, slot_engine)
    files = read_submission(run.submission, services.blobs)
    return _Grading(services, run, problem, files, runner, RunRecord(lease, run, problem.manifest))


def _own_progress(grading: _Grading, cache_key: str) -> Report | None:
    """Gives the report that this run had reached before it changed lane or met a fault.

    Grading goes on from there, so that what a student has already seen still stands.
    """
    if grading.run.cache_key != cache_key:
        return None
    return _stored_report(grading.run, grading.services.blobs)


def _reuse_visible_part(grading: _Grading, earlier: Run, cached: Report) -> Report | None:
    """Takes the visible datasets' results from an earlier run of the same work, if they hold.

    Running them again would tell the student that the earlier run met trouble on hidden data.
    """
    if not is_settled(cached.while_withheld()):
        return None
    grading.record.take_visible_part_from(earlier)
    return cached.visible_part()


def _grade_the_rest(grading: _Grading, so_far: Report | None) -> None:
    """Runs the datasets that are left, or hands the run to the large lane if they are slow."""
    run = grading.run
    is_sample_lane = run.lane is Lane.SAMPLE
    # A script can kill itself, so a job that was killed at each try is queued only once more.
    retries = RetryRules(
        cpu_seconds=grading.runner.sample_cpu_seconds if is_sample_lane else None,
        after_a_kill=not last_fault_was(run, KilledError),
    )

    def progress(dataset: Dataset, report: Report) -> None:
        grading.record.progress(dataset.name, grading.coloured(report))
        if is_sample_lane and not _is_small(dataset, grading):
            raise NeedsLargeLaneError

    # The sample lane's own limit is below any that is scaled.
    data = stored_data(
        grading.services,
        run.version,
        grading.problem,
        grading.runner,
        needs_limits=not is_sample_lane,
    )
    try:
        report = grade(
            grading.problem, grading.files, grading.runner, data, progress, so_far, retries
        )
    except NeedsLargeLaneError:
        grading.record.move_to_large_lane()
    else:
        grading.record.finish(grading.coloured(report))


def _stored_report(run: Run, blobs: BlobStore) -> Report | None:
    """Reads a run's report with its details. None also if those are damaged, so it runs again."""
    if not run.staff_report:
        return None
    report = Report.model_validate_json(run.staff_report)
    if not run.details:
        return report
    with suppress(DamagedBlobError):
        details = RunDetails.model_validate_json(blobs.read(run.details))
        return report.model_copy(update={"details": details})
    return None


def _is_small(dataset: Dataset, grading: _Grading) -> bool:
    """Whether a dataset's inputs are known to be small. One still to be generated may not be."""
    version = grading.run.version
    if dataset.name in version.datasets:
        stored = StoredDataset.model_validate(version.datasets[dataset.name]).inputs.values()
        sizes = [(file.name, file.size) for file in stored]
    elif dataset.generator:
        return False
    else:
        files = grading.problem.files
        given = dataset.given_inputs.values()
        paths = [path for typed in given for path in input_paths(typed, files)]
        sizes = [(path, files[path].stat().st_size) for path in paths]
    if len(sizes) > SAMPLE_FILES or sum(size for _, size in sizes) > SMALL:
        return False
    if any(name.endswith((".gz", ".bz2")) for name, _ in sizes):  # which may hold far more
        return input_size(given_inputs(grading.problem, dataset), SMALL) <= SMALL
    return True
