"""Matches the names that students give their files to the roles that a problem asks for."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import PurePosixPath

from rapidfuzz.distance import OSA

_SYNONYMS = {
    "mapper": ("m", "map", "maps", "mapping", "mappers"),
    "reducer": ("r", "red", "reduce", "reducing", "reducers"),
    "combiner": ("comb", "combine", "combiners"),
}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "one": 1, "two": 2, "three": 3}
# What browsers and file managers add to the name of a second copy.
_COPY_MARK = re.compile(r"\s*\(\d+\)|[\s_-]+copy(\s\d+)?|^copy of ", re.IGNORECASE)
_VERSION = re.compile(r"(?<![A-Za-z])(v|ver|version|try)[ _]?\d+", re.IGNORECASE)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")

_EXACT, _SAME_WORDS, _MORE_WORDS, _LOOSE, _NO_FIT = 4, 3, 2, 1, 0


@dataclass(frozen=True)
class Matching:
    chosen: dict[str, str]
    """The file for each role that has one reading."""
    open: dict[str, list[str]]
    """The files that could fill each other role. A role in neither has no file."""


@dataclass(frozen=True)
class _Name:
    words: frozenset[str]
    kinds: frozenset[str]
    numbers: tuple[int, ...]


def match_roles(files: Mapping[str, bytes], roles: Sequence[str]) -> Matching:
    fits = {(role, path): _fit(role, path) for role in roles for path in files}
    chosen: dict[str, str] = {}
    # Better fits settle first, and a file that is taken no longer competes.
    for level in (_EXACT, _SAME_WORDS, _MORE_WORDS):
        free = [path for path in files if path not in chosen.values()]
        wanted = {
            role: [path for path in free if fits[role, path] >= level]
            for role in roles
            if role not in chosen
        }
        for role, paths in wanted.items():
            rivals = [path for other in wanted if other != role for path in wanted[other]]
            one_reading = len({files[path] for path in paths}) == 1
            if one_reading and not set(paths) & set(rivals):
                chosen[role] = paths[0]

    spare = [path for path in files if path not in chosen.values()]
    for role, path in list(chosen.items()):
        # A name that fits better does not say which of two folders is the one meant.
        close = _LOOSE if fits[role, path] == _MORE_WORDS else _SAME_WORDS
        if any(
            fits[role, other] >= close
            and PurePosixPath(other).parent != PurePosixPath(path).parent
            and files[other] != files[path]
            for other in spare
        ):
            del chosen[role]

    free = [path for path in files if path not in chosen.values()]
    nameless = [path for path in free if not any(fits[role, path] for role in roles)]
    candidates = {
        role: [path for path in free if fits[role, path]] + nameless
        for role in roles
        if role not in chosen
    }
    return Matching(chosen, {role: paths for role, paths in candidates.items() if paths})


def name_fits(role: str, path: str) -> bool:
    """Whether a file's name, by itself, says that it is meant for the role."""
    return _fit(role, path) >= _MORE_WORDS


def is_for_another_stage(role: str, path: str) -> bool:
    """Whether a file is named as the role is, but with another number: `map0.py` for `map2.py`."""
    wanted, given = _read(role), _read(PurePosixPath(path).name)
    are_numbered = len(wanted.numbers) == len(given.numbers) == 1
    return are_numbered and given.words == wanted.words and given.numbers != wanted.numbers


def _fit(role: str, path: str) -> int:
    file = PurePosixPath(path)
    if file.name == role:
        return _EXACT
    wanted, given = _read(role), _read(file.name)
    if given.words == wanted.words and given.numbers == wanted.numbers:
        return _SAME_WORDS
    is_a_test = "test" in given.words - wanted.words
    if is_a_test or given.kinds != wanted.kinds or not wanted.words & given.words:
        return _NO_FIT
    # `stage2/mapper.py` takes its number from its folder.
    numbers = given.numbers or _read(file.parent.name).numbers
    if wanted.words <= given.words and wanted.numbers[-1:] in ((), numbers[-1:]):
        return _MORE_WORDS
    return _LOOSE


def _read(name: str) -> _Name:
    stem = _COPY_MARK.sub("", re.sub(r"(\.py3?|\.txt)+$", "", name.strip(), flags=re.IGNORECASE))
    # Students run words together: `wcmapper`.
    stem = re.sub(rf"(?i)({'|'.join(_SYNONYMS)})s?", lambda found: f" {found[1].lower()} ", stem)
    tokens = [token.lower() for token in _WORD.findall(_VERSION.sub(" version ", stem))]
    numbers = [
        _ORDINALS.get(token) or int(token)
        for token in tokens
        if token.isdigit() or token in _ORDINALS
    ]
    words = {_usual(token) for token in tokens if not token.isdigit() and token not in _ORDINALS}
    # A word in full outweighs a short form: `map_reduce_mapper`, `asha_r_mapper`.
    kinds = set(tokens) & _SYNONYMS.keys() or words & _SYNONYMS.keys()
    # The stage's number is the one after the word: `mapper1-2` is a second copy of `mapper1`.
    own = [int(b) for a, b in pairwise(tokens) if _usual(a) in kinds and b.isdigit()]
    numbers += own[-1:] if len(numbers) > 1 else []
    return _Name(frozenset(words - _SYNONYMS.keys() | kinds), frozenset(kinds), tuple(numbers))


def _usual(word: str) -> str:
    for usual, synonyms in _SYNONYMS.items():
        if word in synonyms or (word[0] == usual[0] and OSA.distance(word, usual) <= 1):
            return usual
    return word
