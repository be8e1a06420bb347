"""Holds Scala to a problem's rules, in a jail that is given tree-sitter and its grammar."""

from collections.abc import Collection, Sequence
from pathlib import Path

from core.uploads.languages import SCALA
from problems.manifest import Manifest
from sandbox.sandbox import Sandbox
from worker.languages.jailed_reader import grammar_files, package_files
from worker.languages.jvm_checks import check_compiled
from worker.languages.language import Checked, Files

JAILED = Path(__file__).with_name("jailed")


def check_sources(
    files: Files,
    scripts: Sequence[str],
    manifest: Manifest,
    sandbox: Sandbox,
    installed: Collection[str] = (),
) -> Checked:
    return check_compiled(SCALA, _inspector_files, files, scripts, manifest, sandbox)


def _inspector_files() -> dict[str, Path]:
    return package_files(JAILED, "jailed") | grammar_files("tree_sitter_scala")
