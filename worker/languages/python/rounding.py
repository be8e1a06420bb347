"""Rewrites a solution so that a value which sits on a rounding tie shows in its output."""

import re
from pathlib import Path

from core.uploads.mend import runnable
from worker.languages.language import Files

_ROUNDS = re.compile(rb"\bround\b|\.\d+[fF%]")
_WRAPPER = Path(__file__).with_name("jailed") / "nudged.py"


def with_rounding_nudged(files: Files, direction: int) -> Files | None:
    """Wraps every file, so that the modules which scripts import are nudged too."""
    if not any(map(_ROUNDS.search, files.values())):
        return None
    wrapper = _WRAPPER.read_text(encoding="utf-8")
    wrapped = {}
    for name, source in files.items():
        # The wrapper gets a namespace of its own, so that its names cannot clash with the script's.
        call = f"{wrapper}\nrun_nudged({runnable(source)!r}, path, {direction}, script)"
        wrapped[name] = f"exec({call!r}, {{'path': __file__, 'script': globals()}})".encode()
    return wrapped
