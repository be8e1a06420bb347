"""Whose work is compared."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from core.uploads.class_layout import ClassScripts, separate_works
from core.uploads.java.project import own_sources
from core.uploads.languages import PYTHON, SourceLanguage, language_of
from core.uploads.notebooks import python_source
from core.uploads.submitted import language_of_submission
from worker.similarity.scripts import Script, linked


@dataclass(frozen=True, eq=False)
class Attempt:
    """One set of scripts that an author handed in."""

    id: int
    scripts: Mapping[str, bytes]
    uploaded_at: datetime | None = None
    owner: str | None = None
    """The key of the student or team that sent it, where that may differ from its author's."""
    people: frozenset[int] = frozenset()
    """Its sender, and those whom it was sent for."""
    given_to: frozenset[int] = frozenset()
    """Those for whom staff made it count afterwards."""
    teammates: frozenset[int] = frozenset()
    """Its people, and those with whom they had worked, who may have the same code by right."""

    def may_match(self, other: "Attempt") -> bool:
        """Whether two attempts are compared. They are not if they may be shared work."""
        return not (self._is_shared_with(other.people) or other._is_shared_with(self.people))

    def _is_shared_with(self, people: frozenset[int]) -> bool:
        return bool(people) and (not people.isdisjoint(self.teammates) or people <= self.given_to)

    @cached_property
    def language(self) -> SourceLanguage:
        return language_of_submission(self.scripts)

    @cached_property
    def linked(self) -> dict[str, Script]:
        """Each script with the modules that it imports."""
        return linked(self.scripts, self.language)


@dataclass(frozen=True, eq=False)
class Author:
    """A student, a team, or an outside source such as last year's solution."""

    key: str
    attempts: Sequence[Attempt]
    is_source: bool = False

    def may_match(self, other: "Author") -> bool:
        """Whether two authors are compared: any of their attempts are, and one is no source."""
        if self is other or (self.is_source and other.is_source):
            return False
        return any(own.may_match(theirs) for own in self.attempts for theirs in other.attempts)


def attempts_in(author: str, scripts: Mapping[str, bytes]) -> list[Attempt]:
    """Makes attempts, numbered from 0, of what one author has in a folder or an archive.

    Each is in one language. Of a project in Java or Scala it holds what an upload would: no tests,
    and nothing that a build made.
    """
    attempts: list[Attempt] = []
    for work in separate_works(author, scripts):
        for language, files in in_each_language(work).items():
            own = files if language is PYTHON else own_sources(files, language)
            attempts.append(Attempt(len(attempts), own or files))
    return attempts


def in_each_language(files: Mapping[str, bytes]) -> dict[SourceLanguage, dict[str, bytes]]:
    found: dict[SourceLanguage, dict[str, bytes]] = {}
    for path, content in files.items():
        found.setdefault(language_of(path) or PYTHON, {})[path] = content
    return found


def starter_by_language(works: Iterable[Mapping[str, bytes]]) -> dict[str, list[bytes]]:
    """Lists the code of files that everybody was given, by the name of its language."""
    starter: dict[str, list[bytes]] = {}
    for work in works:
        for language, files in in_each_language(work).items():
            starter.setdefault(language.name, []).extend(map(python_source, files, files.values()))
    return starter


def sources(archives: Iterable[tuple[str, ClassScripts]]) -> list[Author]:
    """Makes authors of the works in some archives, each given with a prefix for their keys.

    A work is taken once: an archive repeats a team's for every member, which would make it usual.
    """
    authors = []
    seen = set()
    for prefix, archive in archives:
        for name, scripts in archive.items():
            attempts = []
            for attempt in attempts_in(name, scripts):
                if (work := frozenset(attempt.scripts.values())) not in seen:
                    seen.add(work)
                    attempts.append(attempt)
            if attempts:
                authors.append(Author(f"{prefix}/{name}", attempts, is_source=True))
    return authors
