"""Recognises a program that misreads its input: a header, a first row, or a quoted comma."""

import re

from core.results.report import Finding
from worker.grading.diagnosis.hints import quoted
from worker.kinds.program.diagnosis.places import Place
from worker.kinds.program.diagnosis.wording import as_code
from worker.kinds.spark.diagnosis.case import exceptions_in, outcome_of
from worker.kinds.spark.diagnosis.hints import hint
from worker.kinds.spark.diagnosis.inputs import InputTables
from worker.kinds.spark.diagnosis.tables import Table

_READ_CALL = r"\btextFile\s*\(|\.read\b(?!\s*\(\s*\)(?!\s*\.))"
_SKIPS_A_LINE = r"""\.first\b|["']header["']\s*,\s*["']?[Tt]rue|\bheader\s*=\s*["']?[Tt]rue"""
_SPLITS_AT_COMMAS = r"""\.split\s*\(\s*["'],["']"""
_NO_COMMA = b"\x7f"
"""Stands in for a comma within a field. No program splits at it or strips it."""


def unnamed_columns(inputs: InputTables) -> Finding | None:
    """Finds that a column which Spark does not know is named in a header that it read as data."""
    for cause in inputs.case.reply.causes:
        column = cause.parameters.get("objectName", "").strip("`")
        if not column or not re.search(r"`_c\d+`", cause.parameters.get("proposal", "")):
            continue
        for key, table in inputs.tables.items():
            if column.casefold().encode(errors="replace") in map(bytes.lower, table.names):
                place = inputs.case.sources.sole_place(_READ_CALL)
                name = inputs.name_of(key)
                return hint("header-as-data/unnamed", place, column=as_code(column), input=name)
    return None


def header_as_data(inputs: InputTables) -> Finding | None:
    """Takes the header away. That must mend the answer, or a crash on one of the header's names."""
    case = inputs.case
    with_header = [key for key, table in inputs.tables.items() if table.has_header]
    for keys in reversed(inputs.by_input(with_header)):
        judged = inputs.judged_on({key: Table(inputs.tables[key].lines[1:]) for key in keys})
        table = inputs.tables[keys[0]]
        place: Place = case.sources.sole_place(_READ_CALL)
        if judged.passed:
            evidence = "The answer is right without that line."
        elif _quotes_a_name(case.exceptions, table) and not _quotes_a_name(
            exceptions_in(outcome_of(judged).trace), table
        ):
            evidence = "It crashes on that line."
        else:
            continue
        return hint(
            "header-as-data",
            place if place.file else case.crash_place,
            input=inputs.name_of(keys[0]),
            header=quoted(table.lines[0]),
            evidence=evidence,
        )
    return None


def _quotes_a_name(exceptions: list[tuple[str, str]], table: Table) -> bool:
    """Whether a conversion failed on a field of the header, as in `int('score')`."""
    messages = [message for name, message in exceptions if re.search("Value|Format|Parse", name)]
    said = " ".join(messages).encode(errors="replace")
    return any(
        re.search(rb"""["']%s["']""" % re.escape(name), said) for name in table.names if name
    )


def first_row_dropped(inputs: InputTables) -> Finding | None:
    """Gives a file with no header a made-up one."""
    bare = [key for key, table in inputs.tables.items() if table.lines and not table.has_header]
    for keys in reversed(inputs.by_input(bare)):
        if inputs.judged_on({key: _with_a_header(inputs.tables[key]) for key in keys}).passed:
            place = inputs.case.sources.sole_place(_SKIPS_A_LINE)
            return hint("first-row-dropped", place, input=inputs.name_of(keys[0]))
    return None


def _with_a_header(table: Table) -> Table:
    names = [b"column%d" % number for number in range(len(table.names))]
    return table.with_rows([names, *table.rows])


def quoted_commas(inputs: InputTables) -> Finding | None:
    """Hides the commas within fields. That must mend the answer, or let the program finish."""
    case = inputs.case
    examples = {
        key: field
        for key, table in inputs.tables.items()
        if table.separator == b"," and (field := _field_with_a_comma(table))
    }
    if not examples or not case.sources.mentions(_SPLITS_AT_COMMAS):
        return None
    for quote in (b"", b'"'):  # the answer may want such a field with its quotes, or without
        changed = {key: _without_inner_commas(inputs.tables[key], quote) for key in examples}
        judged = inputs.judged_on(changed, lambda answer: answer.replace(_NO_COMMA, b","))
        if judged.passed:
            evidence = "The answer is right when those commas are hidden from it."
        elif case.has_crashed and judged.outcome.output:
            evidence = "It does not crash when those commas are hidden from it."
        else:
            continue
        key, field = next(iter(examples.items()))
        place = case.sources.sole_place(_SPLITS_AT_COMMAS)
        name = inputs.name_of(key)
        return hint("quoted-commas", place, input=name, field=quoted(field), evidence=evidence)
    return None


def _field_with_a_comma(table: Table) -> bytes | None:
    return next((field for row in table.rows for field in row if b"," in field), None)


def _without_inner_commas(table: Table, quote: bytes) -> Table:
    def hidden(field: bytes) -> bytes:
        if b"," not in field:
            return field
        return quote + field.strip(b'"').replace(b",", _NO_COMMA) + quote

    return table.with_rows([list(map(hidden, row)) for row in table.rows])
