"""A script may import any other file of its submission, and its rules follow it there."""

import pytest

from core.uploads.import_paths import combined
from core.uploads.modules import imported_files
from core.uploads.roles import match_roles
from problems.problem import REFERENCE
from tests.support.problems import (
    COPY,
    COPY_STAGE,
    SAMPLE,
    copy_problem,
    copy_scripts,
    faults_of,
    grade_with,
    script,
)
from worker.languages.python.checks.scripts import MAX_MODULES, check_scripts

GUARDED = "import sys\nX = 1\nif __name__ == '__main__': sys.stdout.write(sys.stdin.read())"


def submission(problem, files):
    """What the portal keeps of an upload."""
    files = {path: text.encode() if isinstance(text, str) else text for path, text in files.items()}
    chosen = match_roles(files, problem.manifest.roles).chosen
    chosen |= imported_files(files, chosen, problem.manifest.reserved_names)
    return {name: files[path] for name, path in chosen.items()}


@pytest.fixture
def graded(tmp_path, local):
    def grade(reducer, files, settings="", problem_files=None):
        problem = copy_problem(tmp_path, settings, files=problem_files)
        return grade_with(problem, submission(problem, copy_scripts("", reducer) | files), local)

    return grade


def places(report):
    return [(each.code, each.file, each.line) for each in report.findings]


def test_a_relative_import_with_a_fallback_is_no_fault(graded):
    either = "try:\n    from .util import X\nexcept ImportError:\n    from util import X"
    assert graded(either, {"util.py": "X = 1"}).verdict == "accepted"
    assert graded("from .util import X", {"util.py": "X = 1"}).verdict == "rejected"


def test_every_sort_of_own_file_under_a_top_folder(tmp_path, engine):
    reducer = """
        import util
        from BD_012_mapper import X
        from lib import text
        from plain.deep import Z
        assert (X, util.Y, text.W, Z) == (1, 2, 3, 4)
    """
    files = {
        "BD_012_mapper.py": script(GUARDED),
        "BD_012_reducer.py": script(reducer, COPY),
        "util.py": "from inner import Y",
        "inner.py": "Y = 2",
        "lib/__init__.py": "",
        "lib/text.py": "from . import sub\nfrom .sub.last import W",
        "lib/sub/__init__.py": "from ..first import V",
        "lib/sub/last.py": "W = 3",
        "lib/first.py": "V = 0",
        "plain/deep.py": "Z = 4",
        "notes.py": "not Python",
    }
    problem = copy_problem(tmp_path, '[rules]\nimports = ["sys"]')
    scripts = submission(problem, {f"Task 1/{path}": text for path, text in files.items()})
    report = grade_with(problem, scripts, engine)
    assert (report.verdict, report.findings) == ("accepted", ())
    assert "notes.py" not in scripts


def test_a_script_imports_another_role(graded):
    assert graded("from mapper import X", {"mapper.py": script(GUARDED)}).verdict == "accepted"


def test_each_stage_keeps_its_own_file_of_one_name(tmp_path, local):
    stages = '[[stage]]\nmapper = "mapper_1.py"\n[[stage]]\nmapper = "mapper_2.py"\nreducers = 1\n'
    problem = copy_problem(tmp_path, tables=stages + SAMPLE)
    files = {}
    for stage in (1, 2):
        files[f"stage{stage}/mapper.py"] = script(f"import util; util.only_{stage}()", COPY)
        files[f"stage{stage}/util.py"] = f"def only_{stage}(): pass"
    assert grade_with(problem, submission(problem, files), local).verdict == "accepted"

    files["stage2/util.py"] = "def only_2():\n    1 / 0"
    failure = grade_with(problem, submission(problem, files), local).datasets[0].failure
    assert (failure.script, failure.source) == ("for mapper_2.py/util.py", "1 / 0")


def test_a_crash_in_a_module_points_at_its_line(graded):
    report = graded("from lib.util import f; f()", {"lib/util.py": "def f():\n\n    int('x')"})
    failure = report.datasets[0].failure
    assert (failure.script, failure.line, failure.source) == ("lib/util.py", 3, "int('x')")


