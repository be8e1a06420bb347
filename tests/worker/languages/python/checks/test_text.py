"""Shebangs, line endings and byte-order marks: each fault is named, and can be mended."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.uploads.mend import mended
from problems.rules import Rules
from worker.languages.python.checks.text import text_findings

GOOD = b"#!/usr/bin/env python3\nimport sys\n"


def faults(source):
    return [(each.code, each.line) for each in text_findings("m.py", source, Rules())]


@pytest.mark.parametrize(
    ("source", "found", "words"),
    [
        (b"import sys\n", [("shebang", 1)], "missing"),
        (b"\n" + GOOD, [("shebang", 2)], "only on line 1"),
        (b" " + GOOD, [("shebang", 1)], "nothing before"),
        (b"#!usr/bin/env python3\nimport sys\n", [("shebang", 1)], "lacks the `/`"),
        (b"#!/usr/bin/python\nimport sys\n", [("shebang", 1)], "not this problem's interpreter"),
        (b"#/usr/bin/env python3\nimport sys\n", [("shebang", 1)], "starts with `#!`"),
        (GOOD.replace(b"\n", b"\r\n"), [("line-endings", 1)], "CRLF"),
        (GOOD[:-1] + b"\r", [("line-endings", 2)], "lone CR"),
        (b"\xef\xbb\xbf" + GOOD, [("bom", 1)], "byte-order mark"),
        (GOOD.decode().encode("utf-16"), [("bom", 1)], "UTF-16"),
    ],
)
def test_each_fault_has_one_finding_and_can_be_mended(source, found, words):
    assert faults(source) == found
    assert words in next(text_findings("m.py", source, Rules())).message
    assert mended(source).split() == GOOD.split()


def test_spaces_that_linux_ignores_are_no_fault():
    assert faults(b"#! /usr/bin/env  python3 \n") == []


PIECES = [b"#!", b"/usr/bin/env python3", b"\r", b"\n", b" ", b"x = 1", b"# c", b"\xff"]


@given(st.sampled_from([b"", b"\xef\xbb\xbf"]), st.lists(st.sampled_from(PIECES)).map(b"".join))
def test_mending_leaves_no_fault_and_nothing_more_to_mend(bom, text):
    once = mended(bom + text)
    assert faults(once) == []
    assert mended(once) == once
