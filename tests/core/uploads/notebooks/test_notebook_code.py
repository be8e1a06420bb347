"""A notebook is run as its code cells, and every line is known by its cell."""

import ast
import json
import random

import pytest

from core.uploads.notebooks import (
    CellLine,
    cell_line,
    notebook_code,
    place_in,
    python_source,
    skipped_findings,
)
from tests.support.notebooks import notebook, prose

SKIPPED = {
    "!pip install pyspark": "pass",
    "%matplotlib inline": "pass",
    "pip install pyspark": "pass",
    "!echo it's (open\nx = 1": "pass\nx = 1",
    "!wget a \\\n  b\nx = 1": "pass\n\nx = 1",
    "files = !ls": "files = []",
    "here = %pwd": "here = None",
    "a, b = !ls": "pass",
    "rdd.map?": "pass",
    "??len": "pass",
    "if old:\n\t!rm -r out\nx = 1": "if old:\n\tpass\nx = 1",
    "%%time\nx = 1": "\nx = 1",
    "\n# Timed.\n%%time\n  x = 1\n  y = 2": "\n\n\nx = 1\ny = 2",
    "%%time": "",
    "%python\nx = 1": "\nx = 1",
    "%%bash\nls (\nfor x": "\n\n",
    "%%time\n%%bash\nls": "\n\n",
    "%%writefile job.py\nx = 1": "\n",
    "%sql\nSELECT * FROM t": "\n",
    "%%capture\n# Quietly.\n!pip install x": "\n# Quietly.\npass",
    "%md # Title\nWords": "\n",
    "ls data/": "",
    "from google.colab import drive\ndrive.mount('/content/drive')": "pass\npass",
}
KEPT = [
    "x = (7\n     % 2)",
    "x = 7 \\\n% 2",
    "x = [a\n  != b]",
    "x = '''\n!ls\n%%bash\n'''",
    'x = """it\'s \\"""\n%d"""',
    "x = 'a\\\n!b'",
    "x = '('  # it's open (\ny = 1",
    "x = 1  # why?",
    "# why?",
    "x %= 2",
    "ls = 3",
    "cat(3)",
    "pip = 3",
    "drive.mount('a')",
    "try:\n    import google.colab\nexcept ImportError:\n    pass",
    "x = '\x0c\u2028!ls'",
]


@pytest.mark.parametrize(("cell", "code"), SKIPPED.items())
def test_what_is_not_python_is_skipped_and_listed(cell, code):
    read = notebook_code(notebook(cell))
    assert read.source == code + "\n"
    assert read.skipped
    assert all(each.text in cell for each in read.skipped)


@pytest.mark.parametrize("cell", KEPT)
def test_python_that_looks_like_a_magic_is_kept(cell):
    read = notebook_code(notebook(cell, "!ls"))
    assert read.source == f"{cell}\npass\n"
    assert [each.place for each in read.skipped] == ["cell 2, line 1"]


@pytest.mark.parametrize(
    ("cell", "code"),
    [
        ("%time n = f(1,\n  2)", "n = f(1,\n  2)"),
        ("for x in y:\n    n = %time f(x)", "for x in y:\n    n = f(x)"),
        ("  x = 1\n  if x:\n      y = 2", "x = 1\nif x:\n    y = 2"),
        ("# -*- coding: latin-1 -*-\nx = 'é'", "\nx = 'é'"),
        (
            "%%capture out\nif x:\n\tprint('''a\nb''')",
            "with get_ipython().capture():\n if x:\n \tprint('''a\nb''')",
        ),
        ("%sql USE a; USE b;", "spark.sql('USE a '); spark.sql('USE b ')"),
        (
            "%sql\n-- a view; it's new\ncreate view v as\nselect ';' /* ; */, 1;\n\nselect 2",
            "\n\nspark.sql('create view v as\\n'\n\"select ';' /* ; */, 1 \")"
            "\n\nspark.sql('select 2 ')",
        ),
        ("from __future__ import print_function\nx = 1", "\nx = 1"),
    ],
)
def test_what_ipython_would_run_is_run(cell, code):
    read = notebook_code(notebook("first = 0", cell))
    assert (read.source, read.skipped) == (f"first = 0\n{code}\n", ())


def test_postponed_annotations_hold_in_whichever_cell_they_are_asked_for():
    content = notebook("x = 1", "from __future__ import annotations", "def f(a: Later): pass")
    exec(compile(python_source("a.ipynb", content), "a.ipynb", "exec"), {})
    assert place_in("a.ipynb", content, len(notebook_code(content).places)) == "cell 3, line 1"


def test_lines_are_placed_among_all_cells():
    content = notebook(prose("# Title"), "a = 1\n\nb = 2\n", "", "!ls\nc = 3")
    assert python_source("w.ipynb", content) == b"a = 1\n\nb = 2\npass\nc = 3\n"
    assert place_in("w.ipynb", content, 3) == "cell 2, line 3"
    assert cell_line("w.ipynb", content, 5) == cell_line("w.ipynb", content, 6) == CellLine(4, 2)
    (finding,) = skipped_findings("w.ipynb", content)
    assert finding.message == "Skipped, since only Python is run: `!ls` (cell 4, line 1)."
    assert not finding.blocks


def test_a_script_is_left_as_it_is():
    assert python_source("a.py", b"!ls\r\n") == b"!ls\r\n"
    assert place_in("a.py", b"", 7) == "line 7"
    assert skipped_findings("a.py", notebook("!ls")) == []


def test_a_long_list_of_skipped_lines_is_cut():
    (finding,) = skipped_findings("a.ipynb", notebook(*[f"!echo `\x1b{'x' * 500}"] * 30))
    assert finding.message.endswith("and 10 more.")
    assert len(finding.message) < 2000
    assert "\x1b" not in finding.message


def test_any_mix_of_cells_is_python_with_every_line_in_its_place():
    chance = random.Random(1)
    for _ in range(200):
        cells = chance.choices([*SKIPPED, *KEPT], k=6)
        read = notebook_code(notebook(*cells))
        ast.parse(read.source)
        assert read.source.count("\n") == len(read.places)
        for place, written in zip(read.places, read.written, strict=True):
            assert cells[place.cell - 1].split("\n")[place.line - 1] == written


def test_any_text_keeps_its_number_of_lines():
    chance = random.Random(2)
    pieces = [*"\n\n\n\\!%?'\"#([) \t=x", "'''", "%%time", "%time ", "%%sh", "ls", "pip install"]
    pieces += ["%%capture\n", "%sql use ", ";", "--"]
    for _ in range(3000):
        cell = "".join(chance.choices(pieces, k=chance.randint(1, 12)))
        read = notebook_code(
            json.dumps({"cells": [{"cell_type": "code", "source": cell}]}).encode()
        )
        assert read.source.count("\n") == len(read.places) == len(read.written), cell
