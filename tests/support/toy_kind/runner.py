"""The toy kind's runner, as `worker/kinds` would hold it."""

from core.uploads.mend import runnable
from sandbox.jail.program import Ending, Program
from sandbox.jail.running import run_program
from worker.grading.execution import Built
from worker.grading.outcome import VERDICTS, Outcome, Output, Stop
from worker.grading.runner import Runner
from worker.languages.python.language import PYTHON


class FilterRunner(Runner):
    language = PYTHON

    def build(self, problem, files):
        return Built(files, scripts=[problem.manifest.entry])

    def run(self, execution, folder):
        manifest = execution.problem.manifest
        code = {name: runnable(source) for name, source in execution.files.items()}
        python = self.sandbox.python(manifest.python)
        with execution.inputs["input"].as_lines(folder / "input").open("rb") as lines:
            script_run = run_program(
                Program(manifest.entry, code),
                python,
                manifest.limits,
                self.sandbox.workspace,
                folder / "output",
                lines,
                is_student_code=True,
            )
        if script_run.ending is Ending.OK:
            return Outcome(Output(folder / "output"), [script_run])
        failure = PYTHON.describe_failure(script_run, execution.files, manifest.limits, "filter")
        killed_script = script_run.script if script_run.was_killed else None
        return Outcome(Stop(VERDICTS[script_run.ending], failure, killed_script), [script_run])
