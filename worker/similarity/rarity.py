"""Scores two sets of scripts, by the rare features that they share."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from core.results.similarity import THRESHOLD
from worker.similarity.authors import Author
from worker.similarity.channel import Channel, WeighedFeatures
from worker.similarity.features import ScriptFeatures
from worker.similarity.parts import PartFinder, PartMatch
from worker.similarity.scripts import Script

# Chance alone makes honest work share about this many features of the greatest weight.
CHANCE = {"structure": 6, "tokens": 25}
TRAIT_WORTH = {"comment": 1.0, "name": 0.15, "word": 0.05}
TRAITS_FOR_HALF = 6
# Enough to have a pair listed, but not flagged: an editor's template gives honest work the same.
MOST_FROM_TRAITS = 0.3


@dataclass(frozen=True, slots=True)
class Profile:
    """The weighed features of some scripts: an attempt, or all of an author's work."""

    structure: WeighedFeatures
    tokens: WeighedFeatures
    traits: WeighedFeatures
    parses: bool
    scripts: tuple[Script, ...]

    @property
    def channels(self) -> tuple[WeighedFeatures, WeighedFeatures, WeighedFeatures]:
        return self.structure, self.tokens, self.traits


def _structure(of_scripts: Iterable[ScriptFeatures]) -> Iterable[int]:
    return chain.from_iterable(each.structure.hashes for each in of_scripts if each.structure)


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
        # Runs of tokens stand in where a script does not parse, so most classes need none.
        self._needs_tokens = not all(each.structure for work in works for each in work)
        self.tokens = Channel(map(self._tokens, works), self._tokens(starter))
        self.traits = Channel(map(_traits, works), _traits(starter))
        self.channels = self.structure, self.tokens, self.traits
        self.parts = PartFinder(self.structure, features)
        for trait in self.traits.weights:
            self.traits.weights[trait] = self.traits.weights[trait] ** 2 * TRAIT_WORTH[trait[0]]  # type: ignore[index]

    def _tokens(self, of_scripts: Iterable[ScriptFeatures]) -> Iterable[int]:
        needed = of_scripts if self._needs_tokens else ()
        return chain.from_iterable(each.tokens.hashes for each in needed)

    def profile(self, scripts: Iterable[Script]) -> Profile:
        scripts = tuple(scripts)
        of_scripts = [self.features[script] for script in scripts]
        return Profile(
            self.structure.weigh(_structure(of_scripts)),
            self.tokens.weigh(self._tokens(of_scripts)),
            self.traits.weigh(_traits(of_scripts)),
            all(each.structure for each in of_scripts),
            scripts,
        )

    def overlaps(self, a: Profile, b: Profile) -> tuple[float, float]:
        """Gives the overlap of structure, and that of tokens if a script does not parse."""
        structure = self.structure.overlap(a.structure, b.structure, CHANCE["structure"])
        if a.parses and b.parses:
            return structure, 0
        return structure, self.tokens.overlap(a.tokens, b.tokens, CHANCE["tokens"])

    def closest_parts(self, a: Profile, b: Profile, whole: float) -> PartMatch | None:
        """Finds a part of each that makes two works more alike than their `whole` overlap does."""
        shared = a.structure.shared & b.structure.shared
        return self.parts.closest(a.scripts, b.scripts, shared, above=whole)

    def score(self, a: Profile, b: Profile) -> float:
        """Scores how alike two profiles are, from 0 to 1, as wholes or else in one part.

        The same odd comments and names add to it. Different ones take nothing away.
        """
        code = max(self.overlaps(a, b))
        if match := self.closest_parts(a, b, code):
            code = match.score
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
