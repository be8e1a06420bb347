"""Recognises, in a wrong answer, the forms that Spark and its languages give to rows unasked."""

import re

from core.results.report import Finding
from problems.kinds.program import STDOUT
from worker.grading.diagnosis.hints import quoted
from worker.kinds.program.diagnosis.places import Place, sole
from worker.kinds.spark.diagnosis.case import SparkCase
from worker.kinds.spark.diagnosis.hints import hint
from worker.kinds.spark.diagnosis.tables import Table

TABLE_BORDER = re.compile(rb"^\+-[-+]*\+$", re.MULTILINE)
SHOW_CALL = r"\.show\b"

_FOOTER = re.compile(rb"only showing top \d+ rows?")
_PRINT_CALL = r"\bprint(?:ln|f)?\b|stdout\.write\b"
_WRITE_CALL = r"\bsaveAsTextFile\b|\.write(?:lines)?\b"
_WRITES_A_HEADER = r"\.write\b[^\n]{0,200}\bheader\b"
_COLLECT_FIRST = "Collect its rows, and print each one."
_GO_THROUGH = "Go through its values, or join them into a string."
_OBJECTS = (
    (rb"<pyspark\.resultiterable\.ResultIterable|CompactBuffer\(", "a key's group", _GO_THROUGH),
    (rb"<(?:map|filter|zip|generator|itertools\.\w+) object", "an iterator", _GO_THROUGH),
    (rb"\[(?:L[\w.$]{1,200};|[IJDZ])@[0-9a-f]+", "an array", _GO_THROUGH),
    (rb"<bound method [\w.]+", "a method", "Call it, with brackets after its name."),
    (rb"\w{1,40}RDD\[\d+\] at \w+", "an RDD", _COLLECT_FIRST),
    (rb"DataFrame\[[^:]{1,200}: \w+", "a DataFrame", _COLLECT_FIRST),
    (rb"Column<'", "a column", "Select it, and collect the rows."),
)
_CONTAINERS = (
    (rb"\[(?:\(|Row\().*\]", "a list of rows"),
    (rb"Row\(.*\)", "a `Row`"),
    (rb"\(.*\)", "a tuple"),
    (rb"\[.*\]", "a list or a `Row`"),
)
_ROWS_SEARCHED = 200
_ROW_WIDTH = 2000


def table_shown(case: SparkCase) -> Finding | None:
    """Finds a table from `show` that stands in place of the rows, or that lacks some."""
    outputs = case.outputs
    if outputs is None or not any(map(TABLE_BORDER.match, outputs.actual)):
        return None
    place = case.sources.sole_place(SHOW_CALL)
    if any(map(TABLE_BORDER.match, outputs.expected)):
        footers = list(filter(_FOOTER.fullmatch, outputs.actual))
        if footers and not any(map(_FOOTER.fullmatch, outputs.expected)):
            return hint("show-cut-short", place, footer=quoted(footers[0]))
        return None
    others = [row for row in outputs.actual if not row.startswith((b"+", b"|"))]
    if any(map(outputs.looks_like_an_answer, others)):
        return None
    return hint("show-for-rows", place)


def object_printed(case: SparkCase) -> Finding | None:
    """Finds the name of an object where the answer's rows should be."""
    outputs = case.outputs
    diff = case.judged.report.diff
    if outputs is None or diff is None or diff.matching:
        return None
    actual = _start_of(outputs.actual)
    for pattern, sort, remedy in _OBJECTS:
        found = re.search(pattern, actual)
        if found is None or re.search(pattern, _start_of(outputs.expected)):
            continue
        others = [row for row in outputs.actual if not re.search(pattern, row[:_ROW_WIDTH])]
        if not any(map(outputs.looks_like_an_answer, others)):
            text = quoted(found[0])
            return hint("object-printed", _way_out(case), text=text, sort=sort, remedy=remedy)
    return None


def written_as_repr(case: SparkCase) -> Finding | None:
    """Finds that every row is in brackets, and that no expected row is."""
    outputs = case.outputs
    if outputs is None or not outputs.actual or case.judged.report.diff is None:
        return None
    if any(row.startswith((b"(", b"[", b"Row(")) for row in outputs.expected):
        return None
    for pattern, sort in _CONTAINERS:
        if all(re.fullmatch(pattern, row) for row in outputs.actual):
            actual, expected = quoted(outputs.actual[0]), quoted(outputs.expected[0])
            place = _way_out(case)
            return hint("written-as-repr", place, actual=actual, expected=expected, sort=sort)
    return None


def header_in_the_answer(case: SparkCase) -> Finding | None:
    """Finds that an answer is right but for a header that it has, or lacks."""
    outputs = case.outputs
    diff = case.judged.report.diff
    if outputs is None or diff is None or diff.changed or not outputs.actual:
        return None
    first, wanted = outputs.actual[0], outputs.expected[0]
    is_the_only_extra = diff.extra == outputs.actual.count(first) and first not in outputs.expected
    if is_the_only_extra and not diff.missing and Table([first, *outputs.expected]).has_header:
        start = first.decode(errors="replace")
        places = [place for text, place in case.sources.literals() if text.startswith(start)]
        place = sole(places) or case.sources.sole_place(_WRITES_A_HEADER)
        return hint("header-written", place, header=quoted(first))
    is_the_only_missing = (diff.missing, diff.extra) == (1, 0) and wanted not in outputs.actual
    if is_the_only_missing and Table(outputs.expected).has_header:
        return hint("header-missing", _way_out(case), header=quoted(wanted))
    return None


def _way_out(case: SparkCase) -> Place:
    """Finds the one line by which the answer leaves the program."""
    return case.sources.sole_place(
        _PRINT_CALL if case.outcome.answer_path == STDOUT else _WRITE_CALL
    )


def _start_of(rows: list[bytes]) -> bytes:
    return b"\n".join(row[:_ROW_WIDTH] for row in rows[:_ROWS_SEARCHED])
