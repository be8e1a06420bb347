"""A submission whose scripts import its other files, from the upload to its page."""

from core.db.grading import Submission
from tests.support.problems import copy_scripts
from tests.support.server import heading
from tests.support.zips import zipped


def upload_with(util):
    files = copy_scripts("", "from lib import util") | {"lib/util.py": util, "draft.py": b"x = = 1"}
    return {"hw.zip": zipped({f"hw/{name}": text for name, text in files.items()})}


def test_a_module_is_graded_shown_and_downloaded(portal):
    student, util = portal.visitor("student"), b"x = 1\nint('in the module')\n"
    student.submit("copy", upload_with(util))
    portal.work()
    page = student.get("/submissions/1")
    assert heading(page) == "Runtime error"
    assert 'class="line noted" id="lib/util.py-2"' in page.text
    assert 'href="/submissions/1/scripts/lib/util.py"' in page.text
    assert student.get("/submissions/1/scripts/lib/util.py").content == util
    assert portal.get(Submission, 1).unused == ["hw/draft.py"]


def test_a_modules_line_endings_are_mended_with_the_rest(portal):
    student = portal.visitor("student")
    student.submit("copy", upload_with(b"x = 1\r\n"))
    portal.work()
    assert heading(student.get("/submissions/1")) == "Rejected"
    student.post("/submissions/1/mend")
    portal.work()
    assert heading(student.get("/submissions/2")) == "Accepted"
