"""Finds places in a submission by searching its text. A search with several answers gives none."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from core.uploads.mend import plain_text

_NOT_A_LINE_END = re.compile(r"[^\n]")


@dataclass(frozen=True)
class Place:
    """Where a hint points: a line, a file, or nowhere."""

    file: str | None = None
    line: int | None = None


NOWHERE = Place()


@dataclass(frozen=True)
class Code:
    """A stretch of one file, with its comments blanked out, and perhaps its literals."""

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


class ProgramText:
    """The sources of a program. The pattern for their language has a group named `comment`."""

    def __init__(self, sources: Mapping[str, bytes], comment_or_literal: re.Pattern[str]) -> None:
        self._sources = sources
        self._comment_or_literal = comment_or_literal

    def literals(self) -> Iterator[tuple[str, Place]]:
        """Gives each string literal's text, with single backslashes."""
        for file, code in self.with_literals.items():
            for number, line in enumerate(code.text.split("\n"), 1):
                for found in self._comment_or_literal.finditer(line):
                    if self._is_text(found[0]):
                        yield found[0][1:-1].replace("\\\\", "\\"), Place(file, number)

    def checked_place(self, file: str, line: int) -> Place | None:
        """Checks a line that came out of the jail, such as one that a stack trace names."""
        code = self.codes.get(file)
        if code is None or not 1 <= line <= code.text.count("\n") + 1:
            return None
        return Place(file, line)

    @cached_property
    def codes(self) -> dict[str, Code]:
        """Each file without its comments and literals."""
        return {
            file: Code(file, self._comment_or_literal.sub(_blanked, code.text))
            for file, code in self.with_literals.items()
        }

    @cached_property
    def with_literals(self) -> dict[str, Code]:
        """Each file without its comments."""
        codes = {}
        for file, content in self._sources.items():
            text = plain_text(content).decode(errors="replace")
            codes[file] = Code(file, self._comment_or_literal.sub(_kept, text))
        return codes

    def _is_text(self, literal: str) -> bool:
        """Tells a string from a single character."""
        return literal.startswith('"')


def sole(places: list[Place]) -> Place | None:
    """Gives the place if there is just one."""
    return places[0] if len(set(places)) == 1 else None


def _blanked(found: re.Match[str]) -> str:
    return _NOT_A_LINE_END.sub(" ", found[0])


def _kept(found: re.Match[str]) -> str:
    """Blanks out a comment, and keeps a literal."""
    return _blanked(found) if found["comment"] else found[0]
