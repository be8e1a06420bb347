"""A file that the sandbox needs by name is missed at once."""

import re

import pytest

from sandbox.errors import SandboxError
from sandbox.jail.source import required_files
from tests.support.problems import write_files


@pytest.fixture
def folder(tmp_path):
    return write_files(tmp_path, dict.fromkeys(["b.py", "a.py", "Main.java", "notes.txt"], ""))


def test_files_are_listed_pattern_by_pattern_and_by_name(folder):
    found = required_files(folder, "*.py", "Main.java")
    assert found == [folder / "a.py", folder / "b.py", folder / "Main.java"]


@pytest.mark.parametrize("missing", ["moved.py", "*.jar", "gone/*.py"])
def test_a_pattern_that_matches_nothing_is_named_though_others_match(missing, folder):
    with pytest.raises(SandboxError, match=re.escape(f"needs {folder / missing}, which does not")):
        required_files(folder, "*.py", missing)
