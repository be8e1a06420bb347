"""The rows in which the confirming page lists a dropped folder's files."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import PurePosixPath

from problems.guessing.data_names import data_among
from problems.guessing.folder import DroppedFolder
from problems.guessing.proposal import Placement, Proposal, Use

MAX_ROWS = 250
"""How many can be changed. Each has three fields, and a form may have 1,000."""
EVERY_DATASET = "*"
USE_LABELS = {
    Use.STATEMENT: "Statement",
    Use.PICTURE: "Picture or PDF",
    Use.INPUT: "Input",
    Use.EXPECTED: "Expected output",
    Use.SIDE_FILE: "Side file",
    Use.SOLUTION: "Solution",
    Use.LEFT_OUT: "Left out",
}
_MOST_LISTED_SINGLY = 12


@dataclass(frozen=True)
class FileRow:
    """A file, or files of one folder that all go the same way."""

    number: int
    label: str
    paths: list[str]
    size: int
    placement: Placement

    @property
    def is_changeable(self) -> bool:
        return self.number < MAX_ROWS

    @property
    def group(self) -> str:
        """Its dataset or solution, as the form has it."""
        may_be_shared = self.placement.use in (Use.INPUT, Use.SIDE_FILE)
        return self.placement.group or (EVERY_DATASET if may_be_shared else "")


def rows_of(folder: DroppedFolder, proposal: Proposal) -> list[FileRow]:
    """Lists every file once, those that are left out last."""
    alike: dict[tuple[str, Placement, str], list[str]] = defaultdict(list)
    for path, placed in proposal.placements.items():
        alike[str(PurePosixPath(path).parent), placed, placed.reason].append(path)
    found: list[tuple[str, list[str], Placement]] = []
    for (parent, placed, _), paths in alike.items():
        if len(paths) > _MOST_LISTED_SINGLY:
            found.append((f"{parent}/", paths, placed))
            continue
        for data in data_among(paths):
            label = data.files[0] if len(data.files) == 1 else f"{data.path}/"
            found.append((label, list(data.files), placed))
    found.sort(key=lambda row: list(Use).index(row[2].use))
    return [
        FileRow(number, label, paths, sum(map(folder.size, paths)), placed)
        for number, (label, paths, placed) in enumerate(found)
    ]
