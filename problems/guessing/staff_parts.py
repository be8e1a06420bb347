"""Finds the parts of a document that are marked as for staff alone."""

import re
from collections.abc import Iterator

from markdown_it.token import Token

_SOLUTION = r"solutions? | soluci[oó]n | solução | (?: muster )? lösung | corrigé"
_STAFF = r"(?: instructors? | staff | TAs? | graders? | markers? )"
_STAFF_HEADING = re.compile(
    rf"""
    \b (?: {_SOLUTION} | answer \s key | answers | model \s answer | hidden | secret | private
         | {_STAFF} | marking \s (?: scheme | guide ) | do \s not \s (?: share | distribute ) ) \b
    """,
    re.IGNORECASE | re.VERBOSE,
)
# Fewer words, since a task may well be called "Hidden Markov models".
_STAFF_TITLE = re.compile(r"\b(solutions?|answer key|answers|instructors?|TAs?)\b", re.IGNORECASE)
# A line that serves as a heading without being one, however it is numbered or decorated.
_STAFF_LINE = re.compile(
    rf"""
    [\W\d_]{{0,80}}
    (?: (?: model | sample | reference | our | the | begin ) \s )?
    (?: {_SOLUTION} | answers? (?: \s key )?
      | (?: notes? \s )? (?: for | to ) \s {_STAFF} (?: \s only )?
      | {_STAFF} \s (?: only | notes? ) )
    [*_ ]{{0,80}} (?: : | \( | [^\w.,]{{0,80}} $ )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ABOUT_THEIR_OWN = re.compile(r"\b(your|submit\w*|hand\w* in)\b", re.IGNORECASE)
_LABEL = re.compile(r"[*_]*([^\n.]{1,40}?)[*_]*:[*_]*(\n|$| )|([A-Z][A-Z ]{1,40})(\n|$)")
_PROSE = ("paragraph_open", "blockquote_open", "bullet_list_open", "ordered_list_open")

COMMENT = re.compile(
    r"""
    <!-- \s* (?: begin | start ) \s+ (?: solution | answer | hidden | private )  # with all it holds
        .*? (?: <!-- \s* end \b [^>]{0,80} > | \Z )
    | <!-- .*? (?: --> | \Z )
    | ^ \[ [^\]\n]{0,20} \]: [ ] (?: \# | <> ) [ ] [^\n]*  # a link that leads nowhere
    """,
    re.DOTALL | re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
"""What a page would not show, but a student would find in the file."""


def is_title_for_staff(title: str) -> bool:
    return _is_for_staff(title, _STAFF_TITLE)


def lines_of(block: Token) -> range:
    """Gives the numbers of a block's lines."""
    return range(*block.map or (0, 0))


def sections_for_staff(blocks: list[Token], lines: list[str]) -> Iterator[tuple[str, int, int]]:
    """Finds each such section's heading and lines. In plain text, `Solution:` starts one too."""
    open_section: tuple[str, int, str] | None = None
    for block in blocks:
        is_heading = block.type == "heading_open"
        if open_section and is_heading and block.tag <= open_section[2]:
            yield open_section[0], open_section[1], lines_of(block).start
            open_section = None
        if not open_section and (found := _staff_heading_in(block, lines)):
            open_section = *found, block.tag if is_heading else "h6"
    if open_section:
        yield open_section[0], open_section[1], len(lines)


def _staff_heading_in(block: Token, lines: list[str]) -> tuple[str, int] | None:
    """Gives the words in a block that start a section for staff, and the number of their line."""
    start = lines_of(block).start
    heading = ""
    if "<summary" in (opening := "".join(lines[start : start + 2])):
        heading = re.sub(r"<[^<>]*>", "", opening)
    elif block.type == "heading_open":
        heading = lines[start].strip("# ")
    elif block.type == "paragraph_open" and (label := _LABEL.match(lines[start])):
        heading = label[0].strip("*_: ")
    if _is_for_staff(heading, _STAFF_HEADING):
        return heading, start
    for place in lines_of(block) if block.type in _PROSE else ():
        line = lines[place]
        goes_on_a_sentence = place > start and line[:1].islower()
        if not goes_on_a_sentence and (found := _STAFF_LINE.match(line)):
            return found[0].strip("*_:>-=( "), place
    return None


def _is_for_staff(heading: str, sign: re.Pattern[str]) -> bool:
    return bool(sign.search(heading)) and not _ABOUT_THEIR_OWN.search(heading)
