"""Says why Python cannot read a file."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from core.results.report import Finding
from core.text.display import listed, printable
from core.uploads.notebooks import cell_line, is_notebook, place_in
from worker.languages.python.checks import python2
from worker.languages.python.checks.facts import CodingMistake, FileFacts, ParseError, SyntaxMistake

MAX_RANGES = 40

_OTHER_LINE = re.compile(r"\bline (\d+)")
_PASTED = "That comes with text copied from a web page, slides or a PDF."
# Each follows "Line 4 has" or "Lines 4 and 5 have".
_MISTAKES = {
    "indentation": "indentation made of {characters} and not of ordinary spaces. "
    f"{_PASTED} Delete the indentation and retype it.",
    "space": f"{{characters}} in place of ordinary spaces. {_PASTED} Retype the spaces.",
    "invisible": f"invisible characters: {{characters}}. {_PASTED} Delete each line and retype it.",
    "quote": "curly quotes ({characters}), and Python takes only straight ones. "
    f"{_PASTED} Retype them as `\"` or `'` in a code editor.",
    "dash": f"a typeset dash ({{characters}}) in place of `-`. {_PASTED} Retype it as `-`.",
    "symbol": "{characters}, which Python takes only in a string or a comment. "
    "Retype it in plain keyboard characters.",
    "tabs": "tabs in the indentation. Tabs and spaces are mixed in this file. "
    "Indent with spaces only.",
    "spaces": "spaces in the indentation. Tabs and spaces are mixed in this file. "
    "Indent with only one of them, best with spaces.",
    "fence": "a Markdown code fence. Delete it, and any text around the code.",
    "prompt": "the prompt of an interactive session. Keep only the code that follows it.",
    "magic": "a notebook command, which only Jupyter understands. Delete it.",
    "entity": "HTML escapes such as `&gt;`. Retype them as the characters that they stand for.",
}
_CODING = {
    "unknown": "This comment declares the unknown encoding `{name}`.",
    "unusable": "This comment declares the encoding `{name}`, which no script can be in.",
    "undecodable": "This comment declares the encoding `{name}`, but the file is saved as UTF-8.",
    "garbles": "This comment declares the encoding `{name}`, but the file is saved as UTF-8, so "
    "Python misreads its accented letters.",
}


Places = Callable[[Sequence[int]], str]
"""Words where some lines of a file are."""


def syntax_findings(file: str, stored: bytes, facts: FileFacts, python: str) -> Iterator[Finding]:
    """Words the parser's facts about a file's encoding and syntax as findings."""
    places = partial(_cells, file, stored) if is_notebook(file) else _lines
    if facts.syntax:  # Python's own words may name a line, as in "detected at line 7"
        reason = _OTHER_LINE.sub(lambda at: place_in(file, stored, int(at[1])), facts.syntax.reason)
        error = facts.syntax.model_copy(update={"reason": reason})
        facts = facts.model_copy(update={"syntax": error})
    if facts.coding:
        yield _coding_finding(file, facts.coding)
    for line, message in sorted(set(_faults(facts, python, places))):
        yield Finding(code="syntax", file=file, line=line, message=printable(message))


def _coding_finding(file: str, error: CodingMistake) -> Finding:
    remedy = "Make it `# coding: utf-8`, or delete the line: Python 3 needs no such comment."
    return Finding(
        code="syntax",
        severity="warning" if error.cause == "garbles" else "error",
        file=file,
        line=error.line,
        message=f"{_CODING[error.cause].format(name=error.name)} {remedy}",
    )


def _faults(facts: FileFacts, python: str, places: Places) -> Iterator[tuple[int, str]]:
    if facts.too_complex:
        yield 1, "The code is nested too deeply for Python to read. Break it into simpler steps."
    if facts.not_text:
        yield facts.not_text, "This line is not UTF-8 text. Save the file as plain text in UTF-8."
    if facts.syntax:
        yield from _syntax_faults(facts.syntax, facts.mistakes, python, places)
    for line, feature, since in facts.newer:
        yield line, _too_new(feature, since, python)


def _syntax_faults(
    error: ParseError, mistakes: Sequence[SyntaxMistake], python: str, places: Places
) -> Iterator[tuple[int, str]]:
    """Words a syntax error, in Python's own words only where no usual mistake explains it."""
    old = [mistake for mistake in mistakes if mistake.cause in python2.SYNTAX]
    if old:
        yield _python_2(old, error, python, places)
    for mistake in mistakes:
        if mistake not in old:
            what = _MISTAKES[mistake.cause].format(characters=_named(mistake.characters))
            verb = "has" if len(mistake.lines) == 1 else "have"
            yield mistake.lines[0], f"{places(mistake.lines).capitalize()} {verb} {what}"
    if not any(_explains(mistake, error) for mistake in mistakes):
        yield error.line, f"{_in_pythons_words(error)} {_remedy(error, python)}"


