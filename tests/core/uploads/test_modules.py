"""Which uploaded files join a submission because its scripts import them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.uploads.import_paths import files_seen_by
from core.uploads.modules import imported_files


def found(code, others, script="top/m.py"):
    files = {script: code.encode()} | {path: path.encode() for path in others}
    return imported_files(files, {"mapper.py": script})


@pytest.mark.parametrize(
    "code",
    [
        "import util",
        "import sys, util as u",
        "import sys, \\\n    util",
        "from util import (a,\n    b)",
        "from util import*",
        "try: import util\nexcept ImportError: pass",
        "x = 1; import util",
        "\ufeffimport util\r\n",
        "import sys\rimport util\r",
        "exec('x = 1\\nimport util')",
        "name = 'util'\nimportlib.import_module(name)",
    ],
)
def test_each_way_to_import_brings_the_file(code):
    assert found(code, ["top/util.py", "top/other.py"]) == {"util.py": "top/util.py"}


@pytest.mark.parametrize("code", ["# import util", "util = 1", "from other import util"])
def test_a_mere_mention_does_not(code):
    assert found(code, ["top/util.py"]) == {}


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        (["util.py", "top/util.py", "top/old/util.py"], "top/util.py"),
        (["util.py", "else/util.py"], "util.py"),
        (["common/util.py"], "common/util.py"),
        (["one/util.py", "other/util.py"], None),
        (["top/util (1).py"], "top/util (1).py"),
        (["top/util (1).py", "top/util.py"], "top/util.py"),
        (["top/util.py.txt"], "top/util.py.txt"),
    ],
)
def test_the_nearest_file_is_taken_and_none_is_guessed(others, expected):
    assert found("import util", others).get("util.py") == expected


def test_only_the_imported_part_of_a_package_is_taken():
    package = [f"top/lib/{name}.py" for name in ("__init__", "a", "b", "c")]
    taken = found("from lib import (a,  # the first (of two)\n    b)", package)
    assert sorted(taken.values()) == package[:3]


def test_a_name_too_long_for_a_file_system_is_not_taken():
    assert found(f"import {'é' * 150}", [f"top/{'é' * 150}.py"]) == {}


MODULES = ["a", "b", "lib.a", "lib.b", "mapper", "reducer"]
PATHS = ["a.py", "b.py", "lib/__init__.py", "lib/a.py", "lib/b.py", "mapper.py", "reducer.py"]
IMPORTS = st.lists(st.sampled_from(MODULES), max_size=3)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(IMPORTS, st.booleans()), min_size=14, max_size=14))
def test_each_script_sees_its_own_folder_also_when_its_files_are_sent_again(contents):
    paths = [f"{folder}/{path}" for folder in ("one", "two") for path in PATHS]
    files = {
        path: "".join(f"import {name}\n" for name in imports).encode() + b"# %d" % ending
        for path, (imports, ending) in zip(paths, contents, strict=True)
    }
    chosen = {"m.py": "one/mapper.py", "r.py": "two/reducer.py"}
    kept = {name: files[path] for name, path in (chosen | imported_files(files, chosen)).items()}
    roles = {role: role for role in chosen}
    again = {name: kept[path] for name, path in (roles | imported_files(kept, roles)).items()}
    for role, path in chosen.items():
        alone = imported_files(files, {role: path})
        if b"import a\n" in files[path]:
            assert "a.py" in alone
        for submission in (kept, again):
            seen = files_seen_by(role, submission)
            assert all(submission[seen[name]] == files[alone[name]] for name in alone)
