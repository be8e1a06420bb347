"""Matches the names that students give their files to the roles that a problem asks for."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import PurePosixPath

from rapidfuzz.distance import OSA

from core.uploads.numbered import number_in, with_number

_SYNONYMS = {
    "mapper": ("m", "map", "maps", "mapping", "mappers"),
    "reducer": ("r", "red", "reduce", "reducing", "reducers"),
    "combiner": ("comb", "combine", "combiners"),
}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "one": 1, "two": 2, "three": 3}
_ENDINGS = re.compile(r"(\.py3?|\.txt)+$", re.IGNORECASE)
_PHASE = re.compile(rf"({'|'.join(_SYNONYMS)})s?", re.IGNORECASE)
# What browsers and file managers add to the name of a second copy.
_COPY_SUFFIX = re.compile(r"\s*\(\d+\)|[\s_-]+copy(\s\d+)?|^copy of ", re.IGNORECASE)
_VERSION = re.compile(r"(?<![A-Za-z])(v|ver|version|try)[ _]?\d+", re.IGNORECASE)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")

# How well a file's name fits a role, with an example for the role `mapper1.py`.
_EXACT = 4
_SAME_WORDS = 3  # Map_1.py
_MORE_WORDS = 2  # wc_mapper1.py
_LOOSE = 1  # mapper.py
_NO_FIT = 0  # reducer1.py

_Fits = Mapping[tuple[str, str], int]
"""By a role and a path, how well they fit."""


@dataclass(frozen=True)
class Matching:
    """Which file fills each role, as far as the names tell."""

    chosen: dict[str, str]
    """The path for each role that only one file can be meant for."""
    open: dict[str, list[str]]
    """The paths that could fill each other role. A role in neither has no file."""


@dataclass(frozen=True)
class _Name:
    """A file's name, taken apart and with its words in their usual spelling."""

    words: frozenset[str]
    phases: frozenset[str]
    """Those of the words that are "mapper", "reducer" or "combiner"."""
    numbers: tuple[int, ...]
    """The last is taken for the stage's."""


def match_roles(files: Mapping[str, bytes], roles: Sequence[str]) -> Matching:
    """Gives each role its file where the names leave no doubt, and otherwise its candidates."""
    fits = {(role, path): _fit(role, path) for role in roles for path in files}
    best = _best_fits(files, roles, fits)
    spare = _not_chosen(files, best)
    chosen = {
        role: path
        for role, path in best.items()
        if not _has_rival_in_another_folder(role, path, spare, files, fits)
    }
    return Matching(chosen, _candidates(_not_chosen(files, chosen), roles, chosen, fits))


def name_fits(role: str, path: str) -> bool:
    """Whether a file's name, by itself, says that it is meant for the role."""
    return _fit(role, path) >= _MORE_WORDS


def is_for_another_stage(role: str, path: str) -> bool:
    """Whether a file is named as the role is, but with another number: `map0.py` for `map2.py`."""
    wanted = _parse(role)
    given = _parse(PurePosixPath(path).name)
    are_numbered = len(wanted.numbers) == 1 and len(given.numbers) == 1
    return are_numbered and given.words == wanted.words and given.numbers != wanted.numbers


def could_be(role: str, path: str) -> bool:
    """Whether a file is named at all like a role, and has no other job's number."""
    numbers = _numbers_of(path)
    wanted = _parse(role).numbers
    is_another_job = bool(wanted and numbers) and wanted[-1] != numbers[-1]
    return _fit(role, path) != _NO_FIT and not is_another_job


def has_same_words(role: str, path: str) -> bool:
    """Whether a file has a role's name but for its spelling: `Map_1 (2).py` for `mapper1.py`."""
    return _fit(role, path) >= _SAME_WORDS


def extra_words(role: str, path: str) -> frozenset[str]:
    """Gives the words that a file's name has beyond a role's: `old` in `old_mapper.py`."""
    return _parse(PurePosixPath(path).name).words - _parse(role).words


def phases_in(name: str) -> frozenset[str]:
    """Gives those of "mapper", "reducer" and "combiner" that a name speaks of."""
    return _parse(name).phases


def numbers_in(name: str) -> tuple[int, ...]:
    return _parse(name).numbers


def job_number(pattern: str, path: str) -> int | None:
    """Finds the job of a chain that a file is meant for: 2 for `map#.py` and `Mapper_2 (1).py`."""
    as_written = number_in(pattern, PurePosixPath(path).name)
    if as_written is not None:
        return as_written
    for number in reversed(_numbers_of(path)):
        if name_fits(with_number(pattern, str(number)), path):
            return number
    return None


def _numbers_of(path: str) -> tuple[int, ...]:
    """Gives the numbers in a file's name. `stage2/mapper.py` takes its number from its folder."""
    file = PurePosixPath(path)
    return _parse(file.name).numbers or _parse(file.parent.name).numbers


