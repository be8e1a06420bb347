"""The first lines that start Python 3."""

import pytest

from core.uploads.mend import SHEBANG, has_shebang, mended
from problems.rules import Rules
from worker.languages.python.checks.text import text_findings

ANY = Rules(shebang="python3")


@pytest.mark.parametrize(
    "line",
    [
        b"#!/usr/bin/python3",
        b"#!/usr/bin/python",
        b"#!/usr/bin/env python",
        b"#! /usr/bin/env python3.10 ",
        b"#!/bin/env python36",
        b"#!/usr/local/bin/python3.8 -u",
        b"#!/usr/bin/env -S PYTHONUTF8=1 python3 -W ignore -O",
        b"#!/usr/bin/env /opt/conda/bin/python",
        b"#!/home/asha/env/bin/python",
    ],
)
def test_another_shebang_passes_only_where_the_problem_takes_any(line):
    source = line + b"\nprint(1)\n"
    assert list(text_findings("map.py", source, ANY)) == []
    assert [each.blocks for each in text_findings("map.py", source, Rules())] == [True]
    assert mended(source.replace(b"\n", b"\r\n"), any_python3=True) == source
    assert mended(source) == SHEBANG + b"\nprint(1)\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"#!/usr/bin/python2", "asks for Python 2"),
        (b"#!/usr/bin/env python2.7", "asks for Python 2"),
        (b"import sys", "is missing"),
        (b"\n#!/usr/bin/python3", "only on line 1"),
        (b"#!usr/bin/python3", "lacks the `/`"),
        (b"#!/usr/bin/env/python3", "does not start Python 3"),
        (b"#!/usr/bin/python3 -c pass", "does not start Python 3"),
        (b"#!/bin/sh", "does not start Python 3"),
        (b"#!python3", "does not start Python 3"),
        (b"#!C:\\Python39\\python.exe", "does not start Python 3"),
    ],
)
def test_a_line_that_starts_no_python_3_is_refused_with_its_cause_and_can_be_mended(line, cause):
    source = line + b"\nprint(1)\n"
    (finding,) = text_findings("map.py", source, ANY)
    assert finding.blocks
    assert cause in finding.message
    assert has_shebang(mended(source, any_python3=True))
