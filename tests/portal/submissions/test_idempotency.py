"""An upload that is sent again, because its answer was lost, counts once."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.db.grading import Submission, Upload
from portal.submissions import rate
from tests.support.api import api_of, submit_by_api
from tests.support.assignments import assign, edit_assignment
from tests.support.scripts import RIGHT, UNCLEAR, WRONG
from tests.support.visitor import submission_at


def parts(files):
    return [("files", each) for each in files.items()]


def key_on_page(visitor):
    page = visitor.get(visitor.database.problem.url)
    return re.search(r'name="idempotency_key" value="([\w-]+)"', page.text)[1]


def by_form(visitor, key, files):
    path = f"{visitor.database.problem.url}/submit"
    return visitor.post(path, files=parts(files), idempotency_key=key)


def by_api(portal, api, key, files):
    return submit_by_api(api, portal.problem, files, headers={"Idempotency-Key": key})


def sender(portal, way):
    """A function that sends files under one key, and returns the submission's id or the status."""
    if way == "api":
        api = api_of(portal, "student")[0]

        def send(files):
            reply = by_api(portal, api, "key", files)
            return reply.json()["id"] if reply.status_code == 201 else reply.status_code
    else:
        student = portal.visitor("student")

        def send(files):
            reply = by_form(student, "key", files)
            return submission_at(reply).id if reply.is_success else reply.status_code

    return send


@pytest.mark.parametrize("way", ["form", "api"])
def test_a_repeat_gets_the_first_answer_whatever_has_run_out(way, portal, instructor, monkeypatch):
    assignment = assign(instructor)
    send = sender(portal, way)
    first_id = send(RIGHT)
    assert portal.ids(Submission) == [first_id]
    for terms in (
        {"attempt_limit": "1"},
        {"cool_down_minutes": "30"},
        {"due_at": "2020-01-02T00:00", "closes_at": "2020-01-02T00:00"},
    ):
        edit_assignment(instructor, assignment, **terms)
        assert portal.visitor("student").submit("copy", RIGHT).status_code == 409
        assert send(RIGHT) == first_id
    monkeypatch.setattr(rate, "MAX_PER_MINUTE", 1)
    assert send(dict(reversed(RIGHT.items()))) == first_id
    assert portal.count(Submission) == 1


@pytest.mark.parametrize("attempts", ["1", ""])
def test_two_at_once_make_one_submission(attempts, either_portal, monkeypatch):
    portal = either_portal
    assign(portal.visitor("instructor"), attempt_limit=attempts)
    both_are_admitted = threading.Barrier(2, timeout=60)
    put = portal.services.blobs.put

    def put_together(content):
        both_are_admitted.wait()
        return put(content)

    monkeypatch.setattr(portal.services.blobs, "put", put_together)
    ways = ["api"] if attempts else ["api", "form"]
    for number, way in enumerate(ways, 1):
        with ThreadPoolExecutor(2) as pool:
            sent = [pool.submit(sender(portal, way), RIGHT) for _ in range(2)]
        first, second = (each.result() for each in sent)
        assert first == second
        assert portal.get(Submission, first).idempotency_key
        assert (
            portal.visitor("student").get(portal.problem.url).text.count('class="item quiet"')
            == number
        )


def test_other_files_from_an_old_page_are_a_new_submission(portal, student):
    key = key_on_page(student)
    paths = [by_form(student, key, files).url.path for files in (WRONG, RIGHT, WRONG)]
    first, second = portal.submissions()
    assert paths == [first.url, second.url, first.url]


def test_the_same_files_from_a_new_page_are_a_new_submission(portal, student):
    paths = [by_form(student, key_on_page(student), RIGHT).url.path for _ in range(2)]
    first, second = portal.submissions()
    assert paths == [first.url, second.url]


def test_a_repeat_of_unclear_files_leads_to_their_question_or_its_answer(portal, student):
    key = key_on_page(student)
    files = UNCLEAR
    question = by_form(student, key, files).url.path
    assert by_form(student, key, files).url.path == question
    submission = submission_at(
        student.post(question, **{"mapper.py": "a.py", "reducer.py": "b.py"})
    )
    assert by_form(student, key, files).url.path == submission.url
    assert (portal.count(Upload), portal.count(Submission)) == (1, 1)


def test_an_api_key_belongs_to_one_person_and_one_upload(portal):
    api = api_of(portal, "student")[0]
    refused = by_api(portal, api, "key", {"a.pdf": b""})
    assert refused.status_code == 422  # a refusal does not use it up
    first_id = by_api(portal, api, "key", RIGHT).json()["id"]
    assert portal.ids(Submission) == [first_id]
    reused = by_api(portal, api, "key", WRONG)
    assert reused.status_code == 422
    assert (
        f"Idempotency-Key made submission {first_id}, with other files" in reused.json()["detail"]
    )
    second_id = by_api(portal, api_of(portal, "classmate")[0], "key", RIGHT).json()["id"]
    assert portal.ids(Submission) == [first_id, second_id]
    paths = api.get("/api/v1/openapi.json").json()["paths"]
    parameters = paths["/problems/{problem_id}/submissions"]["post"]["parameters"]
    assert ("Idempotency-Key", "header") in [(each["name"], each["in"]) for each in parameters]
