"""The scripts that a notebook writes with `%%writefile` count as uploaded."""

import pytest

from core.uploads.notebooks.written_files import written_files
from core.uploads.submitted import main_script
from tests.support.notebooks import notebook, prose
from tests.support.spark_uploads import pyspark, selected

WITH_A_HELPER = notebook("%%writefile helper.py\nLIMIT = 3", "import helper\nspark.range(3)")


@pytest.mark.parametrize(
    ("cells", "files"),
    [
        (["%%writefile a.py\nx", "\n%%file ./lib/b.py\ny\n"], {"a.py": b"x\n", "lib/b.py": b"y\n"}),
        (["%%writefile a.py\nx", "%%writefile -a a.py\ny"], {"a.py": b"x\ny\n"}),
        (["%%writefile a.py\nx", "%%writefile '/content/My Drive/a.py'\ny"], {"a.py": b"y\n"}),
        (["%%writefile ../a.py\nx", "%%writefile a.csv\nx", prose("%%writefile a.py\nx")], {}),
    ],
)
def test_each_script_is_as_its_last_cell_leaves_it(cells, files):
    assert written_files(notebook(*cells)) == files


def test_a_module_that_a_notebook_writes_and_imports_is_graded_with_it():
    scripts = selected({"week 3/job.ipynb": WITH_A_HELPER}).scripts
    assert (set(scripts), scripts["helper.py"]) == ({"job.ipynb", "helper.py"}, b"LIMIT = 3\n")
    assert main_script(scripts, None) == "job.ipynb"
    assert selected(scripts).scripts == scripts


def test_an_uploaded_file_comes_before_a_cell():
    scripts = selected({"job.ipynb": WITH_A_HELPER, "helper.py": b"LIMIT = 4"}).scripts
    assert scripts["helper.py"] == b"LIMIT = 4"


def test_a_script_that_a_notebook_only_writes_and_submits_is_the_program():
    job = pyspark("job")
    cells = ("!pip install pyspark", f"%%writefile job.py\n{job.decode()}", "!spark-submit job.py")
    assert selected({"lab.ipynb": notebook(*cells)}).scripts == {"job.py": job}


def test_a_choice_of_the_notebook_holds_when_its_graded_files_are_sent_again():
    files = {"lab.ipynb": notebook(f"%%writefile job.py\n{pyspark('job').decode()}", "sc.stop()")}
    assert selected(files).unclear_mains == ["job.py", "lab.ipynb"]
    scripts = selected(files, main="lab.ipynb").scripts
    assert selected(scripts).program.main == "lab.ipynb"
