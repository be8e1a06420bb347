"""A script as it is read for comparing: with the files of its attempt that it imports.

Otherwise a copy could be hidden by moving its functions into a module.
"""

from collections.abc import Mapping
from typing import NamedTuple

from core.jobs.limits import MB
from core.uploads.modules import imported_by_each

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


def linked(files: Mapping[str, bytes]) -> dict[str, Script]:
    """Gives each file of an attempt as a `Script`, by its path."""
    modules = _modules_of_each(files)
    imported = {module.path for each in modules.values() for module in each}
    return {
        path: Script(text, modules.get(path, ()), is_imported=path in imported)
        for path, text in files.items()
    }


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
