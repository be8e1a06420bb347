"""Whose work is compared."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from worker.similarity.scripts import Script, linked


@dataclass(frozen=True, eq=False)
class Attempt:
    id: int
    scripts: Mapping[str, bytes]
    uploaded_at: datetime | None = None

    @cached_property
    def linked(self) -> dict[str, Script]:
        """Each script with the modules that it imports."""
        return linked(self.scripts)


@dataclass(frozen=True, eq=False)
class Author:
    """A student, a team, or an outside source such as last year's solution."""

    key: str
    attempts: Sequence[Attempt]
    people: frozenset[int] = frozenset()
    is_source: bool = False

    def may_match(self, other: "Author") -> bool:
        are_apart = self is not other and self.people.isdisjoint(other.people)
        return are_apart and not (self.is_source and other.is_source)


def sources(works: Iterable[tuple[str, Mapping[str, bytes]]]) -> list[Author]:
    """Each work once: an archive repeats a team's for every member, which would make it usual."""
    distinct: dict[frozenset[bytes], Author] = {}
    for key, scripts in works:
        source = Author(key, [Attempt(0, scripts)], is_source=True)
        distinct.setdefault(frozenset(scripts.values()), source)
    return list(distinct.values())
