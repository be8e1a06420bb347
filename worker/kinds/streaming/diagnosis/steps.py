"""What each script read and printed in a traced run."""

from dataclasses import dataclass
from functools import cached_property

from sandbox.jail.program import ScriptRun
from sandbox.streaming.job import Job
from worker.grading.judge import Judged
from worker.kinds.streaming.pipeline_runner import pipeline_of

_PHASES = ("map", "combine", "reduce")


@dataclass(frozen=True)
class PipelineStep:
    """All the runs of one script in one phase of one job."""

    stage: int
    stage_name: str
    round: int
    job: Job
    phase: str
    script: str
    script_runs: tuple[ScriptRun, ...]

    @cached_property
    def read(self) -> list[bytes]:
        return [line for script_run in self.script_runs for line in self.lines_of(script_run.read)]

    @cached_property
    def printed(self) -> list[bytes]:
        return [
            line for script_run in self.script_runs for line in self.lines_of(script_run.printed)
        ]

    @property
    def is_whole(self) -> bool:
        """Whether the trace kept all that each of its script runs read and printed."""
        longest = max(
            max(len(script_run.read), len(script_run.printed)) for script_run in self.script_runs
        )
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
        """Splits what the trace kept into lines, without a last one that may be cut short."""
        lines = kept.splitlines()
        is_cut = len(kept) >= self.job.keep and len(lines) > 1
        return lines[:-1] if is_cut else lines

    def has_read(self, text: bytes) -> bool:
        """Whether it read this text, or may have in a part that was not kept."""
        return not self.is_whole or any(text in script_run.read for script_run in self.script_runs)


def steps_of(judged: Judged) -> list[PipelineStep]:
    """Lists a traced run's steps, in the order in which the data passed through them."""
    run = pipeline_of(judged)
    numbers = {name: n for n, name in enumerate(dict.fromkeys(s.name for s in run.stages))}
    steps = []
    for stage in run.stages:
        groups: dict[tuple[str, str], list[ScriptRun]] = {}
        for script_run in sorted(
            stage.result.script_runs, key=lambda script_run: _PHASES.index(script_run.phase)
        ):
            groups.setdefault((script_run.phase, script_run.script), []).append(script_run)
        steps += [
            PipelineStep(
                numbers[stage.name], stage.name, stage.round, stage.job, *group, tuple(script_runs)
            )
            for group, script_runs in groups.items()
        ]
    return steps
