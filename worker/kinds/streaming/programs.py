"""Decides what each script's jail holds."""

import codecs
import shutil
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath

from core.uploads.import_paths import files_seen_by
from core.uploads.mend import runnable
from problems.kinds.streaming.plan import PlannedStage
from sandbox.jail.program import Program
from sandbox.runtimes.python import Interpreter
from worker.grading.data_files import DataFile
from worker.grading.execution import Execution
from worker.kinds.streaming.built import built_of
from worker.kinds.streaming.narrowing import dataset_of
from worker.packages.provided import packages_of


class Programs:
    """Makes the program for each script of one execution."""

    def __init__(self, execution: Execution, folder: Path, python: Interpreter) -> None:
        problem = execution.problem
        self._packages = packages_of(problem, python)
        self._dataset = dataset_of(execution)
        self._supplied = problem.manifest.supplied
        self._built = built_of(execution)
        plan = self._built.plan
        rules = problem.manifest.upload_rules
        self._upload_rules = replace(
            rules, roles=plan.scripts, reserved={*rules.reserved, *plan.made_files}
        )
        self._students = _runnable(execution.files)
        self._instructors = _runnable(problem.supplied_files)
        self._students_side_files: dict[str, Path] | None = None
        self.side_files = {
            name: _without_byte_order_mark(path, folder / f"side-{number}")
            for number, (name, path) in enumerate(problem.side_files_of(self._dataset).items())
        }

    def side_files_of(self, stage: PlannedStage) -> dict[str, Path]:
        """Gives the side files that a stage sees, and to which it adds those that it makes.

        A student's own stages have a copy, so nothing that they make reaches a supplied script.
        """
        if not stage.is_students:
            return self.side_files
        if self._students_side_files is None:
            self._students_side_files = dict(self.side_files)
        return self._students_side_files

    def make(
        self, stage: PlannedStage, phase: str, script: str, read: DataFile | None = None
    ) -> Program:
        """Gives a script with the files that it sees, its arguments and its variables.

        A student's jail never holds an instructor's script, nor the other way round.
        """
        if script in self._supplied:
            sources = self._instructors
            seen = files_seen_by(script, sources)
        else:
            sources = self._students
            seen = self._upload_rules.files_in_jail_of(script, sources)
        code = {name: sources[stored] for name, stored in seen.items()}
        writing_phase = "reduce" if stage.reducer else "map"
        program = Program(
            script,
            _without_covered_folders({**self.side_files_of(stage), **code}),
            self._args(stage, phase, script),
            stage.writes if phase == writing_phase else None,
            self._packages,
            env=self._env(stage, phase),
            is_public=self._dataset.visible,
        )
        return self._built.adapt(program, stage, phase, read)

    def _args(self, stage: PlannedStage, phase: str, script: str) -> tuple[str, ...]:
        of_dataset = self._dataset.args.get(stage.patterns.get(script, script), ())
        filled = self._dataset.with_values((*stage.args.get(script, ()), *of_dataset))
        return (*filled, *stage.phase_args.get(phase, ()))

    def _env(self, stage: PlannedStage, phase: str) -> tuple[tuple[str, str], ...]:
        filled = dict(zip(stage.env, self._dataset.with_values(stage.env.values()), strict=True))
        return tuple((filled | stage.phase_env.get(phase, {})).items())


def _without_covered_folders(files: Mapping[str, bytes | Path]) -> dict[str, bytes | Path]:
    """Leaves out a folder that has the name of a file, as when a stage saves over a side folder."""
    return {
        name: content
        for name, content in files.items()
        if not any(str(folder) in files for folder in PurePosixPath(name).parents)
    }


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
