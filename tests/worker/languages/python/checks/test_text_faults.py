"""Scripts that were pasted, saved or declared wrongly: each fault is named once, for what it is."""

import gzip
import importlib.util
import json
import marshal

import pytest

from core.uploads.mend import mended
from problems.loader import parse_manifest
from tests.support.problems import COPY_STAGE, SAMPLE, script
from worker.languages.python.checks.scripts import check_scripts

NBSP = "\N{NO-BREAK SPACE}"
OPEN, CLOSE = "\N{LEFT DOUBLE QUOTATION MARK}", "\N{RIGHT DOUBLE QUOTATION MARK}"
APOSTROPHE = "\N{RIGHT SINGLE QUOTATION MARK}"


@pytest.fixture
def check(local):
    def findings(code):
        manifest = parse_manifest(f'title = "T"\n{COPY_STAGE}{SAMPLE}'.encode())
        source = code if isinstance(code, bytes) else script("") + code.encode()
        scripts = {"mapper.py": source, "reducer.py": script("")}
        return check_scripts(scripts, manifest.roles, manifest, local).findings

    return findings


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("# -*- coding: uft-8 -*-\n", "unknown encoding `uft-8`"),
        ("# Run-length encoding: counts repeats\n", "unknown encoding `counts`"),
        ("# vim: set fileencoding=utf-16 :\nx = 1\n", "`utf-16`, which no script can be in"),
        ("# coding: hex\n", "`hex`, which no script can be in"),
        ("# coding: ascii\nx = 'é'\n", "`ascii`, but the file is saved as UTF-8"),
    ],
)
def test_a_wrong_coding_comment_is_named_at_its_line(code, words, check):
    (finding,) = check(code)
    assert (finding.code, finding.line, finding.blocks) == ("syntax", 2, True)
    assert words in finding.message


def test_a_coding_comment_that_garbles_a_string_is_a_warning(check):
    (finding,) = check("# coding: latin-1\nx = 'é'\n")
    assert (finding.line, finding.severity) == (2, "warning")


@pytest.mark.parametrize(
    "source",
    [
        b"# coding: latin-1\nx = '\xe9'\n",
        "# coding: latin-1\n# é\n".encode(),
        "# -*- coding: utf-8-unix -*-\nx = 'é'\n".encode(),
        b"\n# coding: too late to count\n",
    ],
)
def test_a_harmless_coding_comment_passes(source, check):
    assert check(script("") + source) == ()


def test_bytes_that_are_not_the_declared_utf8_are_named_at_their_line(check):
    (finding,) = check(script("") + b"# coding: utf-8\n\nx = '\xe9'\n")
    assert finding.line == 4
    assert "not UTF-8" in finding.message


def test_mending_keeps_a_coding_comment_where_python_reads_it(check):
    assert check(mended(b"# Task 1\n# coding: latin-1\nx = '\xe9'\n")) == ()


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        (
            f"for a in 'b':\n{NBSP * 4}x = 1\n{NBSP} {NBSP} y = 2\n",
            3,
            "Lines 3 and 4 have indentation made of no-break spaces (U+00A0)",
        ),
        ("if 1:\n" + f"{NBSP}x = 1\n" * 30, 3, "Lines 3 to 32 have"),
        (f"import{NBSP}sys\n\nx ={NBSP}1\n", 2, "Lines 2 and 4 have no-break spaces"),
        ("if 1:\n\u3000x = 1\n", 3, "ideographic spaces (U+3000)"),
        ("x = 1\u200b\n\ufeffy = 2\n", 2, "zero width space (U+200B)"),
        (f"print({OPEN}it's — #1{CLOSE})\nx = {OPEN}a{CLOSE}\n", 2, "Lines 2 and 3 have curly"),
        (f'print("a{CLOSE})\n', 2, "curly quotes"),
        (f"x = {APOSTROPHE}a{APOSTROPHE}\n", 2, "curly quotes"),
        ("x = 2 \N{EN DASH} 1\ny = \N{MINUS SIGN}1\n", 2, "Lines 2 and 3 have a typeset dash"),
        ("x = 1 ≤ 2\n", 2, "`≤`, which Python takes only in a string"),
        (
            "if 1:\n    a = 1\n\tb = 2\n    c = 3\n    d = 4\n\te = 5\n",
            4,
            "Lines 4 and 7 have tabs",
        ),
        ("if 1:\n\ta = 1\n    b = 2\n\tc = 3\n", 4, "Line 4 has spaces in the indentation"),
        ("x = 1\n```\n", 3, "Markdown code fence"),
        (
            "Here is `mapper.py` — enjoy:\n```python\nx = 1\n```\n",
            3,
            "Lines 3 and 5 have a Markdown",
        ),
        (">>> x = 1\n>>> x\n", 2, "prompt of an interactive session"),
        ("!pip install numpy\n", 2, "notebook command"),
        ("if 2 &gt; 1: pass\n", 2, "HTML escapes"),
    ],
)
def test_pasted_text_is_named_with_all_its_lines(code, line, words, check):
    (finding,) = check(code)
    assert (finding.code, finding.line) == ("syntax", line)
    assert words in finding.message


