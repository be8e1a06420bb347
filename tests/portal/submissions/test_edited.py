"""Files that were edited in the page are handed in as an upload is."""

import pytest

from core.course.seat import Seat
from core.db.base import now
from core.db.grading import CourseProblem, Submission
from core.db.people import CourseRole
from portal.submissions.edited import hand_in_edited
from portal.web.exceptions import FormError
from tests.support.factories import make_assignment, make_item, make_submission
from tests.support.pages import heading
from tests.support.scripts import DISTINCT, WRONG


def hand_in(portal, submission, texts, key="key"):
    with portal.services.session() as db:
        earlier = db.get(Submission, submission.id)
        seat = Seat(earlier.user, earlier.problem.course, CourseRole.STUDENT)
        return hand_in_edited(
            db, portal.services, seat, earlier, texts, received_at=now(), form_key=key
        )


def test_edited_files_meet_the_same_warnings_and_terms(portal, student):
    item = make_item(portal, make_assignment(portal, attempt_limit=2))
    earlier = make_submission(portal, portal.user_id("student"), item, scripts=WRONG)
    assert heading(student.get(hand_in(portal, earlier, {}))) == "Submit these files anyway?"

    edit = {"reducer.py": DISTINCT["reducer.py"]}
    addresses = [hand_in(portal, earlier, edit) for _ in range(2)]
    _, edited = portal.submissions()
    assert addresses == [edited.url] * 2
    stored = portal.get(Submission, edited.id).scripts
    assert {name: portal.services.blobs.read(blob) for name, blob in stored.items()} == DISTINCT

    with pytest.raises(FormError, match="used all your attempts"):
        hand_in(portal, earlier, edit, key="another")
    portal.change(CourseProblem, is_open=False)
    with pytest.raises(FormError, match="withdrawn"):
        hand_in(portal, earlier, edit, key="another")
