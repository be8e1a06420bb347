"""Builds and runs Java programs. `runner.py` adds diagnosis, whose experiments run on this."""

from functools import cached_property
from pathlib import Path

from core.settings import Settings
from problems.problem import Problem
from sandbox.java.install import Launcher, install_launcher
from sandbox.java.jvms import jvms_of
from sandbox.kills import again_if_killed
from sandbox.runtimes.java import require_java
from sandbox.sandbox import Sandbox
from sandbox.streaming.engine import Engine
from worker.grading.execution import Execution
from worker.grading.runner import Runner
from worker.kinds.java.building import JavaBuilt, build
from worker.kinds.java.failures import describe_stop
from worker.kinds.java.outcome import JavaOutcome
from worker.kinds.java.running import run_main
from worker.languages.java.language import JAVA
from worker.languages.language import Files

ENGINE_NAME = "java"


class ProgramRunner(Runner):
    """Runs `main` on Hadoop's local mode. Of an engine it uses only the sandbox."""

    language = JAVA
    sample_cpu_seconds = 20

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        # A published version's engine is named for its JDK. No streaming engine runs a Java job.
        if not engine.name.startswith(ENGINE_NAME):
            self.engine_name = ENGINE_NAME

    def build(self, problem: Problem, files: Files) -> JavaBuilt:
        return build(problem, files, self.sandbox, self._launcher)

    def run(self, execution: Execution, folder: Path) -> JavaOutcome:
        run = again_if_killed(
            lambda: run_main(execution, folder, self.sandbox, self._launcher),
            lambda tried: tried.script_run.was_killed,
        )
        result = run.output or describe_stop(execution, run)
        return JavaOutcome(result, [run.script_run], execution, run)

    @classmethod
    def end_used(cls, sandbox: Sandbox) -> None:
        jvms_of(sandbox).end_used()

    @classmethod
    def keep_spare(cls, sandbox: Sandbox, problem: Problem | None) -> None:
        """Keeps one once the slot has graded Java, whatever is open, since it is small."""
        jvms_of(sandbox).start_spare(sandbox)

    @cached_property
    def _launcher(self) -> Launcher:
        cache = Settings().cache
        return install_launcher(require_java(cache), cache)
