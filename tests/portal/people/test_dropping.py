"""Dropping somebody asks first, and does what that page says."""

from core.db.people import Membership
from tests.support.assignments import assign
from tests.support.factories import make_graded_run, make_submission, make_team
from tests.support.forms import PageForm
from tests.support.marks import marks
from tests.support.pages import heading, said, soup
from tests.support.teams import stored_teams


def test_a_drop_is_confirmed_and_says_what_happens_to_marks_and_team(portal, instructor, student):
    assignment = assign(instructor, team_size="2")
    user_id = portal.user_id("student")
    team = make_team(portal, assignment, "Red", [user_id, portal.user_id("classmate")])
    make_graded_run(portal, make_submission(portal, user_id, assignment.item, team), ["hidden"])
    member = portal.course.member_url(user_id)
    for path in (f"{portal.course.url}/people", member):
        assert not soup(instructor.get(path)).select("[method=post] [value=dropped]")

    asking = instructor.get(f"{member}/drop")
    assert heading(asking) == "Drop student?"
    row = soup(asking).select_one("tbody tr").get_text(" ").split()
    assert " ".join(row) == "A1 4 of 10 Red with classmate"
    assert "keep their place in each team" in asking.text
    assert student.get(portal.course.url).status_code == 200

    done = PageForm(instructor, asking, member).send({"place": "dropped"})
    assert said(done, "status") == "student is now dropped."
    assert student.get(portal.course.url).status_code == 404
    assert marks(instructor) == {"classmate": "4"}
    assert stored_teams(portal) == {"Red": ["student", "classmate"]}
    assert heading(instructor.get(f"{member}/drop")) == "student is dropped already"

    PageForm(instructor, member, member).send()
    assert marks(instructor) == {"classmate": "4", "student": "4"}


def test_a_stale_page_does_not_drop_somebody_whose_role_has_changed(portal, instructor):
    member = portal.course.member_url(portal.user_id("student"))
    form = PageForm(instructor, f"{member}/drop", member)
    instructor.post(member, place="assistant")
    assert form.send({"place": "dropped"}).status_code == 409
    assert not portal.all(Membership, is_dropped=True)
    own = instructor.get(f"{portal.course.member_url(portal.user_id('instructor'))}/drop")
    assert "Only another instructor" in own.text
