"""The checks on a script's syntax, imports and forbidden constructs."""

import sys

import pytest

from problems.loader import parse_manifest
from tests.support.problems import (
    COPY_STAGE,
    SAMPLE,
    copy_problem,
    copy_scripts,
    grade_with,
    script,
)
from worker.languages.python.checks.jailed.inspector import inspect
from worker.languages.python.checks.scripts import check_scripts


@pytest.fixture
def check(local):
    def findings(code, settings='[rules]\nimports = ["sys"]'):
        manifest = parse_manifest(f'title = "T"\n{settings}\n{COPY_STAGE}{SAMPLE}'.encode())
        source = code if isinstance(code, bytes) else script(code)
        files = {"mapper.py": source, "reducer.py": script("")}
        return check_scripts(files, manifest.roles, manifest, local).findings

    return findings


@pytest.mark.parametrize(
    "code",
    [
        "import json",
        "import sys, json as j",
        "import json.decoder",
        "from json import loads",
        "from json import *",
        "def f(): import json",
        "x = 1; import json",
        "__import__('json')",
        "__import__(name='js' + 'on')",
        "load = __import__; load('json')",
        "__builtins__.__import__('json')",
        "getattr(__builtins__, '__import__')('json')",
        "__builtins__.__dict__['__import__']('json')",
        "import importlib; importlib.import_module('json')",
        "from importlib import import_module as im; im('json')",
        "import sys; sys.modules['json']",
        "import sys as s; s.modules.get('json')",
        "from sys import modules; modules['json']",
        "from sys import *; modules['json']",
        "exec('import json')",
        "code = 'from json ' + 'import loads'; exec(code)",
        "exec(compile('import json', 'x', 'exec'))",
        "eval('__import__(\"json\")')",
        "exec('exec(\"import json\")')",
    ],
)
def test_every_way_to_import_is_found(code, check):
    findings = check(code)
    assert {(each.code, each.file, each.line) for each in findings} == {("import", "mapper.py", 2)}
    assert any("`json` may not be imported" in each.message for each in findings)


@pytest.mark.parametrize(
    "code",
    ["__import__(input())", "import sys; list(sys.modules.values())", "exec('import ' + input())"],
)
def test_an_import_that_cannot_be_read_is_refused_only_under_a_list(code, check):
    (finding,) = check(code)
    assert "could import anything" in finding.message
    assert check(code, "") == ()


@pytest.mark.parametrize(
    "code",
    [
        "# import json",
        "print('import json')",
        '"""\nimport json\n"""',
        "important = 1; modules = {'json': 1}; modules['json']",
        "import sys\nfor line in sys.stdin: print(eval(line.strip()))",
        "from __future__ import annotations\nfrom sys import stdin",
        "import sys; sys.modules[__name__]",
        "x = '\\d'",
        "match 1:\n    case 1: pass",
        "a = b = 1\na = b\nb = a",
    ],
)
def test_innocent_code_passes(code, check):
    assert check(code) == ()


def test_the_standard_library_is_the_default(check):
    findings = check("import os.path, collections\nimport numpy as np\nfrom . import x", "")
    assert [(each.code, each.line) for each in findings] == [("import", 3), ("import", 4)]


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("print 'hello'", 2, "Missing parentheses"),
        ("if 1:\n\tx = 1\n        y = 2", 4, "Tabs and spaces"),
        ("if 1:\nx = 1", 3, "IndentationError"),
        ("return 1", 2, "outside function"),
        ("try: pass\nexcept* OSError: pass", 3, "needs Python 3.11"),
        ("x = {}; x[*x]", 2, "needs Python 3.11"),
        ('d = {}\nprint(f"{d["name"]}\\t1")', 3, "needs Python 3.12"),
        ("print(f\"{'\\t'.join([])}\")", 2, "needs Python 3.12"),
        ("type Row = list", 2, "needs Python 3.12"),
        (script("") + b"\n# caf\xe9\n", 3, "not UTF-8"),
        (script("") + b"x = 1\0\n", 2, "not UTF-8"),
    ],
)
def test_syntax_faults(code, line, words, check):
    (finding,) = check(code)
    assert (finding.code, finding.line) == ("syntax", line)
    assert words in finding.message


