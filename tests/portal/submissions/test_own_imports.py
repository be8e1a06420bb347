"""A submission whose scripts import its other files, from the upload to its page."""

from core.db.grading import Submission
from tests.support.pages import heading
from tests.support.problems import copy_scripts
from tests.support.visitor import submission_at
from tests.support.zips import zipped


def upload_with(util):
    files = copy_scripts("", "from lib import util") | {"lib/util.py": util, "draft.py": b"x = = 1"}
    return {"hw.zip": zipped({f"hw/{name}": text for name, text in files.items()})}


def test_a_module_is_graded_shown_and_downloaded(portal):
    student = portal.visitor("student")
    util = b"x = 1\nint('in the module')\n"
    submission = student.hand_in("copy", upload_with(util))
    portal.work()
    page = student.get(submission.url)
    assert heading(page) == "Runtime error"
    assert 'class="line noted" id="lib/util.py-2"' in page.text
    assert f'href="{submission.url}/scripts/lib/util.py"' in page.text
    assert student.get(f"{submission.url}/scripts/lib/util.py").content == util
    assert portal.get(Submission, submission.id).unused == ["hw/draft.py"]


def test_a_modules_line_endings_are_mended_with_the_rest(portal):
    student = portal.visitor("student")
    submission = student.hand_in("copy", upload_with(b"x = 1\r\n"))
    portal.work()
    assert heading(student.get(submission.url)) == "Rejected"
    mended = submission_at(student.post(f"{submission.url}/mend"))
    portal.work()
    assert heading(student.get(mended.url)) == "Accepted"
