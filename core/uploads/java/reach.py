"""Finds the files that a main class uses, directly or through each other.

A project often holds other exercises, tests and older copies, which need not even compile. A file
counts as used as soon as one of its classes is mentioned, so the search errs toward taking it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from core.text.display import listed
from core.uploads.errors import UploadError
from core.uploads.java.source_file import SourceFile
from core.uploads.trees import shared_folders

MAX_CLASSES = 5000


class ClassIndex:
    """The files of an upload, by the classes that they declare."""

    def __init__(self, files: Sequence[SourceFile]) -> None:
        if sum(len(file.search.types) for file in files) > MAX_CLASSES:
            raise UploadError(
                f"There are more than {MAX_CLASSES:,} classes here. "
                "Send only this problem's program."
            )
        self._copies: dict[str, dict[str, list[SourceFile]]] = defaultdict(dict)
        """By a class's own name, and then by its package."""
        for file in files:
            for name in dict.fromkeys(file.search.types):
                self._copies[name].setdefault(file.search.package, []).append(file)
        # By its own name too, so that a mistake in a class's first line is shown where it is.
        for file in files:
            self._copies[file.stem].setdefault(file.search.package, [file])

    @property
    def has_differing_copies(self) -> bool:
        """Whether any class is declared in two files that are not alike."""
        return any(
            len({file.text for file in copies}) > 1
            for by_package in self._copies.values()
            for copies in by_package.values()
        )

    def used_by(self, main: SourceFile) -> list[SourceFile]:
        """Lists a file and all that it uses. Raises if it is unclear which copy is meant."""
        used = [main]
        taken = {main}
        for file in used:  # the list grows as it is read
            for name, copies in self._mentioned_in(file):
                if taken.isdisjoint(copies):
                    used.append(_copy_meant(name, copies, file))
                    taken.add(used[-1])
        return used

    def _mentioned_in(self, file: SourceFile) -> Iterator[tuple[str, list[SourceFile]]]:
        """Yields each class that a file may mean, with the files that declare it."""
        search = file.search
        for name in sorted(search.words & self._copies.keys()):
            for package, copies in self._copies[name].items():
                if package == search.package:
                    is_meant = name not in search.member_types or _is_named_after(name, copies)
                else:
                    is_meant = not package or search.words.issuperset(package.split("."))
                if is_meant:
                    yield name, copies


def _is_named_after(name: str, copies: Sequence[SourceFile]) -> bool:
    """Whether a class has one file to itself, which does no harm even if it is not needed."""
    return len(copies) == 1 and copies[0].search.types == [name]


def _copy_meant(name: str, copies: Sequence[SourceFile], user: SourceFile) -> SourceFile:
    """Picks the nearest of the files that declare a class, and never guesses between equals."""

    def rank(copy: SourceFile) -> tuple[bool, int, int, bool]:
        nearness = shared_folders([copy.parts, user.parts])
        return copy.is_the_authors_own, nearness, -len(copy.parts), copy.stem == name

    best = max(map(rank, copies))
    equals = sorted((copy for copy in copies if rank(copy) == best), key=lambda c: len(c.path))
    different = {copy.text: copy.path for copy in reversed(equals)}
    if len(different) > 1:
        raise UploadError(
            f"{listed(sorted(different.values())[:5])} each hold the class {name}, and they "
            "differ. Send only the one that you mean."
        )
    return equals[0]
