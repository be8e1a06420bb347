"""Weighs each feature by how few of the class have it, and scores two sets of scripts."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from core.results.similarity import THRESHOLD
from worker.similarity.authors import Author
from worker.similarity.features import ScriptFeatures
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
class WeighedFeatures:
    """Some scripts' features in one channel, and the weight of them all."""

    shared: frozenset[Hashable]
    """The features that somebody else has too."""
    total: float


@dataclass(frozen=True, slots=True)
class Profile:
    """The weighed features of some scripts: an attempt, or all of an author's work."""

    structure: WeighedFeatures
    tokens: WeighedFeatures
    traits: WeighedFeatures
    parses: bool

    @property
    def channels(self) -> tuple[WeighedFeatures, WeighedFeatures, WeighedFeatures]:
        return self.structure, self.tokens, self.traits


class Channel:
    """One type of feature (structure, tokens or traits), weighed by how few authors have each."""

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
        self.size = size
        self._free = set(free)
        self.weights = {
            feature: self._by_count[count]
            for feature, count in self.counts.items()
            if count > 1 and self._by_count[count] and feature not in self._free
        }

    def weigh(self, features: Iterable[Hashable]) -> WeighedFeatures:
        """Weighs some features, leaving out those of the starter code."""
        own = set(features) - self._free
        total = sum(map(self._by_count.__getitem__, map(self.counts.__getitem__, own)))
        return WeighedFeatures(frozenset(filter(self.weights.__contains__, own)), total)

    def in_common(self, a: WeighedFeatures, b: WeighedFeatures) -> float:
        """Adds up the weight of the features that both have."""
        return sum(map(self.weights.__getitem__, a.shared & b.shared))

    def overlap(self, a: WeighedFeatures, b: WeighedFeatures, chance: float) -> float:
        """Gives the share of their weight that two have in common, discounted for chance."""
        common = self.in_common(a, b)
        return common / (math.sqrt(a.total * b.total) + chance)


def _structure(of_scripts: Iterable[ScriptFeatures]) -> Iterable[int]:
    return chain.from_iterable(each.structure.hashes for each in of_scripts if each.structure)


def _tokens(of_scripts: Iterable[ScriptFeatures]) -> Iterable[int]:
    return chain.from_iterable(each.tokens.hashes for each in of_scripts)


def _traits(of_scripts: Iterable[ScriptFeatures]) -> Iterable[Hashable]:
    return chain.from_iterable(each.traits for each in of_scripts)


class FeatureRarity:
    """How rare each feature is in one class, and the scores that follow from that."""

    def __init__(
        self,
        authors: Sequence[Author],
        features: Mapping[Script, ScriptFeatures],
        starter: Sequence[ScriptFeatures],
    ) -> None:
        self.features = features
        works = [[features[script] for script in scripts_of(author)] for author in authors]
        self.structure = Channel(map(_structure, works), _structure(starter))
        self.tokens = Channel(map(_tokens, works), _tokens(starter))
        self.traits = Channel(map(_traits, works), _traits(starter))
        self.channels = self.structure, self.tokens, self.traits
        for trait in self.traits.weights:
            self.traits.weights[trait] = self.traits.weights[trait] ** 2 * TRAIT_WORTH[trait[0]]  # type: ignore[index]

    def profile(self, scripts: Iterable[Script]) -> Profile:
        of_scripts = [self.features[script] for script in scripts]
        return Profile(
            self.structure.weigh(_structure(of_scripts)),
            self.tokens.weigh(_tokens(of_scripts)),
            self.traits.weigh(_traits(of_scripts)),
            all(each.structure for each in of_scripts),
        )

    def overlaps(self, a: Profile, b: Profile) -> tuple[float, float]:
        """Gives the overlap of structure, and that of tokens if a script does not parse."""
        structure = self.structure.overlap(a.structure, b.structure, CHANCE["structure"])
        if a.parses and b.parses:
            return structure, 0
        return structure, self.tokens.overlap(a.tokens, b.tokens, CHANCE["tokens"])

    def score(self, a: Profile, b: Profile) -> float:
        """Scores how alike two profiles are, from 0 to 1.

        The same odd comments and names add to it. Different ones take nothing away.
        """
        code = max(self.overlaps(a, b))
        traits = self.traits.in_common(a.traits, b.traits)
        return code + min((1 - code) * traits / (TRAITS_FOR_HALF + traits), MOST_FROM_TRAITS)

    def is_too_short(self, profile: Profile) -> bool:
        """Whether there is so little code that even an exact copy would not be flagged."""
        channel_name = "structure" if profile.parses else "tokens"
        total: float = getattr(profile, channel_name).total
        return total / (total + CHANCE[channel_name]) < THRESHOLD


def scripts_of(author: Author) -> set[Script]:
    """Gives the distinct scripts of all an author's attempts."""
    return {script for attempt in author.attempts for script in attempt.linked.values()}
