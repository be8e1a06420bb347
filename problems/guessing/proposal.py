"""What a dropped folder is taken to mean. An instructor may change any of it before it is made."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

THE_REFERENCE = "reference"
"""Stands in place of a verdict, for the solution that makes the expected outputs."""


class Use(StrEnum):
    """What a file becomes."""

    STATEMENT = auto()
    PICTURE = auto()
    """Or a PDF that the statement links to."""
    INPUT = auto()
    EXPECTED = auto()
    SIDE_FILE = auto()
    SOLUTION = auto()
    LEFT_OUT = auto()


@dataclass(frozen=True)
class Placement:
    """Where one file goes."""

    use: Use
    group: str = ""
    """Its dataset or solution. An input or a side file without one serves every dataset."""
    name: str = ""
    """The name of its input, or its own within a solution. Files of one input make a folder."""
    reason: str = field(default="", compare=False)
    """Why it is left out."""


def left_out(reason: str) -> Placement:
    return Placement(Use.LEFT_OUT, reason=reason)


@dataclass
class Proposal:
    """All that a problem is made from, beside the files themselves."""

    title: str = ""
    statement: str = ""
    kind: str = ""
    placements: dict[str, Placement] = field(default_factory=dict)
    visible: set[str] = field(default_factory=set)
    """The datasets that students see."""
    verdicts: dict[str, str] = field(default_factory=dict)
    """The verdict that each solution must get, or `THE_REFERENCE`."""
    program: dict[str, object] = field(default_factory=dict)
    """Keys of `[program]` that the instructor has set, in place of the guessed ones."""
    imports: list[str] = field(default_factory=list)
    """With none, scripts may import the standard library."""
    packages: list[str] = field(default_factory=list)
    order: str = ""
    questions: list[str] = field(default_factory=list)
    """Each says what was unclear, what was chosen, and how to change that."""

    def paths(self, use: Use, group: str | None = None) -> list[str]:
        """Lists the files that have a use, perhaps only within one dataset or solution."""
        placed = self.placements.items()
        return [path for path, each in placed if each.use is use and group in (None, each.group)]

    def groups(self, *uses: Use) -> list[str]:
        placed = self.placements.values()
        return list(dict.fromkeys(each.group for each in placed if each.use in uses and each.group))

    @property
    def datasets(self) -> list[str]:
        """The datasets' names, the visible ones first."""
        names = self.groups(Use.INPUT, Use.EXPECTED)
        return sorted(names, key=lambda name: name not in self.visible)

    @property
    def reference_paths(self) -> list[str]:
        names = [name for name, verdict in self.verdicts.items() if verdict == THE_REFERENCE]
        return self.paths(Use.SOLUTION, names[0]) if names else []
