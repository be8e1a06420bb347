"""What can be read from any text, even one that does not parse: tokens, comments and names."""

from collections.abc import Iterator, Sequence
from itertools import islice

from worker.languages.jailed.features import MAX_TOKENS, Trait, comment_traits, runs_of
from worker.languages.java.jailed.tokens import Token


def surface_of(
    files: Sequence[Sequence[Token]], lines_per_file: int
) -> tuple[dict[int, int], dict[Trait, int]]:
    """Gives the line of each run of tokens, with names blanked, and of each trait."""
    texts: list[str] = []
    lines: list[int] = []
    traits: dict[Trait, int] = {}
    previous = ""
    for token, line in islice(_beyond_imports(files, lines_per_file), MAX_TOKENS):
        if token.type == "comment":
            for trait, below in comment_traits(token.text, "/*"):
                traits.setdefault(trait, line + below)
            continue
        is_blanked = token.type == "name" and previous != "."
        # A name with a capital is most often a library's class, unless it is being declared.
        if is_blanked and (previous == "class" or not token.text[:1].isupper()):
            traits.setdefault(("name", token.text[:60]), line)
        previous = token.text
        if token.text not in "(){},;":
            texts.append("" if is_blanked else token.text)
            lines.append(line)
    return runs_of(texts, lines), traits


def _beyond_imports(
    files: Sequence[Sequence[Token]], lines_per_file: int
) -> Iterator[tuple[Token, int]]:
    """Gives each token that is neither space nor in an import, with its line in the program."""
    for number, tokens in enumerate(files):
        is_in_import = False
        for token in tokens:
            if is_in_import or token.text in ("import", "package"):
                is_in_import = token.text != ";" and "\n" not in token.text
            elif token.type != "space":
                yield token, number * lines_per_file + token.line
