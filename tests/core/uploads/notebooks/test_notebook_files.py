"""What is kept of a `.ipynb` file, and what is said of one that cannot be read."""

import json
import random

import pytest

from core.jobs.limits import MB
from core.uploads.errors import UploadError
from core.uploads.notebooks import notebook_code, place_in, python_source
from core.uploads.notebooks.document import without_outputs
from core.uploads.unpack import MAX_SCRIPT
from tests.support.notebooks import code_cell, notebook, picture, prose

CODE = "x = 'é'\nprint(x)"
PLAIN = notebook(prose("Notes"), CODE)
FORMAT_3 = {
    "nbformat": 3,
    "metadata": {"name": ""},
    "worksheets": [
        {"cells": [{"cell_type": "heading", "level": 1, "source": ["Notes"]}]},
        {"cells": [{"cell_type": "code", "language": "python", "input": CODE.splitlines(True)}]},
    ],
}
DATABRICKS = {"application/vnd.databricks.v1+notebook": {"language": "python"}}


def kept(content):
    return without_outputs("w.ipynb", content, MAX_SCRIPT)


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(FORMAT_3).encode(),
        notebook(prose("Notes"), {"cell_type": "code", "source": CODE}),
        notebook(prose("Notes"), CODE.replace("\n", "\r\n")),
        notebook({"cell_type": "raw", "source": "Notes"}, CODE, **DATABRICKS),
        notebook(prose("Notes"), CODE, colab={}, kernelspec={"name": "python3"}),
        notebook(prose("Notes"), CODE, language_info={"name": "pyspark"}),
        notebook(prose("Notes"), code_cell(CODE, [picture(3 * MB)])),
        notebook(prose("Notes"), code_cell(CODE, [{"text": '[("a\\\\", 1)], ' * 400_000}])),
        notebook(prose("Notesdata:image/png;base64," + "A" * MB), CODE),
        b"\xef\xbb\xbf" + PLAIN.replace(b"\n", b"\r\n"),
        PLAIN.decode().encode("utf-16"),
    ],
    ids=range(11),
)
def test_the_same_cells_are_stored_alike_however_they_were_saved(content):
    assert kept(content) == kept(PLAIN)


def test_what_is_stored_is_a_notebook_that_can_be_sent_again():
    stored = kept(PLAIN)
    assert kept(stored) == stored
    assert python_source("w.ipynb", stored) == f"{CODE}\n".encode()
    assert [cell["source"] for cell in json.loads(stored)["cells"]] == ["Notes", CODE]


def test_long_prose_is_dropped_and_cells_keep_their_numbers():
    stored = kept(notebook(prose("word " * MAX_SCRIPT), CODE))
    assert len(stored) < 1000
    assert place_in("w.ipynb", stored, 2) == "cell 2, line 2"


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "has no code"),
        (notebook(prose("Notes"), " \n"), "has no code"),
        (PLAIN[:-30], "its JSON is broken at line"),
        (b"import sys\n", "end its name in .py"),
        (b"[" * 100_000, "its JSON is broken"),
        (b"[" + b"{}," * 300_000 + b"{}]", "too much in it"),
        (b"[" + b'"",' * 600_000 + b"1]", "too much in it"),
        (b'{"cells": ' + b"9" * 100_000 + b"}", "has no cells"),
        (b'{"worksheets": 3, "metadata": []}', "has no cells"),
        (b'{"cells": [3]}', "Cell 1 of w.ipynb is broken"),
        (notebook(CODE, {"cell_type": "code", "source": [["x"]]}), "Cell 2 of w.ipynb is broken"),
        (notebook(CODE, {"cell_type": "Code", "source": "x"}), "Cell 2 of w.ipynb is broken"),
        (notebook("val x = 1", kernelspec={"language": "scala"}), "is a notebook in scala"),
        (notebook(*["x"] * 2001), "more than 2,000 cells"),
        (notebook("x\n" * 10_001), "more than 10,000 lines"),
        (notebook("x" * MAX_SCRIPT), "even without its outputs"),
    ],
    ids=range(16),
)
def test_a_notebook_that_cannot_be_taken_is_refused_with_the_reason(content, said):
    with pytest.raises(UploadError, match=said):
        kept(content)


def test_a_damaged_notebook_is_read_or_refused_and_never_crashes():
    chance = random.Random(3)
    pieces = [b"", b"null", b"[]", b"{}", b'"', b"\\ud800", b"\xff", b"\\u0000", b"1e999", b","]
    taken = 0
    for _ in range(2000):
        start = chance.randrange(len(PLAIN))
        content = PLAIN[:start] + chance.choice(pieces) + PLAIN[start + chance.randint(0, 8) :]
        source = notebook_code(content).source.encode()
        try:
            stored = kept(content)
        except UploadError:
            continue
        taken += 1
        assert python_source("w.ipynb", stored) == source
    assert 100 < taken < 1900
