"""Fits a source that was written for another class path to ours. Every line keeps its number."""

import re
from collections.abc import Collection

from core.uploads.java.decoding import java_text
from core.uploads.java.source_search import code_only

_IMPORT = re.compile(r"\bimport[ \t]+(?:static[ \t]+)?((?:\w+\.){1,20})(\w+|\*)[ \t]*;")
_ABSENT_PACKAGE = re.compile(
    r"(?:sun|com\.sun(?!\.management\.)|jdk|javafx(?!\.util\.$)|org\.junit|junit|org\.testng)\."
)
_WORD = re.compile(r"\w+")
_COPY_MERGE = re.compile(
    r"(?<![\w$.])(?:org\.apache\.hadoop\.fs\.)?FileUtil(?=\s*\.\s*copyMerge\b)"
)


def compilable(source: bytes, own_classes: Collection[str] = ()) -> bytes:
    """Gives a file as the compiler should see it, in UTF-8. `own_classes` are the submission's."""
    text = _without_unused_imports(java_text(source), own_classes)
    if "copyMerge" in text and not any(f".{name}".endswith(".FileUtil") for name in own_classes):
        calls = list(_COPY_MERGE.finditer(code_only(text)))
        text = replaced(text, calls, "mapgrade.older.HadoopTwo")
    return text.encode()


def _without_unused_imports(text: str, own_classes: Collection[str]) -> str:
    """Drops the imports that editors leave, which may name anything on the student's machine.

    What `import p.*` gives is unknown, so it goes only if `p` is for tests or was Java 8's alone.
    """
    code = code_only(text)
    if "\\u" in code:  # a name may be spelt with an escape
        return text
    imports = list(_IMPORT.finditer(code))
    used = set(_WORD.findall(replaced(code, imports, " ")))

    def is_unused(found: re.Match[str]) -> bool:
        package, name = found.groups()
        if name != "*":
            return name not in used
        is_own = any(f"{each}.".startswith(package) for each in own_classes)
        return bool(_ABSENT_PACKAGE.match(package)) and not is_own

    unused = [found for found in imports if is_unused(found)]
    return replaced(text, unused, "")


def replaced(text: str, places: list[re.Match[str]], new: str) -> str:
    """Puts `new` at each of these places, which were found in a text of the same length."""
    pieces = []
    end = 0
    for place in places:
        pieces += [text[end : place.start()], new]
        end = place.end()
    return "".join([*pieces, text[end:]])
