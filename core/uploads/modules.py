"""Finds the uploaded files that a submission's scripts import."""

import re
import sys
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import takewhile

from core.uploads.import_paths import absolute_name, files_loaded, private_folder, top_name
from core.uploads.import_search import ImportSearch

# What browsers and editors make of `.py`: `util (1).py`, `util.py.txt`, `util.PY`.
_ENDING = re.compile(r"( ?\(\d+\))?\.py3?(\.txt)?$", re.IGNORECASE)
# Python has loaded these before a script starts, so no file can stand in for one.
_PRELOADED = {"sys", "builtins", "posix", "io", "os", "time", "abc", "codecs", "encodings", "site"}
# With its ending, this is still a name that any file system takes.
_MAX_NAME_BYTES = 200

Files = dict[str, str]
"""Uploaded paths, by the names that they have in a jail."""


def imported_files(
    files: Mapping[str, bytes], chosen: Mapping[str, str], reserved: Collection[str] = ()
) -> Files:
    """Finds the further files that the scripts may import, directly or through each other.

    `files` is the upload by path, and `chosen` the path for each role. No file is given a name in
    `reserved`, which are those of the problem's own files. `import_paths` describes the names.
    """
    upload = _Upload(files, chosen, {top_name(name) for name in reserved})
    found = dict(chosen)
    for role in chosen:
        imported = upload.imported_by(role)
        imported.pop(role, None)
        # Where an earlier script means another file by the same name, this one gets a private copy.
        disputed = {
            top_name(name)
            for name, path in imported.items()
            if name in found and files[found[name]] != files[path]
        }
        for name, path in imported.items():
            folder = private_folder(role) if top_name(name) in disputed else ""
            found.setdefault(folder + name, path)
    return {name: path for name, path in found.items() if name not in chosen}


def imported_by_each(files: Mapping[str, bytes]) -> Iterator[tuple[str, Files]]:
    """Yields every file, with the others that it may import if it is run."""
    upload = _Upload(files, {path: path for path in files}, reserved=set())
    for script in files:
        imported = upload.imported_by(script)
        yield script, {name: path for name, path in imported.items() if path != script}


def directly_imported(files: Mapping[str, bytes]) -> dict[str, set[str]]:
    """Gives, by each file's path, the paths of the others that its own lines may import."""
    upload = _Upload(files, {path: path for path in files}, reserved=set())
    return {path: upload.named_by(path) - {path} for path in files}


class _Upload:
    """Follows imports through an upload's files, each of which is searched at most once."""

    def __init__(
        self, files: Mapping[str, bytes], chosen: Mapping[str, str], reserved: set[str]
    ) -> None:
        self._files = files
        self._chosen = chosen
        self._reserved = reserved
        self._searches: dict[str, ImportSearch] = {}
        self._places = _places_of_modules(files)

    def imported_by(self, role: str) -> Files:
        """Finds the files that a role's script imports, directly or through each other."""
        imported: Files = {}
        modules: dict[str, Files] = {}
        waiting = [(role, self._chosen[role])]
        while waiting:
            importer, path = waiting.pop()
            names = self._names_imported(importer, path)
            for top in dict.fromkeys(name.split(".")[0] for name in names):
                if not modules.get(top):
                    modules[top] = self._find(top, role, path)
            for name in names:
                module = modules[name.split(".")[0]]
                for file in files_loaded(name, module):
                    if file not in imported:
                        imported[file] = module[file]
                        waiting.append((file, module[file]))
        return imported

    def named_by(self, path: str) -> set[str]:
        """Finds the paths that one file imports itself. None stands in for a standard module."""
        *folders, file = path.split("/")
        package = list(takewhile(str.isidentifier, reversed(folders)))[::-1]
        names = self._names_imported("/".join([*package, file]), path)
        tops = {name.split(".")[0] for name in names} - sys.stdlib_module_names
        modules = {top: self._find(top, path, path) for top in tops}
        found: set[str] = set()
        for name in names:
            if module := modules.get(name.split(".")[0]):
                found.update(module[each] for each in files_loaded(name, module))
        return found

    def _names_imported(self, importer: str, path: str) -> list[str]:
        """Lists the dotted names that a file imports. `importer` is its name in the jail."""
        names = (absolute_name(each, importer) for each in self._search(path).imports)
        return [name for name in names if name]

    def _find(self, top: str, role: str, importer: str) -> Files:
        """Finds the files of a module or package. Those beside the script win, as in Python."""
        if top in self._reserved:
            return {}
        places = self._places.get(top, {})
        beside = places.get(private_folder(role)) or places.get(_folder_of(self._chosen[role]), {})
        if top in sys.stdlib_module_names and f"{top}.py" not in self._chosen:
            return beside if self._replaces_standard(top, beside, importer) else {}
        if beside:
            return beside
        if f"{top}.py" in self._chosen:
            return {f"{top}.py": self._chosen[f"{top}.py"]}
        # An editor's project or `sys.path` lets a script import from other folders.
        if above := [folder for folder in places if importer.startswith(folder)]:
            return places[max(above, key=len)]
        # A module from anywhere else is taken only if all its copies are the same.
        versions = {
            frozenset((name, self._files[path]) for name, path in module.items()): module
            for module in places.values()
        }
        return next(iter(versions.values())) if len(versions) == 1 else {}

    def _replaces_standard(self, top: str, module: Files, importer: str) -> bool:
        """Whether an uploaded module is meant in place of the standard module of its name.

        A stray `random.py` must not hide Python's, so it has to define all that the importer takes
        from it. One that imports its own name was written to use the standard module.
        """
        if not module or top in _PRELOADED:
            return False
        offered = {top_name(name.partition("/")[2]) for name in module}
        for file in files_loaded(top, module):
            own = self._search(module[file])
            if any(name.split(".")[0] == top for name in own.imports):
                return False
            offered |= own.defined()
        return self._search(importer).takes_only(top, offered)

    def _search(self, path: str) -> ImportSearch:
        if path not in self._searches:
            self._searches[path] = ImportSearch(self._files[path])
        return self._searches[path]


def _places_of_modules(paths: Collection[str]) -> dict[str, dict[str, Files]]:
    """Finds, for each name that an import could start with, its files in each folder."""
    places: dict[str, dict[str, Files]] = defaultdict(lambda: defaultdict(dict))
    # The shortest first, so that `util.py` wins over `util (1).py`.
    for path in sorted(paths, key=len):
        parts = _ENDING.sub("", path).split("/")
        for start in reversed(range(len(parts))):
            if not parts[start].isidentifier() or len(parts[start].encode()) > _MAX_NAME_BYTES:
                break
            folder = "".join(f"{part}/" for part in parts[:start])
            places[parts[start]][folder].setdefault("/".join(parts[start:]) + ".py", path)
    return places


def _folder_of(path: str) -> str:
    return path[: path.rfind("/") + 1]
