"""What an upload stores, what it counts towards, and what is said of the files left out."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import func, select

from core.db.grading import RefusedUpload, Submission
from portal.submissions import rate
from tests.support.api import api_of, submit_by_api
from tests.support.assignments import assign
from tests.support.pages import heading
from tests.support.portal import Portal, stored_blobs
from tests.support.problems import COPY, copy_scripts
from tests.support.scripts import RIGHT, UNCLEAR
from tests.support.visitor import submission_at
from tests.support.zips import tarred, zipped


def test_a_closed_assignment_stores_nothing(portal, instructor, student):
    assign(instructor, due_at="2020-01-02T00:00", closes_at="2020-01-02T00:00")
    api = api_of(portal, "student")[0]
    before = stored_blobs(portal)
    for files in (RIGHT, UNCLEAR, {"a.zip": b"not even looked at"}):
        assert student.submit("copy", files).status_code == 409
        assert submit_by_api(api, portal.problem, files).status_code == 409
    assert stored_blobs(portal) == before


def test_only_what_is_graded_is_stored(portal, student):
    before = stored_blobs(portal)
    assert submit_by_api(api_of(portal, "student")[0], portal.problem, UNCLEAR).status_code == 422
    student.hand_in("copy", {"hw.zip": zipped(RIGHT | {"mapper_old.py": "old", "a.txt": "a"})})
    assert set(RIGHT.values()) <= stored_blobs(portal)
    assert stored_blobs(portal) - before <= set(RIGHT.values())


def test_the_database_is_not_locked_while_an_upload_is_stored(portal, instructor, monkeypatch):
    assignment = assign(instructor)
    student = portal.visitor("student")
    blobs = portal.services.blobs
    seen = []
    put_blocks = blobs.put_blocks

    def put_if_unlocked(*arguments):
        with closing(sqlite3.connect(portal.services.settings.database_file, timeout=0)) as db:
            db.execute("BEGIN IMMEDIATE")
        seen.append(put_blocks(*arguments))
        return seen[-1]

    monkeypatch.setattr(blobs, "put_blocks", put_if_unlocked)
    student.submit("copy", RIGHT)
    student.submit("copy", UNCLEAR)
    files = [("files", each) for each in RIGHT.items()]
    instructor.post(
        f"{portal.problem.editor_url}/solutions", files=files, verdict="accepted", name="mine"
    )
    instructor.post(f"{assignment.item.similarity_url}/archives", files=files, title="old")
    assert len(seen) == 7


def test_refused_uploads_count_towards_the_rate_on_every_web_server(portal, student, monkeypatch):
    monkeypatch.setattr(rate, "MAX_PER_MINUTE", 3)
    api = api_of(Portal(portal.services, None, portal._stack), "student")[0]
    assert student.submit("copy", {"a.pdf": b""}).status_code == 422
    assert [submit_by_api(api, portal.problem, UNCLEAR).status_code for _ in range(4)] == [
        422,
        422,
        429,
        429,
    ]
    assert student.submit("copy", RIGHT).status_code == 429
    with portal.services.session() as db:
        assert db.scalar(select(func.count(RefusedUpload.id))) == 3
    assert portal.visitor("classmate").submit("copy", RIGHT).status_code == 200


def test_the_page_and_the_api_name_what_was_left_out(portal, student):
    files = {"mapper.ipynb": b"{}", "reducer.py": RIGHT["reducer.py"], "reducer_old.py": b"1"}
    queued = student.submit("copy", {"hw.tar.xz": tarred(files | {"<b>.pdf": b""}, "xz")})
    assert "Ignored: mapper.ipynb and &lt;b&gt;.pdf." in queued.text
    submission = submission_at(queued)
    portal.work()
    page = student.get(submission.url)
    status = api_of(portal, "student")[0].get(submission.api_url)
    assert (heading(page), status.json()["verdict"]) == ("Rejected", "rejected")
    assert status.json()["ignored"] == ["mapper.ipynb", "<b>.pdf"]
    assert status.json()["unused"] == ["reducer_old.py"]
    for text in (page.text, status.text):
        assert "mapper.ipynb is a Jupyter notebook" in text
        assert "Not run: reducer_old.py" in text
        assert ".pdf (a PDF)" in text


def test_a_result_that_is_reused_names_the_files_of_its_own_upload(portal, student):
    for extra in ("first.pdf", "second.pdf"):
        latest = student.hand_in("copy", RIGHT | {extra: b""})
        portal.work()
    page = student.get(latest.url).text
    assert "first.pdf" not in page
    assert "second.pdf" in page


@pytest.mark.parametrize("names", [("mapper.py", "reducer.py"), ("a.py", "b.py")])
def test_imported_files_are_graded_however_the_roles_were_settled(names, portal, student):
    scripts = copy_scripts("import lib.copy").values()
    others = {"lib/copy.py": COPY, "lib/__init__.py": "", "spare.py": "1", "notes.pdf": ""}
    archive = zipped(dict(zip(names, scripts, strict=True)) | others)
    reply = student.submit("copy", {"hw.zip": archive})
    if heading(reply) == "Which file is which?":
        reply = student.post(reply.url.path, **dict(zip(RIGHT, names, strict=True)))
    submission = submission_at(reply)
    portal.work()
    row = portal.get(Submission, submission.id)
    page = student.get(submission.url)
    assert sorted(row.scripts) == ["lib/__init__.py", "lib/copy.py", *RIGHT]
    assert (row.unused, row.ignored) == (["spare.py"], ["notes.pdf"])
    assert heading(page) == "Accepted"
    assert f"{submission.url}/scripts/lib/copy.py" in page.text


def test_the_question_about_roles_names_a_notebook(student):
    page = student.submit("copy", {"mapper.ipynb": b"{}", "reducer.py": b"r", "tools.py": b"t"})
    assert heading(page) == "Which file is which?"
    assert "mapper.ipynb is a Jupyter notebook" in page.text


def test_a_small_zip_cannot_have_much_stored_while_its_roles_are_asked_for(portal, student):
    before = stored_blobs(portal)
    scripts = {f"part{number}.py": f"# {number}\n" + "#" * 250_000 for number in range(20)}
    answer = student.submit("copy", {"hw.zip": zipped(scripts)})
    assert answer.status_code == 422
    assert "It is not clear which file is mapper.py and reducer.py" in answer.text
    assert stored_blobs(portal) == before
