"""Lays out each group of authors whom flagged pairs join, as a ring."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from core.results.similarity import clusters

GROUPS_DRAWN = 12
MEMBERS_DRAWN = 12


@dataclass(frozen=True)
class Link:
    """A flagged pair: its two authors' keys, and the address of its page."""

    a: str
    b: str
    score: float
    href: str


@dataclass(frozen=True)
class Group:
    """Authors whom flagged pairs join."""

    members: list[str]
    places: dict[str, tuple[float, float]]
    """Where each member that is drawn stands, on a circle of radius 1."""
    links: list[Link]


def groups_of(links: Iterable[Link]) -> list[Group]:
    """Finds the groups of three or more authors. The list of pairs shows those of two."""
    by_first = defaultdict(list)
    for link in links:
        by_first[link.a].append(link)
    groups: list[Group] = []
    for members in clusters((link.a, link.b) for each in by_first.values() for link in each):
        if len(members) > 2 and len(groups) < GROUPS_DRAWN:
            drawn = members[:MEMBERS_DRAWN]
            places = _places_on_a_circle(drawn)
            within = [link for member in drawn for link in by_first[member] if link.b in places]
            groups.append(Group(members, places, within))
    return groups


def _places_on_a_circle(members: list[str]) -> dict[str, tuple[float, float]]:
    """Spaces the members evenly, clockwise from the top."""
    places = {}
    for position, member in enumerate(members):
        angle = 2 * math.pi * position / len(members)
        places[member] = (math.sin(angle), -math.cos(angle))
    return places
