"""A problem: its manifest and its files, wherever they are kept."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from core.results.report import Verdict
from core.uploads.import_paths import files_seen_by, top_name
from core.uploads.modules import imported_files
from problems.manifest import Manifest

MANIFEST = "problem.toml"
STATEMENT = "statement.md"
MAX_STATEMENT = 256 << 10
REFERENCE = "solutions/accepted/reference"


def is_junk(path: str) -> bool:
    """What tools leave in a folder. An instructor's own dot files are not junk."""
    names = {"__MACOSX", "__pycache__", ".DS_Store", ".git", ".venv", "Thumbs.db", "desktop.ini"}
    return any(part in names or part.startswith("._") for part in path.split("/"))


def reserved_names(manifest: Manifest) -> set[str]:
    """The problem's own files. No file that a student's script imports may take one's name."""
    side_files = {name for each in manifest.dataset for name in manifest.side_files_of(each)}
    written = {stage.writes for stage in manifest.stage if stage.writes}
    return side_files | written | set(manifest.supplied)


def own_files(script: str, names: Collection[str], manifest: Manifest) -> dict[str, str]:
    """As `files_seen_by`, without any that would hide one of the problem's own files."""
    reserved, roles = {top_name(name) for name in reserved_names(manifest)}, manifest.roles
    return {
        name: stored
        for name, stored in files_seen_by(script, names).items()
        if name in roles or top_name(name) not in reserved
    }


class ProblemError(Exception):
    """A problem that cannot be used. Each fault names its file, its key and the remedy."""

    def __init__(self, *faults: str) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults


@dataclass(frozen=True)
class Solution:
    folder: str
    verdict: Verdict
    scripts: Mapping[str, bytes]


@dataclass(frozen=True)
class Problem:
    manifest: Manifest
    files: Mapping[str, Path]
    """Where each file lies, by its path within the problem's folder."""

    @property
    def statement(self) -> str:
        path = self.files.get(STATEMENT)
        if path is None:
            return ""
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return file.read(MAX_STATEMENT)

    def scripts_in(self, folder: str, names: Iterable[str]) -> dict[str, bytes]:
        paths = {name: self.files.get(f"{folder}/{name}") for name in names}
        return {name: path.read_bytes() for name, path in paths.items() if path}

    def scripts_with_modules(
        self, folder: str, names: Iterable[str], reserved: Collection[str]
    ) -> dict[str, bytes]:
        """The named scripts of a solution, and the other files in its folder that they import."""
        files = {
            name.removeprefix(f"{folder}/"): self.files[name].read_bytes()
            for name in self.files
            if name.startswith(f"{folder}/") and name.endswith(".py")
        }
        chosen = {name: name for name in names if name in files}
        chosen |= imported_files(files, chosen, reserved)
        return {name: files[path] for name, path in chosen.items()}

    def as_submission(self, folder: str) -> dict[str, bytes]:
        """A solution's files, as if a student had uploaded its folder."""
        return self.scripts_with_modules(folder, self.manifest.roles, reserved_names(self.manifest))

    @property
    def reference(self) -> dict[str, bytes]:
        return self.as_submission(REFERENCE)

    @property
    def supplied_files(self) -> dict[str, bytes]:
        """The instructor's scripts that run for every submission, and what they import."""
        manifest = self.manifest
        if not manifest.supplied:
            return {}
        reserved = reserved_names(manifest) - set(manifest.supplied)
        names = [*manifest.supplied, *manifest.helpers]
        return self.scripts_with_modules(REFERENCE, names, reserved)

    def with_only(self, datasets: Collection[str]) -> "Problem":
        kept = tuple(each for each in self.manifest.dataset if each.name in datasets)
        return Problem(self.manifest.model_copy(update={"dataset": kept}), self.files)

    @property
    def solution_folders(self) -> list[str]:
        parts = (name.split("/") for name in self.files if re.match(r"solutions/[^.]", name))
        return sorted({"/".join(each[:3]) for each in parts if len(each) > 3 and each[2][0] != "."})

    def solutions(self) -> list[Solution]:
        return [
            Solution(folder, Verdict(folder.split("/")[1]), self.as_submission(folder))
            for folder in self.solution_folders
        ]

    def with_visible_first(self) -> "Problem":
        """So that no hidden result shows in whether, or when, a visible dataset runs."""
        ordered = tuple(sorted(self.manifest.dataset, key=lambda dataset: not dataset.visible))
        return Problem(self.manifest.model_copy(update={"dataset": ordered}), self.files)