def test_such_characters_are_fine_in_strings_and_comments(check):
    code = f"x = '{NBSP}{OPEN}'  # it{APOSTROPHE}s\n'''\n{NBSP}print x —\n'''\ngröße = 1\n"
    assert check(code) == ()
    (finding,) = check(code + "y = = 1\n")
    assert (finding.line, finding.message.split(":")[0]) == (7, "SyntaxError")


@pytest.mark.parametrize(
    "code",
    [
        'print("from A — to B)\n',
        '"""\nprint x — always\n',
        "print the total\n",
        "if 1:\n\tx = 1\nif 1:\n    y = 1\n      z = 1\n",
    ],
)
def test_another_fault_is_left_to_pythons_own_words(code, check):
    (finding,) = check(code)
    assert finding.message.startswith(("SyntaxError", "IndentationError"))
    assert "Python 2" not in finding.message


def test_slips_of_several_kinds_are_reported_together(check):
    findings = check(f"print 'a'\nx = {OPEN}a{CLOSE}\ny ={NBSP}2\n")
    assert [each.line for each in findings] == [2, 3, 4]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("print 'a'\nif 1: print x, y\nprint'%s' % x\n", "`print x` on lines 2, 3 and 4"),
        ("try: pass\nexcept ValueError, e: pass\n", "`except Error as e`"),
        ("raise ValueError, 'no'\n", "`raise Error(text)`"),
        ("sorted([], key=lambda (k, v): v)\n", "`lambda pair: pair[1]`"),
        ("x = 1 <> 2\n", "`a != b`"),
        ("x = 10L\n", "`10L`"),
        ("x = 0755\n", "such a number"),
        ("import cPickle\n", "`pickle` in its place"),
    ],
)
def test_python_2_is_named(code, words, check):
    (finding,) = check(code)
    assert words in finding.message
    assert "Python 2" in finding.message
    assert "run as Python 3.10" in finding.message


@pytest.mark.parametrize(
    ("shebang", "words"),
    [
        ("#!/usr/bin/env python2", "asks for Python 2, but scripts are run as Python 3"),
        ("#!/usr/bin/python2.7", "asks for Python 2, but scripts are run as Python 3"),
        (f"#!/usr/bin/env{NBSP}python3", "invisible"),
        ("\u200b#!/usr/bin/env python3", "invisible"),
    ],
)
def test_a_wrong_shebang_is_one_finding_that_can_be_mended(shebang, words, check):
    source = f"{shebang}\nx = 1\n".encode()
    (finding,) = check(source)
    assert finding.code == "shebang"
    assert words in finding.message
    assert check(mended(source)) == ()


COMPILED = importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(compile("x = 1", "m", "exec"))
OTHER_FILES = {
    "rich text": b"{\\rtf1\\ansi\r\n\\f0 #!/usr/bin/env python3\\\r\nimport sys\\\r\n}",
    "web page": "<!DOCTYPE html>\n<html><body>import sys".encode("utf-16"),
    "notebook": json.dumps({"cells": [], "nbformat": 4}, indent=1).encode(),
    "Word": b"PK\x03\x04" + bytes(26) + b"[Content_Types].xml",
    "PDF": b"%PDF-1.7\r\n%\xe2\xe3\xcf\xd3",
    "compiled Python": COMPILED,
    "zip": b"PK\x03\x04" + bytes(26) + b"mapper.py",
    "gzip": gzip.compress(script("x = 1")),
    "Java": b"/* Counts words. */\n// By me\nimport java.io.IOException;\npublic class A {}",
    "Git LFS": b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 3\n",
    "Markdown": b"```python\n#!/usr/bin/env python3\nx = 1\n```\n",
    "UTF-16": script("x = 1").decode().encode("utf-16-le"),
}


@pytest.mark.parametrize("kind", OTHER_FILES)
def test_a_file_of_another_kind_gets_one_finding_that_names_it(kind, check):
    (finding,) = check(OTHER_FILES[kind])
    assert (finding.code, finding.file) == ("not-python", "mapper.py")
    assert kind in finding.message
