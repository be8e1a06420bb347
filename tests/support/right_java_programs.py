"""Reads the corpus of right Java programs. Run as a module, it makes their expected outputs."""

import sys
import tempfile
import tomllib
from pathlib import Path

from tests.support.corpus_problems import write_corpus_problem
from tests.support.stock_hadoop import read_answer, stock_compile, stock_run
from worker.libraries.jars import library_jars

CORPUS = Path(__file__).parents[1] / "corpus/java/right"
PROGRAMS = tomllib.loads((CORPUS / "programs.toml").read_text())


def upload_of(name):
    return CORPUS / "uploads" / name


def expected_of(name):
    return CORPUS / "expected" / f"{name}.txt"


def problem_of(name, folder, expected):
    """Writes and loads the problem that a program answers, whose output must be `expected`."""
    return write_corpus_problem("java", CORPUS / "data", PROGRAMS[name], folder, expected)


def stock_answer(name, folder):
    """Compiles and runs a program with the stock tools in an empty folder, and gives its answer."""
    stock = PROGRAMS[name]["stock"]
    problem = problem_of(name, folder / "problem", expected=b"")
    [dataset] = problem.manifest.dataset
    inputs = {key: str(folder / "problem" / path) for key, path in dataset.given_inputs.items()}
    command = problem.manifest.program.command(dataset, inputs, str(folder / "output"))
    libraries = list(library_jars(problem).values())
    classes = stock_compile(_stock_sources(name), folder, libraries)
    done = stock_run(classes, stock["main"], command.args, folder, libraries)
    assert done.returncode == stock.get("exit_code", 0), done.stderr.decode()
    return done.stdout if command.answer is None else read_answer(folder / command.answer)


def _stock_sources(name):
    """Reads a program's sources, with the changes that its `stock` keys ask for."""
    stock = PROGRAMS[name]["stock"]
    sources = {}
    for path in upload_of(name).rglob("*.java"):
        given = path.relative_to(upload_of(name)).as_posix()
        if given not in stock.get("leave_out", ()):
            text = path.read_text(encoding=stock.get("encoding", "utf-8"))
            for old, new in stock.get("replace", {}).items():
                assert old in text, f"{given} lacks {old}, so it might write outside its folder"
                text = text.replace(old, new)
            sources[stock.get("rename", {}).get(given, given)] = text.encode()
    return sources


if __name__ == "__main__":
    for program in sys.argv[1:] or PROGRAMS:
        with tempfile.TemporaryDirectory() as temporary:
            expected_of(program).write_bytes(stock_answer(program, Path(temporary)))
