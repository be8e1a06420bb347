"""Puts the evidence about a pair into sentences."""

from collections.abc import Mapping

from core.results.similarity import Evidence, NamedPart, Pair, percent
from core.text.display import counted, duration, listed, printable
from core.uploads.submitted import language_of_submission


def describe_overlap(found: Evidence) -> list[str]:
    """Says what the two authors share."""
    if found.structure >= found.tokens:
        sentences = [
            f"Their uncommon logic overlaps by {percent(found.structure)}, ignoring names, layout, "
            "order and dead code."
        ]
    else:
        overlap = percent(found.tokens)
        sentences = [f"Their uncommon runs of tokens overlap by {overlap}, ignoring names."]
    if part := found.part:
        sentences.insert(
            0,
            f"The score comes from one part of their work: {_with_place(part.a)} and "
            f"{_with_place(part.b)} overlap by {percent(part.overlap)}.",
        )
    fragments = []
    if found.own_fragments:
        fragments.append(f"{counted(found.own_fragments, 'fragment')} that no one else has")
    if found.rare_fragments:
        fragments.append(f"{counted(found.rare_fragments, 'fragment')} that few others have")
    if fragments:
        sentences.append(f"They share {listed(fragments)}.")
    for noun, texts in (("comment", found.comments), ("name", found.names), ("word", found.words)):
        if texts:
            what = noun if len(texts) == 1 else f"{noun}s"
            quoted = listed([f"“{printable(text)}”" for text in texts])
            sentences.append(f"Both have the unusual {what} {quoted}.")
    if unparsed := listed([printable(name) for name in found.unparsed]):
        language = language_of_submission(found.unparsed).name.replace("Python", "Python 3")
        sentences.append(
            f"{unparsed} cannot be read as {language}, so only the tokens were compared."
        )
    return sentences


def _with_place(part: NamedPart) -> str:
    is_whole_file = part.name == part.script
    return printable(
        part.name if is_whole_file else f"{part.name} ({part.script}, line {part.line})"
    )


def describe_timing(pair: Pair, names: Mapping[str, str]) -> str | None:
    """Says which of the two attempts shown came first, and any reason not to go by that.

    Gives None if they came at the same time, or one is from an archive.
    """
    time_a = pair.a.uploaded_at
    time_b = pair.b.uploaded_at
    if time_a is None or time_b is None or time_a == time_b:
        return None
    first, second = (pair.a, pair.b) if time_a < time_b else (pair.b, pair.a)
    gap = duration(abs(time_b - time_a).total_seconds())
    order = f"The two attempts shown were submitted {gap} apart; {names[first.author]} was earlier."
    if second.matches_since is None or second.matches_since >= min(time_a, time_b):
        return order
    number = f" (#{second.first_match})" if second.first_match else ""
    return (
        f"{order} That does not show who wrote it: {names[second.author]} has a similar "
        f"attempt{number} from before both."
    )
