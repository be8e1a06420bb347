"""Finds the scripts and notebooks of an upload that could be its program, and what they import.

It only searches their text, because the portal never parses code.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from core.uploads.errors import UploadError
from core.uploads.import_paths import PACKAGE_FILE
from core.uploads.languages import NOTEBOOK_PATTERN, PYTHON_PROGRAM
from core.uploads.mains import Likelihood, Main
from core.uploads.mend import plain_text
from core.uploads.modules import directly_imported, imported_files
from core.uploads.notebooks import is_notebook, python_source
from core.uploads.program import FoundProgram

# What browsers, editors and course sites make of a name: `task1 (2).py`, `task1.py.txt`.
_ENDING = re.compile(
    rf"( ?\(\d+\))?(\.py3?(\.py)?(\.txt)?$|{NOTEBOOK_PATTERN}|\.(scala|java)$)", re.IGNORECASE
)
_PLAIN_STEM = re.compile(r"\w[\w .()+,-]{0,59}")
_NAMED_AS_TEST = re.compile(r"(^|/)(tests?/|(test_\w*|\w*_tests?|conftest|setup)\.py$)")
_TEST_OR_SETUP = re.compile(rb"\b(pytest|unittest|setuptools|distutils|def test_\w*)\b")
_USES_FRAMEWORK = re.compile(
    rb"\b(mrjob|pyspark|findspark|SparkContext|SparkSession)\b|\b(sc|spark|sqlContext)\.\w"
)
_MAIN_GUARD = re.compile(rb"^if\b.{0,40}__main__", re.MULTILINE)


def script_stem(path: str) -> str:
    """Gives a file's name without its folder, its ending, and the number of a second copy."""
    return _ENDING.sub("", PurePosixPath(path).name.strip())


@dataclass(frozen=True)
class MainScript(Main):
    """A script or a notebook that could be run."""

    @property
    def short_name(self) -> str:
        return script_stem(self.path)

    @property
    def graded_name(self) -> str:
        """Its name in a jail, which is the one that it had before a browser renamed it."""
        stem = self.short_name if _PLAIN_STEM.fullmatch(self.short_name) else "program"
        return stem + (".ipynb" if is_notebook(self.path) else ".py")

    def is_called(self, name: str) -> bool:
        return name in (self.short_name, self.graded_name)


class PythonProject:
    """The Python files of an upload."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        paths = sorted(filter(PYTHON_PROGRAM.is_source, files), key=lambda path: (len(path), path))
        if len(paths) > PYTHON_PROGRAM.max_sources:
            raise UploadError(
                f"There are more than {PYTHON_PROGRAM.max_sources} scripts and notebooks here. "
                "Send only this problem's program."
            )
        self._code = {path: plain_text(python_source(path, files[path])) for path in paths}

    def rated_mains(self) -> dict[Main, Likelihood]:
        """Lists every file, and how likely it is to be the one to run."""
        direct = directly_imported(self._code)
        imports = {path: _reached_from(path, direct) for path in direct}
        with_framework = {path for path, code in self._code.items() if _USES_FRAMEWORK.search(code)}
        importers = [path for path in self._code if not _NAMED_AS_TEST.search(path)]
        rated = dict.fromkeys(self._code, Likelihood.UNLIKELY)
        seen = set()
        for path, code in self._code.items():
            is_a_job = not with_framework.isdisjoint({path, *imports[path]})
            # Of two files that import each other, either may be the program.
            is_imported = any(path in imports[by] and by not in imports[path] for by in importers)
            is_helper = is_imported and not (is_a_job and _MAIN_GUARD.search(code))
            whole = (code, frozenset(self._code[each] for each in imports[path]))
            if not is_helper and not _is_for_tools(path, code) and whole not in seen:
                rated[path] = Likelihood.LIKELY if is_a_job else Likelihood.POSSIBLE
                seen.add(whole)
        _prefer_scripts_to_their_notebooks(rated)
        return {MainScript(path, path): likelihood for path, likelihood in rated.items()}

    def program_of(self, main: MainScript, reserved: Collection[str]) -> FoundProgram:
        """Gives a script with the files that it imports. No file gets a name in `reserved`."""
        name = main.graded_name
        while name in reserved:
            name = f"my_{name}"
        modules = imported_files(self._code, {name: main.path}, reserved)
        return FoundProgram({name: main.path, **modules}, main=name)


def _is_for_tools(path: str, code: bytes) -> bool:
    """Whether a file is a test or part of packaging. A name is no proof: `ab_test.py`."""
    if PurePosixPath(path).name == PACKAGE_FILE:
        return True
    return bool(_NAMED_AS_TEST.search(path) and _TEST_OR_SETUP.search(code))


def _reached_from(start: str, direct: Mapping[str, set[str]]) -> set[str]:
    """Finds the other files that one imports, directly or through each other."""
    reached = {start}
    waiting = [start]
    while waiting:
        new = direct[waiting.pop()] - reached
        reached |= new
        waiting += new
    return reached - {start}


def _prefer_scripts_to_their_notebooks(rated: dict[str, Likelihood]) -> None:
    """Passes over a notebook that has a script of its name: it is the draft of that script."""
    for notebook in filter(is_notebook, rated):
        stem = script_stem(notebook).casefold()
        if any(
            rated[path] >= rated[notebook] and script_stem(path).casefold() == stem
            for path in rated
            if not is_notebook(path)
        ):
            rated[notebook] = Likelihood.UNLIKELY
