"""Finds the limits that the reference solution comes too near."""

from collections.abc import Iterator

from core.jobs.limits import BYTES_PER_RECORD, MB, Limits
from sandbox.job import ScriptRun
from worker.kinds.streaming.pipeline import PipelineRun

# The share of each limit that the reference may use. Students' solutions are less tidy.
CPU_SHARE, MEMORY_SHARE, OUTPUT_SHARE = 0.5, 0.75, 0.5


def headroom_faults(run: PipelineRun, limits: Limits) -> Iterator[str]:
    tasks = run.tasks
    for key, unit, share, usage in (
        ("cpu_seconds", "s of CPU time", CPU_SHARE, [t.cpu_seconds for t in tasks]),
        ("memory_mb", "MB of memory", MEMORY_SHARE, [t.peak_memory / MB for t in tasks]),
        ("output_mb", "MB of output", OUTPUT_SHARE, [_output_mb(t) for t in tasks]),
    ):
        most, limit = max(usage), getattr(limits, key)
        if most > share * limit:
            yield (
                f"the reference's {tasks[usage.index(most)].script} uses {most:.1f} {unit}, too "
                f"near the limit of {limit:g}. Set `limits.{key}` to {int(most / share * 1.2) + 1} "
                "or more."
            )


def _output_mb(task: ScriptRun) -> float:
    return max(task.bytes_out, task.lines_out * BYTES_PER_RECORD) / MB