def test_only_a_file_that_is_really_imported_is_checked(graded):
    files = {"util.py": "x = = 1\r\n"}
    assert graded('"""\nimport util\n"""', files).verdict == "accepted"
    assert places(graded("import util", files)) == [
        ("line-endings", "util.py", 1),
        ("syntax", "util.py", 1),
    ]


def test_a_script_imported_by_its_uploaded_name_has_each_fault_once(tmp_path, local):
    files = {"a_mapper.py": script("import numpy"), "a_reducer.py": script("import a_mapper")}
    problem = copy_problem(tmp_path)
    report = grade_with(problem, submission(problem, files), local)
    assert places(report) == [("import", "mapper.py", 2)]


@pytest.mark.parametrize(
    ("reducer", "files", "missing"),
    [
        ("from util import cut", {}, "util.py"),
        ("from lib import a, b", {"lib/a.py": ""}, "lib/b.py"),
        ("import lib.b", {"lib/__init__.py": "a = 1"}, "lib/b.py"),
        ("import lib.a", {"lib/a.py": "from .b import c"}, "lib/b.py"),
    ],
)
def test_a_file_that_was_not_uploaded_is_asked_for(reducer, files, missing, graded):
    (finding,) = graded(reducer, files).findings
    assert missing in finding.message
    assert "upload it too" in finding.message.lower()


def test_a_known_package_is_not_asked_for(graded):
    (finding,) = graded("import numpy", {}).findings
    assert finding.code == "import"
    assert "upload" not in finding.message


STRICT_REDUCER = """
[rules.script."reducer.py"]
imports = ["sys", "heapq", "importlib"]
forbid = ["sorted", "sort", "sum", "heapq.nsmallest"]
"""


@pytest.mark.parametrize(
    ("reducer", "files", "place"),
    [
        ("import a", {"a.py": "import b", "b.py": "import json"}, ("import", "b.py", 1)),
        ("import a", {"a.py": "\norder = sorted"}, ("forbidden", "a.py", 2)),
        ("import mapper", {"mapper.py": script("import json")}, ("import", "mapper.py", 2)),
        ("import mapper", {"mapper.py": script("sorted([])")}, ("forbidden", "mapper.py", 2)),
        ("__import__('a')", {"a.py": "sorted([])"}, ("forbidden", "a.py", 1)),
        (
            "'import a'; exec(open('a.py').read())",
            {"a.py": "sorted([])"},
            ("forbidden", "a.py", 1),
        ),
        (
            "from lib import *",
            {"lib/__init__.py": "__all__ = ['a']", "lib/a.py": "import json"},
            ("import", "lib/a.py", 1),
        ),
        (
            "from lib import pick; pick(1, [])",
            {
                "lib/__init__.py": "from .a import pick",
                "lib/a.py": "from heapq import nsmallest as pick",
            },
            ("forbidden", "reducer.py", 2),
        ),
        (
            "import a; a.h.nsmallest(1, [])",
            {"a.py": "import heapq as h"},
            ("forbidden", "reducer.py", 2),
        ),
        (
            "from a import load; load('json')",
            {"a.py": "from importlib import import_module as load"},
            ("import", "reducer.py", 2),
        ),
        (
            "from itertools import groupby",
            {"itertools.py": "def groupby(): pass"},
            ("import", "reducer.py", 2),
        ),
    ],
)
def test_a_scripts_rules_hold_in_what_it_imports(reducer, files, place, graded):
    assert places(graded(reducer, files, STRICT_REDUCER)) == [place]


@pytest.mark.parametrize(
    "reducer",
    [
        "from a import sum; sum()",
        "from a import *; sum()",
        "import a; a.sum(); print(end=a.sorted)",
        "from a import Rows; Rows().sort()",
    ],
)
def test_a_modules_own_function_is_not_the_forbidden_one(reducer, graded):
    module = "sorted = ''\ndef sum(): pass\nclass Rows:\n    def sort(self): pass"
    assert graded(reducer, {"a.py": module}, STRICT_REDUCER).verdict == "accepted"


def test_a_script_that_is_not_imported_keeps_its_own_rules(graded):
    files = {"mapper.py": script("import a", COPY), "a.py": "import json; sorted([])", "b.py": ""}
    assert graded("import b", files, STRICT_REDUCER).verdict == "accepted"


