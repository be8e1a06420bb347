"""Finds the place of a class, a method or a call in a submission, by searching its text.

The text has been compiled, so its braces match. Where a search has several answers, none is given.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from core.uploads.java.source_search import COMMENT_OR_LITERAL
from core.uploads.mend import plain_text
from worker.kinds.java.building import JavaBuilt

_BRACE = re.compile(r"[{}]")
_NOT_A_LINE_END = re.compile(r"[^\n]")


@dataclass(frozen=True)
class Place:
    """Where a hint points: a line, a file, or nowhere."""

    file: str | None = None
    line: int | None = None


NOWHERE = Place()


@dataclass(frozen=True)
class Code:
    """A stretch of one file, with its comments and literals blanked out."""

    file: str
    text: str
    first_line: int = 1

    @property
    def start(self) -> Place:
        return Place(self.file, self.first_line)

    def places(self, pattern: str) -> list[Place]:
        """Lists the lines on which a match starts."""
        places = []
        line = self.first_line
        offset = 0
        for found in re.finditer(pattern, self.text):
            line += self.text.count("\n", offset, found.start())
            offset = found.start()
            places.append(Place(self.file, line))
        return list(dict.fromkeys(places))

    def method(self, name: str) -> Place:
        """Finds the declaration of a method that returns nothing, or else this code's start."""
        return sole(self.places(rf"\bvoid\s+{re.escape(name)}\s*\(")) or self.start

    def inner_class(self, name: str) -> "Code | None":
        """Narrows to one class, from the line that names it to its closing brace."""
        pattern = rf"\b(?:class|interface|enum)\s+{re.escape(name)}(?![\w$])"
        found = list(re.finditer(pattern, self.text))
        if len(found) != 1:
            return None
        start = self.text.rfind("\n", 0, found[0].start()) + 1
        depth = 0
        for brace in _BRACE.finditer(self.text, found[0].end()):
            depth += 1 if brace[0] == "{" else -1
            if depth == 0:
                line = self.first_line + self.text.count("\n", 0, start)
                return Code(self.file, self.text[start : brace.end()], line)
        return None


class SourceText:
    """The files of a program that were compiled."""

    def __init__(self, built: JavaBuilt) -> None:
        self._built = built

    def has_class(self, name: str) -> bool:
        return name in self._built.source_of

    def of_class(self, name: str) -> Code | None:
        """Finds a class of the program by its binary name, such as `films.Top$Ranker`."""
        code = self._codes.get(self._built.source_of.get(name, ""))
        for part in name.rpartition(".")[2].split("$"):
            code = code.inner_class(part) if code else None
        return code

    def class_place(self, name: str, method: str = "") -> Place:
        """Gives the line of a class or of one of its methods, or else its file."""
        code = self.of_class(name)
        if code is None:
            return Place(self._built.source_of.get(name))
        return code.method(method) if method else code.start

    def line_in_class(self, name: str, line: int) -> Place | None:
        """Checks a line that a stack trace names."""
        code = self._codes.get(self._built.source_of.get(name, ""))
        if code is None or not 1 <= line <= code.text.count("\n") + 1:
            return None
        return Place(code.file, line)

    def call_with_class(self, method: str, class_name: str) -> Place | None:
        """Finds the one call such as `setCombinerClass(Sum.class)`."""
        short = re.escape(re.split(r"[.$]", class_name)[-1])
        pattern = rf"\b{method}\s*\(\s*(?:[\w.]+\.)?{short}\s*\.class"
        return sole([place for code in self._codes.values() for place in code.places(pattern)])

    def literals(self) -> Iterator[tuple[str, Place]]:
        """Gives each string literal's text, with single backslashes."""
        for file, text in self._texts.items():
            for number, line in enumerate(COMMENT_OR_LITERAL.sub(_kept, text).split("\n"), 1):
                for found in COMMENT_OR_LITERAL.finditer(line):
                    if found[0].startswith('"'):
                        yield found[0][1:-1].replace("\\\\", "\\"), Place(file, number)

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {
            file: plain_text(self._built.files[file]).decode(errors="replace")
            for file in self._built.scripts
        }

    @cached_property
    def _codes(self) -> dict[str, Code]:
        return {
            file: Code(file, COMMENT_OR_LITERAL.sub(_blanked, text))
            for file, text in self._texts.items()
        }


def sole(places: list[Place]) -> Place | None:
    """Gives the place if there is just one."""
    return places[0] if len(set(places)) == 1 else None


def _blanked(found: re.Match[str]) -> str:
    return _NOT_A_LINE_END.sub(" ", found[0])


def _kept(found: re.Match[str]) -> str:
    """Blanks out a comment, and keeps a literal."""
    return _blanked(found) if found["comment"] else found[0]
