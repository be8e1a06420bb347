"""Guesses what a Java file declares by searching its text, because the portal never parses code.

The search takes time in step with the text's length, and gives some answer for any bytes. The
compiler, in a jail, decides what the file really holds.
"""

import re

from core.uploads.java.decoding import java_text

MAX_TYPES = 1000
MAX_NAME = 200
_MAX_NESTING = 5

COMMENT_OR_LITERAL = re.compile(
    r"""
      (?P<comment> //[^\n]* | /\*.*?(?:\*/|\Z) )
    | \"\"\" (?:\\.|[^\\])*? (?:\"\"\"|\\?\Z)
    | " (?:\\[^\n]|[^"\\\n])* "?
    | ' (?:\\[^\n]|[^'\\\n])* '?
    """,
    re.DOTALL | re.VERBOSE,
)
_WORD = re.compile(r"[\w$]+")
_DOTTED_NAME = re.compile(r"[\w$.]{1,200}")
_NAME = re.compile(r"[\w$]+(?:\s*\.\s*[\w$]+)*")
_TOKEN = re.compile(r"[\w$]+|\S")
_TYPE_KEYWORDS = ("class", "interface", "enum", "record")
_MAIN_PARAMETER = re.compile(
    r"(@ \S+ )*(final )?(java \. lang \. )?[Ss]tring (\[ \] \S+|\. \. \. \S+|\S+ \[ \]) [^,\[]"
)
_LONGEST_HEAD = 20
_TEST_LIBRARY = re.compile(r"(org\.junit|junit|org\.testng|org\.apache\.hadoop\.mrunit)\b")
_TEST = re.compile(r"(?:@[\w.]{0,60}Test|\bextends\s+[\w.]{0,60}TestCase)\b")


class SourceSearch:
    """What the text of one Java file seems to declare and use."""

    def __init__(self, content: bytes) -> None:
        self.package = ""
        self.types: list[str] = []
        """The classes, interfaces and enums at the top level, without their package."""
        self.public_type: str | None = None
        self.member_types: set[str] = set()
        """The classes that lie directly within those."""
        self.main_classes: list[str] = []
        """The classes with a `main`, as the JVM names them: `films.Outer$Inner`."""
        self.mains_without_static: set[str] = set()
        """Those of them whose `main` lacks `static`, so that the JVM cannot start it."""
        self.imports: list[str] = []
        """What it imports, other than statically: `java.util.Map`, `java.io.*`."""
        self.words: set[str] = set()
        """Every word outside comments. Strings count, since one may name a class to load."""
        self.names: set[str] = set()
        """The same words, with those that dots join as one name: `films.Pair.of`."""
        self.names_in_code: set[str] = set()
        """Those of the names that stand outside strings."""
        self.is_test = False
        """Whether it declares a unit test. An import is not enough: editors add stray ones."""
        self.read(content)

    def read(self, content: bytes) -> None:
        """Fills in what is known of the file. The search of another language overrides this."""
        text = java_text(content)
        code = COMMENT_OR_LITERAL.sub(" ", text)
        with_strings = COMMENT_OR_LITERAL.sub(_without_comment, text)
        self.words = set(_WORD.findall(with_strings))
        self.names = names_in(with_strings)
        self.names_in_code = names_in(code)
        self.is_test = bool(_TEST.search(code)) and any(map(_TEST_LIBRARY.match, self.names))
        self._tokens = _TOKEN.findall(code)
        self._read_tokens()
        del self._tokens

    def full_name(self, type_name: str) -> str:
        """Puts the file's package before the name of one of its classes."""
        return f"{self.package}.{type_name}" if self.package else type_name

    def _read_tokens(self) -> None:
        """Walks through the text, one declaration or statement at a time."""
        # For each open brace, the class whose body it begins, as `Outer$Inner`, or else None.
        blocks: list[str | None] = []
        start = 0
        parentheses = 0
        for place, token in enumerate(self._tokens):
            if token == "(":
                parentheses += 1
                if self._tokens[place - 2 : place] == ["void", "main"]:
                    self._note_main(start, place, blocks)
            elif token == ")":
                parentheses = max(0, parentheses - 1)
            elif token == ";":
                if not blocks:
                    self._note_heading(self._tokens[start:place])
                # So that one unclosed parenthesis does not hide the rest of the file.
                parentheses = 0
                start = place + 1
            elif token == "{":
                is_in_a_list = parentheses > 0  # as in `@SuppressWarnings({"a", "b"})`
                blocks.append(None if is_in_a_list else self._opened(start, place, blocks))
                if not is_in_a_list:
                    start = place + 1
            elif token == "}":
                del blocks[-1:]
                if not parentheses:
                    start = place + 1

    def _note_heading(self, statement: list[str]) -> None:
        if "package" in statement and not self.package:
            name = "".join(statement[statement.index("package") + 1 :])
            self.package = name if _DOTTED_NAME.fullmatch(name) else ""
        elif statement[:1] == ["import"] and "static" not in statement:
            self.imports.append("".join(statement[1:]))

    def _note_main(self, start: int, place: int, blocks: list[str | None]) -> None:
        """Notes a method `main`, whose parameters open at `place`, if it takes the arguments.

        Slips around it are overlooked. Otherwise another class would be graded in this one's
        place, and its author would not see the compiler's message.
        """
        modifiers = self._tokens[max(start, place - _LONGEST_HEAD) : place]
        parameter = " ".join(self._tokens[place + 1 : place + _LONGEST_HEAD])
        if _MAIN_PARAMETER.match(parameter) and len(self.main_classes) < MAX_TYPES:
            outer = blocks[-1] if blocks else None
            owner = outer or (self.types[-1] if self.types else "Main")
            self.main_classes.append(self.full_name(owner))
            if "static" not in modifiers:
                self.mains_without_static.add(self.full_name(owner))

    def _opened(self, start: int, end: int, blocks: list[str | None]) -> str | None:
        """Notes what the tokens before an opening brace declare, and names it if it is a class."""
        outer = blocks[-1] if blocks else None
        head = self._tokens[start:end]
        name = _declared_type(head)
        if name is None:
            return None
        if blocks:
            if len(blocks) == 1:
                self.member_types.add(name)
            return f"{outer}${name}" if outer and len(blocks) < _MAX_NESTING else None
        if len(self.types) < MAX_TYPES:
            self.types.append(name)
        if "public" in head and self.public_type is None:
            self.public_type = name
        return name


def code_only(text: str) -> str:
    """Blanks out comments and literals. The rest keeps its place, and every line its number."""
    return COMMENT_OR_LITERAL.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), text)


def names_in(text: str) -> set[str]:
    """Finds the words of a text, with those that dots join as one name."""
    return {"".join(name.split()) for name in set(_NAME.findall(text))}


def _without_comment(found: re.Match[str]) -> str:
    return " " if found["comment"] else found[0].replace("$", " ")


def _declared_type(head: list[str]) -> str | None:
    """Finds the name after `class`. `Job.class` and a variable called `record` declare none."""
    for place, token in enumerate(head[:-1]):
        name = head[place + 1]
        is_keyword = token in _TYPE_KEYWORDS and head[place - 1 : place] != ["."]
        if token == "record":
            is_keyword = is_keyword and head[place + 2 : place + 3] in (["("], ["<"])
        if is_keyword and _WORD.fullmatch(name) and len(name.encode()) <= MAX_NAME:
            return name
    return None
