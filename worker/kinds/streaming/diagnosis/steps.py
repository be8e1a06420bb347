"""What each script read and printed in a traced run."""

from dataclasses import dataclass
from functools import cached_property

from sandbox.jail.program import ScriptRun
from sandbox.streaming.job import Job
from worker.grading.judge import Judged
from worker.kinds.streaming.pipeline_runner import pipeline_of

_PHASES = ("map", "combine", "reduce")


@dataclass(frozen=True)
class Step:
    """All the tasks that ran one script in one phase of one job."""

    stage: int
    stage_name: str
    round: int
    job: Job
    phase: str
    script: str
    tasks: tuple[ScriptRun, ...]

    @cached_property
    def read(self) -> list[bytes]:
        return [line for task in self.tasks for line in self.lines_of(task.read)]

    @cached_property
    def printed(self) -> list[bytes]:
        return [line for task in self.tasks for line in self.lines_of(task.printed)]

    @property
    def is_whole(self) -> bool:
        """False if a task read or printed more than the trace keeps."""
        longest = max(max(len(task.read), len(task.printed)) for task in self.tasks)
        return longest < self.job.keep

    @property
    def separator(self) -> bytes:
        """What ends the key in the lines that it prints."""
        keys = self.job.keys
        return (keys.separator if self.phase == "map" else keys.reducer_separator).encode()

    @property
    def separator_name(self) -> str:
        return "tab" if self.separator == b"\t" else f"`{self.separator.decode()}`"

    def lines_of(self, kept: bytes) -> list[bytes]:
        """What was kept of a task's input or output, without a last line that may be cut short."""
        lines = kept.splitlines()
        is_cut = len(kept) >= self.job.keep and len(lines) > 1
        return lines[:-1] if is_cut else lines

    def has_read(self, text: bytes) -> bool:
        """Or may have, in a part that was not kept."""
        return not self.is_whole or any(text in task.read for task in self.tasks)


def steps_of(judged: Judged) -> list[Step]:
    """Lists a traced run's steps, in the order in which the data passed through them."""
    run = pipeline_of(judged)
    numbers = {name: n for n, name in enumerate(dict.fromkeys(s.name for s in run.stages))}
    steps = []
    for stage in run.stages:
        groups: dict[tuple[str, str], list[ScriptRun]] = {}
        for task in sorted(stage.result.tasks, key=lambda task: _PHASES.index(task.phase)):
            groups.setdefault((task.phase, task.script), []).append(task)
        steps += [
            Step(numbers[stage.name], stage.name, stage.round, stage.job, *group, tuple(tasks))
            for group, tasks in groups.items()
        ]
    return steps
