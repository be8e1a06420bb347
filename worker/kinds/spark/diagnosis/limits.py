"""Reads in a program's jobs why it ran out of time or memory."""

from collections import Counter

from core.jobs.limits import MB
from core.results.report import Finding, Verdict
from sandbox.spark.reply import Job
from worker.grading.diagnosis.failed_case import FailedCase
from worker.grading.judge import judge
from worker.grading.runner import Runner
from worker.kinds.program.diagnosis.wording import as_code
from worker.kinds.spark.diagnosis.case import SparkCase
from worker.kinds.spark.diagnosis.hints import hint

LIMITS = (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT)
MOST_CPU_SECONDS = 60
"""The run that is studied must fit in the diagnosis's budget, whatever the problem allows."""
LARGE_RESULT = 4 * MB
RESULT_PER_ANSWER_BYTE = 10
MANY_READS = 5

_COLLECTS = ("collect", "toPandas", "toArrow")
_LAST_JOBS = 3
_CACHES = r"(?i)\b(?:cache|persist|\w*checkpoint)\b"


def study_limit(failed: FailedCase, runner: Runner) -> Finding | None:
    """Runs the program again until it meets a limit, since grading keeps no jobs."""
    limit = failed.execution.problem.manifest.limits.cpu_seconds
    execution = failed.execution.with_cpu_seconds(min(limit, MOST_CPU_SECONDS))
    judged = judge(execution, failed.expected, runner)
    if judged.report.verdict is not failed.report.verdict:
        return None
    case = SparkCase(failed, runner, execution, judged)
    return _large_collect(case) or _recomputed(case)


def _large_collect(case: SparkCase) -> Finding | None:
    """Finds that one of the last things that the program did was to collect far too much."""
    is_memory = case.judged.report.verdict is Verdict.MEMORY_LIMIT
    least = max(LARGE_RESULT, RESULT_PER_ANSWER_BYTE * case.failed.expected.stat().st_size)
    for job in reversed(case.reply.jobs):
        size = sum(stage.result_bytes for stage in job.stages[-1:])
        is_recent = job.number > case.reply.job_count - _LAST_JOBS
        if job.site is None or not job.site.call.startswith(_COLLECTS) or not is_recent:
            continue
        # A job that time ran out in may be slow for any reason.
        if size >= least and (is_memory or job.state == "succeeded"):
            return hint(
                "large-collect",
                case.place_of(job.site),
                name=as_code(job.site.call),
                size=f"{size // MB} MB",
                resource="memory" if is_memory else "time",
            )
    return None


def _recomputed(case: SparkCase) -> Finding | None:
    """Finds a line whose jobs read the whole input again and again, and did so near the end."""
    # Spark counts what it reads from its cache as input too.
    if case.judged.report.verdict is not Verdict.TIME_LIMIT or case.sources.mentions(_CACHES):
        return None
    inputs = case.execution.inputs.values()
    size = max((sum(file.path.stat().st_size for file in each.files) for each in inputs), default=0)
    reads = Counter(job.site for job in case.reply.jobs if job.site and _has_read(job, size))
    for site, times in reads.most_common(1):
        is_recent = any(job.site == site for job in case.reply.jobs[-2 * _LAST_JOBS :])
        if size > MB and times >= MANY_READS and is_recent:
            return hint("recomputed", case.place_of(site), times=str(times))
    return None


def _has_read(job: Job, size: int) -> bool:
    return job.state == "succeeded" and 2 * sum(stage.input_bytes for stage in job.stages) > size
