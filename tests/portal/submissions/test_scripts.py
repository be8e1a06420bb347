"""The submission that a result page compares with."""

from core.course.seat import Seat
from core.db.grading import Submission
from core.db.people import Course, CourseRole, User
from portal.submissions.scripts import previous_submission
from tests.support.scripts import RIGHT


def test_it_is_the_senders_latest_one_that_the_reader_may_see(either_portal):
    portal = either_portal
    senders = ("student", "student", "classmate", "student")
    first, second, _, last = (portal.visitor(who).hand_in("copy", RIGHT).id for who in senders)

    def previous(submission_id, reader, role=CourseRole.STUDENT):
        with portal.services.session() as db:
            seat = Seat(
                db.get(User, portal.user_id(reader)), db.get(Course, portal.course.id), role
            )
            found = previous_submission(db, seat, db.get(Submission, submission_id))
        return found and found.id

    assert previous(first, "student") is None
    assert previous(last, "student") == second
    assert previous(last, "instructor", CourseRole.INSTRUCTOR) == second
    assert previous(last, "classmate") is None
    portal.change(Submission, {"id": last}, mended_from_id=first)
    assert previous(last, "student") == first