def _explains(mistake: SyntaxMistake, error: ParseError) -> bool:
    """Whether a usual mistake accounts for the error that Python reported."""
    if mistake.cause in ("tabs", "spaces", "fence"):
        return True
    if mistake.cause in python2.SYNTAX and error.exception != "SyntaxError":
        return False
    return error.line in mistake.lines


def _python_2(
    mistakes: Sequence[SyntaxMistake], error: ParseError, python: str, places: Places
) -> tuple[int, str]:
    """Words one finding for all of a file's Python 2 syntax."""
    changes = []
    for mistake in mistakes:
        old, new = python2.SYNTAX[mistake.cause]
        changes.append(f"`{new}` in place of `{old}` on {places(mistake.lines)}")
    message = (
        f"This is Python 2, and scripts are run as Python {python}. Write {'; '.join(changes)}."
    )
    if any(_explains(mistake, error) for mistake in mistakes):
        message = f"{_in_pythons_words(error)} {message}"
    return min(mistake.lines[0] for mistake in mistakes), message


def _in_pythons_words(error: ParseError) -> str:
    reason = error.reason.rstrip(".")
    return f"{error.exception}: {reason}{'' if reason.endswith('?') else '.'}"


def _remedy(error: ParseError, python: str) -> str:
    if error.newer:
        return _too_new(*error.newer, python)
    if error.exception == "TabError":
        return "Tabs and spaces are mixed in the indentation. Indent with spaces only."
    if error.exception == "IndentationError":
        return "Line it up with the block that it belongs to."
    if "U+" in error.reason:
        return f"{_PASTED} Delete the line and retype it."
    if error.reason.startswith("leading zeros"):
        return f"Only Python 2 reads such a number, and scripts are run as Python {python}."
    return f"Correct it so that Python {python} can read it."


def _too_new(feature: str, since: int, python: str) -> str:
    return (
        f"This line uses {feature}, which needs Python 3.{since}. "
        f"This problem runs on Python {python}, so write it another way."
    )


def _named(characters: str) -> str:
    """Names characters: as they are, or as `no-break spaces (U+00A0)` if they cannot be seen."""
    return listed([_name_of(character) for character in characters])


def _name_of(character: str) -> str:
    category = unicodedata.category(character)
    if category[0] not in "CZ":
        return f"`{character}`"
    name = unicodedata.name(character, "control character").lower()
    return f"{name}{'s' if category == 'Zs' else ''} (U+{ord(character):04X})"


def _cells(file: str, stored: bytes, numbers: Sequence[int]) -> str:
    """Words lines of a notebook's code, as `lines 2 and 3 of cell 4 and line 1 of cell 6`."""
    by_cell: dict[int, list[int]] = {}
    for number in numbers:
        if place := cell_line(file, stored, number):
            by_cell.setdefault(place.cell, []).append(place.line)
    words = [f"{_lines(lines)} of cell {cell}" for cell, lines in by_cell.items()]
    return listed(words if len(words) <= MAX_RANGES else [*words[:MAX_RANGES], "more"])


def _lines(numbers: Sequence[int]) -> str:
    """Words line numbers, as `lines 2, 3 and 7 to 12`."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    words: list[str] = []
    for run in runs[:MAX_RANGES]:
        if len(run) > 3:
            words.append(f"{run[0]} to {run[-1]}")
        else:
            words += map(str, run)
    if len(runs) > MAX_RANGES:
        words.append("more")
    return f"{'line' if len(numbers) == 1 else 'lines'} {listed(words)}"
