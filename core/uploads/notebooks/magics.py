"""Turns one code cell into plain Python. Every line keeps its number."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.uploads.notebooks import sql_cells
from core.uploads.notebooks.statements import end_of_command, end_of_statement

_CELL_MAGIC = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]*(?P<magic>(?P<signs>%%?)(?P<name>[\w-]+).*)")
_WITH_PYTHON_BODY = {"time", "capture", "prun", "python", "py", "pyspark", "spark"}
# Databricks gives a whole cell another language with a single percent sign.
_OTHER_LANGUAGES = {"sql", "md", "md-sandbox", "sh", "fs", "scala", "r"}

_TARGETS = r"[\w.]+(?:[ \t]*,[ \t]*[\w.]+){0,20}"
_TIMED = re.compile(rf"(?P<before>[ \t]*(?:{_TARGETS}[ \t]*=[ \t]*)?)%time[ \t]+(?=[^\s#!%])")
_COMMAND = re.compile(
    rf"""
    (?P<indent> [ \t]* )
    (?: (?P<target> {_TARGETS} ) [ \t]* = [ \t]* (?P<sign> ! | %(?=\w) )
      | [!%?]
      | [\w.*]+ (?:\(\))? \?{{1,2}} [ \t]* $
      | (?: pip3?|conda ) [ \t]+ (?: install|uninstall|list|show|freeze ) \b
    )
    """,
    re.MULTILINE | re.VERBOSE,
)
# IPython needs no percent sign where a cell is one such line.
_BARE_COMMAND = re.compile(r"(ls|ll|cd|pwd|cat|cp|mv|rm|mkdir|env)([ \t]+[\w./~\"'-][^=\n]*)?")
_COLAB_IMPORT = re.compile(r"(from|import) google\.colab\b")
_COLAB_CALL = re.compile(r"(\w+[ \t]*=[ \t]*)?(drive\.mount|files\.(upload|download))\(")
# A cell is no file: these imports may stand in any, and a coding comment means nothing.
_FOR_THE_TOP_OF_A_FILE = re.compile(r"from __future__ import\b|#.{0,30}coding[:=]")


@dataclass(frozen=True)
class Statement:
    """Some lines of a cell, as they are run."""

    code: str
    skipped: str = ""
    """What stood there instead, if it is not run."""
    is_whole_cell: bool = False


def plain_python(cell: str, is_from_colab: bool) -> Iterator[Statement]:
    """Yields a cell's statements. Joined by line ends, they have as many lines as the cell."""
    cell = _without_first_indent(cell)
    if _BARE_COMMAND.fullmatch(cell.strip()):
        yield Statement("\n" * cell.count("\n"), cell.strip(), is_whole_cell=True)
        return
    first = _CELL_MAGIC.match(cell)
    if first and first["name"] == "sql" and sql_cells.changes_anything(cell[first.end("name") :]):
        before = "\n" * cell.count("\n", 0, first.end("name"))
        yield Statement(before + sql_cells.python_for(cell[first.end("name") :]))
        return
    if first and first["name"] == "capture" and (captured := _captured(cell, first, is_from_colab)):
        yield from captured
        return
    if first and _has_python_body(first):
        yield Statement("\n" * first[0].count("\n"), first["magic"])
        if first.end() == len(cell):
            return
        cell = _without_first_indent(cell[first.end() + 1 :])
        first = _CELL_MAGIC.match(cell)
    if first and not _has_python_body(first) and _takes_whole_cell(first):
        yield Statement("\n" * cell.count("\n"), first["magic"], is_whole_cell=True)
        return
    for _, statement in statements_in(cell, is_from_colab):
        yield statement


def _captured(cell: str, magic: re.Match[str], is_from_colab: bool) -> list[Statement]:
    """Puts a `%%capture` cell in a block that drops what it prints. Gives [] if none is needed."""
    body = _without_first_indent(cell[magic.end() + 1 :])
    if magic["signs"] != "%%" or "--no-stdout" in magic["magic"] or _CELL_MAGIC.match(body):
        return []
    statements = [statement for _, statement in statements_in(body, is_from_colab)]
    if all(each.skipped or each.code.strip()[:1] in ("", "#") for each in statements):
        return []
    opening = Statement("\n" * magic[0].count("\n") + "with get_ipython().capture():")
    return [opening, *(replace(each, code=f" {each.code}") for each in statements)]


def statements_in(text: str, is_from_colab: bool) -> Iterator[tuple[str, Statement]]:
    """Yields each statement as it is written, and as it is run."""
    start = 0
    while start <= len(text):
        end, statement = _statement_at(text, start, is_from_colab)
        yield text[start:end], statement
        start = end + 1


def _has_python_body(magic: re.Match[str]) -> bool:
    has_arguments = magic["magic"].strip() != magic["signs"] + magic["name"]
    return magic["name"] in _WITH_PYTHON_BODY and (magic["signs"] == "%%" or not has_arguments)


def _takes_whole_cell(magic: re.Match[str]) -> bool:
    return magic["signs"] == "%%" or magic["name"] in _OTHER_LANGUAGES


def _without_first_indent(cell: str) -> str:
    """Takes the first line's indent off every line, as IPython does."""
    first = next((line for line in cell.split("\n") if line.strip()), "")
    indent = first[: len(first) - len(first.lstrip(" \t"))]
    if first.lstrip().startswith("#"):
        return cell
    return "\n".join(line.removeprefix(indent) for line in cell.split("\n"))


def _statement_at(cell: str, start: int, is_from_colab: bool) -> tuple[int, Statement]:
    """Reads one statement, and gives where it ends too."""
    if timed := _TIMED.match(cell, start):
        end = end_of_statement(cell, timed.end())
        return end, Statement(timed["before"] + cell[timed.end() : end])
    if command := _COMMAND.match(cell, start):
        end = end_of_command(cell, start)
        stand_in = "pass"
        if command["target"] and "," not in command["target"]:
            stand_in = f"{command['target']} = {'[]' if command['sign'] == '!' else 'None'}"
        return end, _skipped(cell[start:end], command["indent"] + stand_in)
    end = end_of_statement(cell, start)
    text = cell[start:end]
    # An indented import may be a test of whether Colab is there, which has to fail.
    if _COLAB_IMPORT.match(text) or (is_from_colab and _COLAB_CALL.match(text)):
        return end, _skipped(text, "pass")
    if _FOR_THE_TOP_OF_A_FILE.match(text):
        return end, Statement("\n" * text.count("\n"))
    return end, Statement(text)


def _skipped(text: str, stand_in: str) -> Statement:
    return Statement(stand_in + "\n" * text.count("\n"), text.strip().partition("\n")[0])
