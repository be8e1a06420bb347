"""One file in two roles is pointed out, unless jobs are usually written so."""

import pytest

from core.uploads.rules import UploadRules
from core.uploads.selection import Selection
from core.uploads.shared_roles import roles_with_one_file

FILES = {"a.py": b"1", "copy.py": b"1", "b.py": b"2", "empty.py": b"\n"}


@pytest.mark.parametrize(
    ("chosen", "is_a_slip"),
    [
        ({"mapper.py": "a.py", "reducer.py": "b.py"}, False),
        ({"mapper.py": "a.py", "reducer.py": "a.py"}, True),
        ({"mapper.py": "a.py", "reducer.py": "copy.py"}, True),
        ({"mapper.py": "a.py", "combiner.py": "copy.py"}, True),
        ({"reducer.py": "a.py", "combiner.py": "a.py"}, False),
        ({"map1.py": "a.py", "map2.py": "copy.py"}, False),
        ({"map1.py": "a.py", "map2.py": "a.py"}, True),
        ({"split.py": "a.py", "add.py": "copy.py"}, True),
        ({"mapper.py": "empty.py", "reducer.py": "empty.py"}, False),
    ],
)
def test_one_file_in_two_roles(chosen, is_a_slip):
    selection = Selection(UploadRules(list(chosen)), FILES, chosen, ignored=[])
    assert roles_with_one_file(selection) == ([list(chosen)] if is_a_slip else [])
