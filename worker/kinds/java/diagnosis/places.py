"""Finds the place of a class, a method or a call in a submission, by searching its text.

The text has been compiled, so its braces match. Where a search has several answers, none is given.
"""

import re

from core.uploads.java.source_search import COMMENT_OR_LITERAL
from worker.kinds.java.building import JavaBuilt
from worker.kinds.program.diagnosis.places import Code, Place, ProgramText, sole

_BRACE = re.compile(r"[{}]")


class SourceText(ProgramText):
    """The files of a program that were compiled."""

    def __init__(self, built: JavaBuilt) -> None:
        super().__init__({file: built.files[file] for file in built.scripts}, COMMENT_OR_LITERAL)
        self._built = built

    def has_class(self, name: str) -> bool:
        return name in self._built.source_of

    def of_class(self, name: str) -> Code | None:
        """Finds a class of the program by its binary name, such as `films.Top$Ranker`."""
        code = self.codes.get(self._built.source_of.get(name, ""))
        for part in name.rpartition(".")[2].split("$"):
            code = _inner_class(code, part) if code else None
        return code

    def class_place(self, name: str, method: str = "") -> Place:
        """Gives the line of a class or of one of its methods, or else its file."""
        code = self.of_class(name)
        if code is None:
            return Place(self._built.source_of.get(name))
        return method_place(code, method) if method else code.start

    def line_in_class(self, name: str, line: int) -> Place | None:
        """Checks a line that a stack trace names."""
        return self.checked_place(self._built.source_of.get(name, ""), line)

    def call_with_class(self, method: str, class_name: str) -> Place | None:
        """Finds the one call such as `setCombinerClass(Sum.class)`."""
        short = re.escape(re.split(r"[.$]", class_name)[-1])
        pattern = rf"\b{method}\s*\(\s*(?:[\w.]+\.)?{short}\s*\.class"
        return sole([place for code in self.codes.values() for place in code.places(pattern)])


def method_place(code: Code, name: str) -> Place:
    """Finds the declaration of a method that returns nothing, or else the code's start."""
    return sole(code.places(rf"\bvoid\s+{re.escape(name)}\s*\(")) or code.start


def _inner_class(code: Code, name: str) -> Code | None:
    """Narrows to one class, from the line that names it to its closing brace."""
    pattern = rf"\b(?:class|interface|enum)\s+{re.escape(name)}(?![\w$])"
    found = list(re.finditer(pattern, code.text))
    if len(found) != 1:
        return None
    start = code.text.rfind("\n", 0, found[0].start()) + 1
    depth = 0
    for brace in _BRACE.finditer(code.text, found[0].end()):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            line = code.first_line + code.text.count("\n", 0, start)
            return Code(code.file, code.text[start : brace.end()], line)
    return None
