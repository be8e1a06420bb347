"""Looks in a Java program's jobs for a path of its author's, or an answer that lies elsewhere."""

from core.results.report import Finding
from worker.kinds.java.diagnosis.case import ReproducedCase
from worker.kinds.java.narrowing import manifest_of
from worker.kinds.program.diagnosis import paths


def own_path(case: ReproducedCase) -> Finding | None:
    exceptions = [(cause.type, cause.message) for cause in case.causes]
    has_written = any(job.succeeded for job in case.trace.jobs)
    return paths.own_path(case, exceptions, has_written)


def answer_elsewhere(case: ReproducedCase) -> Finding | None:
    outcome = case.outcome
    left = paths.Leavings(
        answer_path=outcome.answer_path,
        is_answer_missing=outcome.is_answer_missing,
        stdout=outcome.stdout,
        files=case.trace.written,
        job_outputs=[job.output for job in reversed(case.trace.jobs) if job.succeeded],
    )
    return paths.answer_elsewhere(case, manifest_of(case.execution.problem).program, left)
