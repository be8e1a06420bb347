"""Finds the files that a main class uses, directly or through each other.

A project often holds other exercises, tests and older copies, which need not even compile. In doubt
a file is kept, since the compiler reads only those that it needs.
"""

from collections import defaultdict, deque
from collections.abc import Sequence

from core.text.display import listed
from core.uploads.errors import UploadError
from core.uploads.java.mentions import Mentions
from core.uploads.java.source_file import SourceFile
from core.uploads.trees import shared_folders

MAX_CLASSES = 5000

_Copies = dict[str, dict[str, list[SourceFile]]]
"""The files that declare each class, by its package and then by its own name."""


class ClassIndex:
    """The files of an upload, by the classes that they declare."""

    def __init__(self, files: Sequence[SourceFile]) -> None:
        if sum(len(file.search.types) for file in files) > MAX_CLASSES:
            raise UploadError(
                f"There are more than {MAX_CLASSES:,} classes here. "
                "Send only this problem's program."
            )
        self._copies: _Copies = defaultdict(dict)
        for file in files:
            for name in dict.fromkeys(file.search.types):
                self._copies[file.search.package].setdefault(name, []).append(file)
        # By its own name too, so that a mistake in a class's first line is shown where it is.
        for file in files:
            self._copies[file.search.package].setdefault(file.stem, [file])

    @property
    def has_differing_copies(self) -> bool:
        """Whether any class is declared in two files that are not alike."""
        return any(
            len({file.text for file in copies}) > 1
            for by_name in self._copies.values()
            for copies in by_name.values()
        )

    def used_by(self, main: SourceFile) -> list[SourceFile]:
        """Lists a file and all that it may use. Raises if its code needs one of unclear copies."""
        walk = _Walk(self._copies, main)
        walk.keep_what_is_used()
        walk.keep_what_may_be_used()
        return list(walk.kept)


class _Walk:
    """Goes from the main class's file to the files of the classes that it mentions."""

    def __init__(self, copies: _Copies, main: SourceFile) -> None:
        self._copies = copies
        self._main = main
        self._mentions = Mentions(copies)
        self.kept = {main: None}
        """In the order in which they were found."""
        self._unread = deque([main])

    def keep_what_is_used(self) -> None:
        """Follows the names in the code, and never guesses between equal copies of a class."""
        unclear = []
        while self._unread:
            file = self._unread.popleft()
            for package, name in self._mentions.used_by(file.search):
                copies = self._copies[package][name]
                nearest = self._still_needed(name, copies, file)
                if len(nearest) > 1:
                    unclear.append((name, copies, file))
                else:
                    self._keep(nearest)
        # One of the copies may have been kept meanwhile, for another of its classes.
        for name, copies, file in unclear:
            if self.kept.keys().isdisjoint(copies):
                paths = sorted(copy.path for copy in _nearest(name, copies, file))
                raise UploadError(
                    f"{listed(paths[:5])} each hold the class {name}, and they differ. "
                    "Send only the one that you mean."
                )
            self._keep(self._still_needed(name, copies, file))

    def keep_what_may_be_used(self) -> None:
        """Follows every other word, as of a class that is loaded by name. It refuses nothing."""
        self._unread = deque(self.kept)
        while self._unread:
            file = self._unread.popleft()
            for package, name in self._mentions.maybe_used_by(file.search):
                self._keep(self._still_needed(name, self._copies[package][name], file))

    def _still_needed(
        self, name: str, copies: Sequence[SourceFile], user: SourceFile
    ) -> list[SourceFile]:
        """Lists the copies of a class that could be the one to add for a file that mentions it."""
        kept = [copy for copy in copies if copy in self.kept]
        if not kept:
            return _nearest(name, copies, user)
        if any(copy is self._main or copy.is_named_after(name) for copy in kept):
            return []
        # A file that was kept for another class must not push out this one's own file.
        own_files = [copy for copy in copies if copy.is_named_after(name)]
        return _nearest(name, own_files, user) if own_files else []

    def _keep(self, files: Sequence[SourceFile]) -> None:
        for file in files:
            if file not in self.kept:
                self.kept[file] = None
                self._unread.append(file)


def _nearest(name: str, copies: Sequence[SourceFile], user: SourceFile) -> list[SourceFile]:
    """Lists the best placed of the files that declare a class. Those that are alike count once."""

    def rank(copy: SourceFile) -> tuple[bool, int, int, bool]:
        nearness = shared_folders([copy.parts, user.parts])
        return copy.is_the_authors_own, nearness, -len(copy.parts), copy.stem == name

    best = max(map(rank, copies))
    equals = sorted((copy for copy in copies if rank(copy) == best), key=lambda c: len(c.path))
    by_text: dict[str, SourceFile] = {}
    for copy in equals:
        by_text.setdefault(copy.text, copy)
    return list(by_text.values())
