"""Proposes the few authors worth comparing with each, by way of their rarest features."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import chain, islice

from worker.similarity.authors import Author
from worker.similarity.rarity import FeatureRarity, Profile

# Between them these bound the work for each author, whatever the size of the class.
RAREST = 40
MOST_FEATURES = 400
NEIGHBOURS = 15
CANDIDATES = 10


def candidate_pairs(
    authors: Sequence[Author], profiles: Sequence[Profile], rarity: FeatureRarity
) -> list[tuple[int, int]]:
    """Lists the pairs worth scoring, by position in `authors`.

    Each profile is of all that author's attempts together.
    """
    holders: dict[Hashable, list[int]] = defaultdict(list)
    places: list[list[tuple[list[int], int]]] = []
    for number, (author, profile) in enumerate(zip(authors, profiles, strict=True)):
        wanted = min(RAREST * len(author.attempts), MOST_FEATURES)
        own: list[tuple[list[int], int]] = []
        places.append(own)
        for channel, weighed in zip(rarity.channels, profile.channels, strict=True):
            rarest = sorted(weighed.shared, key=channel.counts.__getitem__)[:wanted]
            own += [(holders[feature], len(holders[feature])) for feature in rarest]
            for feature in weighed.shared:
                holders[feature].append(number)

    pairs = set()
    for number, own in enumerate(places):
        # A large ring is still joined, neighbour to neighbour.
        near = (sharers[max(0, at - NEIGHBOURS) : at + NEIGHBOURS + 1] for sharers, at in own)
        votes = Counter(chain.from_iterable(near)).most_common(3 * CANDIDATES)
        allowed = (other for other, _ in votes if authors[number].may_match(authors[other]))
        pairs |= {(min(number, each), max(number, each)) for each in islice(allowed, CANDIDATES)}
    return sorted(pairs)
