"""What a similarity report holds, shared by the worker, the portal and the command line."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from pydantic import Field

from core.base import Frozen
from core.results.details import Highlight
from core.text.display import counted, one_row
from core.uploads.mend import plain_text

THRESHOLD = 0.5
BINS = 20
FEW_AUTHORS = 20
"""Fewer say too little about what is usual."""


class Passage(Frozen):
    """The lines `first` to `last` of one script."""

    script: str
    first: int
    last: int


class Region(Frozen):
    """A passage of each author, both of which do the same uncommon thing."""

    a: Passage
    b: Passage


class NamedPart(Frozen):
    """One part of an author's work, which is a script or a class, and where it starts."""

    name: str
    script: str
    line: int


class MatchingParts(Frozen):
    """A part of each author's work, which are more alike than the works are as wholes."""

    a: NamedPart
    b: NamedPart
    overlap: float

    @property
    def label(self) -> str:
        """The parts' names, or their one name."""
        return one_row(" and ".join(dict.fromkeys((self.a.name, self.b.name))))


class Evidence(Frozen):
    """What two authors' work has in common."""

    regions: tuple[Region, ...] = ()
    part: MatchingParts | None = None
    """Set if the score comes from one part."""
    structure: float
    tokens: float
    own_fragments: int
    """Lines with something that no other author has."""
    rare_fragments: int
    comments: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    unparsed: tuple[str, ...] = ()


class PairSide(Frozen):
    """One author, and the attempt of theirs that is most like the other's."""

    author: str
    attempt: int
    uploaded_at: datetime | None = None
    first_match: int | None = None
    """Their first attempt that matches the one on the other side. It may be this one."""
    matches_since: datetime | None = None
    """When that came."""
    people: tuple[int, ...] = ()
    """Those whom this attempt was sent for. Nobody, for an outside source."""
    other_people: tuple[int, ...] = ()
    """Those who were given it afterwards, or who have another of the matching attempts."""


class Pair(Frozen):
    """Two authors, how alike their work is, and the evidence."""

    a: PairSide
    b: PairSide
    score: float
    flagged: bool
    evidence: Evidence
    source_highlights: dict[str, tuple[Highlight, ...]] = Field(
        default_factory=dict, exclude_if=lambda highlights: not highlights
    )
    """If one author is an outside source, which has no run, the colouring of its scripts."""


class Overview(Frozen):
    """What a report says of the class as a whole."""

    authors: int
    closest: tuple[int, ...]
    """How many authors have their highest score in each of `BINS` equal steps."""
    too_short: tuple[str, ...]
    identical: tuple[tuple[str, ...], ...]
    """Groups that sent the very same files, which so many have that they are not flagged."""
    rare_languages: dict[str, int] = Field(default_factory=dict)
    """In a class that mixes languages, the number of authors of each that only a few chose."""

    @property
    def is_small(self) -> bool:
        return self.authors < FEW_AUTHORS

    @property
    def language_cautions(self) -> list[str]:
        """Says for each language that few chose what that does to their scores."""
        return [
            f"Only {counted(count, 'author')} wrote {language}, and work is compared within one "
            "language. Among so few, honest pairs are flagged more often."
            for language, count in self.rare_languages.items()
        ]


def whole_percent(score: float) -> int:
    """Rounds a score down to a percentage, so that what shows as a threshold reaches it."""
    return round(1000 * score) // 10


def percent(score: float) -> str:
    """Writes a score as a percentage."""
    return f"{whole_percent(score)}%"


def source_text(script: bytes) -> str:
    """Decodes a script into the text in which both the detector and the pages count lines."""
    return plain_text(script).decode(errors="replace")


def clusters(links: Iterable[tuple[str, str]]) -> list[list[str]]:
    """The groups that the links join, largest first."""
    neighbours = defaultdict(list)
    for a, b in links:
        neighbours[a].append(b)
        neighbours[b].append(a)
    groups = []
    seen = set()
    for start in neighbours:
        if start in seen:
            continue
        seen.add(start)
        group = [start]
        for member in group:  # it grows as it is walked
            new = [each for each in neighbours[member] if each not in seen]
            group.extend(new)
            seen.update(new)
        groups.append(group)
    return sorted(groups, key=len, reverse=True)
