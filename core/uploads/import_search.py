"""Guesses what a script imports by searching its text, because the portal never parses code.

The search is loose: it also finds an import that is only quoted in a docstring. The worker reads
the code itself, and decides what is really imported.
"""

import re
from itertools import islice

from core.uploads.mend import plain_text

MAX_NAMES = 1000

_STATEMENT = re.compile(
    r"""
    (?: ^ | [;:'"] | \\n ) [ \t]*  # where a statement can start, in code or in a string for `exec`
    (?: from\b [ \t]* (?P<package> [\w.]+ ) [ \t]* \b )?
    import\b [ \t]*
    (?P<names> \( (?: [^()\#]+ | \#.* )* | [\w \t,.*]* )
    """,
    re.MULTILINE | re.VERBOSE,
)
_COMMENT = re.compile(r"#.*")
_IMPORT_FUNCTION = re.compile(r"import_module|__import__")
_QUOTED_NAME = re.compile(r"""['"]([\w.]+)(?=['"])""")
_WORD = re.compile(r"\w+")
_DEFINITION = re.compile(r"^(?:def|class)[ \t]+(\w+)|^(\w+)[ \t]*[:=]", re.MULTILINE)
_ATTRIBUTE = re.compile(r"(?<![\w.])(\w+)\.(\w+)")


class ImportSearch:
    """What the text of one file seems to import, use and define."""

    def __init__(self, source: bytes) -> None:
        self._text = plain_text(source).decode(errors="replace").replace("\\\n", " ")
        self._aliases: dict[str, str] = {}
        found = self._in_statements()
        if _IMPORT_FUNCTION.search(self._text):
            found += _QUOTED_NAME.findall(self._text)
        self.imports = list(islice(dict.fromkeys(found), MAX_NAMES))
        """Dotted names. `from a import b` gives `a.b`, and a relative import keeps its dots."""

    def _in_statements(self) -> list[str]:
        found = []
        for statement in islice(_STATEMENT.finditer(self._text), MAX_NAMES):
            package = statement["package"] or ""
            prefix = f"{package}." if package.strip(".") else package
            names = _COMMENT.sub("", statement["names"]).lstrip("(")
            for words in map(str.split, names.split(",")[:MAX_NAMES]):
                if words:
                    found.append(prefix + words[0])
                    self._aliases[words[-1]] = prefix + words[0]
        return found

    def defined(self) -> set[str]:
        """The functions, classes and variables at the top level."""
        return {function or variable for function, variable in _DEFINITION.findall(self._text)}

    def takes_only(self, module: str, names: set[str]) -> bool:
        """Whether it takes something from a module, and nothing but these names."""
        taken = {each.split(".")[1] for each in self.imports if each.startswith(f"{module}.")}
        for owner, attribute in _ATTRIBUTE.findall(self._text):
            if self._aliases.get(owner) == module and attribute != "py":
                taken.add(attribute)
        if "*" in taken:
            taken.remove("*")
            taken |= (names - self.defined()) & set(_WORD.findall(self._text))
        return bool(taken) and taken <= names
