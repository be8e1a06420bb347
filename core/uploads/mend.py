"""Mends a script's shebang, line endings and byte-order mark, and changes nothing else."""

import codecs
import re

SHEBANG = b"#!/usr/bin/env python3"
UTF16_BOMS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

_WORKING_SHEBANG = re.compile(rb"#![ \t]*/usr/bin/env[ \t]+python3[ \t]*")
_PYTHON3_SHEBANG = re.compile(
    rb"""
    \#! [ \t]*
    (?: (?: /usr(/local)? )? /bin/env [ \t]+ (?: -S [ \t]* )? (?: \w+=\S* [ \t]+ )* | (?=/) )
    (?! \S*/bin/env/ ) (?: /\S*/ )?
    (?: python (?: 3\.?\d*(?:\.\d+)?[mt]? )? | pypy3[.\d]* )
    (?: [ \t]+ - (?: [bBdEIOPqRsStuv]+ | [WX] [ \t]* \S+ ) )*  # none runs anything but the script
    [ \t]*
    """,
    re.VERBOSE,
)
_MAX_SHEBANG = 256  # Linux reads no more of the line
# A line that was meant as a shebang, however it is spelt.
_INVISIBLE = "|".join("\u00a0\u200b\u200e\u2060\ufeff").encode()
_ATTEMPTED_SHEBANG = re.compile(rb"(\s|%b)*(#\s*!|!\s*#|#\s*/?(usr/)?bin/).*" % _INVISIBLE)
_ENCODING_COMMENT = re.compile(rb"\s*#.*coding[:=]")


def plain_text(source: bytes) -> bytes:
    """Removes a byte-order mark and makes line endings LF. Line numbers stay as they were."""
    return without_bom(source).replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def without_bom(source: bytes) -> bytes:
    """Removes a byte-order mark. Text in UTF-16 becomes UTF-8."""
    if source.startswith(UTF16_BOMS):
        return source.decode("utf-16", errors="replace").encode()
    return source.removeprefix(codecs.BOM_UTF8)


def has_shebang(text: bytes, any_python3: bool = False) -> bool:
    """Whether the first line is the usual shebang, or any that starts Python 3 if that will do."""
    line = text.partition(b"\n")[0]
    if any_python3 and _PYTHON3_SHEBANG.fullmatch(line[:_MAX_SHEBANG]):
        return True
    return _WORKING_SHEBANG.fullmatch(line) is not None


def attempted_shebang(lines: list[bytes]) -> int | None:
    """The index of a line meant as the shebang, among the comments that open the file."""
    for index, line in enumerate(lines):
        if _ATTEMPTED_SHEBANG.fullmatch(line):
            return index
        if not _is_blank_or_comment(line):
            break
    return None


def _is_blank_or_comment(line: bytes) -> bool:
    return not line.strip() or line.lstrip().startswith(b"#")


def runnable(source: bytes) -> bytes:
    """Mends a script as far as that can be done with every line keeping its number."""
    lines = plain_text(source).split(b"\n")
    if (index := attempted_shebang(lines)) is not None:
        lines[index] = SHEBANG
    return b"\n".join(lines)


def mended(source: bytes, any_python3: bool = False) -> bytes:
    """Gives a script a working shebang and LF line endings, and removes any byte-order mark."""
    text = plain_text(source)
    if has_shebang(text, any_python3):
        return text
    lines = text.split(b"\n")
    index = attempted_shebang(lines)
    if index is not None:
        del lines[index]
    # Python reads such a comment only in the first two lines, so it must not be pushed down.
    is_pushed_down = index not in (0, 1) and len(lines) > 1 and _is_blank_or_comment(lines[0])
    if is_pushed_down and _ENCODING_COMMENT.match(lines[1]):
        lines[0], lines[1] = lines[1], lines[0]
    return b"\n".join([SHEBANG, *lines])
