"""A job that is ready to run on one dataset: what its jails hold, and how a failure is worded."""

import json
import re
from dataclasses import dataclass, replace
from functools import cached_property

from core.results.failure import Failure
from problems.kinds.streaming.plan import PlannedStage
from sandbox.jail.program import Program, ScriptRun
from sandbox.runtimes.packages.package import Package
from worker.grading.data_files import DataFile
from worker.kinds.mrjob.description import Job
from worker.kinds.mrjob.jailed.contract import (
    RAW_FOLDER,
    REFUSED_ARGUMENTS,
    SETTINGS_FILE,
    TASK_VARIABLE,
)
from worker.kinds.mrjob.jobconf import variables_of
from worker.kinds.mrjob.launch import Launch
from worker.kinds.mrjob.planning import StepStage
from worker.kinds.mrjob.refusals import code
from worker.kinds.streaming.built import BuiltPipeline
from worker.languages.python.crash_messages import sentences

ROLES = {"map": "mapper", "combine": "combiner", "reduce": "reducer"}
"""What mrjob calls each phase."""

# For a step with no mapper, mrjob too gives Hadoop `cat`.
_COPY = b"import sys\nwhile part := sys.stdin.buffer.read1():\n    sys.stdout.buffer.write(part)\n"
_CAT = Program("cat", {"cat": _COPY})
_FOR_METHODS = {
    f"It stopped itself with `sys.exit`, saying: {REFUSED_ARGUMENTS}": REFUSED_ARGUMENTS,
    "Take out any sleep, and read only from standard input.": "Take out any sleep.",
    "Read only standard input and": "Use only the job's input and",
    "Look for a `print` in": "Look for a `yield` or a `print` in",
    "Print the results instead.": "Yield the results instead.",
    "End each record with a newline.": "Yield smaller values.",
    "Handle the input a line at a time,": "Handle the values one at a time,",
}


@dataclass(frozen=True, kw_only=True)
class BuiltScript(BuiltPipeline):
    """A job's script, started as its author would start it."""

    launch: Launch
    package: Package

    def adapt(
        self, program: Program, stage: PlannedStage, phase: str, read: DataFile | None
    ) -> Program:
        others = [each for each in program.packages if each.name != self.package.name]
        return replace(
            program,
            files={**self.launch.files, **program.files},
            args=self.launch.args,
            packages=(self.package, *others),
        )

    def reword(self, failure: Failure, script_run: ScriptRun) -> Failure:
        """Names the method that crashed, and gives advice that suits one."""
        message = failure.message
        for for_scripts, for_methods in _FOR_METHODS.items():
            message = message.replace(for_scripts, for_methods)
        call = rf'File "{re.escape(failure.script)}", line {failure.line}, in (\w+)\n'
        if names := re.findall(call, failure.stderr):
            message = sentences(message, f"That was in {code(names[-1])}.")
        return failure.model_copy(update={"message": message})


@dataclass(frozen=True, kw_only=True)
class BuiltJob(BuiltScript):
    """A script whose job is known, so that it can be started for each of that job's tasks."""

    job: Job
    experiment: str | None = None
    """One of those in `jailed.contract`."""

    def adapt(
        self, program: Program, stage: PlannedStage, phase: str, read: DataFile | None
    ) -> Program:
        assert isinstance(stage, StepStage)
        if phase == "map" and not stage.has_mapper:
            return _CAT
        program = super().adapt(program, stage, phase, read)
        files = {**program.files, SETTINGS_FILE: self._settings[stage.number]}
        if stage.is_raw and read:
            files[f"{RAW_FOLDER}/{read.name}"] = read.path
        task = (TASK_VARIABLE, f"{stage.number}:{ROLES[phase]}")
        return replace(program, files=files, env=(*program.env, task))

    @cached_property
    def _settings(self) -> list[bytes]:
        """The content of each step's `SETTINGS_FILE`."""
        shared = self.job.model_dump(include={"args", "variables", "links"})
        shared["experiment"] = self.experiment
        return [
            json.dumps(shared | {"is_raw": step.is_raw, "jobconf": variables_of(step)}).encode()
            for step in self.job.steps
        ]
