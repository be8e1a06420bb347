"""The task that runs a student's code on their own input."""

import time
from collections.abc import Callable

from core.db.tryouts import Tryout
from core.results.tryout import TryoutRequest
from sandbox.streaming.engine import Engine
from worker.grading.tryout import try_out
from worker.runtime.leases import Lease, holding
from worker.tasks.stored_data import open_version, read_submission, stored_data


def run_tryout(lease: Lease, slot_engine: Callable[[], Engine]) -> None:
    """Runs a claimed tryout, and writes the answer to its own row and nowhere else."""
    services = lease.services
    with holding(lease):
        with services.session() as db:
            tryout = db.get_one(Tryout, lease.id)
            version = tryout.version
            submission = tryout.submission
            request = TryoutRequest.model_validate_json(tryout.request or "")
        problem, runner = open_version(services, version, slot_engine)
        started = time.monotonic()
        dataset = next(each for each in problem.manifest.dataset if each.name == request.dataset)
        answer = try_out(
            problem,
            {**read_submission(submission, services.blobs), **request.edits},
            runner,
            dataset,
            stored_data(services, version, problem, runner)(dataset).inputs,
            request.inputs,
        )
        lease.finish(answer=answer.model_dump_json(), seconds=time.monotonic() - started)
