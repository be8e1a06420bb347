"""Guesses what a Scala file declares by searching its text, because the portal never parses code.

The search takes time in step with the text's length, and gives some answer for any bytes.
"""

import re

from core.uploads.java.decoding import java_text
from core.uploads.java.source_search import MAX_NAME, MAX_TYPES, SourceSearch, names_in

_COMMENT_OR_LITERAL = re.compile(
    r"""
      //[^\n]*
    | (?P<comment> /\* )
    | (?P<string> \"\"\" .*? (?:\"{3,}|\Z) | " (?:\\[^\n]|[^"\\\n])* "? )
    | ' (?:\\[^\n][0-9a-fA-F]{0,4}|[^'\\\n]) '
    """,
    re.DOTALL | re.VERBOSE,
)
_COMMENT_MARK = re.compile(r"/\*|\*/")
# What a string may name of the program's own: code to fill in, or a class that Spark loads.
_CODE_IN_STRING = re.compile(r"\$\{([^{}]*)\}|^\"([\w.]{1,200}(?:Registrator|Listener))\"")
_PACKAGE = re.compile(r"\bpackage\s+(?!object\b)([\w.`]{1,200})\s*\{?")
_DECLARATION = re.compile(
    r"""
      (?P<brace> [{}] )
    | \b (?P<keyword> object|class|trait ) \s+ `? (?P<name> [\w$]+ )
    | (?P<main> \bdef\s+main\s*\( | \b(?:extends|with)\s+(?:scala\.)?App\b )
    """,
    re.VERBOSE,
)
_TEST_LIBRARY = re.compile(r"org\.(scalatest|specs2|junit)\b|munit\b")


class ScalaSearch(SourceSearch):
    """What the text of one Scala file seems to declare and use."""

    def read(self, content: bytes) -> None:
        code, code_in_strings = _without_comments_and_literals(java_text(content))
        headings = _PACKAGE.findall(code)
        self.package = ".".join(name.replace("`", "") for name in headings)[:MAX_NAME]
        self._read_declarations(_PACKAGE.sub(" ", code))
        self.names_in_code = names_in(code)
        self.names = self.names_in_code | names_in(code_in_strings)
        self.words = {word for name in self.names for word in name.split(".")} - self.member_types
        self.is_test = not self.main_classes and any(map(_TEST_LIBRARY.match, self.names))

    def _read_declarations(self, code: str) -> None:
        depth = 0
        owner = None
        for found in _DECLARATION.finditer(code):
            if found["brace"]:
                depth = max(0, depth + (1 if found["brace"] == "{" else -1))
            elif found["main"]:
                # In a class too, so that its author is told to make that an object.
                if owner and depth <= 1 and self.main_classes[-1:] != [self.full_name(owner)]:
                    self.main_classes.append(self.full_name(owner))
            elif depth:
                self.member_types.add(found["name"])
            elif len(self.types) < MAX_TYPES and len(found["name"].encode()) <= MAX_NAME:
                self.types.append(found["name"])
                owner = None if found["keyword"] == "trait" else found["name"]


def _without_comments_and_literals(text: str) -> tuple[str, str]:
    """Gives the code of a text, and apart from it the code that its strings hold."""
    code = []
    in_strings: list[str] = []
    start = 0
    while found := _COMMENT_OR_LITERAL.search(text, start):
        code.append(text[start : found.start()])
        start = _end_of_comment(text, found.end()) if found["comment"] else found.end()
        if found["string"]:
            in_strings += map("".join, _CODE_IN_STRING.findall(found["string"]))
    return " ".join([*code, text[start:]]), " ".join(in_strings)


def _end_of_comment(text: str, start: int) -> int:
    """Finds where a comment ends. In Scala, one may lie within another."""
    depth = 1
    for mark in _COMMENT_MARK.finditer(text, start):
        depth += 1 if mark[0] == "/*" else -1
        if not depth:
            return mark.end()
    return len(text)