@pytest.mark.parametrize("code", ["x = {}; x[*x]", 'f"{f["a"]}"', "try: 1\nexcept* E: 1"])
def test_a_newer_python_standing_in_refuses_the_same(code):
    assert sys.version_info > (3, 11)
    facts = inspect(code.encode(), 10, [])
    assert facts.get("newer") or facts["syntax"]["newer"]


def test_everything_is_reported_at_once(check):
    findings = check(b"\xef\xbb\xbfimport json\r\nprint 'x'\r\n")
    assert [each.code for each in findings] == [
        "bom",
        "line-endings",
        "shebang",
        "syntax",
        "import",
    ]


@pytest.mark.parametrize(
    "code",
    [
        "x = " + "(" * 50_000 + ")" * 50_000,
        "x = " + "-" * 200_000 + "1",
        "x = " + "1+" * 100_000 + "1",
        "x = a" + ".b" * 100_000,
        "x = " + "lambda:" * 30_000 + "1",
    ],
    ids=["brackets", "signs", "sum", "attributes", "lambdas"],
)
def test_a_script_that_defeats_the_parser_is_rejected(code, check):
    assert [(each.code, each.file) for each in check(code)] == [("syntax", "mapper.py")]


def test_strings_that_double_cannot_exhaust_the_parser(check):
    doubling = "".join(f"s{n + 1} = s{n} + s{n}\n" for n in range(200))
    assert check(f"s0 = 'x'\n{doubling}exec(s9); exec(s200)") == ()


@pytest.mark.parametrize(
    ("code", "found"),
    [
        ("sorted([])", ["sorted"]),
        ("order = sorted", ["sorted"]),
        ("from builtins import sorted as s", []),
        ("from builtins import sorted as s; s([])", ["sorted"]),
        ("[].sort()", ["sort"]),
        ("list.sort", ["sort"]),
        ("while 0: pass", ["while"]),
        ("import heapq as h; h.nsmallest(1, [])", ["heapq.nsmallest"]),
        ("print('sorted while')  # sort", []),
        ("sum = 0; print(sum)", []),
        ("def sort(rows): return rows\nsort([])", []),
    ],
)
def test_forbidden_constructs(code, found, check):
    findings = check(
        code, '[rules]\nforbid = ["sorted", "sort", "sum", "while", "heapq.nsmallest"]'
    )
    assert [each.message.split("`")[1] for each in findings] == found


def test_a_missing_script_is_named_and_nothing_runs(tmp_path, local):
    report = grade_with(copy_problem(tmp_path), {"mapper.py": script("")}, local)
    assert (report.verdict, report.datasets[0].verdict) == ("rejected", "skipped")
    assert [(each.code, each.file) for each in report.findings] == [("missing-file", "reducer.py")]
    assert not report.mendable


def test_warnings_are_noted_and_the_script_is_graded_as_if_mended(tmp_path, engine):
    problem = copy_problem(tmp_path, '[rules]\nshebang = "warn"\nline_endings = "warn"')
    scripts = copy_scripts()
    scripts["mapper.py"] = scripts["mapper.py"].decode()[2:].replace("\n", "\r\n")
    scripts["mapper.py"] = f"#{scripts['mapper.py']}".encode("utf-16")
    report = grade_with(problem, scripts, engine)
    assert report.verdict == "accepted"
    assert [each.severity for each in report.findings] == ["warning"] * 3


@pytest.mark.parametrize(
    "code",
    [
        r'line.split("\t"',
        r'print name + "\t" + x',
        r'print(f"{{\"name\": \"{name}\", \"rate\": {x}}}"',
        r"""print(f'{{"name": "{d["k"]}"}}\t', f'{x}'""",
    ],
)
def test_an_ordinary_slip_is_not_blamed_on_the_version(code, check):
    (finding,) = check(code)
    assert "needs Python" not in finding.message


def test_half_a_surrogate_pair_is_only_a_bad_import(check):
    assert [each.code for each in check(r'__import__("\ud800")')] == ["import"]


def test_a_shebang_that_is_not_even_a_comment_is_one_fault(check):
    assert [each.code for each in check(b"!#/usr/bin/env python3\nx = 1\n")] == ["shebang"]


def test_an_empty_file_cannot_be_mended(check):
    assert [each.code for each in check(b"\n")] == ["shebang", "missing-file"]
