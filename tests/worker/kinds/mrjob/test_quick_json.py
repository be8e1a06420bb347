"""The quick JSON protocol reads and writes exactly what the `json` module does."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from worker.grading.compare.json_fields import respelled
from worker.kinds.mrjob.jailed.quick_json import json_reader, json_writer

plain = st.none() | st.booleans() | st.integers() | st.floats() | st.text()
values = st.recursive(
    plain,
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(st.text(), inner),
    max_leaves=5,
)


@given(values, values, st.sampled_from([b"", b"\t", b" "]))
def test_a_pair_is_written_and_read_as_by_json(key, value, added):
    line = json_writer()(key, value)
    assert line == f"{json.dumps(key)}\t{json.dumps(value)}".encode()
    assert repr(json_reader()(line + added)) == repr(tuple(map(json.loads, line.split(b"\t"))))


@pytest.mark.parametrize("line", [b"no tab", b"1\t", b"1\t2 3", b"1\t01", b"a\t1", b'1\t"\xff"'])
def test_a_line_that_json_refuses_is_refused(line):
    with pytest.raises(ValueError, match=r"."):
        json_reader()(line)


@given(values)
def test_other_libraries_spellings_are_respelled_alike(value):
    compact = json.dumps([value], separators=(",", ":"), ensure_ascii=False, sort_keys=True)
    other = compact.replace("/", "\\/").encode()
    assert respelled(other) == respelled(json.dumps([value]).encode())


@pytest.mark.parametrize("row", [b"0.50\t007", b"[not json\t'a'", b"12e3\t0.00000"])
def test_other_fields_stay_as_written(row):
    assert respelled(row) == row
