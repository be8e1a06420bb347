"""The features that every language finds alike, and the line in which a reader prints them."""

import json
import re
from array import array
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

RUN = 7
MAX_TOKENS = 20_000
MAX_FEATURES = 5000
MAX_TRAITS = 500

_WORD = re.compile(r"[A-Z]?[^\W\d_A-Z]{3,}")

Trait = tuple[str, str]
"""A type (comment, name or word) and its text."""
NamedPart = tuple[str, int, Iterable[int]]
"""The name of a part of a script, its first line, and the features of its structure."""


def runs_of(tokens: Sequence[str], lines: Sequence[int]) -> dict[int, int]:
    """Gives the hash of each run of tokens, with the line of its middle."""
    runs = map(hash, zip(*(tokens[start:] for start in range(RUN)), strict=False))
    return dict(zip(runs, lines[RUN // 2 :], strict=False))


def comment_traits(comment: str, marks: str) -> Iterator[tuple[Trait, int]]:
    """Gives a comment's lines and words as traits, each with how far below its start it is.

    `marks` are the characters that open and close a comment.
    """
    for below, row in enumerate(comment.split("\n")[:50]):
        words = " ".join(row.strip(f"{marks} \t\r").split())[:120]
        if len(words) > 7 and not words.startswith(("!", "-*-")):
            yield ("comment", words.lower()), below
            yield from ((("word", word.lower()), below) for word in _WORD.findall(words))


def print_features(
    structure: Mapping[int, int] | None,
    runs: Mapping[int, int],
    traits: Mapping[Trait, int],
    parts: Sequence[NamedPart] | None = None,
) -> None:
    """Prints one script's features. Each mapping gives the features' lines."""
    answer = {
        "structure": None if structure is None else _packed_with_lines(structure),
        "tokens": _packed_with_lines(runs),
        "traits": [[*trait, line] for trait, line in islice(traits.items(), MAX_TRAITS)],
        "parts": None,
    }
    if structure is not None and parts is not None:
        kept = set(islice(structure, MAX_FEATURES))
        answer["parts"] = [
            [name, line, _packed("q", sorted(kept.intersection(own)))] for name, line, own in parts
        ]
    print(json.dumps(answer), flush=True)


def _packed_with_lines(lines: Mapping[int, int]) -> list[str]:
    return [_packed("q", lines), _packed("I", lines.values())]


def _packed(typecode: str, numbers: Iterable[int]) -> str:
    """Packs numbers into an array, in base 64."""
    return b64encode(array(typecode, islice(numbers, MAX_FEATURES))).decode()
