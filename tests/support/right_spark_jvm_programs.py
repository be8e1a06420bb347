"""Reads the corpus of right Scala and Java programs. As a module, it makes their outputs."""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from core.settings import Settings
from sandbox.runtimes.spark import require_spark
from tests.support.right_spark_programs import write_problem
from tests.support.stock_spark import read_spark_answer, spark_submit

CORPUS = Path(__file__).parents[1] / "corpus/spark/jvm"
PROGRAMS = tomllib.loads((CORPUS / "programs.toml").read_text())


def upload_of(name):
    return CORPUS / "uploads" / name


def expected_of(name):
    return CORPUS / "expected" / f"{name}.txt"


def problem_of(name, folder, expected):
    return write_problem(PROGRAMS[name], folder, expected)


def stock_answer(name, folder):
    """Builds a program with the stock compiler, and gives its answer under `spark-submit`."""
    problem = problem_of(name, folder / "problem", expected=b"")
    [dataset] = problem.manifest.dataset
    inputs = {key: str(folder / "problem" / path) for key, path in dataset.given_inputs.items()}
    command = problem.manifest.program.command(dataset, inputs, "output")
    jar = _stock_jar(name, folder)
    done = spark_submit(["--class", PROGRAMS[name]["stock"]["class"], jar, *command.args], folder)
    assert done.returncode == 0, done.stderr[-3000:]
    if command.answer is None:
        return done.stdout.encode()
    return read_spark_answer(folder / command.answer.lstrip("/"))


def _stock_jar(name, folder):
    spark = require_spark(Settings().cache)
    class_path = os.pathsep.join(map(str, spark.jars))
    sources = _stock_sources(name, folder)
    if sources[0].suffix == ".java":
        compiler = [spark.java_home / "bin/javac", "-proc:none", "-cp", class_path]
    else:
        compiler = [spark.java_home / "bin/java", "-XX:TieredStopAtLevel=1", "-cp", class_path]
        compiler += ["scala.tools.nsc.Main", "-usejavacp", "-nowarn", "-language:postfixOps"]
    classes = folder / "classes"
    classes.mkdir()
    subprocess.run([*compiler, "-encoding", "UTF-8", "-d", classes, *sources], check=True)
    return Path(shutil.make_archive(classes, "zip", classes)).rename(folder / "program.jar")


def _stock_sources(name, folder):
    """Writes a program's sources, with the changes that its `stock` keys ask for."""
    stock = PROGRAMS[name]["stock"]
    found = upload_of(name).glob(stock.get("sources", "**/*"))
    texts = {each.name: each.read_text() for each in found if each.suffix in (".scala", ".java")}
    for old, new in stock.get("replace", {}).items():
        assert any(old in text for text in texts.values()), f"{name} lacks {old}"
        texts = {file: text.replace(old, new) for file, text in texts.items()}
    for file, text in texts.items():
        (folder / file).write_text(text)
    return [folder / file for file in texts]


if __name__ == "__main__":
    for program in sys.argv[1:] or PROGRAMS:
        with tempfile.TemporaryDirectory() as temporary:
            expected_of(program).write_bytes(stock_answer(program, Path(temporary)))
