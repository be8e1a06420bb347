"""A file on its way to a text area and back."""

import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.uploads.editing import editable_text, with_text

TEXTS = st.lists(st.sampled_from(["a", "é", " ", "\n", "\r\n", "\r", "\x0c", "\u2028"])).map(
    "".join
)
FILES = st.builds(
    lambda bom, text: bom + text.encode(), st.sampled_from([b"", codecs.BOM_UTF8]), TEXTS
)


def as_a_browser_sends(text):
    return text.replace("\n", "\r\n")


@given(FILES)
def test_an_untouched_file_keeps_its_bytes(content):
    assert with_text(content, as_a_browser_sends(editable_text(content))) == content


@given(FILES, TEXTS)
def test_an_edited_file_reads_as_it_was_typed(content, typed):
    edited = with_text(content, typed)
    assert editable_text(edited) == editable_text(typed.encode())
    assert edited.startswith(codecs.BOM_UTF8) == content.startswith(codecs.BOM_UTF8)
    assert b"\r" in content or b"\r" not in edited


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"a\nb\n", b"a\nnew\nb\n"),
        (b"a\r\nb\r\n", b"a\r\nnew\r\nb\r\n"),
        (b"a\nb\r\n", b"a\nnew\nb\r\n"),
        (b"a", b"a\nnew\nb\n"),
    ],
)
def test_a_new_line_ends_as_the_files_own_do(content, expected):
    assert with_text(content, "a\r\nnew\r\nb\r\n") == expected


@pytest.mark.parametrize("content", [b"caf\xe9", "a".encode("utf-16"), b"a\0"])
def test_what_a_page_cannot_hold_has_no_text(content):
    assert editable_text(content) is None
