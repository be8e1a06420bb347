"""Decides which class of an upload is run, or between which classes somebody has to choose."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from core.uploads.java.source_file import SourceFile
from core.uploads.mains import Main


@dataclass(frozen=True)
class MainClass(Main):
    """A class that could be run, and the file that holds it."""

    file: SourceFile

    @property
    def short_name(self) -> str:
        return self.name.replace("$", ".").rpartition(".")[2]

    def is_called(self, name: str) -> bool:
        """Whether a name means this class. Its package may be left out."""
        own = self.name.replace("$", ".")
        without_package = own.removeprefix(f"{self.file.search.package}.")
        return name.replace("$", ".") in (own, without_package)


def main_classes(files: Sequence[SourceFile], required: str | None) -> list[MainClass]:
    """Lists the classes with a `main`, or those of the name that the problem asks for."""
    found = []
    for file in sorted(files, key=lambda file: (len(file.path), file.path)):
        names = file.search.main_classes
        if required:  # it may inherit its `main`
            names = [*names, *map(file.search.full_name, file.search.types)]
        found += [MainClass(name, file.path, file) for name in dict.fromkeys(names)]
    return [main for main in found if not required or main.is_called(required)]


def likely_mains(mains: Sequence[MainClass], merges_copies: bool) -> list[MainClass]:
    """Leaves out tests and a build's copies, unless there is nothing else.

    A class in a build's folder is a copy only if the author's own files have one of its name.
    """
    own = {main.name for main in mains if main.file.is_the_authors_own}
    likely = [
        main
        for main in mains
        if main.file.is_the_authors_own or not (main.file.is_test or main.name in own)
    ] or list(mains)
    if not merges_copies:
        return likely
    return list({main.name: main for main in reversed(likely)}.values())


def named_among(mains: Sequence[MainClass], named: Collection[str]) -> list[MainClass]:
    """Lists the classes that have one of these full names."""
    dotted = {name.replace("$", ".") for name in named}
    return [main for main in mains if main.name.replace("$", ".") in dotted]
