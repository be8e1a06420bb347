"""`problem new`, `check` and `submit` with a Java problem, and its package for offline checking."""

import json

import pytest

from problems.loader import load_folder
from tests.support.java_uploads import main_class, starter
from tests.support.portal import seed_data
from tests.support.problems import write_files
from tests.support.server import run_mapgrade, serving
from tests.support.slow import slow


@pytest.fixture
def project(tmp_path):
    files = {
        "src/FrequentWords (1).java": starter().reference["FrequentWords.java"],
        "src/App.java": main_class("App"),
    }
    return write_files(tmp_path / "project", files)


def test_a_new_java_problem_is_sound_and_check_asks_for_the_main(tmp_path, project):
    folder = tmp_path / "mine"
    assert run_mapgrade("problem", "new", folder, "--kind", "java").returncode == 0
    manifest = load_folder(folder).manifest
    assert (manifest.kind, manifest.title, len(manifest.seed)) == ("java", "Mine", 32)
    verified = run_mapgrade("problem", "verify", folder)
    assert verified.returncode == 0, verified.stdout

    asked = run_mapgrade("check", folder, project)
    assert asked.returncode == 2
    assert "App or FrequentWords? Say so by adding main=App" in asked.stderr


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--kind", "jav"], "There is no kind jav"),
        (["--kind", "java", "--from", "word-count"], "word-count is a streaming problem"),
    ],
)
def test_a_kind_that_cannot_be_made_is_refused(options, words, tmp_path):
    done = run_mapgrade("problem", "new", tmp_path / "mine", *options)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert words in done.stderr


@slow
def test_a_project_is_submitted_and_checked_offline(tmp_path, project):
    with serving(seed_data(tmp_path, words=starter()), MAPGRADE_ENGINE="local") as server:
        token = run_mapgrade("user", "token", "student@example.edu", "--data", server.data).stdout
        portal = {"MAPGRADE_URL": server.url, "MAPGRADE_TOKEN": token}
        sent = run_mapgrade("submit", "words", project, "main=FrequentWords", "--json", **portal)
        status = json.loads(sent.stdout)
        assert (status["verdict"], status["unused"]) == ("accepted", ["src/App.java"])
        assert status["ignored"] == []
        with server.client("student") as student:
            package = student.get(f"{server.course.problem_url('words')}/package").content
    (tmp_path / "words.zip").write_bytes(package)
    checked = run_mapgrade("check", tmp_path / "words.zip", project, "main=FrequentWords", "--json")
    report = json.loads(checked.stdout)
    assert report["verdict"] == "accepted"
    assert [each["name"] for each in report["datasets"]] == ["sample"]
