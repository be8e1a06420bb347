"""Decodes a script as Python does, and tells a wrong `coding` comment from wrong text."""

from __future__ import annotations

import codecs
import re
from importlib.util import decode_source
from typing import Any

from .mistakes import code_only

_DECLARATION = re.compile(rb"[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)")
_PROBE = b"# print('a\\tb')\n"


def decode(source: bytes) -> tuple[str | None, dict[str, Any]]:
    """Gives a script's text, or None if Python cannot read it, and the facts about any fault."""
    line, name = _declared(source)
    first_not_utf8 = _first_line_not_utf8(source)

    def wrong_comment(cause: str) -> dict[str, Any]:
        return {"coding": {"line": line, "name": name[:40], "cause": cause}}

    if name and not _can_hold_python(name):
        return None, wrong_comment("unusable" if _is_known(name) else "unknown")
    try:
        text = decode_source(source)
    except (SyntaxError, ValueError):
        if name and not first_not_utf8:
            return None, wrong_comment("undecodable")
        return None, {"not_text": first_not_utf8 or 1}
    if "\0" in text:
        return None, {"not_text": text[: text.index("\0")].count("\n") + 1}
    if name and not first_not_utf8 and _changes_meaning(text, source.decode()):
        return text, wrong_comment("garbles")
    return text, {}


def _declared(source: bytes) -> tuple[int, str]:
    """Finds the line and the name of a `coding` comment, which counts only in lines 1 and 2."""
    for number, line in enumerate(source.split(b"\n", 2)[:2], 1):
        if found := _DECLARATION.match(line):
            return number, found[1].decode()
        if line.strip() and not line.lstrip().startswith(b"#"):
            break
    return 0, ""


def _can_hold_python(name: str) -> bool:
    """Whether a script can be in this encoding.

    It asks Python itself, which takes spellings such as `utf-8-unix` that `codecs` does not.
    """
    probe = b"# coding: %b\n%b" % (name.encode(), _PROBE)
    try:
        return decode_source(probe) == probe.decode()
    except (SyntaxError, ValueError, LookupError):
        return False


def _is_known(name: str) -> bool:
    try:
        codecs.lookup(name)
    except LookupError:
        return False
    return True


def _changes_meaning(text: str, as_utf8: str) -> bool:
    """Whether the declared encoding reads letters otherwise than UTF-8, outside comments."""
    return text != as_utf8 and not code_only(as_utf8, keeps_strings=True).isascii()


def _first_line_not_utf8(source: bytes) -> int | None:
    try:
        source.decode()
    except UnicodeDecodeError as error:
        return source[: error.start].count(b"\n") + 1
    return None
