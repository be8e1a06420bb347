"""Has Java parsed in a jail, which is given tree-sitter and its grammar beside our reader."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from core.results.similarity import source_text
from sandbox.sandbox import Sandbox
from worker.languages.feature_reading import feature_reader, read_features
from worker.languages.jailed_reader import grammar_files, package_files
from worker.languages.java.checks import JAILED
from worker.similarity.features import LINES_PER_FILE, ScriptFeatures
from worker.similarity.scripts import Script, as_programs


def features_of_programs(
    reader_files: Callable[[], dict[str, Path]],
    scripts: Iterable[Script],
    sandbox: Sandbox,
    is_starter: bool = False,
    progress: Callable[[float], object] = lambda share: None,
) -> dict[Script, ScriptFeatures]:
    """Reads each distinct program's features, with the reader of Java or that of Scala.

    Starter code comes file by file, so it is also read as the one program that it may be.
    """

    def request_for(script: Script) -> object:
        texts = [script.text, *(module.text for module in script.modules)]
        return [list(map(source_text, texts)), is_starter, LINES_PER_FILE]

    if is_starter:
        scripts = list(scripts)
        files = {str(number): script.text for number, script in enumerate(scripts)}
        scripts += as_programs(files).values()
    reader = feature_reader("jailed.reader", reader_files())
    return read_features(scripts, reader, request_for, sandbox, progress)


def own_files(package: str) -> dict[str, Path]:
    """Lists the reader's files as those of a package in a jail, with what they import."""
    files = package_files(Path(__file__).with_name("jailed"), package)
    return files | package_files(JAILED, "worker/languages/java/jailed")


def _reader_files() -> dict[str, Path]:
    return own_files("jailed") | grammar_files("tree_sitter_java")


features_of = partial(features_of_programs, _reader_files)
