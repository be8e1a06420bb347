"""The task that makes a problem's datasets, and verifies it before it is published."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from sqlalchemy.orm import Session

from core.course.publishing import publish_if_nothing_moves
from core.db.grading import ProblemVersion
from core.db.runtimes import NoRuntimeError
from core.db.work import WorkState
from core.storage.blobs import BlobStore
from problems.errors import ProblemError
from problems.pinned_files import files_with_pins
from problems.problem import Problem
from problems.revisions import renamed_datasets
from problems.stored import stored_problem
from sandbox.streaming.engine import Engine
from worker.grading.datasets import DatasetMaker, DataSource
from worker.grading.runner import Runner
from worker.grading.verify.verify import verification_steps
from worker.runtime.leases import Lease, holding
from worker.tasks.pin_files import pin_files
from worker.tasks.stored_data import open_version, store_dataset


def prepare_version(lease: Lease, slot_engine: Callable[[], Engine]) -> None:
    """Verifies a claimed version, stores its datasets, and publishes it if that was asked."""
    services = lease.services
    with holding(lease), ExitStack() as stack:
        with services.session() as db:
            version = db.get_one(ProblemVersion, lease.id)
        try:
            problem, runner = open_version(services, version, slot_engine)
            pins = pin_files(services, version.problem_id, problem.manifest, runner.sandbox)
            if pins:
                lease.write(datasets=version.datasets | pins)
            problem = stored_problem(files_with_pins(version.files, pins), services.blobs)
            # A bundled problem is published at once, and its data is public and worth keeping.
            # An instructor's data is secret, so it stays within the data folder.
            cache = services.settings.dataset_cache
            if not version.is_bundled:
                cache = stack.enter_context(runner.sandbox.workspace.folder())
            data = DatasetMaker(problem, runner, cache, scales_limits=True)
            is_sound = version.is_bundled or _verify(lease, problem, runner, data)
            if is_sound:
                _store_datasets(lease, problem, data, services.blobs, version.datasets | pins)
        except (ProblemError, NoRuntimeError) as error:  # trying again would change nothing
            lease.finish(state=WorkState.FAILED, error=str(error))
            return
        lease.finish(lambda db: _publish_if_asked(db, lease.id, services.blobs), is_sound=is_sound)


def _publish_if_asked(db: Session, version_id: int, blobs: BlobStore) -> None:
    """Publishes a sound version if somebody asked for that.

    The row is read again, under its lock, since Publish may be pressed while it is verified.
    """
    version = db.get_one(ProblemVersion, version_id)
    if version.is_sound and version.publish_if_sound and version.number is None:
        publish_if_nothing_moves(db, version, renamed_datasets(version, blobs))


def _verify(lease: Lease, problem: Problem, runner: Runner, data: DataSource) -> bool:
    """Runs every step, storing its remarks for the page that follows along. True if all pass."""
    steps = verification_steps(problem, runner, data)
    stored: dict[str, list[dict[str, Any]] | None] = {step.title: None for step in steps}
    is_sound = True
    for step in steps:
        lease.write(steps=stored)
        remarks = step.examine()
        stored[step.title] = [remark.model_dump(mode="json") for remark in remarks]
        if any(remark.is_fault for remark in remarks):
            is_sound = False
    lease.write(steps=stored)
    return is_sound


def _store_datasets(
    lease: Lease, problem: Problem, data: DataSource, blobs: BlobStore, earlier: dict[str, Any]
) -> None:
    """Makes each dataset and stores it in blobs, naming each in the row once it is there.

    One that an `earlier` try stored keeps its time limit, since it may have been graded with that.
    """
    datasets = dict(earlier)
    for dataset in problem.manifest.dataset:
        files = data(dataset)
        if dataset.name in earlier:
            files = replace(files, cpu_seconds=earlier[dataset.name].get("cpu_seconds"))
        datasets[dataset.name] = store_dataset(files, blobs).model_dump()
        lease.write(datasets=datasets)
