"""Answers each line of stdin, which holds a submission and its rules, with what breaks them."""

from collections.abc import Collection, Iterator, Sequence

from worker.languages.jailed.jvm_rules import (
    Breach,
    Dotted,
    answer_requests,
    contains,
    first_breaches,
    package_of,
    refused_names,
)
from worker.languages.jailed.spark_bans import banned_uses

from .mentions import PACKAGE_ROOTS, Mentions
from .outline import Outline
from .syntax import line_of, text_of


def main() -> None:
    answer_requests(breaches_in)


def breaches_in(
    sources: Sequence[str],
    allowed: Sequence[str] | None,
    forbidden: Sequence[str],
    uncompiled: Sequence[str] = (),
    bans: Sequence[Sequence[str]] = (),
) -> list[list[Breach]]:
    """Lists each file's first breaches. With `allowed` as None, anything may be imported.

    `uncompiled` holds the submission's other files. An import that is left over may name one.
    """
    outlines = [Outline(source) for source in sources]
    handed_in = [*outlines, *map(Outline, uncompiled)]
    members = {name for each in outlines for name in each.members}
    own = members.union(*(each.types for each in outlines))
    found = []
    for outline in outlines:
        mentions = Mentions(outline, members)
        breaches = list(_forbidden_uses(outline, mentions, own, forbidden))
        if allowed is not None:
            breaches += refused_names(_outside_names(outline, mentions, handed_in), allowed)
        banned = banned_uses(bans, mentions.uses(), mentions.full_names()) if bans else []
        found.append(first_breaches(breaches, banned))
    return found


def _outside_names(
    outline: Outline, mentions: Mentions, handed_in: Sequence[Outline]
) -> Iterator[tuple[int, Dotted]]:
    """Gives the imports and the full names that lead out of the submission.

    One that starts with no known root is within something that is imported already.
    """
    own = [(*each.package, name) for each in handed_in for name in (*each.types, "_")]
    written = [each for each in mentions.dotted_names() if package_of(each[1]) != each[1]]
    for line, name in (*outline.imports, *written):
        name = name[1:] if name[0] == "_root_" else name
        is_own = any(name[: len(each)] == each for each in own)
        if len(name) > 1 and name[0] in PACKAGE_ROOTS and not is_own:
            yield line, name


def _forbidden_uses(
    outline: Outline, mentions: Mentions, own: Collection[str], words: Sequence[str]
) -> Iterator[Breach]:
    yield from ((line, "forbidden", word) for line, word in outline.keywords if word in words)
    for node in outline.mentions:
        is_bare = mentions.owner_of(node) is None
        name = text_of(node)
        if is_bare and name in outline.imported:
            name = outline.imported[name][-1]
        if name in words and name not in own and not (is_bare and outline.declares(name)):
            yield line_of(node), "forbidden", name
    dotted = [(word, tuple(word.split("."))) for word in words if "." in word]
    for line, full_name in mentions.full_names() if dotted else ():
        yield from ((line, "forbidden", word) for word, each in dotted if contains(full_name, each))
