"""Holds files to the rules of a Spark problem, with no Spark."""

import json

from core.uploads.submitted import language_of_submission
from problems.loader import parse_manifest
from worker.languages.table import LANGUAGES


def findings_in(files, sandbox, installed=(), **rules):
    """Checks files, given as text or bytes, of which the first is the main one."""
    lines = [f"rules.{key} = {json.dumps(value)}" for key, value in rules.items()]
    manifest = parse_manifest("\n".join(['title = "T"', 'kind = "spark"', *lines]).encode())
    files = {name: t.encode() if isinstance(t, str) else t for name, t in files.items()}
    language = LANGUAGES[language_of_submission(files).name]
    return language.check(files, list(files)[:1], manifest, sandbox, installed).findings
