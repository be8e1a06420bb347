"""Finds a submission's main class, and the file that stands for each of its classes."""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from core.results.report import Finding
from core.text.display import listed, one_row
from core.uploads.java.decoding import java_text
from core.uploads.java.source_search import SourceSearch, code_only
from worker.languages.language import Files

_LISTED_MAINS = 10
_LOADS_BY_NAME = frozenset({"forName", "loadClass", "getClassByName"})
_LOADS_A_RESOURCE = re.compile(r"\b(?:getResource(?:AsStream)?|Source\.fromResource)\s*\(")


class Sources:
    """The `.java` files of a submission, and what each seems to declare."""

    ending = ".java"
    search_type = SourceSearch
    main_owner = "class"
    main_declaration = "public static void main(String[] args)"

    def __init__(self, files: Files) -> None:
        self.files = {path: files[path] for path in sorted(files) if path.endswith(self.ending)}
        self.places = {
            path: f"/code/source/{number}{self.ending}" for number, path in enumerate(self.files)
        }
        """Where the compiler finds each. A file's own name never enters the jail."""
        self._searches = {path: self.search_type(content) for path, content in self.files.items()}
        self._copies: dict[str, list[str]] = {}
        """The files that declare each top-level class."""
        for path, search in self._searches.items():
            for name in dict.fromkeys(search.types):
                self._copies.setdefault(search.full_name(name), []).append(path)

    def main_class(self, named: str | None, is_chosen: bool = False) -> str | Finding:
        """Gives the class to run: the one that is named, or else the only one with a `main`.

        A name that the student has chosen is a full one. A problem's may lack the package.
        """
        main_class = self._meant_class(named, is_chosen)
        if isinstance(main_class, Finding):
            return main_class
        path = self.file_of_main(main_class)
        if main_class in self._searches[path].mains_without_static:
            message = (
                f"The `main` of `{one_row(main_class)}` is not static, so Java cannot start it. "
                f"Declare it as `{self.main_declaration}`."
            )
            return Finding(code="no-main", file=path, message=message)
        return main_class

    def _meant_class(self, named: str | None, is_chosen: bool) -> str | Finding:
        if is_chosen and named and named in self._copies:
            return named
        searches = self._searches.values()
        mains = sorted({name for each in searches for name in each.main_classes})
        if not named:
            # Where nobody was asked, only a `main` that can start counts.
            without_static = {name for each in searches for name in each.mains_without_static}
            mains = [name for name in mains if name not in without_static] or mains
        else:
            # A class may inherit its `main`, so one that declares none is a last resort.
            mains = _called(named, mains) or _called(named, sorted(self._copies))
        if len(mains) == 1:
            return mains[0]
        if mains:
            names = listed([f"`{one_row(name)}`" for name in mains[:_LISTED_MAINS]])
            message = f"Several classes could be run: {names}. Hand in only one, or choose one."
            return Finding(code="several-mains", message=message)
        owner = self.main_owner
        which = f"There is no {owner} `{named}` with" if named else f"No {owner} has"
        message = f"{which} a `{self.main_declaration}`. Hand in the driver too."
        return Finding(code="no-main", message=message)

    def file_of_main(self, main_class: str) -> str:
        """Picks the file that holds the main class."""
        paths = [path for path, each in self._searches.items() if main_class in each.main_classes]
        return self._best(main_class, paths or self._copies[main_class], near="")

    def homes(self, main_file: str) -> dict[str, str]:
        """Picks a file for each top-level class. The main's own file has the first say."""
        return {name: self._best(name, paths, main_file) for name, paths in self._copies.items()}

    def loaded_by_name(self, homes: dict[str, str]) -> list[str]:
        """Lists the files of classes that only a string names, which the compiler would miss."""
        strings: set[str] = set()
        for path, content in self.files.items():
            text = java_text(content)
            if self._searches[path].words & _LOADS_BY_NAME or '.class"' in text:
                strings.update(piece.partition("$")[0] for piece in text.split('"'))
        return [path for name, path in homes.items() if name in strings]

    def unused_copies(self, used: dict[str, str]) -> Iterator[Finding]:
        """Warns of each compiled class, given with its file, that another file has otherwise."""
        for name, path in used.items():
            copies = self._copies.get(name, [])
            if others := [each for each in copies if self.files[each] != self.files[path]]:
                message = (
                    f"`{one_row(name)}` is also declared in {one_row(others[0])}. "
                    "This file's is the one that is graded."
                )
                yield Finding(
                    code="duplicate-class", severity="warning", file=path, message=message
                )

    def resource_uses(self, paths: Iterable[str]) -> Iterator[Finding]:
        """Warns of each file that loads a resource, which would fail with no word of why."""
        message = (
            f"Only `{self.ending}` files are graded, so a resource of your own is not there to "
            "load. Put its contents in a constant, or read the file that the problem's arguments "
            "name."
        )
        for path in paths:
            code = code_only(java_text(self.files[path]))
            if found := _LOADS_A_RESOURCE.search(code):
                line = code.count("\n", 0, found.start()) + 1
                yield Finding(
                    code="own-resource", severity="warning", file=path, line=line, message=message
                )

    def _best(self, class_name: str, paths: list[str], near: str) -> str:
        simple_name = class_name.rpartition(".")[2].partition("$")[0]

        def rank(path: str) -> tuple[bool, bool, bool, bool, int, int]:
            pure = PurePosixPath(path)
            is_elsewhere = pure.parent != PurePosixPath(near).parent if near else False
            is_test = self._searches[path].is_test
            is_renamed = pure.stem != simple_name
            return path != near, is_test, is_elsewhere, is_renamed, len(pure.parts), len(path)

        return min(paths, key=rank)


def _called(name: str, classes: list[str]) -> list[str]:
    """Finds the class of that name, or else those that have it in some package."""
    dotted = name.replace("$", ".")
    exact = [each for each in classes if each.replace("$", ".") == dotted]
    return exact or [each for each in classes if each.replace("$", ".").endswith(f".{dotted}")]
