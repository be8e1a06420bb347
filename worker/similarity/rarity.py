"""Weighs each feature by how few of the class have it, and scores two sets of scripts."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from core.results.similarity import THRESHOLD
from worker.similarity.authors import Author
from worker.similarity.prints import Print
from worker.similarity.scripts import Script

COMMON = 0.35
"""What this share of the class has is the usual way to write it, and weighs nothing."""
# Chance alone makes honest work share about this many features of the greatest weight.
CHANCE = {"structure": 6, "tokens": 25}
TRAIT_WORTH = {"comment": 1.0, "name": 0.15, "word": 0.05}
TRAITS_FOR_HALF = 6
# Enough to have a pair listed, but not flagged: an editor's template gives honest work the same.
MOST_FROM_TRAITS = 0.3


@dataclass(frozen=True, slots=True)
class Weighed:
    shared: frozenset[Hashable]
    """Those that somebody else has too."""
    total: float


@dataclass(frozen=True, slots=True)
class Profile:
    structure: Weighed
    tokens: Weighed
    traits: Weighed
    parses: bool

    @property
    def channels(self) -> tuple[Weighed, Weighed, Weighed]:
        return self.structure, self.tokens, self.traits


class Channel:
    """One kind of feature, counted by author."""

    def __init__(self, authors: Iterable[Iterable[Hashable]], free: Iterable[Hashable]) -> None:
        self.counts: Counter[Hashable] = Counter()
        size = 0
        for features in authors:
            self.counts.update(set(features))
            size += 1
        # The share among the others, drawn towards 1 in 20 where there are few others to ask.
        shares = ((max(count - 2, 0) + 0.5) / (max(size - 2, 0) + 10) for count in range(size + 3))
        weights = [max(0, math.log(COMMON / share)) for share in shares]
        self._by_count = [weight / weights[0] for weight in weights]
        self.size, self._free = size, set(free)
        self.weights = {
            feature: self._by_count[count]
            for feature, count in self.counts.items()
            if count > 1 and self._by_count[count] and feature not in self._free
        }

    def weigh(self, features: Iterable[Hashable]) -> Weighed:
        own = set(features) - self._free
        total = sum(map(self._by_count.__getitem__, map(self.counts.__getitem__, own)))
        return Weighed(frozenset(filter(self.weights.__contains__, own)), total)

    def in_common(self, a: Weighed, b: Weighed) -> float:
        return sum(map(self.weights.__getitem__, a.shared & b.shared))

    def overlap(self, a: Weighed, b: Weighed, chance: float) -> float:
        common = self.in_common(a, b)
        return common / (math.sqrt(a.total * b.total) + chance)


def _structure(prints: Iterable[Print]) -> Iterable[int]:
    return chain.from_iterable(each.structure.hashes for each in prints if each.structure)


def _tokens(prints: Iterable[Print]) -> Iterable[int]:
    return chain.from_iterable(each.tokens.hashes for each in prints)


def _traits(prints: Iterable[Print]) -> Iterable[Hashable]:
    return chain.from_iterable(each.traits for each in prints)


class Rarity:
    def __init__(
        self, authors: Sequence[Author], prints: Mapping[Script, Print], starter: Sequence[Print]
    ) -> None:
        self.prints = prints
        works = [[prints[script] for script in scripts_of(author)] for author in authors]
        self.structure = Channel(map(_structure, works), _structure(starter))
        self.tokens = Channel(map(_tokens, works), _tokens(starter))
        self.traits = Channel(map(_traits, works), _traits(starter))
        self.channels = self.structure, self.tokens, self.traits
        for trait in self.traits.weights:
            self.traits.weights[trait] = self.traits.weights[trait] ** 2 * TRAIT_WORTH[trait[0]]  # type: ignore[index]

    def profile(self, scripts: Iterable[Script]) -> Profile:
        prints = [self.prints[script] for script in scripts]
        return Profile(
            self.structure.weigh(_structure(prints)),
            self.tokens.weigh(_tokens(prints)),
            self.traits.weigh(_traits(prints)),
            all(each.structure for each in prints),
        )

    def overlaps(self, a: Profile, b: Profile) -> tuple[float, float]:
        """Of structure, and of tokens, which stand in where a script does not parse."""
        structure = self.structure.overlap(a.structure, b.structure, CHANCE["structure"])
        if a.parses and b.parses:
            return structure, 0
        return structure, self.tokens.overlap(a.tokens, b.tokens, CHANCE["tokens"])

    def score(self, a: Profile, b: Profile) -> float:
        """The same odd comments and names add to it. Different ones take nothing away."""
        code, traits = max(self.overlaps(a, b)), self.traits.in_common(a.traits, b.traits)
        return code + min((1 - code) * traits / (TRAITS_FOR_HALF + traits), MOST_FROM_TRAITS)

    def is_too_short(self, profile: Profile) -> bool:
        """Even an exact copy of its code would not be flagged."""
        kind = "structure" if profile.parses else "tokens"
        total: float = getattr(profile, kind).total
        return total / (total + CHANCE[kind]) < THRESHOLD


def scripts_of(author: Author) -> set[Script]:
    return {script for attempt in author.attempts for script in attempt.linked.values()}
