"""Fetches wheels with pip, from the index that pip is set up for. It runs none of their code."""

import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from core.jobs.limits import MB
from sandbox.errors import SandboxError
from sandbox.runtimes.packages.wheels import WheelPin
from sandbox.runtimes.python import Interpreter

MOST_WHEELS = 100
MOST_MB = 1000
MOST_SECONDS = 900

# Even with --only-binary, pip builds a dependency that a wheel names by its URL. A build needs a
# child process, so pip gets none. And it picks dependencies by the version of the Python that runs
# it, whatever --python-version says, so it is told that this is the problem's.
_PIP = """
import platform, runpy, sys
def refuse_children(event, _):
    if event == "subprocess.Popen":
        raise PermissionError("only wheels are taken, and nothing is built")
sys.addaudithook(refuse_children)
version = sys.argv.pop(1)
platform.python_version = lambda: version
platform.python_version_tuple = lambda: tuple(version.split("."))
runpy.run_module("pip", run_name="__main__", alter_sys=True)
"""
_ADDRESS = re.compile(r"\w+://\S+|host='[^']*'")
_NO_CONNECTION = ("Retrying (Retry(", "ConnectionError", "Max retries exceeded")


class PackageError(SandboxError):
    """Packages could not be fetched or unpacked. The message may be shown to an instructor."""


def download(requirements: Sequence[str], python: Interpreter, target: Path) -> list[WheelPin]:
    """Fetches the wheels of these packages and all that they need into an empty folder."""
    command = [sys.executable, "-P", "-c", _PIP, python.version, "download", "--quiet"]
    command += ["--only-binary=:all:", f"--python-version={python.version}", "--dest=."]
    command += ["--no-cache-dir", "--no-input", "--disable-pip-version-check", "--retries=2"]
    try:
        done = subprocess.run(
            [*command, "--", *requirements],
            cwd=target,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=MOST_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise PackageError(f"pip took over {MOST_SECONDS} s to fetch them. Try again.") from error
    if done.returncode != 0:
        raise PackageError(_explain(done.stderr, python))
    return _pinned(sorted(target.iterdir()))


def _pinned(wheels: Sequence[Path]) -> list[WheelPin]:
    if len(wheels) > MOST_WHEELS or sum(each.stat().st_size for each in wheels) > MOST_MB * MB:
        raise PackageError(
            f"With what they need, they are over {MOST_WHEELS} wheels or {MOST_MB} MB. Name fewer."
        )
    try:
        return [WheelPin.of(each) for each in wheels]
    except ValueError as error:
        raise PackageError(str(error)) from error


def _explain(stderr: str, python: Interpreter) -> str:
    """Words pip's failure, without the index's address, which may hold a secret."""
    if any(sign in stderr for sign in _NO_CONNECTION):
        return "pip could not reach its index. Look at this machine's network and pip's settings."
    if missing := re.search(r"No matching distribution found for (\S{1,100})", stderr):
        return f"pip's index has no wheel of `{missing[1]}` for Python {python.minor_version}."
    lines = stderr.strip().splitlines() or ["no reason"]
    reason = next((line for line in lines if line.startswith("ERROR: ")), lines[-1])
    return f"pip could not fetch them: {_ADDRESS.sub('...', reason.removeprefix('ERROR: '))[:300]}"
