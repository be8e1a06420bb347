"""Reads a problem from a folder, or from the bundled library."""

import atexit
import os
import tempfile
import tomllib
from collections.abc import Mapping
from pathlib import Path

from pydantic import ValidationError

from core.text.display import listed
from problems.consistency import inconsistencies
from problems.errors import ProblemError
from problems.key_errors import explain, fault, nearest
from problems.kinds.table import MANIFESTS
from problems.manifest import DEFAULT_KIND, Manifest
from problems.package import unpack_package
from problems.problem import MANIFEST, Problem, is_junk
from problems.shared_files import SHARES_DATA_WITH, shareable
from problems.side_folders import with_side_folders_listed
from problems.toml_limits import MAX_MANIFEST, refuse_deep_toml

LIBRARY = Path(__file__).parent / "library"


def bundled_slugs() -> list[str]:
    """Lists the problems of the bundled library."""
    return sorted(path.parent.name for path in LIBRARY.glob(f"*/{MANIFEST}"))


def find_problem(slug_or_folder: str) -> Problem:
    """Loads a problem by its folder, zip or bundled slug. A folder wins over a slug."""
    path = Path(slug_or_folder)
    if path.name == MANIFEST and path.is_file():
        return load_folder(path.parent)
    if path.suffix.lower() == ".zip" and path.is_file():
        folder = tempfile.TemporaryDirectory()
        atexit.register(folder.cleanup)
        with path.open("rb") as file:
            return load_files(unpack_package(path.name, file, Path(folder.name)))
    if slug_or_folder in bundled_slugs() and not (path / MANIFEST).exists():
        return load_folder(LIBRARY / slug_or_folder)
    if (path / MANIFEST).exists():
        return load_folder(path)
    if path.is_dir():
        raise ProblemError(f"{path} holds no {MANIFEST}. Name the folder that does.")
    raise ProblemError(
        f"{slug_or_folder} is neither a folder nor a bundled problem."
        f"{nearest(slug_or_folder, bundled_slugs())} Bundled: {listed(bundled_slugs())}."
    )


def load_folder(folder: Path) -> Problem:
    """Loads the problem in a folder. A link that leads out of it is refused."""
    root = folder.resolve()
    files = _files_in(root)
    if root.parent == LIBRARY.resolve() and root.name in SHARES_DATA_WITH:
        files = shareable(_files_in(root.parent / SHARES_DATA_WITH[root.name])) | files
    return load_files(files)


def _files_in(root: Path) -> dict[str, Path]:
    files = {}
    for parent, folders, names in os.walk(root):
        folders[:] = [name for name in folders if not is_junk(name)]
        for path in (Path(parent, name) for name in sorted(names) if not is_junk(name)):
            name = path.relative_to(root).as_posix()
            if not path.resolve().is_relative_to(root):
                raise ProblemError(f"{name} is a link to outside the problem. Copy the file in.")
            if path.is_file():
                files[name] = path
    return files


def load_files(files: Mapping[str, Path]) -> Problem:
    """Loads a problem from its files by path, and raises with every fault that it has."""
    if MANIFEST not in files:
        raise ProblemError(f"{MANIFEST} is missing. Every problem's folder holds one.")
    with files[MANIFEST].open("rb") as file:
        problem = Problem(parse_manifest(file.read(MAX_MANIFEST + 1)), files)
    if faults := list(dict.fromkeys(inconsistencies(problem))):
        raise ProblemError(*faults)
    return with_side_folders_listed(problem).with_visible_first()


def parse_manifest(content: bytes) -> Manifest:
    """Reads a `problem.toml` into the manifest of its kind."""
    if len(content) > MAX_MANIFEST:
        raise ProblemError(f"{MANIFEST} is larger than {MAX_MANIFEST >> 10} KB. Move data out.")
    try:
        text = content.decode("utf-8-sig")
        refuse_deep_toml(text)
        table = tomllib.loads(text)
    except UnicodeDecodeError as error:
        raise ProblemError(f"{MANIFEST} is not UTF-8 text. Save it as UTF-8.") from error
    except ValueError as error:
        raise ProblemError(f"{MANIFEST} is not valid TOML: {error}") from error
    model = _manifest_of_kind(table.get("kind", DEFAULT_KIND))
    try:
        return model.model_validate(table)
    except ValidationError as error:
        raise ProblemError(*explain(error, table, model)) from error


def _manifest_of_kind(kind: object) -> type[Manifest]:
    if isinstance(kind, str) and kind.lower() in MANIFESTS:
        return MANIFESTS[kind.lower()]
    kinds = listed([f'"{name}"' for name in MANIFESTS], "or")
    raise ProblemError(fault(("kind",), f"should be {kinds}."))
