"""Finds what one file imports, declares and mentions, from its tokens alone.

A grammar may misread what the compiler accepts, and so let a rule be broken. Tokens cannot.
"""

from collections import defaultdict
from typing import NamedTuple

from worker.languages.jailed.jvm_rules import Dotted

from .tokens import Token, code_tokens

_DECLARES_CLASS = ("class", "interface", "enum", "record")
_PRIMITIVES = ("boolean", "byte", "char", "double", "float", "int", "long", "short", "void")
_END = Token("symbol", "", 0)


class Mention(NamedTuple):
    """A dotted name in the code, with the line of each of its parts."""

    parts: Dotted
    lines: tuple[int, ...]
    is_call: bool
    is_member: bool
    """It follows a dot, as in `list().sort()`."""


class Outline:
    """The names in one file."""

    def __init__(self, source: str) -> None:
        self.package: Dotted = ()
        self.imports: list[Mention] = []
        """The last part of a wildcard is `*`."""
        self.mentions: list[Mention] = []
        self.keywords: list[Token] = []
        self.classes: set[str] = set()
        self.methods: set[str] = set()
        self.variables: dict[str, set[str]] = defaultdict(set)
        """The types with which each name is declared, anywhere in the file."""
        self.tokens = [_END, _END, *code_tokens(source), _END, _END]
        self._taken: set[int] = set()
        self.openers = self._matching_brackets()
        self.closers = {opener: closer for closer, opener in self.openers.items()}
        for at, token in enumerate(self.tokens):
            if token.type == "keyword":
                self.keywords.append(token)
            elif token.type == "name" and at not in self._taken:
                self._note(at)

    def _note(self, at: int) -> None:
        """Files the dotted name that starts at a token, by what stands around it."""
        earlier, before = (token.text for token in self.tokens[at - 2 : at])
        mention = self._mention(at)
        name = mention.parts[0]
        if before == "package":
            self.package = mention.parts
        elif before == "import" or (earlier, before) == ("import", "static"):
            self.imports.append(mention)
        elif before in _DECLARES_CLASS and earlier != ".":
            self.classes.add(name)
        elif len(mention.parts) == 1 and (declared_type := self._type_before(at, mention)):
            if mention.is_call:
                self.methods.add(name)
            else:
                self.variables[name].add(declared_type)
        else:
            self.mentions.append(mention)

    def _mention(self, start: int) -> Mention:
        tokens = self.tokens
        places = [start]
        while tokens[places[-1] + 1].text in (".", "::"):
            following = self._past_decoration(places[-1] + 2)
            if tokens[following].type != "name" and tokens[following].text != "*":
                break
            places.append(following)
        self._taken.update(places)
        last = places[-1]
        before = tokens[start - 1].text
        is_call = tokens[last + 1].text == "(" or tokens[last - 1].text == "::"
        is_on_this = tokens[start - 2].text == "this"
        return Mention(
            tuple(tokens[at].text for at in places),
            tuple(tokens[at].line for at in places),
            is_call=is_call and before != "new",
            is_member=(before in (".", "::") and not is_on_this) or self._follows_arguments(start),
        )

    def _past_decoration(self, at: int) -> int:
        """Skips what may stand within a dotted name: `List.<T>of`, `java.util.@Marked List`."""
        tokens = self.tokens
        while tokens[at].text == "@":
            at += 2
            while tokens[at].text == "." and tokens[at + 1].type == "name":
                at += 2
            if tokens[at].text == "(":
                at = self.closers.get(at, at) + 1
        return self.closers.get(at, at) + 1 if tokens[at].text == "<" else at

    def _follows_arguments(self, at: int) -> bool:
        """Whether this is the method in `make().<T>method()`."""
        opener = self.openers.get(at - 1)
        return opener is not None and self.tokens[opener - 1].text in (".", "::")

    def _type_before(self, at: int, mention: Mention) -> str | None:
        """Gives the type with which a name is declared here, if this declares it."""
        tokens = self.tokens
        end = at - 1
        while tokens[end].text == "]" and tokens[end - 1].text == "[":
            end -= 2
        if tokens[end].text == ">" and end in self.openers:
            end = self.openers[end] - 1
            # `A < b && c > max(d)` declares nothing, and a declared method has a body.
            after = tokens[self.closers.get(at + 1, at) + 1].text
            if mention.is_call and after not in ("{", "throws"):
                return None
        if tokens[end].text in _PRIMITIVES:
            return tokens[end].text
        is_type = tokens[end].type == "name" and tokens[end - 1].text != "@"
        is_followed_by_name = tokens[at + 1].type == "name" or tokens[at + 1].text == "<"
        is_type = is_type and tokens[end].text != "yield" and not is_followed_by_name
        return tokens[end].text if is_type else None

    def _matching_brackets(self) -> dict[int, int]:
        """Gives the place of the `(` or `<` that each `)` or `>` closes."""
        openers = {}
        waiting: dict[str, list[int]] = {"(": [], "<": []}
        for at, token in enumerate(self.tokens):
            opener = {")": "(", ">": "<"}.get(token.text)
            if token.text in waiting:
                waiting[token.text].append(at)
            elif opener and waiting[opener]:
                openers[at] = waiting[opener].pop()
            elif token.text in (";", "{", "=", "-", "|"):  # none of these is in a generic type
                waiting["<"].clear()
        return openers