def test_a_declared_helper_and_its_modules_keep_the_helpers_rules(graded):
    files = {"mine.py": "import json, a; sorted([])", "a.py": "import re"}
    report = graded("import mine", files, f'helpers = ["mine.py"]\n{STRICT_REDUCER}')
    assert (report.verdict, report.findings) == ("accepted", ())


def test_modules_may_import_each_other(graded):
    files = {
        "a.py": "from b import *\nimport b\nx = 1",
        "b.py": "import a\ndef f(): return a.b.a.x",
    }
    assert graded("import a; assert a.f() == 1", files).verdict == "accepted"


@pytest.mark.parametrize(
    ("reducer", "files"),
    [
        ("import random; random.choice('a')", {"random.py": "print('a try-out')"}),
        ("from string import digits", {"string.py": "import string\ndigits = string.digits; 1/0"}),
        (
            "from lib.a import mean; assert mean([2]) == 2",
            {"lib/a.py": "from statistics import mean", "lib/statistics.py": "def mean(x): pass"},
        ),
        ("from statistics import middle", {"statistics.py": "def middle(): pass"}),
        ("import statistics as s; s.middle()", {"statistics.py": "def middle(): pass"}),
    ],
)
def test_a_file_named_as_a_standard_module_is_used_only_if_meant(reducer, files, graded):
    assert graded(reducer, files).verdict == "accepted"


@pytest.mark.parametrize("own", ["given.py", "given/__init__.py", "for reducer.py/given.py"])
def test_no_own_file_hides_a_side_file(own, tmp_path, local):
    problem = copy_problem(tmp_path, 'side_files = ["given.py"]', files={"given.py": "X = 1"})
    scripts = copy_scripts("", "from given import X; assert X == 1") | {own: b"X = = 2"}
    assert own not in submission(problem, scripts)
    # A later version of a problem may add a side file that a stored submission already has.
    assert grade_with(problem, scripts, local).verdict == "accepted"


def test_a_supplied_script_has_the_instructors_modules_and_the_student_has_not(tmp_path, local):
    files = {
        f"{REFERENCE}/mapper.py": script("from util import SECRET", COPY),
        f"{REFERENCE}/util.py": "SECRET = 1",
    }
    stage = COPY_STAGE + 'supplied = ["mapper.py"]\n'
    problem = copy_problem(tmp_path, files=files, tables=stage + SAMPLE)
    reducer = script("import util; assert not hasattr(util, 'SECRET')", COPY)
    own = {"reducer.py": reducer, "util.py": "", "mapper.py": "1 / 0"}
    assert grade_with(problem, submission(problem, own), local).verdict == "accepted"

    own["reducer.py"] = script("import mapper")
    (finding,) = grade_with(problem, submission(problem, own), local).findings
    assert "the instructor's script" in finding.message


def test_a_problems_solutions_may_import_their_own_files(tmp_path, local):
    files = {}
    for folder, value in ((REFERENCE, "round(0.1)"), ("solutions/runtime_error/slip", "1 / 0")):
        solution = copy_scripts("from lib import util") | {"lib/util.py": f"X = {value}"}
        files |= {f"{folder}/{name}": text for name, text in solution.items()}
    assert faults_of(copy_problem(tmp_path, files=files), local) == []


def test_scripts_of_two_submissions_each_keep_their_own_modules(tmp_path, local):
    one = copy_scripts("from util import ONE") | {"util.py": b"ONE = 1"}
    other = copy_scripts("", "from mapper import X; from util import OTHER")
    other |= {"mapper.py": script(GUARDED), "util.py": b"OTHER = 1"}
    scripts = combined({"mapper.py": one, "reducer.py": other})
    assert grade_with(copy_problem(tmp_path), scripts, local).verdict == "accepted"


def test_too_much_imported_code_is_refused_unread(tmp_path):
    scripts = copy_scripts("import a") | {"a.py": b"#" * (MAX_MODULES + 1)}
    manifest = copy_problem(tmp_path).manifest
    (finding,) = check_scripts(scripts, manifest.roles, manifest, sandbox=None).findings
    assert "over 2 MB" in finding.message
