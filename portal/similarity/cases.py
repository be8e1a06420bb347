"""Lays out one pair for reading: both authors' own text, the matching regions and the evidence."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import AnyStr

from core.results.details import Highlight
from core.results.similarity import Pair, PairSide, Passage
from portal.similarity.evidence import describe_overlap, describe_timing
from portal.submissions.listing import LINES_SHOWN, Line, listing


@dataclass(frozen=True)
class ComparedLine:
    """A line of a script, which is highlighted if it lies in a matching region."""

    pieces: list[tuple[str, str]]
    """Text, and the stylesheet's class that colours it, if any."""
    region: int | None = None
    """The number of that region, counted from 1."""
    starts: tuple[int, ...] = ()
    """The numbers of the regions that start here."""
    starts_cell: int | None = None
    """In a notebook, the number of the cell whose first line this is."""


@dataclass(frozen=True)
class Party:
    """One author of a pair, with the scripts of the attempt that is shown."""

    side: PairSide
    name: str
    scripts: dict[str, list[ComparedLine]]


@dataclass(frozen=True)
class Case:
    """A pair as it is shown."""

    pair: Pair
    parties: tuple[Party, Party]
    reasons: list[str]
    """The evidence, in sentences."""
    is_identical: bool


def case_of(
    pair: Pair,
    names: Mapping[str, str],
    work: Mapping[str, Mapping[str, bytes]],
    highlights: Mapping[str, Mapping[str, Iterable[Highlight]]] | None = None,
) -> Case:
    """Lays out a pair. `names`, the scripts in `work` and their `highlights` are by author."""

    def party(side: PairSide, passages: list[Passage]) -> Party:
        own = work[side.author]
        colours = highlights[side.author] if highlights else {}
        scripts = {
            name: _compared_lines(name, own[name], colours.get(name, ()), passages)
            for name in sorted(own)
        }
        return Party(side, names[side.author], scripts)

    a = party(pair.a, [region.a for region in pair.evidence.regions])
    b = party(pair.b, [region.b for region in pair.evidence.regions])
    is_identical = are_identical(work[pair.a.author], work[pair.b.author])
    reasons = ["The files are the same, byte for byte."] if is_identical else []
    reasons += describe_overlap(pair.evidence)
    if timing := describe_timing(pair, names):
        reasons.append(timing)
    return Case(pair, (a, b), reasons, is_identical)


def are_identical(one: Mapping[str, AnyStr], other: Mapping[str, AnyStr]) -> bool:
    """Whether two authors' files, given by content or by blob, differ at most in their names."""
    return sorted(one.values()) == sorted(other.values())


def _compared_lines(
    name: str, script: bytes, highlights: Iterable[Highlight], passages: list[Passage]
) -> list[ComparedLine]:
    """Splits a script into lines. `passages` has this author's side of every region, in order."""
    regions = {number: each for number, each in enumerate(passages, 1) if each.script == name}
    lines = listing(name, script, highlights, None)
    compared = [
        _compared_line(line, line_number, regions)
        for line_number, line in enumerate(lines[:LINES_SHOWN], 1)
    ]
    if len(lines) > LINES_SHOWN:
        compared.append(ComparedLine([("… the rest is not shown", "comment")]))
    return compared


def _compared_line(line: Line, line_number: int, regions: Mapping[int, Passage]) -> ComparedLine:
    """Finds a line's regions. Where several overlap, the last gives the line its colour."""
    around = [number for number, each in regions.items() if each.first <= line_number <= each.last]
    starts = tuple(number for number, each in regions.items() if each.first == line_number)
    return ComparedLine(line.pieces, max(around, default=None), starts, line.starts_cell)
