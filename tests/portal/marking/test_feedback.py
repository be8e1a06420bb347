"""Students see their feedback once it is released, and can ask for a second look."""

from datetime import timedelta

from core.course.feedback_news import feedback_news
from core.course.seat import Seat
from core.course.visibility import ResultVisibility
from core.db.assignments import Assignment, HiddenResults
from core.db.base import now
from core.db.marking import Comment, FeedbackReading, MarkingShare, SecondLook, SecondLookRule
from core.db.notices import Mail
from core.db.people import Course, CourseRole, User
from core.db.rubrics import Marking, Rubric
from portal.accounts.merging.merge import merge
from tests.support.accounts import MAIL_SETTINGS
from tests.support.factories import make_team
from tests.support.forms import PageForm
from tests.support.marking import class_to_mark, texts
from tests.support.pages import own_marks, said, without_keys
from tests.support.portal import open_portal
from tests.support.refusals import refusal
from tests.support.rubrics import release
from tests.support.waiting import at_once
from tests.support.written_reports import make_report


def news_for(portal, login):
    with portal.services.session() as db:
        user, course = db.get(User, portal.user_id(login)), db.get(Course, portal.course.id)
        seat = Seat(user, course, CourseRole.STUDENT)
        news = feedback_news(db, ResultVisibility(db, seat), seat)
    return [(each.text, each.is_new) for each in news.values()]


def released_class(portal, **terms):
    work = class_to_mark(portal, **terms)
    team = None
    if terms.get("team_size"):
        pair = [portal.user_id("student"), portal.user_id("classmate")]
        team = make_team(portal, work.item.assignment, "Pair", pair)
    work.hand_in("student", team=team)
    work.mark(portal.visitor("assistant"), "student", "No combiner")
    release(portal, work.item)
    return work


def answer(work, marker, text):
    request_id = work.database.last(SecondLook).id
    return marker.post(f"{work.paper_url('student')}/second-looks/{request_id}", answer=text)


def test_nothing_shows_before_release_or_while_hidden_results_are_withheld(
    portal, instructor, student
):
    work = class_to_mark(portal, hidden_results=HiddenResults.WITHHELD)
    submission = work.hand_in("student")
    make_report(portal, work.item, [portal.user_id("student")])
    pages = [portal.course.url, work.item.assignment.url, portal.problem.url, submission.url]

    def seen():
        assert student.get(work.feedback_url).status_code == 404
        assert student.post(work.feedback_url, reason="Why?").status_code == 404
        assert news_for(portal, "student") == []
        return [without_keys(student.get(each)) for each in pages]

    before = seen()
    work.comment(instructor, "student", "A private word")
    work.mark(instructor, "student", "No combiner", remark="A fair start")
    assert seen() == before
    release(portal, work.item)
    assert "A private word" not in "".join(seen())

    portal.change(Assignment, hidden_results=HiddenResults.RELEASED)
    assert news_for(portal, "student") == [("Feedback is out", True)]
    page = student.get(work.feedback_url)
    assert own_marks(page) == ["14 of 18"]
    assert texts(page, ".ticked") == ["✓ Ticked: No combiner \N{MINUS SIGN}1"]
    assert texts(page, ".code .marker-comment") == ["Line 1 A private word"]
    assert "A fair start" in page.text
    assert "The combiner halves the shuffle." in page.text
    assert news_for(portal, "student") == [("Feedback is out", False)]
    assert portal.visitor("classmate").get(work.feedback_url).status_code == 404


def test_a_request_is_answered_on_the_page_and_by_mail(tmp_path, local):
    with open_portal(tmp_path, local, **MAIL_SETTINGS) as portal:
        work = released_class(portal, team_size=2)
        portal.change(User, wants_mail=True)
        student, instructor = portal.visitor("student"), portal.visitor("instructor")
        form = PageForm(student, work.feedback_url, work.feedback_url)
        form.send({"part": work.rubric.parts[0].id, "reason": "Line 4 combines"})
        assert news_for(portal, "classmate") == [("Your request is waiting", False)]
        for page in (work.url, f"{portal.course.url}/marking", work.paper_url("classmate")):
            assert "Line 4 combines" in instructor.get(page).text

        work.panel(instructor, "student").send(dict.fromkeys(work.ticks("No combiner")))
        answered = answer(work, instructor, "So it does.")
        assert said(answered, "status") == "Answered student. The mark went from 14 to 15."
        assert "answered or withdrawn" in refusal(answer(work, instructor, "Again"))
        assert news_for(portal, "student") == [("Your request was answered", True)]
        assert "Your mark went from 14 to 15." in student.get(work.feedback_url).text
        teammates = portal.visitor("classmate").get(work.feedback_url).text
        assert "So it does." in teammates
        assert "went from" not in teammates
        bodies = {each.address: each.body for each in portal.all(Mail)}
        assert "So it does.\n\nYour mark went from 14 to 15." in bodies["student@example.edu"]
        assert "went from" not in bodies["classmate@example.edu"]

        student.post(work.feedback_url, reason="Once more")
        portal.change(Rubric, released_at=None)
        answer(work, instructor, "This must wait for the release.")
        assert portal.count(Mail) == 2


def test_a_team_has_one_open_request_at_a_time(either_portal):
    portal = either_portal
    work = released_class(portal, team_size=2)
    team = [portal.visitor(login) for login in ("student", "classmate") * 2]
    asks = [lambda who=who: who.post(work.feedback_url, reason="Please") for who in team]
    assert at_once(asks) == [200, 422, 422, 422]
    [request] = portal.all(SecondLook)
    asker, other = team[:2] if request.user_id == portal.user_id("student") else team[1:3]
    withdraw = f"{work.feedback_url}/withdraw"
    assert "Only the student who" in refusal(other.post(withdraw, request=request.id))
    asker.post(withdraw, request=request.id)
    assert other.post(work.feedback_url, reason="Mine").status_code == 200


def test_the_instructor_can_end_requests_or_turn_them_off(portal, instructor, student):
    work = released_class(portal)
    form = PageForm(student, work.feedback_url, work.feedback_url)
    instructor.post(f"{work.url}/second-looks")
    refused = refusal(form.send({"reason": "Typed in vain"}))
    assert "take no requests" in refused
    assert "Typed in vain" in refused
    portal.change(SecondLookRule, is_allowed=True, until=now() - timedelta(minutes=1))
    assert "closed on" in refusal(student.post(work.feedback_url, reason="Late"))
    assert portal.count(SecondLook) == 0


def test_a_merge_carries_what_markers_and_students_did(portal, instructor, student):
    work = released_class(portal)
    work.hand_in("classmate")
    assistant = portal.visitor("assistant")
    instructor.post(f"{work.url}/shares", marker=portal.user_id("assistant"))
    work.comment(assistant, "classmate", "Why?")
    student.post(work.feedback_url, reason="Please")
    answer(work, assistant, "No.")
    student.get(work.feedback_url)
    pairs = [("classmate", "student"), ("admin", "assistant")]
    kept_student, kept_marker = (portal.user_id(kept) for kept, _ in pairs)
    for logins in pairs:
        user_ids = [portal.user_id(each) for each in logins]
        with portal.services.session.begin() as db:
            merge(db, *(db.get(User, each) for each in user_ids))
    request = portal.first(SecondLook)
    assert (request.user_id, request.answerer_id) == (kept_student, kept_marker)
    assert portal.first(FeedbackReading).user_id == kept_student
    assert portal.first(Comment).author_id == portal.first(MarkingShare).marker_id == kept_marker
    assert {each.marker_id for each in portal.all(Marking)} == {kept_marker}
