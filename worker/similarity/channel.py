"""Weighs each feature of one type by how few of the class have it."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

COMMON = 0.35
"""What this share of the class has is the usual way to write it, and weighs nothing."""


@dataclass(frozen=True, slots=True)
class WeighedFeatures:
    """Some scripts' features in one channel, and the weight of them all."""

    shared: frozenset[Hashable]
    """The features that somebody else has too."""
    total: float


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

    def weight_of(self, shared: Iterable[Hashable]) -> float:
        """Adds up the weight of features that several authors have."""
        return sum(map(self.weights.__getitem__, shared))

    def in_common(self, a: WeighedFeatures, b: WeighedFeatures) -> float:
        """Adds up the weight of the features that both have."""
        return self.weight_of(a.shared & b.shared)

    def overlap(self, a: WeighedFeatures, b: WeighedFeatures, chance: float) -> float:
        """Gives the share of their weight that two have in common, discounted for chance."""
        common = self.in_common(a, b)
        return common / (math.sqrt(a.total * b.total) + chance)
