"""The local engine's sort gives one order on any number of cores, and in memory."""

import tempfile
from pathlib import Path
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from core.jobs.limits import Limits
from sandbox.streaming.job import Job, ValueOrder
from sandbox.streaming.local import shuffle

WORDS = st.sampled_from([b"", b"a", b"a b", b"b", b"\x01", b"\xff"])
SPILLS = st.lists(st.lists(st.tuples(WORDS, WORDS), max_size=8), min_size=2, max_size=4)


@given(SPILLS, st.sampled_from(ValueOrder))
def test_sorting_each_spill_on_its_own_core_gives_the_same_order(spills, values):
    records = [record for spill in spills for record in spill]
    in_turn = {
        ValueOrder.AS_PRINTED: records,
        ValueOrder.REVERSED: records[::-1],
        ValueOrder.ASCENDING: sorted(records),
        ValueOrder.DESCENDING: sorted(records, reverse=True),
    }[values]
    expected = b"".join(b"%s\t%s\n" % each for each in sorted(in_turn, key=lambda r: r[0]))
    with tempfile.TemporaryDirectory() as folder, patch.object(shuffle, "_WORTH_CORES", 0):
        paths = [Path(folder, f"spill-{number}") for number in range(len(spills))]
        for path, spill in zip(paths, spills, strict=True):
            path.write_bytes(b"".join(b"%s\t%s\n" % each for each in spill))
        for cores in (1, 2):
            job = Job((), None, None, Limits(), values=values)
            shuffle.Shuffle(job).sort(paths, Path(folder, "out"), cores)
            assert Path(folder, "out").read_bytes() == expected


LINE = st.lists(st.sampled_from([b"a", b"B", b" ", b"\t", b"\0", b"\x0b", b"\xff"]), max_size=4)
LINES = st.lists(LINE.map(b"".join), max_size=12)


@given(st.lists(LINES, min_size=1, max_size=3), st.sampled_from(ValueOrder))
def test_small_spills_are_sorted_just_as_the_systems_sort_does(spills, values):
    sorter = shuffle.Shuffle(Job((), None, None, Limits(), values=values))
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"spill-{number}") for number in range(len(spills))]
        for path, spill in zip(paths, spills, strict=True):
            path.write_bytes(b"".join(line + b"\n" for line in spill))
        sorter.sort(paths, Path(folder, "ours"))
        with patch.object(shuffle, "_WORTH_A_PROCESS", -1):
            sorter.sort(paths, Path(folder, "theirs"))
        assert Path(folder, "ours").read_bytes() == Path(folder, "theirs").read_bytes()
