"""A Spark submission that is ready to run, and how one in Python is made ready."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from core.results.report import Finding
from core.uploads.notebooks import is_notebook
from core.uploads.submitted import language_of_submission, main_script
from problems.problem import Problem
from sandbox.spark.request import PythonProgram
from worker.grading.execution import Built, Execution
from worker.kinds.spark.jvm.building import JvmBuilt
from worker.kinds.spark.narrowing import manifest_of
from worker.languages.language import Files
from worker.libraries.jars import library_jars


@dataclass(frozen=True)
class PythonBuilt(Built):
    """A PySpark submission. Its one script is the main one, and a rejected one may have none."""

    jars: Mapping[str, Path] = field(default_factory=dict)
    owner: object = field(default_factory=object, compare=False)
    """What its jails are known by. No other build has the same."""

    @property
    def program(self) -> PythonProgram:
        return PythonProgram(self.scripts[0], is_notebook(self.scripts[0]))


SparkBuilt = PythonBuilt | JvmBuilt


def built_of(execution: Execution) -> SparkBuilt:
    assert isinstance(execution.built, SparkBuilt)
    return execution.built


def language_refusal(problem: Problem, files: Files) -> Finding | None:
    """Rejects a language that the problem does not take. Only a regrade can bring one."""
    manifest = manifest_of(problem)
    language = language_of_submission(files).name
    if language.lower() in manifest.program.languages:
        return None
    taken = manifest.upload_rules.language.name
    return Finding(code="language", message=f"This problem takes {taken}, and not {language}.")


def build_python(problem: Problem, files: Files) -> PythonBuilt:
    """Finds the script or the notebook to run. Without one, the submission is rejected."""
    named = manifest_of(problem).program.main
    main = main_script(files, named)
    if main is None:
        name = f", `{named}`" if named else ""
        message = f"It is not clear which file to run. Hand in one main script or notebook{name}."
        return PythonBuilt(files, (), (Finding(code="no-main", message=message),))
    return PythonBuilt(files, (main,), jars=library_jars(problem))
