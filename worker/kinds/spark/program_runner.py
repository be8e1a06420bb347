"""Builds and runs Spark programs. `runner.py` adds diagnosis, whose experiments run on this."""

from pathlib import Path
from tempfile import mkdtemp

from core.jobs.frameworks import SPARK, framework_of
from core.settings import Settings
from core.uploads.submitted import language_of_submission
from problems.problem import Problem
from sandbox.kills import again_if_killed
from sandbox.runtimes.spark import require_spark, spark_interpreter
from sandbox.sandbox import Sandbox
from sandbox.spark.install import install_launcher
from sandbox.spark.jail import SparkSpec
from sandbox.spark.running import sparks_of
from sandbox.streaming.engine import Engine
from worker.grading.execution import Execution
from worker.grading.runner import Runner
from worker.kinds.spark.built import PythonBuilt, SparkBuilt, build_python, language_refusal
from worker.kinds.spark.failures import describe_stop
from worker.kinds.spark.jvm.building import build as build_for_jvm
from worker.kinds.spark.narrowing import manifest_of
from worker.kinds.spark.outcome import SparkOutcome
from worker.kinds.spark.running import run_on_spark
from worker.languages.language import Files, Language
from worker.languages.python.language import PYTHON
from worker.languages.table import LANGUAGES
from worker.packages.provided import packages_of


class ProgramRunner(Runner):
    """Runs a program as `spark-submit` would. Of an engine it uses only the sandbox."""

    language = PYTHON
    sample_cpu_seconds = 45
    """Enough for a loop of some hundred stages, each of which costs much however small its data."""
    spare_mb = 850

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        # A published version's engine is named for its Spark. No streaming engine runs a program.
        if framework_of(engine.name) is not SPARK:
            self.engine_name = SPARK.name

    @classmethod
    def language_of(cls, files: Files) -> Language:
        return LANGUAGES[language_of_submission(files).name]

    def build(self, problem: Problem, files: Files) -> SparkBuilt:
        if refusal := language_refusal(problem, files):
            return PythonBuilt(files, scripts=(), findings=(refusal,))
        if self.language_of(files) is PYTHON:
            return build_python(problem, files)
        return build_for_jvm(problem, files, self.sandbox, spec_for(problem, self.sandbox))

    def run(self, execution: Execution, folder: Path) -> SparkOutcome:
        spec = spec_for(execution.problem, self.sandbox)
        # Each try has its own folder, as a program that has lost a worker may yet give an answer.
        run = again_if_killed(
            lambda: run_on_spark(execution, Path(mkdtemp(dir=folder)), self.sandbox, spec),
            lambda tried: tried.reply.was_killed,
        )
        result = run.output or describe_stop(execution, run)
        return SparkOutcome(result, [run.reply.script_run], execution, run)

    @classmethod
    def end_used(cls, sandbox: Sandbox) -> None:
        sparks_of(sandbox).end_used()

    @classmethod
    def keep_spare(cls, sandbox: Sandbox, problem: Problem | None) -> None:
        sparks_of(sandbox).keep_spare(sandbox, spec_for(problem, sandbox) if problem else None)


def spec_for(problem: Problem, sandbox: Sandbox) -> SparkSpec:
    """Describes the jail for a problem's programs. Raises `SandboxError` if Spark is missing."""
    manifest = manifest_of(problem)
    cache = Settings().cache
    launcher = install_launcher(require_spark(cache), cache)
    version = spark_interpreter(sandbox.pinned_python or manifest.python).minor_version
    python = sandbox.python(version)
    return SparkSpec(
        launcher,
        python,
        packages_of(problem, python),
        manifest.limits.memory_mb,
        warms_jvm_programs=set(manifest.program.languages) != {"python"},
    )