def _best_fits(files: Mapping[str, bytes], roles: Sequence[str], fits: _Fits) -> dict[str, str]:
    """Pairs roles with files, the better fits first. A file that is taken stops competing."""
    chosen: dict[str, str] = {}
    for level in (_EXACT, _SAME_WORDS, _MORE_WORDS):
        free = _not_chosen(files, chosen)
        wanted = {
            role: [path for path in free if fits[role, path] >= level]
            for role in roles
            if role not in chosen
        }
        for role, paths in wanted.items():
            wanted_by_others = {path for other in wanted if other != role for path in wanted[other]}
            are_all_alike = len({files[path] for path in paths}) == 1
            if are_all_alike and wanted_by_others.isdisjoint(paths):
                chosen[role] = paths[0]
    return chosen


def _has_rival_in_another_folder(
    role: str, path: str, spare: Sequence[str], files: Mapping[str, bytes], fits: _Fits
) -> bool:
    """Whether a different file in another folder fits the role nearly as well.

    A name that fits better does not say which of two folders is the one meant.
    """
    close_enough = _LOOSE if fits[role, path] == _MORE_WORDS else _SAME_WORDS
    return any(
        fits[role, other] >= close_enough
        and PurePosixPath(other).parent != PurePosixPath(path).parent
        and files[other] != files[path]
        for other in spare
    )


def _candidates(
    free: Sequence[str], roles: Sequence[str], chosen: Mapping[str, str], fits: _Fits
) -> dict[str, list[str]]:
    """Lists, for each role without a file, the files that fit it and then those that fit none."""
    fitting_none = [path for path in free if all(fits[role, path] == _NO_FIT for role in roles)]
    candidates = {}
    for role in roles:
        if role in chosen:
            continue
        fitting = [path for path in free if fits[role, path] != _NO_FIT]
        if fitting or fitting_none:
            candidates[role] = fitting + fitting_none
    return candidates


def _not_chosen(files: Mapping[str, bytes], chosen: Mapping[str, str]) -> list[str]:
    return [path for path in files if path not in chosen.values()]


def _fit(role: str, path: str) -> int:
    """Rates how well a path fits a role, from `_NO_FIT` to `_EXACT`."""
    file = PurePosixPath(path)
    if file.name == role:
        return _EXACT
    wanted = _parse(role)
    given = _parse(file.name)
    if given.words == wanted.words and given.numbers == wanted.numbers:
        return _SAME_WORDS
    is_a_test = "test" in given.words - wanted.words
    if is_a_test or given.phases != wanted.phases or wanted.words.isdisjoint(given.words):
        return _NO_FIT
    numbers = _numbers_of(path)
    is_same_stage = not wanted.numbers or wanted.numbers[-1:] == numbers[-1:]
    if wanted.words <= given.words and is_same_stage:
        return _MORE_WORDS
    return _LOOSE


@lru_cache(maxsize=1024)  # every file is tried for every role
def _parse(name: str) -> _Name:
    tokens = _tokens(name)
    words = set()
    numbers = []
    for token in tokens:
        if token in _ORDINALS:
            numbers.append(_ORDINALS[token])
        elif token.isdigit():
            numbers.append(int(token))
        else:
            words.add(_usual_spelling(token))

    # A word in full outweighs a short form: `map_reduce_mapper`, `asha_r_mapper`.
    phases = set(tokens) & _SYNONYMS.keys()
    if not phases:
        phases = words & _SYNONYMS.keys()
    other_words = words - _SYNONYMS.keys()

    # The stage's number is the one after the word: `mapper1-2` is a second copy of `mapper1`.
    if len(numbers) > 1:
        after_a_phase = [
            int(token)
            for before, token in pairwise(tokens)
            if token.isdigit() and _usual_spelling(before) in phases
        ]
        if after_a_phase:
            numbers.append(after_a_phase[-1])
    return _Name(frozenset(other_words | phases), frozenset(phases), tuple(numbers))


def _tokens(name: str) -> list[str]:
    """Splits a name into lower-case words and numbers, without its ending or a copy's suffix."""
    stem = _ENDINGS.sub("", name.strip())
    stem = _COPY_SUFFIX.sub("", stem)
    # Students run words together: `wcmapper`.
    stem = _PHASE.sub(lambda found: f" {found[1].lower()} ", stem)
    # The number in `mapper_v2` is not a stage's.
    stem = _VERSION.sub(" version ", stem)
    return [token.lower() for token in _WORD.findall(stem)]


def _usual_spelling(word: str) -> str:
    """Turns a short form or a misspelling of a phase into its name. Other words stay."""
    for usual, synonyms in _SYNONYMS.items():
        if word in synonyms or (word[0] == usual[0] and OSA.distance(word, usual) <= 1):
            return usual
    return word
