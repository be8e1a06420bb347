import pytest

from core.db.grading import Run, Submission
from portal.submissions import rate
from portal.web.markdown import statement_html
from tests.support.problems import copy_scripts
from tests.support.server import heading
from tests.support.zips import zipped

PROBLEM = "/courses/1/problems/copy"


def test_a_zip_grades_the_same_as_plain_files(portal):
    files = {f"hw/{name.title()}": text for name, text in copy_scripts().items()}
    archive = zipped(files | {"__MACOSX/hw/._Mapper.Py": "\0", ".DS_Store": "", "README": ""})
    student = portal.visitor("student")
    assert heading(student.submit("copy", {"hw.zip": archive})) == "Queued"
    portal.work()
    page = student.get("/submissions/1")
    assert heading(page) == "Accepted"
    assert "UTC+08:00" in page.text
    run = portal.get(Run, 1)
    assert (run.engine, run.python[:2], run.version_id) == ("local", "3.", 1)
    assert student.get("/submissions/1/scripts/mapper.py").content == copy_scripts()["mapper.py"]


@pytest.mark.parametrize(
    ("files", "status", "words"),
    [
        ({"a.zip": zipped({"../x.py": ""})}, 422, "leads outside"),
        ({"notes.docx": b"x"}, 422, "no Python script"),
        ({"data.txt": bytes(21 << 20)}, 413, "larger than 20 MB"),
    ],
    ids=["escape", "no script", "too large"],
)
def test_a_refused_upload_says_why_and_is_no_submission(files, status, words, portal):
    response = portal.visitor("student").submit("copy", files)
    assert response.status_code == status
    assert words in response.text
    assert portal.get(Submission, 1) is None


def test_a_body_with_no_declared_length_is_limited_too(portal):
    blocks = (b"a=" + b"b" * (1 << 19) + b"&" for _ in range(50))
    headers = {"content-type": "application/x-www-form-urlencoded"}
    assert (
        portal.visitor().http.post("/sign-in", content=blocks, headers=headers).status_code == 413
    )


def test_uploads_are_limited_in_rate(portal, monkeypatch):
    monkeypatch.setattr(rate, "MAX_PER_MINUTE", 2)
    student = portal.visitor("student")
    assert [student.submit("copy", copy_scripts()).status_code for _ in range(3)] == [200, 200, 429]


def test_choosing_roles_twice_submits_once(portal):
    student = portal.visitor("student")
    question = student.submit("copy", {"a.py": b"1", "b.py": b"2"}).url.path
    assert student.post(question, **{"mapper.py": "a.py"}).status_code == 422
    for _ in range(2):
        answer = student.post(question, **{"mapper.py": "b.py", "reducer.py": "a.py"})
        assert answer.url.path == "/submissions/1"
    assert portal.get(Submission, 1).names == {"mapper.py": "b.py", "reducer.py": "a.py"}
    assert portal.get(Submission, 2) is None


def test_mending_is_offered_only_when_it_is_enough_and_happens_once(portal):
    student = portal.visitor("student")
    for code in ("", "import numpy"):
        student.submit(
            "copy", {k: v.replace(b"\n", b"\r\n") for k, v in copy_scripts(code).items()}
        )
    portal.work()
    assert "Mend and resubmit" not in student.get("/submissions/2").text
    assert student.post("/submissions/2/mend").status_code == 409
    assert portal.visitor("instructor").post("/submissions/1/mend").status_code == 404
    assert {student.post("/submissions/1/mend").url.path for _ in range(2)} == {"/submissions/3"}
    portal.work()
    assert heading(student.get("/submissions/3")) == "Accepted"


@pytest.mark.parametrize("who", ["classmate", "outsider", None])
def test_nobody_else_sees_a_students_work(who, portal):
    student, other = portal.visitor("student"), portal.visitor(who)
    student.submit("copy", copy_scripts("# my own idea"))
    question = student.submit("copy", {"a.py": b"1", "b.py": b"2"}).url.path
    for path in (
        "/submissions/1",
        "/submissions/1/progress",
        "/submissions/1/scripts/mapper.py",
        question,
    ):
        assert student.get(path).status_code == 200
        assert other.get(path, follow_redirects=False).status_code == (404 if who else 303)
    assert "/submissions/1" not in other.get("/courses/1/submissions").text


def test_hidden_data_reaches_staff_and_no_student(portal):
    student = portal.visitor("student")
    student.submit(
        "copy", copy_scripts("import sys\nfor r in sys.stdin: print(r.replace('M', 'xM'))")
    )
    portal.work()
    assert heading(student.get("/submissions/1")) == "Wrong answer"
    assert "MARKER" in portal.visitor("instructor").get("/submissions/1").text
    downloads = [f"{PROBLEM}/data/{name}/{n}" for name in ("sample", "hidden") for n in (0, 1, -1)]
    assert [student.get(path).status_code for path in downloads] == [200, 200, 404, 404, 404, 404]
    for path in ("/submissions/1", "/submissions/1/progress", PROBLEM, "/courses/1/submissions"):
        assert "ARKER" not in student.get(path).text


def test_what_students_write_stays_text(portal):
    student = portal.visitor("student")
    tag = "<img src=x>"
    for code in (f"print('{tag}')", f"raise ValueError('`{tag}`')"):
        scripts = copy_scripts(code)
        student.submit("copy", {f"{tag}mapper.py": scripts.pop("mapper.py")} | scripts)
    portal.work()
    for number in (1, 2):
        page = student.get(f"/submissions/{number}").text
        assert "<img src=x" not in page
        assert page.count("&lt;img") >= 3
    assert "<code>&lt;img src=x&gt;</code>" in page


def test_a_statement_cannot_carry_a_script():
    html = statement_html("<script>alert(1)</script> [a](javascript:alert(1)) **b**")
    assert "<script" not in html
    assert "href" not in html
    assert "<strong>b</strong>" in html
