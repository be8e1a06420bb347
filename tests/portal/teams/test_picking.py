"""Staff pick students for a team, and read each team's marks. Nobody types an address."""

from core.db.people import Membership
from core.db.written_reports import ReportCredit
from tests.support.assignments import assign
from tests.support.factories import make_graded_run, make_student, make_submission, make_team
from tests.support.forms import PageForm
from tests.support.large_class import make_class, make_pairs_of_students
from tests.support.pages import previewed, said, soup
from tests.support.refusals import refusal
from tests.support.teams import stored_teams
from tests.support.written_reports import ask_for_report, make_report


def picker(instructor, assignment, page=None):
    return PageForm(instructor, page or assignment.teams_url, f"{assignment.url}/team-places")


def offered(form):
    return [label.span.contents[0].strip() for label in form.tag.select(".people label")]


def test_the_picker_places_several_who_have_no_team(either_portal):
    portal = either_portal
    instructor = portal.visitor("instructor")
    assignment = assign(instructor, team_size="3")
    ana, bo = (make_student(portal, login).id for login in ("ana", "bo"))
    make_student(portal, "gone", is_dropped=True)
    student, classmate = portal.user_id("student"), portal.user_id("classmate")
    make_graded_run(portal, make_submission(portal, ana, assignment.item))
    form = picker(instructor, assignment)
    assert offered(form) == ["ana", "bo", "classmate", "student"]
    assert not soup(instructor.get(assignment.teams_url)).select("[name=who]")
    assert "Tick the students" in refusal(form.send())
    crowded = form.send({"picked": [ana, bo, student, classmate]})
    assert "3 free places, and you picked 4" in refusal(crowded)
    assert len(form.on(crowded).fields["picked"]) == 4

    done = form.send({"picked": [ana, bo]})
    assert said(done, "status") == "Put ana and bo into Team 1. No mark changed."
    assert "bo is now in Team 1" in refusal(form.send({"picked": [bo, student]}))
    form = form.on(done)
    assert offered(form) == ["classmate", "student"]
    assert "1 free place," in refusal(form.send({"picked": [student, classmate], "team": "Team 1"}))
    assert "renamed or deleted" in refusal(form.send({"picked": student, "team": "Blue"}))
    assert "no longer a student" in refusal(form.send({"picked": "²"}))

    preview = form.send({"picked": student, "team": "Team 1", "give": "on"})
    assert [(row[0], row[3]) for row in previewed(preview)] == [("bo", "10"), ("student", "10")]
    instructor.confirm(preview)
    form.send({"picked": classmate})
    assert stored_teams(portal) == {"Team 1": ["ana", "bo", "student"], "Team 2": ["classmate"]}


def test_teams_shows_marks_and_links_to_members_and_submissions(portal, instructor):
    assignment = assign(instructor, team_size="2")
    student, classmate = portal.user_id("student"), portal.user_id("classmate")
    team = make_team(portal, assignment, "Red", [student, classmate])
    submission = make_submission(portal, student, assignment.item, team)
    make_graded_run(portal, submission, ["hidden"])

    def row():
        return soup(instructor.get(assignment.teams_url)).select_one("tbody tr")

    assert row().select_one(".number").text == "4"
    members = [portal.course.student_url(each) for each in (classmate, student)]
    assert [a["href"] for a in row().select("a")] == [team.url, f"{team.url}#submissions", *members]
    instructor.post(assignment.item.override_url(student), points="7", reason="Viva")
    assert row().select_one(".number").get_text(" ") == "4 to 7 by member"

    page = soup(instructor.get(team.url))
    assert [each.text for each in page.select(".teams u")] == ["4", "7"]
    assert page.select_one(".history").find("a", href=submission.url)
    moved = PageForm(instructor, team.url, assignment.teams_url).send({"name": "Blue"})
    assert "classmate is now in Blue" in said(moved, "status")


def test_150_teams_are_paged_searched_and_filtered(portal, instructor):
    assignment = assign(instructor, team_size="2")
    user_ids = make_class(portal, 301)
    make_pairs_of_students(portal, assignment, user_ids)
    portal.change(Membership, {"user_id": user_ids[4]}, is_dropped=True)

    def teams(**asked):
        page = instructor.get(assignment.teams_url, params=asked)
        return [each.text for each in soup(page).select("tbody th > a")]

    assert teams(page=3) == [f"Team {n}" for n in range(101, 151)]
    assert teams(search="s299@") == ["Team 150"]
    assert teams(show="dropped") == ["Team 3"]
    assert teams(show="room") == []
    form = picker(instructor, assignment, f"{assignment.teams_url}?section=Lab+1")
    assert offered(form) == ["Zoë Mockton 300"]
    assert form.send({"picked": user_ids[300]}).url.query == b"section=Lab+1"


def test_a_student_invites_by_full_name_and_learns_no_other(portal, instructor, student):
    assignment = assign(instructor, team_size="3", students_form_teams="on")
    make_student(portal, "chloe", "Chloé Müller")
    for login in ("li1", "li2"):
        make_student(portal, login, "Li Wei")
    student.post(assignment.own_team_url, action="create", name="Red")

    def invite(who):
        return student.post(assignment.own_team_url, action="invite", who=who)

    part = invite("Chloe")
    assert "only in full" in refusal(part)
    assert "Müller" not in part.text
    assert "Several students have that name" in refusal(invite("Li Wei"))
    assert "You invited Chloé Müller" in said(invite("muller, chloe"), "status")


def test_a_written_report_locks_a_team_and_is_given_and_taken(portal, instructor, student):
    assignment = assign(instructor, team_size="2", students_form_teams="on")
    sender, classmate = portal.user_id("student"), portal.user_id("classmate")
    team = make_team(portal, assignment, "Red", [sender])
    ask_for_report(portal, assignment.item)
    make_report(portal, assignment.item, [sender], team_id=team.id)
    assert "only staff" in refusal(student.post(assignment.own_team_url, action="leave"))
    assert "cannot be deleted" in refusal(instructor.post(f"{team.url}/delete"))

    instructor.post(f"{assignment.url}/team-places", picked=classmate, team="Red", give="on")
    assert portal.first(ReportCredit, user_id=classmate).counts
    instructor.post(assignment.teams_url, member=classmate, take="on")
    assert not portal.first(ReportCredit, user_id=classmate).counts
    instructor.post(assignment.teams_url, member=sender)
    assert stored_teams(portal) == {"Red": []}
