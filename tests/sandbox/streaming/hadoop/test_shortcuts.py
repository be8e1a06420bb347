"""What makes a large job cheaper changes no byte of the output, if the shuffle fits in memory."""

import gzip
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.streaming.hadoop import arguments
from tests.support.jobs import COPY, run_job
from tests.support.odd_bytes import odd_bytes

# Keys are alike up to the edges of the two halves of a prefix, and of a length of one byte.
STEMS = [b"k" * length for length in (0, 5, 6, 12, 13, 14, 126)]
ENDS = [b"", b"\0", b"\0\0", b"a", b"a\0", b"ab", b"\x7f", b"\x80", b"\xff", b"\xff\xff\xff"]


def rows(seed, count):
    rng = random.Random(seed)
    keys = (rng.choice(STEMS) + rng.choice(ENDS) for _ in range(count))
    return b"".join(b"%s\t%d\n" % (key, number) for number, key in enumerate(keys))


def with_and_without(hadoop, files, **options):
    quick = run_job(hadoop, files, **options).parts
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(arguments, "shortcuts", lambda job: {})
        plain = run_job(hadoop, files, **options).parts
    assert plain
    return quick, plain


@settings(max_examples=12)
@given(
    seed=st.integers(0, 99),
    count=st.sampled_from([3, 40, 6000]),
    odd=odd_bytes,
    maps=st.integers(1, 4),
    reducers=st.integers(0, 3),
    combiner=st.sampled_from([None, COPY]),
)
def test_the_output_is_plain_hadoops(hadoop, seed, count, odd, **options):
    files = {"a": rows(seed, count) + odd, "b.gz": gzip.compress(odd + rows(seed, count))}
    quick, plain = with_and_without(hadoop, files, **options)
    assert quick == plain


def test_so_it_is_when_the_sort_buffer_goes_round_and_lines_are_longer_than_any_buffer(hadoop):
    # A tiny input gets a buffer of 4 MB, and this prints 13.
    mapper = (
        "data = stdin.read()\n"
        "for n in range(200): stdout.write(data.replace(b'\\n', b' %d\\n' % n))\n"
        "stdout.write(b'long\\t' + b'x' * 100_000 + b'\\n')"
    )
    quick, plain = with_and_without(hadoop, rows(1, 2000), mapper=mapper, maps=1, reducers=2)
    assert quick == plain
    assert sum(part.count(b"\n") for part in quick.values()) == 400_001
