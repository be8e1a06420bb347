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
    a: str
    b: str
    score: float
    href: str


@dataclass(frozen=True)
class Group:
    members: list[str]
    places: dict[str, tuple[float, float]]
    """Of those that are drawn, on a circle of radius 1."""
    links: list[Link]


def groups_of(links: Iterable[Link]) -> list[Group]:
    """Of three or more: the list of pairs shows the rest."""
    by_first = defaultdict(list)
    for link in links:
        by_first[link.a].append(link)
    groups: list[Group] = []
    for members in clusters((link.a, link.b) for each in by_first.values() for link in each):
        if len(members) > 2 and len(groups) < GROUPS_DRAWN:
            drawn = members[:MEMBERS_DRAWN]
            angles = (2 * math.pi * at / len(drawn) for at in range(len(drawn)))
            places = {m: (math.sin(a), -math.cos(a)) for m, a in zip(drawn, angles, strict=True)}
            within = [link for member in drawn for link in by_first[member] if link.b in places]
            groups.append(Group(members, places, within))
    return groups
