"""Searches the text of a Spark program, in any of its languages."""

import re
from collections.abc import Iterator

from core.jobs.limits import MB
from core.uploads.java.source_search import COMMENT_OR_LITERAL
from core.uploads.languages import PYTHON, PYTHON_PROGRAM
from core.uploads.notebooks import place_in, python_source
from core.uploads.submitted import language_of_submission
from worker.kinds.program.diagnosis.places import NOWHERE, Place, ProgramText, sole
from worker.languages.language import Files

_PYTHON_COMMENT_OR_LITERAL = re.compile(
    r"""
      (?P<comment> \#[^\n]* )
    | \"\"\" (?:\\.|[^\\])*? (?:\"\"\"|\\?\Z)
    | \'\'\' (?:\\.|[^\\])*? (?:\'\'\'|\\?\Z)
    | " (?:\\.|[^"\\\n])* "?
    | ' (?:\\.|[^'\\\n])* '?
    """,
    re.DOTALL | re.VERBOSE,
)
LONGEST_TEXT = 1 * MB
"""A longer program is not searched, since that happens outside any jail."""
_LONGEST_CALL = 2000
_MOST_CALLS = 200


class SparkText(ProgramText):
    """A submission's sources. A notebook is read as the script that its cells make."""

    def __init__(self, files: Files) -> None:
        self._files = files
        language = language_of_submission(files)
        self.is_python = language is PYTHON
        sources = {
            name: python_source(name, content)
            for name, content in files.items()
            if language.is_source(name) or (self.is_python and PYTHON_PROGRAM.is_source(name))
        }
        self._is_too_long = sum(map(len, sources.values())) > LONGEST_TEXT
        pattern = _PYTHON_COMMENT_OR_LITERAL if self.is_python else COMMENT_OR_LITERAL
        super().__init__({} if self._is_too_long else sources, pattern)

    def mentions(self, pattern: str) -> bool:
        """Whether a pattern may be found outside comments. SQL and settings are in literals."""
        if self._is_too_long:
            return True
        return any(re.search(pattern, code.text) for code in self.with_literals.values())

    def places(self, pattern: str) -> list[Place]:
        """Lists the lines on which a pattern is found outside comments."""
        return [place for code in self.with_literals.values() for place in code.places(pattern)]

    def sole_place(self, pattern: str) -> Place:
        """Gives the line on which a pattern is found, if there is just one."""
        return sole(self.places(pattern)) or NOWHERE

    def line_at(self, place: Place) -> str:
        """Gives a line that is known to exist, without its comments."""
        assert place.file is not None
        assert place.line is not None
        return self.with_literals[place.file].text.split("\n")[place.line - 1]

    def words_for(self, place: Place) -> str:
        """Words a line within a message: "line 7", or "job.ipynb, cell 3, line 2" among files."""
        assert place.file is not None
        assert place.line is not None
        line = place_in(place.file, self._files[place.file], place.line)
        return line if len(self.codes) == 1 else f"{place.file}, {line}"

    def argument_counts(self, method: str) -> Iterator[int]:
        """Gives for each call of a method the number of its arguments, taking none for one."""
        for code in self.codes.values():
            calls = re.finditer(rf"\b(?:{method})\s*\(", code.text)
            for _, call in zip(range(_MOST_CALLS), calls, strict=False):
                yield _count_arguments(code.text[call.end() : call.end() + _LONGEST_CALL])

    def _is_text(self, literal: str) -> bool:
        return self.is_python or super()._is_text(literal)


def _count_arguments(text: str) -> int:
    """Counts the arguments in code that begins just inside a call's bracket."""
    depth = 0
    count = 1
    for character in text:
        if character in "([{":
            depth += 1
        elif character in ")]}":
            depth -= 1
        elif character == "," and depth == 0:
            count += 1
        if depth < 0:
            break
    return count
