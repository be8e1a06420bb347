"""Uploading scripts, and who sees what on a submission's page."""

import pytest

from core.db.grading import ProblemVersion, Submission
from core.db.work import Lane
from portal.submissions import rate
from tests.support.pages import heading
from tests.support.problems import copy_scripts
from tests.support.scripts import RIGHT, UNCLEAR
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
    assert run.engine == "local"
    assert run.python[:2] == "3."
    assert run.version_id == portal.first(ProblemVersion).id
    assert student.get(f"{submission.url}/scripts/mapper.py").content == copy_scripts()["mapper.py"]


@pytest.mark.parametrize(
    ("files", "status", "words"),
    [
        ({"a.zip": zipped({"../x.py": ""})}, 422, "leads outside"),
        ({"notes.docx": b"x"}, 422, "no Python script"),
        (
            {"data.txt": bytes(21 << 20)},
            413,
            "20 MB. Send only the source files. Leave out data, jars",
        ),
    ],
    ids=["escape", "no script", "too large"],
)
def test_a_refused_upload_says_why_and_is_no_submission(files, status, words, portal):
    response = portal.visitor("student").submit("copy", files)
    assert response.status_code == status
    assert words in response.text
    assert portal.count(Submission) == 0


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


@pytest.mark.parametrize("who", ["classmate", "outsider", None])
def test_nobody_else_sees_a_students_work(who, portal):
    student = portal.visitor("student")
    other = portal.visitor(who)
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
    history = f"{portal.course.url}/submissions"
    assert submission.url in student.get(history).text
    theirs = other.get(history)
    assert theirs.status_code == (404 if who == "outsider" else 200)
    assert submission.url not in theirs.text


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


def test_odd_and_huge_output_is_stored_and_makes_a_small_page(either_portal):
    student = either_portal.visitor("student")
    for mapper, verdict in {
        "import sys\nsys.stdout.buffer.write(b'\\x00\\xff\\n')": "Wrong answer",
        "raise ValueError('\\x00\\udcff')": "Runtime error",
        "import sys\nwhile True: print('x' * 1000, file=sys.stderr)": "Output limit",
        "for n in range(100_000): print(n)": "Wrong answer",
        "print('x' * 10_000_000)": "Wrong answer",
    }.items():
        path = student.submit("copy", copy_scripts(mapper)).url.path
        either_portal.work(Lane.SAMPLE, Lane.LARGE)
        page = student.get(path)
        assert heading(page) == verdict
        assert len(page.content) < 100_000


def test_a_lost_dataset_is_our_fault(portal, student):
    submission = student.hand_in("copy", RIGHT)
    portal.services.blobs.path(portal.services.blobs.put(b"MARKER\n")).unlink()
    portal.work(Lane.SAMPLE, Lane.LARGE)
    run = portal.run_of(submission)
    assert (run.verdict, run.faults, run.state) == (None, 1, "queued")
