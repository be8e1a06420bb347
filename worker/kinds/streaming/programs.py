"""Decides what each script's jail holds."""

import codecs
import shutil
from collections.abc import Mapping
from pathlib import Path

from core.uploads.import_paths import files_seen_by
from core.uploads.mend import runnable
from problems.kinds.streaming.stage import Stage
from sandbox.jail.program import Program
from sandbox.runtimes.python import Interpreter
from worker.grading.execution import Execution
from worker.kinds.streaming.narrowing import dataset_of
from worker.packages.provided import packages_of


class Programs:
    """Makes the program for each script of one execution."""

    def __init__(self, execution: Execution, folder: Path, python: Interpreter) -> None:
        problem = execution.problem
        self._packages = packages_of(problem, python)
        self._dataset = dataset_of(execution)
        self._supplied = problem.manifest.supplied
        self._upload_rules = problem.manifest.upload_rules
        self._students = _runnable(execution.files)
        self._instructors = _runnable(problem.supplied_files)
        self.side_files = {
            name: _without_byte_order_mark(problem.files[path], folder / f"side-{name}")
            for name, path in problem.manifest.side_files_of(self._dataset).items()
        }

    def make(self, stage: Stage, script: str, writes: str | None) -> Program:
        """Gives a script with the files that it sees and its arguments.

        A student's jail never holds an instructor's script, nor the other way round.
        """
        if script in self._supplied:
            sources = self._instructors
            seen = files_seen_by(script, sources)
        else:
            sources = self._students
            seen = self._upload_rules.files_in_jail_of(script, sources)
        code = {name: sources[stored] for name, stored in seen.items()}
        words = (*stage.args.get(script, ()), *self._dataset.args.get(script, ()))
        args = self._dataset.with_values(words)
        return Program(script, {**self.side_files, **code}, args, writes, self._packages)


def _runnable(scripts: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name: runnable(source) for name, source in scripts.items()}


def _without_byte_order_mark(path: Path, spare: Path) -> Path:
    """Gives a side file, or a copy of it at `spare` if it starts with a byte-order mark.

    Hadoop drops the mark from an input, but `open` would keep it in the first word.
    """
    with path.open("rb") as file:
        if file.read(3) != codecs.BOM_UTF8:
            return path
        with spare.open("wb") as copy:
            shutil.copyfileobj(file, copy)
    return spare
