"""Reads the corpus of right PySpark programs. Run as a module, it makes their expected outputs."""

import json
import re
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

from tests.support.corpus_problems import write_corpus_problem
from tests.support.stock_spark import read_spark_answer, spark_packages, spark_submit

CORPUS = Path(__file__).parents[1] / "corpus/spark/right"
PROGRAMS = tomllib.loads((CORPUS / "programs.toml").read_text())


def upload_of(name):
    return CORPUS / "uploads" / name


def expected_of(name):
    return CORPUS / "expected" / f"{name}.txt"


def problem_of(name, folder, expected):
    """Writes and loads the problem that a program answers, whose output must be `expected`."""
    return write_problem(PROGRAMS[name], folder, expected)


def write_problem(entry, folder, expected):
    """Writes and loads a problem on the corpus's data, from a table such as programs.toml has."""
    return write_corpus_problem("spark", CORPUS / "data", entry, folder, expected)


def stock_answer(name, folder):
    """Runs a program with Spark's own `spark-submit` in an empty folder, and gives its answer."""
    entry = PROGRAMS[name]
    problem = problem_of(name, folder / "problem", expected=b"")
    [dataset] = problem.manifest.dataset
    inputs = {key: str(folder / "problem" / path) for key, path in dataset.given_inputs.items()}
    command = problem.manifest.program.command(dataset, inputs, "output")
    home = shutil.copytree(upload_of(name), folder / "home")
    for side_file in entry.get("side_files", ()):
        shutil.copy(CORPUS / "data" / side_file, home)
    (home / "stock_main.py").write_text(_stock_source(name))
    done = spark_submit(["stock_main.py", *command.args], home, python_path=spark_packages())
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    if command.answer is None:
        return done.stdout.encode()
    return read_spark_answer(home / command.answer.lstrip("/"))


def _stock_source(name):
    """Reads a program's main file, with the changes that its `stock` keys ask for."""
    stock = PROGRAMS[name].get("stock", {})
    [main] = upload_of(name).glob(stock.get("main", "*"))
    text = _code_of_notebook(main) if main.suffix == ".ipynb" else main.read_text()
    for old, new in stock.get("replace", {}).items():
        assert old in text, f"{main.name} lacks {old}, so it might reach outside its folder"
        text = text.replace(old, new)
    return stock.get("prelude", "") + text


def _code_of_notebook(path):
    cells = [each for each in json.loads(path.read_text())["cells"] if each["cell_type"] == "code"]
    return re.sub(r"(?m)^[%!].*", "", "\n".join("".join(each["source"]) for each in cells))


if __name__ == "__main__":
    for program in sys.argv[1:] or PROGRAMS:
        with tempfile.TemporaryDirectory() as temporary:
            expected_of(program).write_bytes(stock_answer(program, Path(temporary)))
