"""Running a submission's code on one's own lines."""

import gzip
from datetime import timedelta

import pytest

from core.db.assignments import Assignment
from core.db.base import now
from core.db.grading import CourseProblem, Run, Submission
from core.db.tryouts import Tryout
from core.db.work import Lane, WorkState
from portal.tryouts import queueing
from portal.tryouts.sample import FIRST_LINES, MAX_INPUT
from problems.loader import load_folder
from tests.support.assignments import assign
from tests.support.factories import make_graded_run, make_problem
from tests.support.folder_inputs import folder_problem
from tests.support.kind_samples import HIDDEN_MARKER, KIND_SAMPLES
from tests.support.pages import said, soup
from tests.support.portal import stored_blobs
from tests.support.problems import (
    COPY,
    COPY_STAGE,
    HIDDEN,
    SAMPLE,
    copy_problem,
    reference,
    script,
    write_files,
)
from tests.support.runtimes import pin
from tests.support.scripts import REJECTED, RIGHT
from tests.support.slow import slow
from tests.support.tryouts import answer_text, boxes, editor, output_of, start_tryout, tried
from worker.runtime.dispatch import next_row, pools_for
from worker.runtime.leases import claim
from worker.runtime.pinned_engine import installed_beside
from worker.runtime.sweeper import sweep


def graded(student, slug="copy", scripts=RIGHT):
    """A submission whose grading is over, to a problem whose datasets are made."""
    student.database.work(Lane.PUBLISHING)
    submission = student.hand_in(slug, scripts)
    make_graded_run(student.database, submission)
    return submission


def reducer(code):
    return {"code:reducer.py": script(code).decode()}


def test_code_is_tried_on_own_lines_at_no_attempt(either_portal):
    portal = either_portal
    student = portal.visitor("student")
    assign(portal.visitor("instructor"), attempt_limit="1")
    submission = graded(student)
    assert boxes(student.get(f"{submission.url}/edit"))["lines:input"] == "b\t2\na\t1\n"
    blobs = stored_blobs(portal)
    talking = reducer("import sys\nprint('a note', file=sys.stderr)\n" + COPY)
    page = tried(student, submission, talking | {"lines:input": "z\t<b>\r\ny\t8 9"})
    assert output_of(page) == ["y→8·9", "z→<b>"]
    assert "The stderr of reducer.py" in answer_text(page)
    assert "a note" in answer_text(page)
    assert boxes(page)["code:reducer.py"] == talking["code:reducer.py"]
    flow = student.get(soup(page).find("a", string="Follow a key")["href"], params={"key": "z"})
    assert len(soup(flow).select(".followed mark")) == 4
    assert (portal.count(Submission), portal.count(Run)) == (1, 1)
    assert stored_blobs(portal) == blobs


def test_the_answer_names_a_finding_a_crashs_line_and_a_short_limit(portal, student):
    submission = graded(student)
    rejected = tried(student, submission, reducer("import numpy"))
    assert "Rejected" in answer_text(rejected)
    assert "numpy" in answer_text(rejected)
    crashed = tried(student, submission, reducer("x = 0\n1 / x"))
    assert "ZeroDivisionError" in answer_text(crashed)
    link = soup(crashed).select_one("#tryout").find("a", string="reducer.py, line 3")
    assert link["href"].endswith(f"?tryout={portal.last(Tryout).id}&line=3#reducer.py")
    flood = tried(student, submission, reducer("while True: print('x' * 999)"))
    assert "Output limit" in answer_text(flood)
    assert "4 MB" in answer_text(flood)


@pytest.mark.parametrize(
    "kind",
    ["mrjob", pytest.param("java", marks=slow), pytest.param("spark", marks=slow)],
)
def test_every_kind_runs_on_own_lines_and_never_on_hidden_ones(portal, student, tmp_path, kind):
    sample = KIND_SAMPLES[kind]
    make_problem(portal, kind, load_folder(write_files(tmp_path / kind, sample.problem_files())))
    submission = graded(student, kind, sample.solution())
    page = tried(student, submission, {"lines:input": "kiwi\t21\r\n"})
    assert output_of(page) == ["kiwi→42"]
    assert "Data flow" in answer_text(page) or "Job 1" in answer_text(page)
    crashed = tried(student, submission, {"lines:input": "kiwi\tmany\r\n"})
    assert "{}, line {}".format(*sample.module) in answer_text(crashed)
    assert HIDDEN_MARKER not in page.text + crashed.text


