"""Words the jobs and stages of a data flow, alike for the page and for the terminal."""

from rich.filesize import decimal

from core.results.details import Amount, FlowJob, FlowJobStage
from core.text.display import counted

_STATES = {"failed": "failed", "running": "did not finish"}


def job_title(job: FlowJob) -> str:
    """Names one job or several: "Job 2", "Jobs 2 to 4", "10 jobs, from 2 to 20"."""
    if job.count == 1:
        return f"Job {job.first}"
    if job.last - job.first + 1 == job.count:
        return f"Jobs {job.first} {'and' if job.count == 2 else 'to'} {job.last}"
    return f"{job.count:,} jobs, from {job.first} to {job.last}"


def stage_title(stage: FlowJobStage) -> str:
    """Names one stage by its number, and several by their count."""
    return f"Stage {stage.first}" if stage.count == 1 else counted(stage.count, "stage")


def trouble(each: FlowJob | FlowJobStage) -> str:
    """Says how a job or a stage ended, unless it ended well."""
    return _STATES.get(each.state, "")


def what_came_in(stage: FlowJobStage) -> list[str]:
    return _amounts({"read": stage.read, "from the shuffle": stage.shuffle_read})


def what_went_out(stage: FlowJobStage) -> list[str]:
    amounts = _amounts({"to the shuffle": stage.shuffle_written, "written": stage.written})
    return amounts or ([] if trouble(stage) else ["to the driver"])


def _amounts(by_words: dict[str, Amount]) -> list[str]:
    return [f"{_text(each)} {words}" for words, each in by_words.items() if _text(each)]


def _text(amount: Amount) -> str:
    size = decimal(amount.size) if amount.size else ""
    if not amount.records:
        return size
    records = counted(amount.records, "record")
    return f"{records} ({size})" if size else records
