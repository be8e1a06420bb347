"""Proposes the few authors worth comparing with each, by way of their rarest features."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from heapq import nsmallest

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
            rarest = set(nsmallest(wanted, weighed.shared, key=channel.counts.__getitem__))
            for feature in weighed.shared:
                if feature in rarest:
                    own.append((holders[feature], len(holders[feature])))
                holders[feature].append(number)

    pairs = set()
    for number, own in enumerate(places):
        votes: Counter[int] = Counter()
        for sharers, place in own:  # a large ring is still joined, neighbour to neighbour
            votes.update(sharers[max(0, place - NEIGHBOURS) : place + NEIGHBOURS + 1])
        allowed = (other for other, _ in votes.most_common(3 * CANDIDATES))
        others = [other for other in allowed if authors[number].may_match(authors[other])]
        pairs |= {(min(number, other), max(number, other)) for other in others[:CANDIDATES]}
    return sorted(pairs)
