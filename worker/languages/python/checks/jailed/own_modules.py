"""Follows a name into the submission's other files, so that it means there what it would here."""

from __future__ import annotations

import ast

from .names import Names


class OwnModules:
    """The files that a script can import. Each is known to parse."""

    def __init__(self, paths: dict[str, str]) -> None:
        """`paths` says where each file lies, by the name that it has in a script's jail."""
        self._paths = paths
        self._names: dict[str, Names] = {}

    def split(self, dotted: str) -> tuple[Names, list[str]] | None:
        """Splits a dotted name into the innermost own module on its way, and the rest."""
        parts = dotted.split(".")
        for length in range(len(parts), 0, -1):
            stem = "/".join(parts[:length])
            for file in (f"{stem}/__init__.py", f"{stem}.py"):
                if file in self._paths:
                    return self._names_in(file), parts[length:]
        return None

    def define(self, word: str) -> bool:
        """Whether one of them has a function, method or class of this name."""
        return any(word in self._names_in(file).defined for file in self._paths)

    def have_member(self, word: str) -> bool:
        """Whether a class in one of them has a method or a field of this name."""
        return any(word in self._names_in(file).attributes for file in self._paths)

    def _names_in(self, file: str) -> Names:
        if file not in self._names:
            with open(self._paths[file], "rb") as source:
                self._names[file] = Names(ast.parse(source.read()), file, self)
        return self._names[file]
