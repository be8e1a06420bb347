"""Holds Java to a problem's rules, by its tokens."""

from collections.abc import Collection, Sequence
from pathlib import Path

from core.uploads.languages import JAVA
from problems.manifest import Manifest
from sandbox.sandbox import Sandbox
from worker.languages.jailed_reader import package_files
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
    return check_compiled(JAVA, _inspector_files, files, scripts, manifest, sandbox)


def _inspector_files() -> dict[str, Path]:
    return package_files(JAILED, "jailed")
