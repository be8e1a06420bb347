"""No page, download or reply gives a student hidden data."""

import io
import re
import zipfile

from tests.support.api import api_of
from tests.support.pages import heading
from tests.support.problems import (
    copy_scripts,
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
    student = portal.visitor("student")
    (api, _) = api_of(portal, "student")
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
    seen = {}
    waiting = ["/", f"{submission.url}/progress", f"{submission.url}/flow?key=ARKE"]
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
