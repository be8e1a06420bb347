import io
import re
import zipfile

import pytest
from sqlalchemy import select

from core.db.grading import Diagnosis
from core.db.people import ApiToken
from core.db.work import Lane
from problems.loader import load_folder
from tests.support.api import api_of, submit_by_api
from tests.support.factories import make_problem
from tests.support.handles import SubmissionHandle
from tests.support.pages import heading
from tests.support.problems import (
    COPY,
    SAMPLE,
    bundled,
    copy_problem,
    copy_scripts,
    grade_with,
    write_files,
)
from tests.support.visitor import PASSWORD


def test_the_verdict_comes_before_the_diagnosis(portal):
    api, _ = api_of(portal, "student")
    assert [each["slug"] for each in api.get("/api/v1/problems").json()] == ["copy"]
    created = submit_by_api(api, portal.problem, copy_scripts(reducer="print('key value')"))
    assert (created.status_code, created.json()["state"], created.json()["verdict"]) == (
        201,
        "queued",
        None,
    )

    submission = SubmissionHandle(created.json()["id"])
    portal.work(Lane.SAMPLE)
    status = api.get(submission.api_url).json()
    assert (status["state"], status["verdict"], status["findings"]) == (
        "diagnosing",
        "wrong_answer",
        [],
    )
    assert heading(portal.visitor("student").get(submission.url)) == "Wrong answer"
    portal.work()
    status = api.get(submission.api_url).json()
    assert (status["state"], status["findings"][0]["code"]) == ("done", "extra-output")


def test_an_accepted_submission_is_not_diagnosed(portal):
    submission = portal.visitor("student").hand_in("copy", copy_scripts())
    portal.work()
    assert (portal.run_of(submission).verdict, portal.count(Diagnosis)) == ("accepted", 0)


def test_a_token_is_stored_as_a_hash_and_can_be_revoked_only_by_its_owner(portal):
    api, token = api_of(portal, "student")
    with portal.services.session() as db:
        assert token not in db.scalar(select(ApiToken.token_hash))
    portal.visitor("classmate").post(f"/account/tokens/{portal.first(ApiToken).id}/revoke")
    assert api.get("/api/v1/problems").status_code == 200
    portal.visitor("student").post(f"/account/tokens/{portal.first(ApiToken).id}/revoke")
    assert api.get("/api/v1/problems").status_code == 401


def test_a_new_password_revokes_tokens(portal):
    api, _ = api_of(portal, "student")
    portal.visitor("student").post("/account/password", current=PASSWORD, password="x" * 10)
    assert api.get("/api/v1/problems").status_code == 401


def test_a_cookie_does_not_open_the_api_nor_a_token_anothers_work(portal):
    student = portal.visitor("student")
    submission = student.hand_in("copy", copy_scripts())
    assert student.get(submission.api_url).status_code == 401
    assert api_of(portal, "classmate")[0].get(submission.api_url).status_code == 404
    assert (
        submit_by_api(api_of(portal, "outsider")[0], portal.problem, copy_scripts()).status_code
        == 404
    )


LEAKS = {
    "stdout": "print(row, 'again')",
    "stderr": "print(row, file=sys.stderr); exit(2)",
    "exception text": "raise ValueError(row)",
    "exception class": "raise type(row, (Exception,), {})()",
    "counter": "print(f'reporter:counter:{row},{row},1', file=sys.stderr)",
    "status": "print(f'reporter:status:{row}', file=sys.stderr)",
}


def test_a_marker_in_hidden_data_reaches_no_page_download_or_reply(portal):
    student, (api, _) = portal.visitor("student"), api_of(portal, "student")
    submissions = {}
    for way, leak in LEAKS.items():
        echo = f"""
            import sys
            for row in map(str.strip, sys.stdin):
                if "M" in row: {leak}
                print(row)
        """
        submissions[way] = student.hand_in("copy", copy_scripts(echo, echo))
    portal.work()
    assert "MARKER" in portal.visitor("instructor").get(submissions["exception text"].url).text

    # Every link from every page that the student can reach, and every API reply.
    submission = submissions["stdout"]
    seen, waiting = {}, ["/", f"{submission.url}/progress", f"{submission.url}/flow?key=ARKE"]
    while waiting:
        path = waiting.pop()
        if path not in seen:
            seen[path] = page = student.get(path)
            links = (
                re.findall(r'href="(/[^"#]*)', page.text)
                if "html" in page.headers["content-type"]
                else []
            )
            waiting += [link.replace("&amp;", "&") for link in links]
    api_paths = ["/api/v1/problems", f"{portal.problem.api_url}/package"]
    for path in api_paths + [each.api_url for each in submissions.values()]:
        seen[path] = api.get(path)
    assert len(seen) > 50
    for path, reply in seen.items():
        assert reply.status_code == 200, path
        assert b"MARKER" not in unpacked(reply), path


def unpacked(reply):
    if reply.headers["content-type"] != "application/zip":
        return reply.content
    with zipfile.ZipFile(io.BytesIO(reply.content)) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def downloaded(portal, slug, folder):
    portal.work()
    content = portal.visitor("student").get(f"{portal.course.problem_url(slug)}/package").content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return write_files(folder, {name: archive.read(name) for name in archive.namelist()}) / slug


@pytest.mark.parametrize("slug", ["movielens-favourites", "pagerank"])
def test_a_downloaded_problem_grades_offline_and_holds_nothing_secret(
    slug, portal, tmp_path, local
):
    make_problem(portal, slug, bundled(slug))
    offline = load_folder(downloaded(portal, slug, tmp_path / "download"))
    assert [name for name in offline.files if name.endswith(".py") or "hidden" in name] == []
    assert ([each.name for each in offline.manifest.dataset], offline.manifest.seed) == (
        ["sample", "large"],
        "",
    )
    assert (
        grade_with(offline.with_only(["sample"]), bundled(slug).reference, local).verdict
        == "accepted"
    )


def test_a_supplied_script_is_not_in_the_download(portal, tmp_path):
    tables = '[[stage]]\nmapper = "m.py"\nreducer = "r.py"\nsupplied = ["r.py"]\n' + SAMPLE
    files = {"solutions/accepted/reference/r.py": COPY}
    make_problem(portal, "ours", copy_problem(tmp_path / "ours", files=files, tables=tables))
    folder = downloaded(portal, "ours", tmp_path / "download")
    assert sorted(path.name for path in folder.rglob("*.*")) == ["expected.txt", "in.txt"]


def test_staff_see_who_shares_a_mistake(portal):
    for who, extra in (
        ("student", "a header"),
        ("student", "a header"),
        ("classmate", "a header"),
        ("admin", "x"),
    ):
        portal.visitor(who).submit("copy", copy_scripts(reducer=f"print('{extra}')"))
    portal.work()
    path = f"{portal.problem.url}/mistakes"
    page = portal.visitor("instructor").get(path).text
    assert re.findall(r"(\d+) people printed the same", page) == ["2"]
    assert re.search(r"extra-output.*?</meter> (\d)", page, re.S)[1] == "3"
    assert portal.visitor("student").get(path).status_code == 404
