"""A problem: its manifest and its files, wherever they are kept."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from core.results.report import Verdict
from core.uploads.rules import UploadRules
from problems.dataset import Dataset
from problems.manifest import Manifest

MANIFEST = "problem.toml"
STATEMENT = "statement.md"
MAX_STATEMENT = 256 << 10
REFERENCE = "solutions/accepted/reference"

_SOLUTION_FOLDER = re.compile(r"(solutions/[^./][^/]*/[^./][^/]*)/")


def is_junk(path: str) -> bool:
    """Whether a path is something that tools leave behind. An instructor's dot files are not."""
    names = {"__MACOSX", "__pycache__", ".DS_Store", ".git", ".venv", "Thumbs.db", "desktop.ini"}
    return any(part in names or part.startswith("._") for part in path.split("/"))


@dataclass(frozen=True)
class Solution:
    """One of the instructor's solutions, and the verdict that it must get."""

    folder: str
    verdict: Verdict
    scripts: Mapping[str, bytes]


@dataclass(frozen=True)
class Problem:
    """A manifest, and the files of its folder."""

    manifest: Manifest
    files: Mapping[str, Path]
    """Where each file lies, by its path within the problem's folder."""

    @property
    def statement(self) -> str:
        """The statement in Markdown, which is empty if there is none."""
        path = self.files.get(STATEMENT)
        if path is None:
            return ""
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return file.read(MAX_STATEMENT)

    def as_submission(self, folder: str) -> dict[str, bytes]:
        """Reads a solution's files, as if a student had uploaded its folder."""
        return self.manifest.upload_rules.take_by_exact_names(self._scripts_in(folder))

    @property
    def reference(self) -> dict[str, bytes]:
        """The reference solution's files, as a student would hand them in."""
        return self.as_submission(REFERENCE)

    @property
    def supplied_files(self) -> dict[str, bytes]:
        """The instructor's scripts that run for every submission, and what they import."""
        supplied = self.manifest.supplied
        if not supplied:
            return {}
        students = self.manifest.upload_rules
        instructors = UploadRules(
            roles=[*supplied, *students.helpers], reserved=set(students.reserved) - set(supplied)
        )
        return instructors.take_by_exact_names(self._scripts_in(REFERENCE))

    def _scripts_in(self, folder: str) -> dict[str, bytes]:
        language = self.manifest.upload_rules.language
        prefix = f"{folder}/"
        # By name first, since asking a stored problem for a file fetches and checks that file.
        names = [path.removeprefix(prefix) for path in self.files if path.startswith(prefix)]
        return {
            name: self.files[prefix + name].read_bytes()
            for name in names
            if name.endswith(language.endings) or language.is_build_file(name)
        }

    def side_files_of(self, dataset: Dataset) -> dict[str, Path]:
        """Gives where each side file of a dataset lies, by the name that programs open."""
        paths = self.manifest.side_files_of(dataset)
        return {name: self.files[path] for name, path in paths.items()}

    def with_settings(self, **settings: object) -> "Problem":
        """Copies the problem with other values for some keys of its manifest."""
        return Problem(self.manifest.model_copy(update=settings), self.files)

    def with_only(self, datasets: Collection[str]) -> "Problem":
        """Copies the problem with only the named datasets."""
        kept = tuple(each for each in self.manifest.dataset if each.name in datasets)
        return self.with_settings(dataset=kept)

    @property
    def solution_folders(self) -> list[str]:
        """Each folder `solutions/VERDICT/NAME` that holds a file, but for hidden folders."""
        found = (_SOLUTION_FOLDER.match(path) for path in self.files)
        return sorted({match[1] for match in found if match})

    def solutions(self) -> list[Solution]:
        """Reads every solution that the problem holds."""
        return [
            Solution(folder, Verdict(folder.split("/")[1]), self.as_submission(folder))
            for folder in self.solution_folders
        ]

    def with_visible_first(self) -> "Problem":
        """Copies the problem with its visible datasets before its hidden ones.

        So no hidden result shows in whether, or when, a visible dataset runs.
        """
        ordered = tuple(sorted(self.manifest.dataset, key=lambda dataset: not dataset.visible))
        return self.with_settings(dataset=ordered)
