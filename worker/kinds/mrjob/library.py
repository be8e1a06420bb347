"""Makes the package that a job's jail holds: the installed mrjob, with our adaptations."""

import functools
import importlib.metadata
import shutil
from pathlib import Path

from core.settings import Settings
from problems.kinds.mrjob.keys import MRJOB_VERSION
from sandbox.errors import SandboxError
from sandbox.runtimes.building import short_hash
from sandbox.runtimes.packages.package import Package
from sandbox.runtimes.packages.unpacking import read_package, writing_package
from sandbox.runtimes.python import Interpreter

_JAILED = Path(__file__).with_name("jailed")
_ADAPT = "\nfrom mrjob._mapgrade.launching import adapt\n\nadapt()\n"
# Bytecode for another Python, and parts that no task imports.
_LEFT_OUT = shutil.ignore_patterns("__pycache__", "examples", "tools")


def mrjob_package(python: Interpreter) -> Package:
    """Gives mrjob for a problem's Python. The first call copies and compiles it, offline."""
    pin = _pin()
    folder = Settings().cache / "packages" / f"{pin}-python{python.minor_version}"
    if not folder.exists():
        with writing_package(folder, "mrjob", pin, python) as files:
            shutil.copytree(_installed(), files / "mrjob", ignore=_LEFT_OUT)
            shutil.copytree(_JAILED, files / "mrjob/_mapgrade", ignore=_LEFT_OUT)
            with (files / "mrjob/__init__.py").open("a") as start:
                start.write(_ADAPT)
    return read_package(folder)


@functools.cache
def _pin() -> str:
    sources = [path.read_bytes() for path in sorted(_JAILED.glob("*.py"))]
    return f"mrjob-{MRJOB_VERSION}-{short_hash(*sources)}"


def _installed() -> Path:
    """Finds mrjob's folder without importing it, which Python 3.12 and later cannot do."""
    for found in importlib.metadata.distributions(name="mrjob"):
        if found.version == MRJOB_VERSION:
            return Path(str(found.locate_file("mrjob")))
    raise SandboxError(f"mrjob {MRJOB_VERSION} is missing: pip install mrjob=={MRJOB_VERSION}")
