import pytest

from core.db.grading import ProblemVersion, Submission
from portal.submissions import rate
from portal.web.markdown import statement_html
from tests.support.pages import heading
from tests.support.problems import copy_scripts
from tests.support.scripts import FROM_WINDOWS, UNCLEAR
from tests.support.visitor import submission_at
from tests.support.zips import zipped


def test_a_zip_grades_the_same_as_plain_files(portal):
    files = {f"hw/{name.title()}": text for name, text in copy_scripts().items()}
    archive = zipped(files | {"__MACOSX/hw/._Mapper.Py": "\0", ".DS_Store": "", "README": ""})
    student = portal.visitor("student")
    queued = student.submit("copy", {"hw.zip": archive})
    assert heading(queued) == "Queued"
    submission = submission_at(queued)
    portal.work()
    page = student.get(submission.url)
    assert heading(page) == "Accepted"
    assert "UTC+08:00" in page.text
    run = portal.run_of(submission)
    assert (run.engine, run.python[:2], run.version_id) == (
        "local",
        "3.",
        portal.first(ProblemVersion).id,
    )
    assert student.get(f"{submission.url}/scripts/mapper.py").content == copy_scripts()["mapper.py"]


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
    assert portal.count(Submission) == 0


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
    question = student.submit("copy", UNCLEAR).url.path
    assert student.post(question, **{"mapper.py": "a.py"}).status_code == 422
    for _ in range(2):
        answer = student.post(question, **{"mapper.py": "b.py", "reducer.py": "a.py"})
        assert portal.submissions() == [submission_at(answer)]
    assert portal.first(Submission).names == {"mapper.py": "b.py", "reducer.py": "a.py"}
    assert portal.count(Submission) == 1


def test_mending_is_offered_only_when_it_is_enough_and_happens_once(portal):
    student = portal.visitor("student")
    first = student.hand_in("copy", FROM_WINDOWS)
    with_numpy = {k: v.replace(b"\n", b"\r\n") for k, v in copy_scripts("import numpy").items()}
    second = student.hand_in("copy", with_numpy)
    portal.work()
    assert "Mend and resubmit" not in student.get(second.url).text
    assert student.post(f"{second.url}/mend").status_code == 409
    assert portal.visitor("instructor").post(f"{first.url}/mend").status_code == 404
    paths = {student.post(f"{first.url}/mend").url.path for _ in range(2)}
    _, _, third = portal.submissions()
    assert paths == {third.url}
    portal.work()
    assert heading(student.get(third.url)) == "Accepted"


@pytest.mark.parametrize("who", ["classmate", "outsider", None])
def test_nobody_else_sees_a_students_work(who, portal):
    student, other = portal.visitor("student"), portal.visitor(who)
    submission = student.hand_in("copy", copy_scripts("# my own idea"))
    question = student.submit("copy", UNCLEAR).url.path
    for path in (
        submission.url,
        f"{submission.url}/progress",
        f"{submission.url}/scripts/mapper.py",
        question,
    ):
        assert student.get(path).status_code == 200
        assert other.get(path, follow_redirects=False).status_code == (404 if who else 303)
    assert submission.url not in other.get(f"{portal.course.url}/submissions").text


def test_hidden_data_reaches_staff_and_no_student(portal):
    student = portal.visitor("student")
    submission = student.hand_in(
        "copy", copy_scripts("import sys\nfor r in sys.stdin: print(r.replace('M', 'xM'))")
    )
    portal.work()
    assert heading(student.get(submission.url)) == "Wrong answer"
    assert "MARKER" in portal.visitor("instructor").get(submission.url).text
    downloads = [
        f"{portal.problem.url}/data/{name}/{n}" for name in ("sample", "hidden") for n in (0, 1, -1)
    ]
    assert [student.get(path).status_code for path in downloads] == [200, 200, 404, 404, 404, 404]
    for path in (
        submission.url,
        f"{submission.url}/progress",
        portal.problem.url,
        f"{portal.course.url}/submissions",
    ):
        assert "ARKER" not in student.get(path).text


def test_what_students_write_stays_text(portal):
    student = portal.visitor("student")
    tag = "<img src=x>"
    for code in (f"print('{tag}')", f"raise ValueError('`{tag}`')"):
        scripts = copy_scripts(code)
        student.submit("copy", {f"{tag}mapper.py": scripts.pop("mapper.py")} | scripts)
    portal.work()
    printing, raising = portal.submissions()
    for submission in (printing, raising):
        page = student.get(submission.url).text
        assert "<img src=x" not in page
        assert page.count("&lt;img") >= 3
    assert "<code>&lt;img src=x&gt;</code>" in page


def test_a_statement_cannot_carry_a_script():
    html = statement_html("<script>alert(1)</script> [a](javascript:alert(1)) **b**")
    assert "<script" not in html
    assert "href" not in html
    assert "<strong>b</strong>" in html
