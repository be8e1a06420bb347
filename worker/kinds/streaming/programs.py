"""Decides what each script's jail holds."""

import codecs
import shutil
from collections.abc import Mapping
from pathlib import Path

from core.uploads.import_paths import files_seen_by
from core.uploads.mend import runnable
from problems.manifest import Dataset, Stage
from problems.problem import Problem, own_files
from sandbox.job import Program


class Programs:
    def __init__(
        self, problem: Problem, scripts: Mapping[str, bytes], dataset: Dataset, folder: Path
    ) -> None:
        manifest = problem.manifest
        self._dataset, self._manifest = dataset, manifest
        self._students = _runnable(scripts)
        self._instructors = _runnable(problem.supplied_files)
        self.side_files = {
            name: _without_mark(problem.files[path], folder / f"side-{name}")
            for name, path in manifest.side_files_of(dataset).items()
        }

    def make(self, stage: Stage, script: str, writes: str | None) -> Program:
        """A student's jail never holds an instructor's script, nor the other way round."""
        if script in self._manifest.supplied:
            sources, seen = self._instructors, files_seen_by(script, self._instructors)
        else:
            sources, seen = self._students, own_files(script, self._students, self._manifest)
        code = {name: sources[stored] for name, stored in seen.items()}
        args = (*stage.args.get(script, ()), *self._dataset.args.get(script, ()))
        return Program(script, {**self.side_files, **code}, args, writes)


def _runnable(scripts: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name: runnable(source) for name, source in scripts.items()}


def _without_mark(path: Path, spare: Path) -> Path:
    """Hadoop drops a byte-order mark from an input, but `open` would keep it in the first word."""
    with path.open("rb") as file:
        if file.read(3) != codecs.BOM_UTF8:
            return path
        with spare.open("wb") as copy:
            shutil.copyfileobj(file, copy)
    return spare