def test_no_reference_checker_or_validator_sees_the_lines(portal, student, tmp_path):
    tells = "import sys\nprint('ORACLE'); sys.exit('ORACLE')"
    files = {**reference(tells), "judge.py": script(tells), "secret.txt": "MARKER\n"}
    settings = 'validator = "judge.py"'
    problem = copy_problem(
        tmp_path / "p", settings, files=files, tables=COPY_STAGE + HIDDEN + SAMPLE
    )
    make_problem(portal, "guarded", problem)
    submission = graded(student, "guarded")
    page = tried(student, submission, {"lines:input": "mine\t1"})
    assert output_of(page) == ["mine→1"]

    assert "ORACLE" not in page.text
    assert "MARKER" not in page.text


def test_a_supplied_script_runs_only_on_the_sample_and_shows_no_source(portal, student, tmp_path):
    stage = COPY_STAGE + 'supplied = ["reducer.py"]\n'
    secret = "import sys\nprint('SECRET', file=sys.stderr)\n" + (
        "for row in sys.stdin: print(row.split()[0], int(row.split()[1]), sep='\\t')  # SECRET"
    )
    problem = copy_problem(tmp_path / "p", files=reference(secret), tables=stage + SAMPLE)
    make_problem(portal, "half", problem)
    submission = graded(student, "half", {"mapper.py": RIGHT["mapper.py"]})
    page = tried(student, submission, {"lines:input": "mine\t5"})
    assert output_of(page) == ["a→1", "b→2"]
    assert soup(page).find("textarea", {"name": "lines:input"}).has_attr("readonly")
    crashed = tried(student, submission, {"code:mapper.py": script("print('a b')").decode()})
    assert "This script is the instructor's" in answer_text(crashed)
    assert "SECRET" not in page.text + crashed.text


def test_a_problem_with_only_hidden_data_cannot_be_tried(portal, student, tmp_path):
    files = {"secret.txt": "MARKER\n"}
    make_problem(
        portal, "dark", copy_problem(tmp_path / "p", files=files, tables=COPY_STAGE + HIDDEN)
    )
    submission = graded(student, "dark")
    assert "MARKER" not in student.get(f"{submission.url}/edit").text
    refused = student.post(f"{submission.url}/tryouts")
    assert refused.status_code == 409
    assert "Every dataset of this problem is hidden" in refused.text
    assert not portal.count(Tryout)


def test_a_large_packed_sample_gives_its_first_lines(portal, student, tmp_path):
    rows = "".join(f"café{at:05}\t1\n" for at in range(3000))
    files = {"in.txt.gz": gzip.compress(rows.encode("latin-1"))}
    tables = COPY_STAGE + SAMPLE.replace("in.txt", "in.txt.gz")
    make_problem(portal, "packed", copy_problem(tmp_path / "p", files=files, tables=tables))
    page = tried(student, graded(student, "packed"))
    assert boxes(page)["lines:input"].splitlines() == rows.splitlines()[:FIRST_LINES]
    assert f"{FIRST_LINES} lines" in answer_text(page)


def test_a_folder_has_a_box_for_each_file(portal, student, tmp_path):
    parts = {"one.txt": "a\t1\n", "two.txt": "b\t2\n"}
    make_problem(portal, "parts", folder_problem(tmp_path / "p", parts))
    submission = graded(student, "parts")
    page = tried(student, submission, {"lines:input:one.txt": "c\t3"})
    assert output_of(page) == ["b→2", "c→3"]


def test_the_terms_say_when_code_can_be_tried(portal, student, instructor):
    assign(instructor, attempt_limit="1", cool_down_minutes="60")
    submission = graded(student)
    form = editor(student, submission, "tryouts")

    def refusal(**terms):
        portal.change(Assignment, **terms)
        answer = form.send()
        return said(answer, "alert") if answer.status_code == 409 else None

    def window(start, end):
        return [f"{(now() + timedelta(hours=at)).isoformat()}" for at in (start, end)]

    assert refusal(title="Out of attempts") is None
    assert "only within its set windows" in refusal(windows=["/".join(window(1, 2))])
    assert refusal(windows=["/".join(window(-2, -1))]) is None
    portal.change(Run, verdict="time_limit", visible_verdict="time_limit")
    assert "while you are paused" in refusal(windows=[], pause_after=1, pause_minutes=60)
    assert refusal(closes_at=now() - timedelta(minutes=1)) is None
    portal.change(CourseProblem, is_open=False)
    assert "withdrawn" in refusal(title="Withdrawn")


