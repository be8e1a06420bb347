"""Finds the limits that the reference solution comes too near."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from core.jobs.limits import BYTES_PER_RECORD, MB, Limits
from problems.dataset import Dataset
from sandbox.jail.program import ScriptRun
from worker.grading.outcome import Outcome


@dataclass(frozen=True)
class _Limit:
    key: str
    unit: str
    share: float
    """How much of it the reference may use. Students' solutions are less tidy."""
    used_by: Callable[[ScriptRun], float]


def _output_mb(script_run: ScriptRun) -> float:
    return max(script_run.bytes_out, script_run.lines_out * BYTES_PER_RECORD) / MB


_LIMITS = (
    _Limit("cpu_seconds", "s of CPU time", 0.5, lambda each: each.cpu_seconds),
    _Limit("memory_mb", "MB of memory", 0.75, lambda each: each.peak_memory / MB),
    _Limit("output_mb", "MB of output", 0.5, _output_mb),
)


def headroom_faults(outcome: Outcome, limits: Limits, dataset: Dataset) -> Iterator[str]:
    """Words a fault for each limit that leaves the reference too little room."""
    for limit in _LIMITS:
        hungriest = max(outcome.script_runs, key=limit.used_by)
        used = limit.used_by(hungriest)
        allowed = getattr(limits, limit.key)
        if used > limit.share * allowed:
            enough = int(used / limit.share * 1.2) + 1
            table = "dataset" if getattr(dataset, limit.key, None) else "limits"
            yield (
                f"the reference's {hungriest.script} uses {used:.1f} {limit.unit}, too near the "
                f"limit of {allowed:g}. Set `{table}.{limit.key}` to {enough} or more."
            )
