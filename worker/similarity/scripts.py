"""A script as it is read for comparing: with the files of its attempt that it imports.

Otherwise a copy could be hidden by moving its functions into a module. The files of Java or Scala
need no imports to use each other, so they are all read as one script.
"""

from collections.abc import Mapping
from typing import NamedTuple

from core.jobs.limits import MB
from core.uploads.languages import JAVA, PYTHON, SourceLanguage
from core.uploads.modules import imported_by_each
from core.uploads.notebooks import source_to_run
from core.uploads.submitted import NO_CODE

MAX_LINKED_FILES = 100
MAX_LINKED_BYTES = 2 * MB
"""Past either, each file of an attempt is read alone."""


class Module(NamedTuple):
    """A file of the same attempt that a script imports."""

    name: str
    """The file that an import asks for."""
    path: str
    """Where it lies within the attempt."""
    text: bytes


class Script(NamedTuple):
    """A file's text with its modules. `is_imported` if another file of the attempt imports it."""

    text: bytes
    modules: tuple[Module, ...] = ()
    is_imported: bool = False


def linked(files: Mapping[str, bytes], language: SourceLanguage = PYTHON) -> dict[str, Script]:
    """Gives an attempt as `Script`s, each by the path of its own file."""
    if language is not PYTHON:
        return as_programs({path: text for path, text in files.items() if language.is_source(path)})
    files = {path: source_to_run(path, text) for path, text in files.items() if path not in NO_CODE}
    modules = _modules_of_each(files)
    imported = {module.path for each in modules.values() for module in each}
    return {
        path: Script(text, modules.get(path, ()), is_imported=path in imported)
        for path, text in files.items()
    }


def as_programs(files: Mapping[str, bytes]) -> dict[str, Script]:
    """Joins files into one script, with all but the first as its modules.

    More than one upload may hold are left apart.
    """
    if len(files) > JAVA.max_sources or sum(map(len, files.values())) > JAVA.max_code:
        return {path: Script(text) for path, text in files.items()}
    paths = sorted(files)
    modules = tuple(Module(path, path, files[path]) for path in paths[1:])
    return {path: Script(files[path], modules) for path in paths[:1]}


def _modules_of_each(files: Mapping[str, bytes]) -> dict[str, tuple[Module, ...]]:
    if len(files) > MAX_LINKED_FILES:
        return {}
    modules = {}
    size = 0
    for script, imported in imported_by_each(files):
        modules[script] = tuple(Module(name, path, files[path]) for name, path in imported.items())
        size += sum(len(module.text) for module in modules[script])
        if size > MAX_LINKED_BYTES:
            return {}
    return modules
