"""Gives Spark's call sites the names of the submission's files, which never enter the jail."""

from dataclasses import replace

from sandbox.spark.reply import CallSite, Job, Reply
from worker.kinds.spark.jvm.building import JvmBuilt


def with_own_sites(built: JvmBuilt, reply: Reply) -> Reply:
    """Makes every call site of a reply one in the submission, or else None."""
    return replace(
        reply,
        causes=[replace(cause, site=_own(built, cause.site)) for cause in reply.causes],
        jobs=[_placed(built, job) for job in reply.jobs],
    )


def _placed(built: JvmBuilt, job: Job) -> Job:
    stages = [replace(stage, site=_own(built, stage.site)) for stage in job.stages]
    return replace(job, site=_own(built, job.site), stages=stages)


def _own(built: JvmBuilt, site: CallSite | None) -> CallSite | None:
    if site is None or site.file not in built.file_of:
        return None
    return replace(site, file=built.file_of[site.file])
