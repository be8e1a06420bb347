"""A jailed reader that some requests end."""

import pytest

from core.jobs.limits import Limits
from sandbox.errors import SandboxError
from worker.languages.jailed_reader import JailedReader

READER = """
import json, os, sys
def main():
    for count, request in enumerate(map(json.loads, sys.stdin)):
        if request == "fatal" or count == 2:
            os._exit(3)
        print(json.dumps(request.upper()), flush=True)
"""


@pytest.fixture
def reader(tmp_path):
    (tmp_path / "upper.py").write_text(READER)
    return JailedReader("upper", {"upper.py": tmp_path / "upper.py"}, Limits())


def test_only_a_request_that_ends_the_reader_by_itself_goes_unanswered(reader, local):
    answers = reader.answers(["a", "b", "c", "fatal", "d"], local)
    assert list(answers) == ["A", "B", "C", None, "D"]


def test_an_exception_in_the_reader_is_our_fault(reader, local):
    with pytest.raises(SandboxError, match="AttributeError"):
        list(reader.answers([1], local))
