"""Points at a line of a script. The evidence comes from experiments; this only places it."""

import re

from core.uploads.mend import plain_text

READS_ALL = re.compile(
    rb"(stdin|open\(0\))(\.buffer)?\.read(lines)?\(\s*\)|\bload\(\s*(sys\.)?stdin"
    rb"|\b(list|tuple|sorted|join)\(\s*(sys\.)?stdin|\[.*\bin (sys\.)?stdin\b.*\]"
)
PARSES_JSON = re.compile(rb"\bloads?\(")
KEEPS = re.compile(rb"\.(append|extend|add|insert)\(|\+=|\]\s*=[^=]")
SKIPS_A_LINE = re.compile(rb"\bnext\(|\.readline\(|\[1:\]|\bislice\(")
SPLITS = re.compile(rb"\.r?(split|partition)\(|\.r?strip\(['\"]")
PRINTS = re.compile(rb"\bprint\((?!.*stderr)|stdout(\.buffer)?\.write")
ROUNDS = re.compile(rb"\bround\(|\.\d+f")


def lines_matching(source: bytes, pattern: re.Pattern[bytes]) -> list[int]:
    """Lists the numbers of the lines whose code, comments apart, matches a pattern."""
    lines = enumerate(plain_text(source).split(b"\n"), 1)
    return [number for number, line in lines if pattern.search(line[:300].partition(b"#")[0])]


def sole_line(source: bytes, pattern: re.Pattern[bytes]) -> int | None:
    """Gives the number of the line that matches, if exactly one does."""
    found = lines_matching(source, pattern)
    return found[0] if len(found) == 1 else None
