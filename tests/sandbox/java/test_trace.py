"""Reading the launcher's records, which a student's code can forge."""

from hypothesis import given
from hypothesis import strategies as st

from sandbox.java.trace import read_trace
from sandbox.jvm.request import Record, encoded

KINDS = ["job", "job-end", "exit", "thrown", "cause", "task"]
KEYS = ["number", "job", "code", "frame", "phase", "type", "role", "class", "counter", "value"]
VALUES = st.text(max_size=8) | st.sampled_from(["1", "-1", "9" * 5000, "²", "a b 3", "map"])
FIELDS = st.lists(st.tuples(st.sampled_from(KEYS), VALUES), max_size=6)
LINES = st.builds(encoded, st.sampled_from(KINDS), FIELDS).map(str.encode) | st.binary(max_size=20)


@given(st.sampled_from(KINDS), FIELDS)
def test_a_record_is_read_as_it_was_written(kind, fields):
    record = Record(encoded(kind, fields).encode())
    assert record.kind == kind
    for key in KEYS:
        assert record.all(key) == [value for name, value in fields if name == key]


@given(st.lists(LINES, max_size=8))
def test_any_lines_make_a_trace_in_which_no_job_succeeded_unsaid(lines):
    trace = read_trace([Record(line) for line in lines])
    assert not any(job.succeeded for job in trace.jobs)
    assert trace.thrown is None or trace.thrown.phase in ("main", "map", "reduce", "submit")


def test_a_record_keeps_only_a_few_keys():
    record = Record(encoded("x", [(f"key{number}", 1) for number in range(1000)]).encode())
    assert 0 < len(record.as_dict()) < 50
