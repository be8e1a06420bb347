"""Rewrites a solution so that a value which sits on a rounding tie shows in its output."""

import json
import re
from pathlib import Path

from core.uploads.mend import runnable
from core.uploads.notebooks import is_notebook, source_to_run
from worker.languages.language import Files

_ROUNDS = re.compile(rb"\bround\b|\.\d+[fF%]")
_WRAPPER = Path(__file__).with_name("jailed") / "nudged.py"


def with_rounding_nudged(files: Files, direction: int) -> Files | None:
    """Wraps every file, so that the modules which scripts import are nudged too."""
    sources = {name: source_to_run(name, content) for name, content in files.items()}
    if not any(map(_ROUNDS.search, sources.values())):
        return None
    wrapper = _WRAPPER.read_text(encoding="utf-8")
    wrapped = {}
    for name, source in sources.items():
        # The wrapper gets a namespace of its own, so that its names cannot clash with the script's.
        call = f"{wrapper}\nrun_nudged({runnable(source)!r}, path, {direction}, script)"
        code = f"exec({call!r}, {{'path': __file__, 'script': globals()}})"
        wrapped[name] = (_as_notebook(code) if is_notebook(name) else code).encode()
    return wrapped


def _as_notebook(code: str) -> str:
    return json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": code}]})
