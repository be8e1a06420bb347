"""Programs of many styles give the rows, and in the order, that they give on stock Hadoop."""

import json
import sys

import pytest

from problems.loader import load_folder
from tests.support.problems import grade_with, write_files
from tests.support.slow import slow
from tests.support.stock_mrjob import CORPUS, PROGRAMS, inline_rows, stock_rows
from tests.support.yarn.daemons import running_daemons

_NEED_NO_PACKAGE = [name for name in PROGRAMS if "packages" not in PROGRAMS[name]]
_FETCH_A_PACKAGE = [pytest.param(n, marks=slow) for n in PROGRAMS if n not in _NEED_NO_PACKAGE]
# Which mapper's part file comes first is Hadoop's to choose.
_IN_ANY_ORDER = ("map-only", "map-only-with-reducers")
needs_plain_mrjob = pytest.mark.skipif(sys.version_info >= (3, 12), reason="it needs distutils")


def graded(name, folder, engine, varies=False):
    program = PROGRAMS[name]
    data = CORPUS / "data"
    files = {p.relative_to(data): p.read_bytes() for p in data.rglob("*") if p.is_file()}
    inputs = ", ".join(f'{path.partition(".")[0]} = "{path}"' for path in program["inputs"])
    files["expected.txt"] = (CORPUS / name / "stock.txt").read_bytes()
    files["problem.toml"] = f"""
        kind = "mrjob"
        title = "Corpus"
        packages = {json.dumps(program.get("packages", []))}
        side_files = {json.dumps(program.get("side_files", []))}
        vary_schedules = {json.dumps(varies)}
        compare.order = "{"any" if name in _IN_ANY_ORDER else "exact"}"
        program.args = {json.dumps(program.get("args", []))}
        [[dataset]]
        name = "sample"
        visible = true
        input = {{ {inputs} }}
        expected = "expected.txt"
        """
    scripts = {path.name: path.read_bytes() for path in (CORPUS / name).glob("*.py")}
    return grade_with(load_folder(write_files(folder, files)), scripts, engine)


def assert_accepted(report):
    assert report.verdict == "accepted", (report.findings, report.datasets)
    assert "unused-method" not in [finding.code for finding in report.findings]


@pytest.mark.parametrize("name", [*_NEED_NO_PACKAGE, *_FETCH_A_PACKAGE])
def test_a_program_gives_stock_hadoops_rows(name, tmp_path, local):
    assert_accepted(graded(name, tmp_path, local))


@pytest.mark.parametrize(
    "name", [n if n == "own-comparator" else pytest.param(n, marks=slow) for n in PROGRAMS]
)
def test_it_does_so_on_the_hadoop_engine(name, tmp_path, hadoop):
    assert_accepted(graded(name, tmp_path, hadoop))


@slow
@pytest.mark.parametrize("name", PROGRAMS)
def test_it_does_so_under_other_schedules(name, tmp_path, local):
    assert_accepted(graded(name, tmp_path, local, varies=True))


@slow
@needs_plain_mrjob
@pytest.mark.parametrize("name", _NEED_NO_PACKAGE)
def test_the_stored_rows_are_stock_hadoops(name, tmp_path):
    stored = (CORPUS / name / "stock.txt").read_bytes()
    assert stored.strip()
    assert sorted(stock_rows(name, tmp_path).splitlines()) == sorted(stored.splitlines())


@needs_plain_mrjob
def test_the_inline_runner_fails_a_right_program_with_its_own_comparator(tmp_path):
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        inline_rows("own-comparator", tmp_path)


@slow
def test_programs_run_on_yarn(tmp_path):
    in_one_jvm = {
        "mapreduce.job.ubertask.enable": "true",
        "yarn.app.mapreduce.am.resource.mb": 2048,
    }
    (tmp_path / "yarn").mkdir()
    with running_daemons(tmp_path / "yarn") as daemons, daemons.engine(in_one_jvm) as engine:
        for name in ("own-comparator", "whole-files"):
            assert_accepted(graded(name, tmp_path / name, engine))
