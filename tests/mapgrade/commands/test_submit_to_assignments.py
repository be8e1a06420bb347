"""`mapgrade submit` asks before a slip, and says what a submission means for the mark."""

import os
import pty
import subprocess

import pytest
from typer.testing import CliRunner

from core.db.grading import Submission, Upload
from mapgrade.cli import app_for
from tests.support.api import api_of
from tests.support.browser.in_process import reachable
from tests.support.factories import make_assignment, make_item
from tests.support.own_work import after, graded
from tests.support.problems import write_files
from tests.support.rubrics import make_marking, make_rubric, release, ticks_of
from tests.support.scripts import DISTINCT
from tests.support.server import MAPGRADE


@pytest.fixture
def item(portal, monkeypatch):
    """A problem that is one day overdue, in a portal that the client can reach."""
    terms = {"due_at": after(hours=-3), "late_percent": 20, "attempt_limit": 5}
    with reachable(portal) as server:
        monkeypatch.setenv("MAPGRADE_URL", server.url)
        monkeypatch.setenv("MAPGRADE_TOKEN", api_of(portal, "student")[1])
        yield make_item(portal, make_assignment(portal, **terms))


def printed(*words):
    done = CliRunner().invoke(app_for(), list(map(str, words)))
    assert done.exit_code == 0, done.output
    return " ".join(done.stdout.split())


def at_a_terminal(typed, *words):
    """Runs the command on a real terminal, and gives its exit code and all that it showed."""
    ours, theirs = pty.openpty()
    os.write(ours, typed.encode())
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    code = subprocess.run([MAPGRADE, *words], timeout=120, **streams).returncode
    os.write(theirs, b"\0")
    shown = b""
    while not shown.endswith(b"\0"):
        shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    return code, " ".join(shown.decode().split())


def test_submit_prints_the_mark_with_its_parts_lateness_and_attempts_left(portal, item):
    rubric = make_rubric(portal, item)
    submission = graded(portal, item)
    make_marking(portal, item, submission, ticks=ticks_of(rubric, "No combiner"))
    before = printed("status", submission.id)
    assert "This submission scores 8 of 10. It is 1 day late, which takes 20% off." in before
    assert "Your mark for this problem: 8 of 10 before marks by hand" in before
    assert before.endswith("4 attempts left.")
    assert "Design" not in before
    release(portal, item)
    released = printed("status", submission.id)
    for words in ("this problem: 11.2 of 18", "10 of 10", "Design 4 of 5", "Style 0 of 3", "-2.8"):
        assert words in released


def test_submit_asks_a_person_before_a_repeat_and_never_a_script(portal, item, tmp_path):
    earlier = graded(portal, item)
    command = ["submit", "copy", write_files(tmp_path / "work", DISTINCT), "--no-wait"]
    code, shown = at_a_terminal("\n", *command)
    assert f"the very same files that you sent as #{earlier.id}" in shown
    assert (code, portal.count(Submission)) == (2, 1)

    code, shown = at_a_terminal("y\n", *command)
    assert (code, "3 attempts left." in shown) == (0, True)
    (confirmed,) = portal.all(Upload, submission_id=portal.ids(Submission)[-1])
    assert portal.get(Submission, confirmed.submission_id).created_at == confirmed.created_at

    assert printed(*command).endswith("It is 1 day late, which takes 20% off. 2 attempts left.")
