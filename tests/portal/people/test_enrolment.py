"""Staff add people to a course, hand them links and change their course role."""

from tests.support.accounts import link_in, stamp_in
from tests.support.assignments import assign
from tests.support.pages import heading, previewed
from tests.support.scripts import RIGHT
from tests.support.visitor import PASSWORD


def test_an_invitation_works_once(portal):
    added = portal.visitor("instructor").post(
        f"{portal.course.url}/people", name="New", email="new@example.edu", role="student"
    )
    link = link_in(added)
    assert portal.visitor().post(link, password="short").status_code == 422
    assert heading(portal.visitor().post(link, password=PASSWORD)) == "One"
    assert portal.visitor().post(link, password="somebody else's").status_code == 410


def test_only_an_admin_makes_a_link_for_staff(portal, instructor):
    for who in ("admin", "outsider"):
        added = instructor.post(
            f"{portal.course.url}/people", email=f"{who}@example.edu", role="student"
        )
        assert (added.status_code, link_in(added)) == (200, None)
    for staff in map(portal.user_id, ("instructor", "assistant", "admin")):
        assert instructor.post(f"{portal.course.member_url(staff)}/link").status_code == 403
    assert link_in(
        portal.visitor("admin").post(
            f"{portal.course.member_url(portal.user_id('assistant'))}/link"
        )
    )


def test_a_stale_form_does_not_undo_a_change_of_role(portal, instructor):
    path = portal.course.member_url(portal.user_id("assistant"))
    stale = stamp_in(instructor.get(path), path)
    portal.visitor("admin").post(path, place="dropped")
    assert instructor.post(path, place="assistant", form_stamp=stale).status_code == 409
    assert portal.visitor("assistant").get(portal.course.url).status_code == 404


def test_making_a_student_staff_shows_the_marks_that_would_go(portal, instructor, student):
    assign(instructor)
    student.submit("copy", RIGHT)
    portal.work()
    page = instructor.propose(
        portal.course.member_url(portal.user_id("student")), place="assistant"
    )
    assert previewed(page) == [("student", "A1, copy", "10", "–")]
    assert student.get(f"{portal.course.url}/gradebook").status_code == 404
