"""Reading lines by split, by block and backwards."""

from hypothesis import given
from hypothesis import strategies as st

from sandbox.files import lines as records
from sandbox.files.lines import read_split, whole_lines
from tests.support.odd_bytes import odd_bytes


@given(data=odd_bytes.filter(lambda data: data[0] < 0xEF), size=st.integers(1, 20))
def test_splits_share_out_every_line_once(tmp_path, data, size):
    (tmp_path / "in").write_bytes(data)
    splits = (read_split(tmp_path / "in", start, size) for start in range(0, len(data), size))
    assert b"".join(map(b"".join, splits)) == b"".join(line + b"\n" for line in data.splitlines())


@given(st.lists(odd_bytes.map(lambda data: data[:3])))
def test_lines_do_not_depend_on_where_blocks_end(blocks):
    lines = b"".join(blocks).splitlines()
    assert b"".join(whole_lines(blocks)) == b"".join(line + b"\n" for line in lines)


@given(st.lists(st.text("ab\t", max_size=9)), st.integers(1, 8))
def test_lines_read_backwards_whatever_the_block(tmp_path, monkeypatch, rows, block):
    monkeypatch.setattr(records, "BLOCK", block)
    lines = [f"{row}\n".encode() for row in rows]
    (tmp_path / "in").write_bytes(b"".join(lines))
    assert b"".join(records.read_backwards(tmp_path / "in")) == b"".join(reversed(lines))
