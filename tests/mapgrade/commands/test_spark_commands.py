"""`problem new`, `check` and `submit` with a Spark problem, and its package for students."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from core.jobs.limits import MB
from problems.loader import load_folder
from tests.support.notebooks import code_cell, notebook, picture
from tests.support.portal import seed_data
from tests.support.problems import write_files
from tests.support.server import ELSEWHERE, run_mapgrade, serving
from tests.support.slow import slow
from tests.support.spark_uploads import scala_main, starter


@pytest.fixture
def project(tmp_path):
    code = starter().reference["busy_stations.py"].decode()
    files = {
        "stations (1).ipynb": notebook("!pip install pyspark", code_cell(code, [picture(21 * MB)])),
        "Other.scala": scala_main("Other"),
    }
    return write_files(tmp_path / "project", files)


@pytest.fixture
def new_problem(tmp_path):
    assert run_mapgrade("problem", "new", tmp_path / "mine", "--kind", "spark").returncode == 0
    return tmp_path / "mine"


def test_check_asks_which_program_to_run_on_a_new_problem(new_problem, project):
    manifest = load_folder(new_problem).manifest
    assert (manifest.kind, manifest.title, len(manifest.seed)) == ("spark", "Mine", 32)
    asked = run_mapgrade("check", new_problem, project)
    assert asked.returncode == 2
    assert "Other or stations (1).ipynb? Say so by adding main=Other" in asked.stderr


@slow
def test_a_new_problem_is_sound(new_problem):
    verified = run_mapgrade("problem", "verify", new_problem)
    assert verified.returncode == 0, verified.stdout


@slow
def test_a_notebook_is_submitted_from_any_machine_and_checked_offline(tmp_path, project):
    with serving(seed_data(tmp_path, trips=starter()), MAPGRADE_ENGINE="local") as server:
        token = run_mapgrade("user", "token", "student@example.edu", "--data", server.data).stdout
        portal = os.environ | {"MAPGRADE_URL": server.url, "MAPGRADE_TOKEN": token}
        words = ["submit", "trips", project, "main=stations", "--json"]
        sent = subprocess.check_output([sys.executable, "-c", ELSEWHERE, *words], env=portal)
        status = json.loads(sent)
        assert (status["verdict"], status["unused"]) == ("accepted", ["Other.scala"])
        assert "notebook-skipped" in [finding["code"] for finding in status["findings"]]
        with server.client("student") as student:
            package = student.get(f"{server.course.problem_url('trips')}/package").content
    (tmp_path / "trips.zip").write_bytes(package)
    with zipfile.ZipFile(tmp_path / "trips.zip") as copy:
        assert not [name for name in copy.namelist() if name.endswith(".py")]
    checked = run_mapgrade("check", tmp_path / "trips.zip", project, "main=stations", "--json")
    report = json.loads(checked.stdout)
    assert report["verdict"] == "accepted"
    assert [each["name"] for each in report["datasets"]] == ["sample"]
