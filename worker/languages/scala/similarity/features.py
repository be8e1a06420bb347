"""Has Scala parsed in a jail, where it is put into Python's syntax and traced as Python is."""

from functools import partial
from pathlib import Path

from worker.languages.jailed_reader import grammar_files, package_files
from worker.languages.java.similarity import features as java
from worker.languages.python.similarity import features as python
from worker.languages.scala.checks import JAILED


def _reader_files() -> dict[str, Path]:
    files = package_files(Path(__file__).with_name("jailed"), "jailed")
    files |= package_files(JAILED, "worker/languages/scala/jailed")
    files |= java.own_files("worker/languages/java/similarity/jailed")
    files |= python.own_files("worker/languages/python/similarity/jailed")
    return files | grammar_files("tree_sitter_scala")


features_of = partial(java.features_of_programs, _reader_files)
