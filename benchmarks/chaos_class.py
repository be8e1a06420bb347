"""Students who go on handing work in to a portal that is being killed, and what became of it."""

import re
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import httpx2
from sqlalchemy import select

from benchmarks.class_work import Files
from core.db.grading import Diagnosis, Run, Submission
from core.db.tryouts import Tryout
from core.db.work import WorkState
from core.results.report import Report, Verdict
from core.results.tryout import TryoutAnswer
from portal.credentials.sessions import COOKIE
from portal.web.csrf import csrf_token
from portal.web.hidden_fields import CSRF_TOKEN
from sandbox.kills import RUN_AGAIN
from tests.support.rig import Rig
from tests.support.waiting import wait_for

STUDENTS = 1000
"""Each hands in once, so that no result comes from the cache and no limit on uploads is met."""


class Work(NamedTuple):
    """A submission, which any number of students may hand in."""

    kind: str
    problem_id: int
    files: Files
    is_tried: bool = False
    """Its student also runs it as a tryout."""


class Result(NamedTuple):
    """What must be the same however often the grading was interrupted."""

    verdict: Verdict
    datasets: list[tuple[str, Verdict, str | None]]
    """Each one's name and verdict, and the place where it failed."""
    findings: list[str]
    tryout: object = None
    """How its tryout was stopped, and what it printed."""

    @classmethod
    def of(cls, report: Report) -> "Result":
        datasets = [
            (each.name, each.verdict, each.failure.place if each.failure else None)
            for each in report.datasets
        ]
        return cls(report.verdict, datasets, [each.code for each in report.check_findings])


class Graded(NamedTuple):
    work: Work
    result: Result
    hints: list[str]
    was_interrupted: bool


class Class:
    """Students who each upload when they are told to, and try until they get an answer."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._threads = ThreadPoolExecutor(16)
        self._uploads: list[tuple[Work, Future[int]]] = []

    def hand_in(self, work: Work) -> None:
        """Has the next student send this, and does not wait."""
        student = len(self._uploads) + 1
        self._uploads.append((work, self._threads.submit(self._send, student, work)))

    def is_served(self) -> bool:
        """Whether every upload has its verdict, and every tryout its end."""
        has_sent = all(upload.done() for _, upload in self._uploads)
        return has_sent and not (self._rig.unfinished(Run) or self._rig.unfinished(Tryout))

    def repeat_failed_tryouts(self) -> None:
        """Presses again, as the page asks: after a fault, a tryout is given up and not retried."""
        with self._rig.services.session() as db:
            failed = set(db.scalars(select(Tryout.submission_id).filter_by(state=WorkState.FAILED)))
        for student, (_, upload) in enumerate(self._uploads, 1):
            if upload.result() in failed:
                wait_for(partial(self._starts_tryout, student, upload.result()))

    def graded(self) -> list[Graded]:
        """Gives every result. Raises unless each upload made one submission, with one run."""
        interrupted = self._interrupted()
        found = []
        with self._rig.services.session() as db:
            stored = {each.id: each for each in db.scalars(select(Submission))}
            assert sorted(upload.result() for _, upload in self._uploads) == sorted(stored)
            assert not db.scalars(select(Diagnosis.error).filter_by(state=WorkState.FAILED)).all()
            tryouts = {
                each.submission_id: each for each in db.scalars(select(Tryout).order_by("id"))
            }
            for work, upload in self._uploads:
                submission = stored[upload.result()]
                kept = map(self._rig.services.blobs.read, submission.scripts.values())
                assert sorted(kept) == sorted(work.files.values())
                (run,) = submission.runs
                assert run.staff_report, run.error
                report = Report.model_validate_json(run.staff_report)
                assert (run.state, run.verdict) == (WorkState.DONE, report.verdict)
                result = Result.of(report)
                if work.is_tried:
                    result = result._replace(tryout=_answer(tryouts[submission.id]))
                hints = [each.code for each in report.hints]
                found.append(Graded(work, result, hints, submission.id in interrupted))
        return found

    def has_been_interrupted(self, kind: str) -> bool:
        """Whether any run of this kind has. Call it once they are served."""
        ids = {upload.result() for work, upload in self._uploads if work.kind == kind}
        return bool(ids & self._interrupted())

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    def _interrupted(self) -> set[int]:
        """Finds the submissions whose run met a fault, or had a job run again after a kill."""
        logs = "".join(each.log.read_text(errors="replace") for each in self._rig.daemons)
        repeated = map(int, re.findall(rf"{RUN_AGAIN} {Run.task_name}=(\d+)", logs))
        query = select(Run.submission_id).where((Run.faults > 0) | Run.id.in_(list(repeated)))
        with self._rig.services.session() as db:
            return set(db.scalars(query))

    def _send(self, student: int, work: Work) -> int:
        submission_id = wait_for(lambda: self._acknowledged(student, work), 200, every=0.2)
        if work.is_tried:
            wait_for(lambda: self._starts_tryout(student, submission_id), 200, every=0.2)
        return submission_id

    def _acknowledged(self, student: int, work: Work) -> int:
        """Submits, and returns the submission's id, or 0 if no answer came. Tries share a key."""
        with suppress(httpx2.TransportError):
            reply = self._rig.submit(student, work.files, f"upload {student}", work.problem_id)
            if reply.status_code == 201:
                return int(reply.json()["id"])
        return 0

    def _starts_tryout(self, student: int, submission_id: int) -> bool:
        with suppress(httpx2.TransportError):
            reply = self._rig.http.post(
                f"/submissions/{submission_id}/tryouts",
                data={CSRF_TOKEN: csrf_token(str(student))},
                headers={"Cookie": f"{COOKIE}={student}"},
            )
            return reply.status_code == 303
        return False


def _answer(tryout: Tryout) -> object:
    assert tryout.answer, tryout.error
    answer = TryoutAnswer.model_validate_json(tryout.answer)
    return answer.stopped, answer.output
