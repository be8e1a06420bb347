"""Showing control characters, and the places where two rows differ."""

from hypothesis import given
from hypothesis import strategies as st

from core.text.display import Span, highlighted, printable, visible


def test_control_characters_become_escapes():
    assert printable("a\x1b[2J\0\u202e\u00a0\tb\n") == "a\\x1b[2J\\x00\\u202e\\xa0\tb\n"


def test_only_the_differing_characters_are_highlighted():
    assert highlighted("A b 74.350", "A b\t74.35") == [
        Span("A·b", False),
        Span("·", True),
        Span("74.35", False),
        Span("0", True),
    ]


@given(st.text(max_size=30), st.text(max_size=30))
def test_highlights_lose_nothing(row, other):
    assert "".join(span.text for span in highlighted(row, other)) == visible(row)
