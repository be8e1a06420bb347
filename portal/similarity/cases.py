"""One pair as it is shown: both authors' own text, the regions that match, and the evidence."""

from collections.abc import Mapping
from dataclasses import dataclass

from core.results.similarity import Pair, PairSide, Passage, percent, source_text
from core.text.display import counted, duration, listed, printable
from portal.submissions.listing import LINE_WIDTH, LINES_SHOWN


@dataclass(frozen=True)
class MarkedLine:
    text: str
    region: int | None
    """Counted from 1."""
    starts: tuple[int, ...]
    """The regions that start here."""


@dataclass(frozen=True)
class Party:
    side: PairSide
    name: str
    scripts: dict[str, list[MarkedLine]]


@dataclass(frozen=True)
class Case:
    pair: Pair
    parties: tuple[Party, Party]
    reasons: list[str]


def case_of(pair: Pair, names: Mapping[str, str], work: Mapping[str, Mapping[str, bytes]]) -> Case:
    """Lays out a pair. `names` and `work`, the scripts of the attempts shown, are by author."""

    def party(side: PairSide, passages: list[Passage]) -> Party:
        own = work[side.author]
        scripts = {name: _marked(name, own[name], passages) for name in sorted(own)}
        return Party(side, names[side.author], scripts)

    regions = pair.evidence.regions
    parties = party(pair.a, [r.a for r in regions]), party(pair.b, [r.b for r in regions])
    is_same = sorted(work[pair.a.author].values()) == sorted(work[pair.b.author].values())
    same = ["The files are the same, byte for byte."] * is_same
    return Case(pair, parties, same + _reasons(pair) + _timing(*parties))


def _marked(name: str, script: bytes, passages: list[Passage]) -> list[MarkedLine]:
    own = [(number, each) for number, each in enumerate(passages, 1) if each.script == name]
    texts = source_text(script).removesuffix("\n").split("\n")
    lines = [
        MarkedLine(
            printable(text[:LINE_WIDTH]) + "…" * (len(text) > LINE_WIDTH),
            next((n for n, each in reversed(own) if each.first <= at <= each.last), None),
            tuple(n for n, each in own if each.first == at),
        )
        for at, text in enumerate(texts[:LINES_SHOWN], 1)
    ]
    rest = MarkedLine(f"… {counted(len(texts) - LINES_SHOWN, 'more line')}", None, ())
    return lines + [rest] * (len(texts) > LINES_SHOWN)


def _reasons(pair: Pair) -> list[str]:
    found = pair.evidence
    if found.structure >= found.tokens:
        reasons = [
            f"Their uncommon logic overlaps by {percent(found.structure)}, with names, layout, "
            "order and dead code set aside."
        ]
    else:
        overlap = percent(found.tokens)
        reasons = [f"Their uncommon runs of tokens overlap by {overlap}, names set aside."]
    fragments = [
        f"{counted(number, 'fragment')} that {who}"
        for number, who in (
            (found.own_fragments, "no one else has"),
            (found.rare_fragments, "few others have"),
        )
        if number
    ]
    reasons += [f"They share {listed(fragments)}."] * bool(fragments)
    for noun, texts in (("comment", found.comments), ("name", found.names), ("word", found.words)):
        quoted = listed([f"“{printable(text)}”" for text in texts])
        reasons += [f"Both have the unusual {noun}{'s' * (len(texts) > 1)} {quoted}."] * bool(texts)
    if unparsed := listed([printable(name) for name in found.unparsed]):
        reasons.append(f"{unparsed} cannot be read as Python 3, and took part by tokens.")
    return reasons


def _timing(*parties: Party) -> list[str]:
    """Which of the two attempts shown came first, and any reason not to go by that."""
    dated = [(each.side.uploaded_at, each) for each in parties if each.side.uploaded_at]
    if len(dated) < 2 or dated[0][0] == dated[1][0]:
        return []
    (start, first), (end, second) = sorted(dated, key=lambda each: each[0])
    gap = duration((end - start).total_seconds())
    order = f"The two attempts shown were submitted {gap} apart; {first.name} was earlier."
    if second.side.matches_since is None or second.side.matches_since >= start:
        return [order]
    number = f" (#{second.side.first_match})" if second.side.first_match else ""
    doubt = (
        f"That does not show who wrote it: {second.name} has a similar attempt{number} "
        "from before both."
    )
    return [f"{order} {doubt}"]
