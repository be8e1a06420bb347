"""Finds the stored result of the very same work."""

import hashlib
from importlib.resources import files
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload, undefer

from core.db.grading import Run
from core.results.report import DatasetReport, Report, Verdict
from problems.manifest import Manifest
from problems.pinned_files import ALL_PINNED
from worker.grading.runner import Runner

_SOURCE_SUFFIXES = (".py", ".java", ".scala", ".sh", ".xml", ".properties", ".lock")


def cache_key_of(run: Run, manifest: Manifest, runner: Runner) -> str:
    """Hashes everything that a run's result depends on."""
    submission = run.submission
    work = (submission.owner, submission.item_id, sorted(submission.scripts.items()))
    python = runner.sandbox.python(manifest.python).version
    # The lock files. The versions of the packages that Spark includes are in the grader's source.
    pins = [run.version.datasets.get(each.stored_as, {}).get("expected") for each in ALL_PINNED]
    key = (work, run.version_id, runner.engine_name, python, pins, _GRADER)
    return hashlib.sha256(repr(key).encode()).hexdigest()


def earlier_run(db: Session, run: Run, cache_key: str) -> Run | None:
    """Finds the latest other run with this cache key whose visible datasets have run.

    A regrade never has one, so that it always runs.
    """
    if run.regrade_id:
        return None
    query = select(Run).filter_by(cache_key=cache_key, is_current=True).where(Run.id != run.id)
    query = query.where(Run.visible_verdict != Verdict.SYSTEM_ERROR)
    # With its report, so that the two are of one moment even if it is still being written.
    query = query.options(undefer(Run.staff_report), joinedload(Run.diagnosis))
    return db.scalar(query.order_by(Run.id.desc()).limit(1))


def is_settled(report: Report) -> bool:
    """Whether running the same work again could not give another result."""
    return not any(map(_might_be_chance, report.datasets))


def _might_be_chance(dataset_report: DatasetReport) -> bool:
    """Whether a dataset may have failed through the machine's doing, and not the script's.

    A time limit may have been close, and a crash with no line may have been a kill. Under another
    schedule either is a wrong answer whose failure has no line.
    """
    if any(each.failure and not each.failure.line for each in dataset_report.criteria):
        return True
    has_line = bool(dataset_report.failure and dataset_report.failure.line)
    if dataset_report.verdict is Verdict.WRONG_ANSWER:
        return dataset_report.failure is not None and not has_line
    if dataset_report.verdict is Verdict.RUNTIME_ERROR:
        return not has_line
    return dataset_report.verdict is Verdict.TIME_LIMIT


def _hash_of_the_source() -> str:
    """Hashes the grader's source, since a checkout changes without its version number."""
    digest = hashlib.sha256()
    for package in ("core", "problems", "sandbox", "worker"):
        top = Path(str(files(package)))
        for path in sorted(top.rglob("*")):
            if path.suffix in _SOURCE_SUFFIXES and top / "library" not in path.parents:
                digest.update(path.read_bytes())
    return digest.hexdigest()


_GRADER = _hash_of_the_source()  # at import, while the files are the code that runs
