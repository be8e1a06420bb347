"""Uploading through the API, and reading a submission's status."""

from core.db.grading import Diagnosis
from core.db.work import Lane
from tests.support.api import api_of, submit_by_api
from tests.support.handles import SubmissionHandle
from tests.support.pages import heading
from tests.support.problems import (
    copy_scripts,
)


def test_the_verdict_comes_before_the_diagnosis(portal):
    api, _ = api_of(portal, "student")
    assert [each["slug"] for each in api.get("/api/v1/problems").json()] == ["copy"]
    created = submit_by_api(api, portal.problem, copy_scripts(reducer="print('key value')"))
    assert created.status_code == 201
    assert created.json()["state"] == "queued"
    assert created.json()["verdict"] is None

    submission = SubmissionHandle(created.json()["id"])
    portal.work(Lane.SAMPLE)
    status = api.get(submission.api_url).json()
    assert status["state"] == "diagnosing"
    assert status["verdict"] == "wrong_answer"
    assert status["findings"] == []
    assert heading(portal.visitor("student").get(submission.url)) == "Wrong answer"
    portal.work()
    status = api.get(submission.api_url).json()
    assert (status["state"], status["findings"][0]["code"]) == ("done", "extra-output")


def test_an_accepted_submission_is_not_diagnosed(portal):
    submission = portal.visitor("student").hand_in("copy", copy_scripts())
    portal.work()
    assert (portal.run_of(submission).verdict, portal.count(Diagnosis)) == ("accepted", 0)


def test_a_cookie_does_not_open_the_api_nor_a_token_anothers_work(portal):
    student = portal.visitor("student")
    submission = student.hand_in("copy", copy_scripts())
    assert student.get(submission.api_url).status_code == 401
    assert api_of(portal, "classmate")[0].get(submission.api_url).status_code == 404
    assert (
        submit_by_api(api_of(portal, "outsider")[0], portal.problem, copy_scripts()).status_code
        == 404
    )
