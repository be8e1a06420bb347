"""Answers each line of stdin, which holds a submission and its rules, with what breaks them."""

from collections.abc import Iterator, Sequence

from worker.languages.jailed.jvm_rules import (
    JAVA_LANG,
    Breach,
    Dotted,
    answer_requests,
    contains,
    first_breaches,
    package_of,
    refused_names,
)

from .outline import Mention, Outline
from .spark_uses import banned_in

# The compiler reads these as packages in a type, even where a variable has the same name.
_USUAL_ROOTS = ("com", "io", "java", "javax", "jdk", "net", "org", "sun")


def main() -> None:
    answer_requests(breaches_in)


def breaches_in(
    sources: Sequence[str],
    allowed: Sequence[str] | None,
    forbidden: Sequence[str],
    uncompiled: Sequence[str] = (),
    bans: Sequence[Sequence[str]] = (),
) -> list[list[Breach]]:
    """Lists each file's first breaches. With `allowed` as None, anything may be imported.

    `uncompiled` holds the submission's other files. An import that is left over may name one.
    """
    outlines = [Outline(source) for source in sources]
    own = _OwnNames(outlines)
    handed_in = _OwnNames([*outlines, *map(Outline, uncompiled)])
    found = []
    for outline in outlines:
        breaches = list(_forbidden_uses(outline, own, forbidden))
        if allowed is not None:
            breaches += refused_names(_outside_names(outline, own, handed_in), allowed)
        found.append(
            first_breaches(breaches, banned_in(outline, own.methods, bans) if bans else [])
        )
    return found


class _OwnNames:
    """What a submission's files declare between them."""

    def __init__(self, outlines: Sequence[Outline]) -> None:
        self.packages = {each.package for each in outlines}
        self.qualified = {(*each.package, name) for each in outlines for name in each.classes}
        self.classes = {name[-1] for name in self.qualified}
        self.methods = {name for each in outlines for name in each.methods}
        self.variables = {name for each in outlines for name in each.variables}

    def holds(self, name: Dotted) -> bool:
        """Whether a qualified name leads into the submission."""
        if name[-1] == "*" and name[:-1] in self.packages:
            return True
        return any(name[: len(package) + 1] in self.qualified for package in self.packages)


def _outside_names(
    outline: Outline, own: _OwnNames, handed_in: _OwnNames
) -> Iterator[tuple[int, Dotted]]:
    """Gives the imports and the qualified names that lead out of the submission."""
    qualified = [each for each in outline.mentions if _is_qualified(each, own)]
    imports = [each for each in outline.imports if not handed_in.holds(each.parts)]
    for mention in (*imports, *qualified):
        if not own.holds(mention.parts):
            yield mention.lines[0], mention.parts


def _is_qualified(mention: Mention, own: _OwnNames) -> bool:
    """Whether a name in the code starts with a package, and so needs no import."""
    package = package_of(mention.parts)
    if mention.is_member or not package or package == mention.parts:
        return False
    if package[0] in _USUAL_ROOTS and len(package) > 1:
        return True
    # Not everybody gives capitals to classes, and to nothing else.
    capitalised = mention.parts[len(package)]
    is_own = package[0] in own.classes or not own.variables.isdisjoint((package[0], capitalised))
    is_method = mention.is_call and len(mention.parts) == len(package) + 1
    return not (is_own or is_method or capitalised.isupper())


def _forbidden_uses(outline: Outline, own: _OwnNames, words: Sequence[str]) -> Iterator[Breach]:
    for token in outline.keywords:
        if token.text in words:
            yield token.line, "forbidden", token.text
    imported = {each.parts[-1]: each.parts[:-1] for each in outline.imports}
    wildcards = {each.parts[:-1] for each in outline.imports if each.parts[-1] == "*"}
    wildcards |= {JAVA_LANG, outline.package}

    def meanings(mention: Mention) -> Iterator[Dotted]:
        """Gives each full name that a mention may stand for, unless it is the student's own."""
        first, *rest = mention.parts
        if mention.is_member or _is_qualified(mention, own):
            if not own.holds(mention.parts):
                yield mention.parts
            return
        if not rest and mention.is_call and first in outline.methods:
            return
        for start in outline.variables.get(first, {first}) if rest else {first}:
            if start in imported:
                if not own.holds((*imported[start], start)):
                    yield (*imported[start], start, *rest)
            elif start not in own.classes or (rest and rest[-1] not in own.methods):
                yield from ((*package, start, *rest) for package in wildcards)

    for word in words:
        parts = tuple(word.strip(".").split("."))
        for mention in outline.imports:
            may_be_it = len(parts) > 1 or _may_name(mention._replace(is_call=True), word)
            if may_be_it and contains(mention.parts, parts) and not own.holds(mention.parts):
                yield mention.lines[0], "forbidden", word
        for mention in outline.mentions:
            may_be_it = parts[-1] in mention.parts and (len(parts) > 1 or _may_name(mention, word))
            if may_be_it and any(contains(name, parts) for name in meanings(mention)):
                yield mention.lines[mention.parts.index(parts[-1])], "forbidden", word


def _may_name(mention: Mention, word: str) -> bool:
    """Whether a single word may be a class or a method here, and not a variable or a package."""
    return not word[0].islower() or (mention.is_call and mention.parts[-1] == word)
