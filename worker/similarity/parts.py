"""Finds the one script or class of an attempt that is most like one of another attempt."""

import math
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from heapq import nlargest

from core.results.similarity import FEW_AUTHORS
from worker.similarity.channel import Channel, WeighedFeatures
from worker.similarity.features import Part, ScriptFeatures
from worker.similarity.scripts import Script

# Honest parts are far more often alike than whole works are. So a part counts for little unless it
# is nearly the same, and has well over this many features that almost nobody else has.
CHANCE = 13
CHANCE_AMONG_FEW = 40
"""In a small class much seems rare that is not."""
STRICTNESS = 3
LIKELY_PARTS = 3
"""How many parts of each side are tried, which bounds the work for each pair."""


@dataclass(frozen=True, slots=True)
class WeighedPart:
    """A part of somebody's work, with its structure weighed."""

    script: Script
    part: Part | None
    """None for the whole script."""
    structure: WeighedFeatures


@dataclass(frozen=True, slots=True)
class PartMatch:
    """A part of each of two works, and how alike they are."""

    a: WeighedPart
    b: WeighedPart
    overlap: float
    """The share of their weight that they have in common."""
    score: float


class PartFinder:
    """Compares the parts of the works of one class."""

    def __init__(self, structure: Channel, features: Mapping[Script, ScriptFeatures]) -> None:
        self._structure = structure
        self._features = features
        self._squares = {feature: weight**2 for feature, weight in structure.weights.items()}
        self._chance = CHANCE_AMONG_FEW if structure.size < FEW_AUTHORS else CHANCE
        self.parts_of = lru_cache(maxsize=5000)(self._parts_of)

    def _parts_of(self, script: Script) -> list[WeighedPart]:
        features = self._features[script]
        weigh = self._structure.weigh
        if features.parts is not None:
            return [WeighedPart(script, part, weigh(part.hashes)) for part in features.parts]
        if features.structure is None:
            return []
        return [WeighedPart(script, None, weigh(features.structure.hashes))]

    def closest(
        self, a: Iterable[Script], b: Iterable[Script], shared: frozenset[Hashable], above: float
    ) -> PartMatch | None:
        """Finds the parts that are most alike, if their score is `above` that.

        `shared` is all the structure that the two works have in common.
        """
        if self._score(1, shared) <= above:
            return None
        ours = self._likeliest(a, shared, above)
        theirs = self._likeliest(b, shared, above) if ours else []
        matches = (self._match(one, other) for one in ours for other in theirs)
        best = max(matches, key=lambda match: match.score, default=None)
        return best if best and best.score > above else None

    def _likeliest(
        self, scripts: Iterable[Script], shared: frozenset[Hashable], above: float
    ) -> list[WeighedPart]:
        """Picks the parts that could score the most, were all they share in one other part."""
        hopes = []
        for script in scripts:
            for part in self.parts_of(script):
                if common := part.structure.shared & shared:
                    overlap = math.sqrt(self._structure.weight_of(common) / part.structure.total)
                    hopes.append((self._score(overlap, common), part))
        best = nlargest(LIKELY_PARTS, hopes, key=lambda each: each[0])
        return [part for hope, part in best if hope > above]

    def _match(self, a: WeighedPart, b: WeighedPart) -> PartMatch:
        overlap = min(self._structure.overlap(a.structure, b.structure, chance=0), 1)
        return PartMatch(
            a, b, overlap, self._score(overlap, a.structure.shared & b.structure.shared)
        )

    def _score(self, overlap: float, common: Iterable[Hashable]) -> float:
        """Scores two parts. Squaring the weights leaves little of what several others have too."""
        rare = sum(map(self._squares.__getitem__, common))
        return math.pow(overlap, STRICTNESS) * rare / (rare + self._chance)
