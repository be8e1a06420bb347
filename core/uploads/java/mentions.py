"""Finds the classes that a Java file uses, and those that it may use."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from core.uploads.java.source_search import MAX_NAME, SourceSearch

Mention = tuple[str, str]
"""A package, and the name of a class in it."""


class Mentions:
    """Searches files for the classes that are still wanted, so that each is found only once."""

    def __init__(self, classes: Mapping[str, Collection[str]]) -> None:
        """`classes` holds the names of the classes in each package."""
        self._wanted = {package: set(names) for package, names in classes.items()}
        # Each package is filed under its rarest word, so that a file is tried against few.
        words_of = {package: frozenset(package.split(".")) for package in classes if package}
        counts = Counter(word for words in words_of.values() for word in words)
        self._packages: dict[str, dict[str, frozenset[str]]] = defaultdict(dict)
        for package, words in words_of.items():
            self._packages[min(words, key=counts.__getitem__)][package] = words

    def used_by(self, search: SourceSearch) -> list[Mention]:
        """Takes the classes that a file's code names, by Java's own rules for finding a name."""
        names = {name.partition(".")[0] for name in search.names_in_code}
        # A member class hides its namesake in most of a file, so that one only may be used.
        names -= _bound_names(search) | search.member_types
        whole = [name.removesuffix(".*") for name in search.imports if name.endswith(".*")]
        found = self._take_qualified(search.names_in_code)
        return found + self._take([search.package, *whole], names)

    def maybe_used_by(self, search: SourceSearch) -> list[Mention]:
        """Takes the classes of which a file has the words anywhere, as in a string."""
        packages = {search.package, ""}
        for word in search.words & self._packages.keys():
            packages.update(
                package
                for package, words in self._packages[word].items()
                if self._wanted[package] and words <= search.words
            )
        names = search.words - _bound_names(search)
        return self._take_qualified(search.names) + self._take(sorted(packages), names)

    def _take(self, packages: Iterable[str], names: set[str]) -> list[Mention]:
        found = []
        for package in packages:
            wanted = self._wanted.get(package, set())
            for name in sorted(wanted & names):
                wanted.remove(name)
                found.append((package, name))
        return found

    def _take_qualified(self, dotted_names: Iterable[str]) -> list[Mention]:
        found = []
        for dotted in sorted(dotted_names):
            for package, name in _readings(dotted):
                if name in self._wanted.get(package, ()):
                    found += self._take([package], {name})
        return found


def _bound_names(search: SourceSearch) -> set[str]:
    """Gives the names that mean no other class in a file: it declares or singly imports them."""
    return {*search.types, *(name.rpartition(".")[2] for name in search.imports)}


def _readings(dotted: str) -> Iterator[Mention]:
    """Yields each way in which a dotted name could begin with a package and a class."""
    package, *rest = dotted.split(".")
    for name in rest:
        if len(package) > MAX_NAME:
            return
        yield package, name
        package = f"{package}.{name}"
