"""`mapgrade submit` and `status`, against a real server and without Linux's modules."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.pipelines import ADD, CHAIN, SPLIT, counting_chain, counting_problem, scripts_of
from tests.support.portal import seed_data
from tests.support.problems import bundled, solution_files, write_files
from tests.support.server import ELSEWHERE, MAPGRADE, serving

WRONG = solution_files("word-count", "wrong_answer/last-word-missing")


@pytest.fixture(scope="module")
def mapgrade(tmp_path_factory):
    shaped = counting_problem(tmp_path_factory.mktemp("shaped"), f"[own_pipeline]\n{CHAIN}")
    problems = {"word-count": bundled("word-count"), "shaped": shaped}
    folder = seed_data(tmp_path_factory.mktemp("serve"), **problems)
    with serving(folder, MAPGRADE_ENGINE="local") as server:
        command = [MAPGRADE, "user", "token", "student@example.edu", "--data", server.data]
        token = subprocess.check_output(command, text=True).removesuffix("\n")
        assert token.isprintable()

        def run(*arguments, **changes):
            environment = (
                os.environ | {"MAPGRADE_URL": server.url, "MAPGRADE_TOKEN": token} | changes
            )
            command = [sys.executable, "-c", ELSEWHERE, *map(str, arguments)]
            return subprocess.run(command, env=environment, capture_output=True, text=True)

        yield run


def test_submit_waits_for_the_verdict_and_its_cause(mapgrade, tmp_path):
    others = write_files(tmp_path, {"spare.py": "1", "notes.pdf": ""})
    done = mapgrade("submit", "word-count", *WRONG, others)
    assert (done.returncode, done.stderr) == (1, "")
    assert "Not run: spare.py." in done.stdout
    assert "Ignored: notes.pdf (a PDF)." in done.stdout
    assert done.stdout.index("1 missing") < done.stdout.index("Only the last key's group is lost")


@pytest.mark.parametrize(
    "files",
    [
        counting_chain([1, 2, 3], counts_in=3),
        scripts_of('[[stage]]\nmapper = "a.py"\nreducer = "b.py"', a=SPLIT, b=ADD),
    ],
    ids=["a chain", "a pipeline.toml"],
)
def test_submit_sends_all_of_a_pipeline_that_the_student_shaped(mapgrade, files, tmp_path):
    done = mapgrade("submit", "shaped", write_files(tmp_path, files | {"spare.py": "1"}))
    assert (done.returncode, done.stderr) == (0, "")
    assert "Not run: spare.py." in done.stdout


def test_status_picks_up_where_no_wait_left_off(mapgrade):
    right = solution_files("word-count", "accepted/reference")
    queued = mapgrade("submit", "word-count", *right, "--no-wait", "--json")
    first = json.loads(queued.stdout)
    assert (queued.returncode, first["verdict"]) == (0, None)
    done = mapgrade("status", first["id"], "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["id"], report["verdict"]) == (0, first["id"], "accepted")


@pytest.mark.parametrize(
    ("arguments", "changes", "code", "words"),
    [
        (["submit", "wordcount", *WRONG], {}, 2, "Did you mean `word-count`"),
        (["submit", "word-count", *WRONG, "--assignment", "absent"], {}, 2, "Say which"),
        (["status", 999], {}, 2, "not yours to see"),
        (["status", 1], {"MAPGRADE_TOKEN": "mg_wrong"}, 2, "wrong or revoked"),
        (["status", 1], {"MAPGRADE_URL": ""}, 2, "Set MAPGRADE_URL"),
    ],
)
def test_refusals(arguments, changes, code, words, mapgrade):
    done = mapgrade(*arguments, **changes)
    assert done.returncode == code
    assert words in done.stderr
