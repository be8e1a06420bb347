"""Lays out one pair for reading: both authors' own text, the matching regions and the evidence."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from core.results.similarity import Pair, PairSide, Passage, source_text
from core.text.display import counted, printable
from core.uploads.notebooks import is_notebook, notebook_code
from portal.similarity.evidence import describe_overlap, describe_timing
from portal.submissions.listing import LINE_WIDTH, LINES_SHOWN


@dataclass(frozen=True)
class ComparedLine:
    """A line of a script, which is highlighted if it lies in a matching region."""

    text: str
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


def case_of(pair: Pair, names: Mapping[str, str], work: Mapping[str, Mapping[str, bytes]]) -> Case:
    """Lays out a pair. `names` and `work`, the scripts of the attempts shown, are by author."""

    def party(side: PairSide, passages: list[Passage]) -> Party:
        own = work[side.author]
        scripts = {name: _compared_lines(name, own[name], passages) for name in sorted(own)}
        return Party(side, names[side.author], scripts)

    a = party(pair.a, [region.a for region in pair.evidence.regions])
    b = party(pair.b, [region.b for region in pair.evidence.regions])
    reasons = []
    if sorted(work[pair.a.author].values()) == sorted(work[pair.b.author].values()):
        reasons.append("The files are the same, byte for byte.")
    reasons += describe_overlap(pair.evidence)
    if timing := describe_timing(pair, names):
        reasons.append(timing)
    return Case(pair, (a, b), reasons)


def _compared_lines(name: str, script: bytes, passages: list[Passage]) -> list[ComparedLine]:
    """Splits a script into lines. `passages` has this author's side of every region, in order."""
    regions = {number: each for number, each in enumerate(passages, 1) if each.script == name}
    notebook = notebook_code(script) if is_notebook(name) else None
    texts = notebook.written if notebook else source_text(script).removesuffix("\n").split("\n")
    lines = [
        _compared_line(text, line_number, regions)
        for line_number, text in enumerate(texts[:LINES_SHOWN], 1)
    ]
    if notebook:
        lines = [
            replace(line, starts_cell=place.cell) if place.line == 1 else line
            for line, place in zip(lines, notebook.places, strict=False)
        ]
    if len(texts) > LINES_SHOWN:
        lines.append(ComparedLine(f"… {counted(len(texts) - LINES_SHOWN, 'more line')}"))
    return lines


def _compared_line(text: str, line_number: int, regions: Mapping[int, Passage]) -> ComparedLine:
    """Finds a line's regions. Where several overlap, the last gives the line its colour."""
    shown = printable(text[:LINE_WIDTH])
    if len(text) > LINE_WIDTH:
        shown += "…"
    around = [number for number, each in regions.items() if each.first <= line_number <= each.last]
    starts = tuple(number for number, each in regions.items() if each.first == line_number)
    return ComparedLine(shown, max(around, default=None), starts)
