"""Input that is full of line endings, separators and bytes that are not UTF-8."""

from hypothesis import strategies as st

ODD = [b"\n", b"\n", b"\n", b"\r", b"\r\n", b"\t", b"\t", b",", b"::", b" ", b"a", b"b", b"B", b"1"]
ODD += [b"\0", b"\x01", b"\xff", b"\xc3\xa9", b"\xed\xa0\x80", b"\xe2\x82", b"\xef\xbb\xbf"]
odd_bytes = st.lists(st.sampled_from(ODD), min_size=5, max_size=60).map(b"".join)
