"""A failure that has been reproduced, and the means to study it."""

from dataclasses import dataclass
from functools import cached_property

from core.results.report import DatasetReport, Finding
from problems.kinds.streaming.plan import Plan
from problems.manifest import Manifest
from worker.grading.judge import Judged
from worker.kinds.streaming.built import plan_of
from worker.kinds.streaming.diagnosis.experimenter import Experimenter
from worker.kinds.streaming.diagnosis.hints import ADVICE, CAUSE_IS_HERE, UNPLACED, hint
from worker.kinds.streaming.diagnosis.steps import PipelineStep, steps_of
from worker.kinds.streaming.diagnosis.swaps import Swaps
from worker.kinds.streaming.pipeline import PipelineRun
from worker.kinds.streaming.pipeline_runner import pipeline_of


@dataclass(frozen=True)
class ReproducedCase:
    """A failure that has come again in a traced run, with the means to experiment on it."""

    experimenter: Experimenter
    judged: Judged
    """The traced run that went wrong."""

    @property
    def report(self) -> DatasetReport:
        return self.judged.report

    @property
    def manifest(self) -> Manifest:
        return self.experimenter.execution.problem.manifest

    @property
    def plan(self) -> Plan:
        return plan_of(self.experimenter.execution)

    @property
    def pipeline(self) -> PipelineRun:
        return pipeline_of(self.judged)

    @cached_property
    def steps(self) -> list[PipelineStep]:
        return steps_of(self.judged)

    @cached_property
    def swaps(self) -> Swaps:
        return Swaps(self.experimenter)

    @property
    def failed_step(self) -> PipelineStep | None:
        """The step in which a script ended badly, if one did."""
        failed = self.pipeline.failed_script_run
        return next(
            (s for s in self.steps if any(script_run is failed for script_run in s.script_runs)),
            None,
        )

    def source_of(self, script: str) -> bytes:
        """Gives the source of a student's script, or nothing for an instructor's."""
        return self.experimenter.execution.files.get(script, b"")

    def of_stage(self, step: PipelineStep) -> str:
        """Gives words that say which stage a step is in, if there are several."""
        return f" of stage `{step.stage_name}`" if len(self.plan.stages) > 1 else ""

    def crash_line_in(self, script: str | None) -> int | None:
        """Gives the line at which the job crashed, if it did so in this script."""
        failure = self.report.failure
        return failure.line if failure and failure.script == script else None

    def symptom_hint(
        self,
        code: str,
        suspect: str | None,
        is_proved: bool = False,
        line: int | None = None,
        **evidence: object,
    ) -> Finding:
        """Words the hint for a symptom that more than one script could cause.

        `suspect` is the script that the code's advice and `line` are about. It is named if that
        `is_proved` by other evidence, or if swaps find it. Swaps may also find another, or none.
        """
        if suspect and is_proved and self.swaps.allows_blaming(suspect):
            script: str | None = suspect
        else:
            script = self.swaps.culprit
        if script is None:
            return hint(code, None, None, UNPLACED.get(code, ""), **evidence)
        if script == suspect:
            line = line or self.crash_line_in(script)
            return hint(code, script, line, ADVICE[code], **evidence)
        return hint(code, script, None, CAUSE_IS_HERE, **evidence)
