"""The local engine against real Hadoop, on jobs that nobody would write by hand."""

import gzip
from itertools import groupby

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.jobs import COPY, run_job
from tests.support.odd_bytes import ODD, odd_bytes

separators = st.sampled_from(["\t", "\t", ",", " ", "::"])
# It cannot occur in the data, so the test can find where each key ends.
KEY_END = "|"


def by_key(parts):
    """Each part's keys in order, with each key's values sorted."""

    def groups(content):
        rows = groupby(content.split(b"\n"), lambda row: row.partition(KEY_END.encode())[0])
        return [sorted(group) for _, group in rows]

    return {name: groups(content) for name, content in parts.items()}


@settings(max_examples=40)
@given(
    contents=st.lists(odd_bytes, min_size=1, max_size=2),
    packed=st.booleans(),
    maps=st.integers(1, 4),
    reducers=st.integers(0, 3),
    reducer=st.sampled_from([COPY, None]),
    separator=separators,
    key_fields=st.integers(1, 3),
    partition=st.sampled_from([None, "-k1,1", "-k2", "-k2,2 -k1,1"]),
    reducer_separator=separators,
)
def test_part_files_are_equal_but_for_the_order_of_values(
    local, hadoop, contents, packed, maps, reducers, reducer, reducer_separator, **keys
):
    files = {f"in{number}": content for number, content in enumerate(contents)}
    if packed:
        files["in.gz"] = gzip.compress(contents[0], mtime=0)
    if len(keys["separator"]) > 1:
        del keys["partition"]
    keys["reducer_input_separator"] = KEY_END
    keys["output_separator"] = KEY_END if reducer is None else "="
    keys["reducer_separator"] = reducer_separator
    ours, real = (
        run_job(engine, files, reducer=reducer, maps=maps, reducers=reducers, keys=keys).parts
        for engine in (local, hadoop)
    )
    assert real
    if reducers == 0:
        assert ours == real
    else:
        undo = reducer_separator.encode()
        assert by_key(_without(ours, undo)) == by_key(_without(real, undo))
        assert {name: sorted(ours[name].split(b"\n")) for name in ours} == {
            name: sorted(real[name].split(b"\n")) for name in real
        }


def _without(parts, separator):
    """As the reducer printed them, near enough to find each row's key."""
    return {name: content.replace(b"=", separator) for name, content in parts.items()}


numbers = st.decimals(-200, 200, places=1).map(lambda n: f"{n.normalize():f}".replace("-0", "-1"))


@settings(max_examples=15)
@given(
    rows=st.lists(
        st.tuples(st.sampled_from(["a", "ab", "b", "é"]), numbers), min_size=8, max_size=40
    ),
    sort=st.sampled_from(["-k1,1 -k2,2n", "-k2,2nr -k1,1r", "-k2n -k1,1", "-r", "-k1,1r -k2,2"]),
    separator=st.sampled_from(["\t", ","]),
    reducers=st.integers(1, 2),
    combiner=st.sampled_from([None, COPY]),
)
def test_key_field_sorts_are_equal(local, hadoop, rows, sort, separator, reducers, combiner):
    data = "".join(f"{name}{separator}{number}{separator}v\n" for name, number in rows).encode()
    keys = dict.fromkeys(("separator", "reducer_input_separator", "reducer_separator"), separator)
    keys |= {"sort": sort, "partition": "-k1,1", "key_fields": 2, "reducer_key_fields": 2}
    ours, real = (
        run_job(engine, data, combiner=combiner, reducers=reducers, keys=keys).parts
        for engine in (local, hadoop)
    )
    assert real
    assert ours == real


@settings(max_examples=8)
@given(st.lists(st.sampled_from([*ODD, b"-", b".", b"0", b"-0."]), min_size=80).map(b"".join))
def test_keys_that_do_not_fit_the_sort_lose_no_row(local, hadoop, data):
    keys = {"key_fields": 2, "sort": "-k2,2nr -k1,1n"}
    ours, real = (
        run_job(engine, data, keys=keys).parts["part-00000"] for engine in (local, hadoop)
    )
    assert sorted(ours.split(b"\n")) == sorted(real.split(b"\n"))


def test_a_combiner_without_a_reducer_reads_what_a_reducer_would(local, hadoop):
    keys = {"reducer_input_separator": ",", "reducer_separator": ",", "output_separator": "="}
    job = {"files": b"b\t2\na\t1\n", "combiner": COPY, "reducer": None, "keys": keys}
    runs = [run_job(hadoop, **job), run_job(local, **job), run_job(local, combiner_passes=2, **job)]
    assert [each.parts for each in runs] == [{"part-00000": b"a=1\nb=2\n"}] * 3
