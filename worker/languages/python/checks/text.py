"""Checks on a script's bytes: its type, byte-order mark, line endings and shebang."""

import codecs
import re
from collections.abc import Iterator
from typing import Literal

from core.results.report import Finding
from core.text.display import decoded, printable
from core.uploads import mend
from core.uploads.file_types import type_by_content
from problems.rules import Rules

_SEVERITY: dict[str, Literal["error", "warning"]] = {
    "require": "error",
    "python3": "error",
    "warn": "warning",
}
_WANTED = f"`{mend.SHEBANG.decode()}`"
_PYTHON_2 = re.compile(rb"python2(\.\d)?\b")


def not_python(file: str, source: bytes) -> Finding | None:
    """Gives the one finding for a file of another type, of which other checks would mislead."""
    text = mend.without_bom(source)
    if file_type := type_by_content(text):
        message = file_type.explain("This file")
    elif b"\0" in text.partition(b"\n")[0]:
        message = (
            "This file is not plain text in UTF-8: it is binary, or in UTF-16 or UTF-32. "
            "Open the script in a code editor, and save it as UTF-8."
        )
    else:
        return None
    return Finding(code="not-python", file=file, message=message)


def text_findings(
    file: str, source: bytes, rules: Rules, needs_shebang: bool = True
) -> Iterator[Finding]:
    """Finds a byte-order mark, wrong line endings and a wrong shebang."""
    shebang = _shebang(mend.plain_text(source), rules.takes_any_python3) if needs_shebang else None
    checks: list[tuple[str, str, tuple[int, str] | None]] = [
        ("bom", rules.line_endings, _byte_order_mark(source, needs_shebang)),
        ("line-endings", rules.line_endings, _line_endings(mend.without_bom(source))),
        ("shebang", rules.shebang, shebang),
    ]
    for code, rule, mistake in checks:
        # Python runs no file in UTF-16, whatever the rules say.
        if rule == "off" and code == "bom" and source.startswith(mend.UTF16_BOMS):
            rule = "require"
        if mistake and rule != "off":
            line, message = mistake
            yield Finding(
                code=code, severity=_SEVERITY[rule], file=file, line=line, message=message
            )


def _byte_order_mark(source: bytes, needs_shebang: bool) -> tuple[int, str] | None:
    if source.startswith(mend.UTF16_BOMS):
        return 1, "The file is saved as UTF-16, which Python cannot run. Save it as UTF-8."
    if source.startswith(codecs.BOM_UTF8):
        harm = ", which hides the shebang from Linux" if needs_shebang else ""
        return 1, (
            f"The file starts with an invisible byte-order mark{harm}. "
            'Save it as "UTF-8", not "UTF-8 with BOM".'
        )
    return None


def _line_endings(source: bytes) -> tuple[int, str] | None:
    at = source.find(b"\r")
    if at < 0:
        return None
    ending = "Windows line endings (CRLF)" if source[at + 1 : at + 2] == b"\n" else "a lone CR"
    return source.count(b"\n", 0, at) + 1, (
        f"The file has {ending}, and scripts on a cluster need LF. "
        "Save it with LF line endings: most editors have a switch in the status bar."
    )


def _shebang(text: bytes, any_python3: bool) -> tuple[int, str] | None:
    """Gives the line and the cause, if the first line is not a shebang that works."""
    if mend.has_shebang(text, any_python3):
        return None
    lines = text.split(b"\n")
    index = mend.attempted_shebang(lines)
    if index is None:
        working = (at for at, line in enumerate(lines) if mend.has_shebang(line, any_python3))
        index = next(working, None)
    if index is None:
        return 1, f"The shebang is missing. Make {_WANTED} the first line."
    found = lines[index]
    if _PYTHON_2.search(found):
        cause = f"{_quoted(found)} asks for Python 2, but scripts are run as Python 3"
    elif index:
        cause = "The shebang counts only on line 1, with nothing above it"
    elif not found.isascii():
        cause = f"{_quoted(found)} has an invisible or unusual character, so retype the line"
    elif not found.startswith(b"#!"):
        cause = "A shebang starts with `#!`, with nothing before or between them"
    elif found[2:].lstrip().startswith(b"usr/"):
        cause = f"{_quoted(found)} lacks the `/` before `usr`"
    elif any_python3:
        cause = f"{_quoted(found)} does not start Python 3 on Linux"
    else:
        cause = f"{_quoted(found)} is not this problem's interpreter"
    return index + 1, f"{cause}. Make {_WANTED} the first line."


def _quoted(line: bytes) -> str:
    return f"`{printable(decoded(line[:80])).replace('`', '')}`"
