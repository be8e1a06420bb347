"""Finds a submission's keywords, strings, numbers and comments, for its page to colour.

Pygments' regular expressions can take minutes on hostile text, so time and size are bounded.
Whatever lies past a bound is shown uncoloured.
"""

import logging
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

from core.results.details import Highlight
from core.results.similarity import source_text
from core.uploads.notebooks import python_source
from worker.languages.language import Files

if TYPE_CHECKING:
    from pygments.lexer import Lexer

log = logging.getLogger(__name__)

# A page shows no more of a file than this.
MAX_LINES = 1000
MAX_COLUMNS = 500
# A pattern that backtracks takes memory for each character.
MAX_CHARACTERS = 100_000
MAX_PER_FILE = 5000
# For all the files of a submission together.
MAX_HIGHLIGHTS = 20_000
CPU_SECONDS = 0.5

# The stylesheet's class for each of Pygments' token types. The first that fits is taken.
_STYLES = (
    ("Token.Name.Builtin.Pseudo", ""),  # `self`
    ("Token.Name.Builtin", "builtin"),
    ("Token.Name.Exception", "builtin"),
    ("Token.Keyword", "keyword"),
    ("Token.Operator.Word", "keyword"),
    ("Token.Literal.String", "string"),
    ("Token.Literal.Number", "number"),
    ("Token.Comment", "comment"),
)


class _OutOfTimeError(Exception):
    """Colouring has used up its CPU time."""


def highlights_of(files: Files, lexer_name: str) -> dict[str, tuple[Highlight, ...]]:
    """Lists each file's highlights in order, with lines and columns as its page counts them.

    Only the main thread can be interrupted, so in any other nothing is coloured.
    """
    found: dict[str, list[Highlight]] = {name: [] for name in files}
    if threading.current_thread() is threading.main_thread():
        try:
            from pygments.lexers import get_lexer_by_name

            lexer = get_lexer_by_name(lexer_name)
            with suppress(_OutOfTimeError), _cpu_limit(CPU_SECONDS):
                _fill_in(found, files, lexer)
        except Exception:  # a fault in a lexer must not cost a student their result
            log.warning("The code could not be coloured.", exc_info=True)
    return {name: tuple(highlights) for name, highlights in found.items()}


def _fill_in(found: dict[str, list[Highlight]], files: Files, lexer: "Lexer") -> None:
    """Adds highlights as they come, small files first, so that a huge one starves no other."""
    room = MAX_HIGHLIGHTS
    for name in sorted(files, key=lambda name: len(files[name])):
        code = source_text(python_source(name, files[name]))
        lines = code[:MAX_CHARACTERS].split("\n", MAX_LINES)[:MAX_LINES]
        highlights = _joined(_by_token("\n".join(lines) + "\n", lexer))
        for highlight in islice(highlights, min(room, MAX_PER_FILE)):
            found[name].append(highlight)
            room -= 1


def _by_token(text: str, lexer: "Lexer") -> Iterator[Highlight]:
    """Gives a highlight for each line of each token that has a style."""
    line = 1
    line_start = 0
    # `get_tokens` would drop leading blank lines and a byte-order mark, and so move the rest.
    for offset, token_type, token in lexer.get_tokens_unprocessed(text):
        style = _style_of(token_type)
        for number, piece in enumerate(token.split("\n")):
            if number > 0:
                line += 1
                line_start = offset
            column = offset - line_start
            if style and piece and column < MAX_COLUMNS:
                yield line, column, min(column + len(piece), MAX_COLUMNS), style
            offset += len(piece) + 1


def _joined(highlights: Iterator[Highlight]) -> Iterator[Highlight]:
    """Joins neighbours of one style. Pygments cuts a string at each quote and escape."""
    current = next(highlights, None)
    if current is None:
        return
    for following in highlights:
        line, start, end, style = current
        next_line, next_start, next_end, next_style = following
        if (next_line, next_start, next_style) == (line, end, style):
            current = (line, start, next_end, style)
        else:
            yield current
            current = following
    yield current


@cache
def _style_of(token_type: object) -> str:
    for prefix, style in _STYLES:
        if str(token_type).startswith(prefix):
            return style
    return ""


@contextmanager
def _cpu_limit(seconds: float) -> Iterator[None]:
    """Raises `_OutOfTimeError` in the block after this much CPU time, even in the midst of a match.

    The handler stays in place afterwards and does nothing, since by default a signal that came
    late would end the process.
    """
    is_running = True

    def interrupt(number: int, frame: object) -> None:
        if is_running:
            raise _OutOfTimeError

    signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        is_running = False
        signal.setitimer(signal.ITIMER_PROF, 0)