def test_a_person_has_one_tryout_at_a_time_within_a_rate(portal, student, monkeypatch):
    submission = graded(student)
    form = editor(student, submission, "tryouts")
    form.send({"lines:input": "first"})
    form.send({"lines:input": "second"})
    assert portal.count(Tryout) == 1
    claim(portal.services, Tryout, portal.last(Tryout).id, Lane.TRYOUT)

    def refusal():
        refused = form.send({"lines:input": "third"})
        assert refused.status_code == 429
        assert form.on(refused)["lines:input"] == "third"
        return said(refused, "alert")

    assert "still running" in refusal()
    portal.change(Tryout, state=WorkState.DONE, seconds=60 * queueing.MAX_MINUTES_PER_HOUR)
    assert "in the last hour" in refusal()
    last = portal.last(Tryout)
    same = {key: getattr(last, key) for key in ("owner", "state", "submission_id", "version_id")}
    soon = now()
    monkeypatch.setattr(queueing, "now", lambda: soon)  # recent, however slow the test is
    portal.add(*(Tryout(**same, created_at=soon) for _ in range(queueing.MAX_PER_MINUTE)))
    assert "in a minute" in refusal()


def test_too_many_lines_are_refused_in_the_page(portal, student):
    form = editor(student, graded(student), "tryouts")
    refused = form.send({"lines:input": "a" * (MAX_INPUT + 1)}, headers={"HX-Request": "true"})
    assert "over 64 KB" in answer_text(refused)
    assert not portal.count(Tryout)


def test_grading_goes_first_and_a_tryout_waits_for_its_runtime(portal, student):
    start_tryout(student, graded(student))
    portal.visitor("classmate").hand_in("copy", REJECTED)
    assert next_row(portal.services, [Lane.TRYOUT]) is None
    portal.work(Lane.SAMPLE)
    assert next_row(portal.services, [Lane.TRYOUT], installed_beside("local")).table is Tryout
    pin(portal, "local", "3.99")
    assert next_row(portal.services, [Lane.TRYOUT], installed_beside("local")) is None


def test_tryouts_leave_cores_to_large_datasets(either_portal):
    portal = either_portal
    visitors = [portal.visitor(who) for who in ("student", "classmate")]
    for visitor in visitors:
        start_tryout(visitor, graded(visitor))
    large = visitors[0].hand_in("copy", RIGHT)
    portal.claim(large).release(lane=Lane.LARGE)
    grading = portal.claim(large, Lane.LARGE)
    claim(portal.services, *next_row(portal.services, [Lane.TRYOUT]))
    assert next_row(portal.services, [Lane.TRYOUT]) is None
    grading.finish()
    assert next_row(portal.services, [Lane.TRYOUT]).table is Tryout


def test_tryouts_need_no_slots_and_no_lane_option_of_their_own():
    others = set(Lane) - {Lane.TRYOUT}
    assert pools_for(others) == pools_for(set(Lane))
    assert [pool.lanes for pool in pools_for(["diagnosis"])] == [(Lane.DIAGNOSIS, Lane.TRYOUT)]
    assert [pool.lanes for pool in pools_for(["sample"])] == [(Lane.SAMPLE,)]
    assert [pool.lanes for pool in pools_for(["tryout"])] == [(Lane.TRYOUT,)]


def test_a_fault_of_ours_ends_a_tryout_at_once(portal, student):
    waiting = start_tryout(student, graded(student))
    assert "Tryouts are stopped" in answer_text(waiting)  # no worker has a heartbeat here
    claim(portal.services, Tryout, portal.last(Tryout).id, Lane.TRYOUT).fault("the disk")
    page = student.get(str(waiting.url))
    assert "failed on our side" in answer_text(page)
    assert "the disk" not in page.text


def test_a_tryout_is_its_owners_alone_and_is_deleted(portal, student, instructor):
    submission = graded(student)
    page = tried(student, submission, {"lines:input": "private\t1"})
    address = f"{submission.url}/tryouts/{portal.last(Tryout).id}"
    assert "private" in student.get(address).text
    assert "private" not in instructor.get(address).text + instructor.get(str(page.url)).text
    assert instructor.get(f"{address}/flow").status_code == 410
    sweep(portal.services)
    assert portal.count(Tryout) == 1
    portal.change(Tryout, created_at=now() - timedelta(minutes=61))
    sweep(portal.services)
    assert not portal.count(Tryout)
    assert "no longer kept" in answer_text(student.get(str(page.url)))


def test_only_the_latest_tryouts_keep_their_code(portal, student):
    submission = graded(student)
    form = editor(student, submission, "tryouts")
    for number in range(queueing.ANSWERS_KEPT + 1):
        form.send({"lines:input": str(number)})
        portal.change(Tryout, state=WorkState.DONE)
    assert portal.ids(Tryout, request=None) == portal.ids(Tryout)[:1]
