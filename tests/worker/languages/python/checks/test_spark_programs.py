"""Python's checks on Spark programs and notebooks, which no rule for streaming scripts may harm."""

from tests.support import notebooks
from tests.support.spark_checks import findings_in

CARELESS = """\ufeff# no shebang, and Windows line endings
import findspark, py4j, threading, numpy as np
findspark.init()
from pyspark.sql.functions import *
try:
    import ujson as json
except ImportError:
    import json
def plot():
    import matplotlib.pyplot
if __name__ != "__main__":
    from . import sibling
sc.addPyFile("jobs.zip")
import jobs
display(spark.read.text(__import__("sys").argv[1]))
""".replace("\n", "\r\n")


def notebook(*code):
    return {"job.ipynb": notebooks.notebook(notebooks.prose("# Title"), *code)}


def test_a_careless_program_has_no_finding(local):
    assert findings_in({"job.py": CARELESS}, local, installed=["numpy"]) == ()


def test_an_import_that_is_sure_to_fail_is_refused_before_spark_starts(local):
    files = {"job.py": "import pyspark\nimport sklearn\nimport helpers"}
    package, own = findings_in(files, local)
    assert (package.line, own.line) == (2, 3)
    assert "standard library, `pyspark`, `numpy`, `pandas` and `pyarrow`." in package.message
    assert "`helpers` is not among the files that you sent" in own.message


def test_a_list_of_imports_holds_everywhere_and_always_has_spark(local):
    files = {"job.py": "import sys, findspark\nfrom pyspark import *\ndef f():\n    import numpy"}
    (found,) = findings_in(files, local, installed=["numpy"], imports=["sys"])
    assert found.line == 4
    assert found.message.endswith("allows only `sys` and `pyspark` in job.py.")


def test_a_script_in_utf_16_is_still_refused(local):
    (found,) = findings_in({"job.py": "print(1)".encode("utf-16")}, local)
    assert (found.code, found.severity) == ("bom", "error")


def test_a_notebook_is_read_as_its_code(local):
    files = notebook("!pip install pyspark\nimport sys", "%%bash\nls", "rows = data.collect()")
    skipped, banned = findings_in(files, local, forbid=["collect"])
    assert (skipped.code, skipped.severity) == ("notebook-skipped", "warning")
    assert (banned.file, banned.line) == ("job.ipynb", 5)


def test_a_notebooks_syntax_errors_go_by_cell(local):
    (old,) = findings_in(notebook("a = 1\nprint a", "print 'b'\nprint 'c'"), local)
    assert "on line 2 of cell 2 and lines 1 and 2 of cell 3." in old.message
    (unclosed,) = findings_in(notebook("a = 1\nb = 2", "c = 'text"), local)
    assert "(detected at cell 3, line 1)" in unclosed.message


def test_a_notebook_without_code_is_refused(local):
    (found,) = findings_in(notebook(), local)
    assert found.message.startswith("The notebook has no code.")


def test_colabs_export_is_read_without_its_shell_lines_and_no_other_script_is(local):
    code = "!pip install pyspark\nfrom google.colab import drive\nrows = data.collect()"
    skipped, banned = findings_in(
        {"job.py": notebooks.colab_export(code)}, local, forbid=["collect"]
    )
    assert "`!pip install pyspark` (line 7)" in skipped.message
    assert (skipped.severity, banned.line) == ("warning", 9)
    assert {each.code for each in findings_in({"job.py": code}, local)} == {"syntax"}
