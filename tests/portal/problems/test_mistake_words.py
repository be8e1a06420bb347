"""Holds the Mistakes page's sentences to the codes that the grader's source can give."""

import ast
import functools
from pathlib import Path

from core.course.admission import FREE_VERDICTS
from core.results.report import Verdict
from portal.problems.mistake_words import CAUSES, CHECKS, FAILURES, ON_HIDDEN_DATA, SENTENCES

ROOT = Path(__file__).parents[3]
ONLY_ON_THE_PAGE = {"unused-file", "ignored-file"}
"""These are added when a report is shown, and no run stores them."""
CODE_ARGUMENTS = {"hint": 0, "_hint": 0, "_variation": 1, "Variation": 1, "RefusedJobError": 1}
NAMED_OTHERWISE = {
    "worker/kinds/compiled/compile_errors.py": {"compile-error"},
    "worker/kinds/java/diagnosis/declarations.py": {"writable-out-of-step"},
    "worker/kinds/java/diagnosis/mismatches.py": {"type-mismatch"},
    "worker/kinds/mrjob/refusals.py": {"unsupported"},
    "worker/kinds/spark/schedules.py": {"partition-dependent"},
    "worker/languages/python/checks/text.py": {"bom", "line-endings", "shebang"},
    "worker/languages/python/checks/rules.py": {"import", "forbidden"},
}
"""Codes that reach a finding by way of a variable."""


def texts(nodes):
    constants = (each.value for each in nodes if isinstance(each, ast.Constant))
    return {
        each.partition("/")[0] for each in constants if isinstance(each, str) and " " not in each
    }


def codes_in(path):
    """The codes of a file's findings, of its calls for a hint, and of its table of hints."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    found = set()
    for call in (each for each in ast.walk(tree) if isinstance(each, ast.Call)):
        name = ast.unparse(call.func).rpartition(".")[2]
        if name in ("Finding", "Variation"):
            found |= texts(each.value for each in call.keywords if each.arg == "code")
        if name in CODE_ARGUMENTS:
            found |= texts(call.args[CODE_ARGUMENTS[name] :][:1])
    if path.name == "hints.py":
        for table in (each for each in ast.walk(tree) if isinstance(each, ast.Dict)):
            found |= {key for key in texts(table.keys) if "-" in key or key in SENTENCES}
    return found


@functools.cache
def every_code():
    folders = (
        "core/uploads",
        "problems/kinds",
        "worker/grading",
        "worker/kinds",
        "worker/languages",
    )
    paths = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    giving = [path for path in paths if {"similarity", "jailed"}.isdisjoint(path.parts[-4:])]
    return set().union(*map(codes_in, giving), *NAMED_OTHERWISE.values())


def test_every_code_has_a_sentence_and_every_sentence_a_code():
    assert every_code() - ONLY_ON_THE_PAGE == {*CHECKS, *CAUSES}
    for path, codes in NAMED_OTHERWISE.items():
        assert codes <= texts(ast.walk(ast.parse((ROOT / path).read_text(encoding="utf-8"))))


def test_every_failure_has_a_sentence_for_visible_and_for_hidden_data():
    unfailed = {Verdict.ACCEPTED, Verdict.SKIPPED, Verdict.CHECKS_PASSED, *FREE_VERDICTS}
    failures = set(Verdict) - unfailed
    assert set(FAILURES) == {start + each for each in failures for start in ("", ON_HIDDEN_DATA)}
    assert all(each.endswith(".") and " " in each for each in SENTENCES.values())
