"""Reading an input's lines as a table."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from worker.kinds.spark.diagnosis.tables import Table


@given(st.lists(st.binary(max_size=12).map(lambda line: line.replace(b"\n", b"")), max_size=8))
def test_any_lines_are_put_together_again_as_they_were(lines):
    table = Table(lines)
    assert table.with_rows(table.rows).lines == lines


@given(st.lists(st.tuples(*[st.text('ab,"', min_size=1, max_size=5)] * 3), min_size=1, max_size=5))
def test_a_quoted_comma_divides_no_field(rows):
    written = io.StringIO()
    csv.writer(written).writerows(rows)
    table = Table(written.getvalue().encode().splitlines())
    assert [len(row) for row in table.rows] == [3] * len(rows)


@pytest.mark.parametrize(
    ("text", "has_header"),
    [
        ("name,age\nines,31\nomar,4.5", True),
        (',"unit price"\n0,"3"\n1,"-4"', True),
        ("user\tfilm\n1\t2", True),
        ("ines,31\nomar,45", False),
        ("ines,omar\nomar,nia", False),
        ("the mill stood\nby the river\n1 2", False),
        ('{"a": "x", "b": "y"}\n{"a": 1, "b": 2}', False),
        ("name,age", False),
        ("", False),
    ],
)
def test_a_header_has_names_above_numbers(text, has_header):
    assert Table(text.encode().splitlines()).has_header is has_header
