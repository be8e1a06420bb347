"""Takes a file to a text area and back, and changes no byte that its author did not.

A browser shows every line ending as LF and sends it as CRLF, so the text alone cannot tell what
the file had.
"""

import codecs
import re
from collections import Counter
from itertools import takewhile

_LINE_END = re.compile(r"(\r\n|\r|\n)")


def with_lf(text: str) -> str:
    return _LINE_END.sub("\n", text)


def editable_text(content: bytes) -> str | None:
    """Gives a file's text with LF line endings. None unless it is UTF-8 that a page can hold."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return None
    return None if "\0" in text else with_lf(text)


def with_text(original: bytes, typed: str) -> bytes:
    """Gives a file that has `editable_text` with the typed text in place of that.

    Its byte-order mark stays. The lines before the first change and after the last keep their
    endings, and those between get the file's commonest.
    """
    pieces = _LINE_END.split(original.decode("utf-8-sig"))
    old, endings = pieces[::2], [*pieces[1::2], ""]
    new = with_lf(typed).split("\n")
    usual = Counter(endings[:-1] or ["\n"]).most_common(1)[0][0]
    # Only a last line has no ending, so those at the start stop short of either last line.
    head = _shared(old[:-1], new[:-1])
    tail = _shared(old[head:][::-1], new[head:][::-1])
    kept = [*endings[:head], *[usual] * (len(new) - head - tail), *endings[len(old) - tail :]]
    kept[-1] = ""
    text = ""
    for line, ending in zip(new, kept, strict=True):
        would_join = not line and ending == "\n" and text.endswith("\r")
        text += line + ("\r\n" if would_join else ending)
    bom = codecs.BOM_UTF8 if original.startswith(codecs.BOM_UTF8) else b""
    return bom + text.encode()


def _shared(one: list[str], other: list[str]) -> int:
    """Counts the lines with which both begin."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))
