"""Handing in and replacing a report: for whom, when, and at what cost."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from core.course.written_reports import current_report
from core.db.assignments import Assignment, Extension, Item
from core.db.base import now
from core.db.blob_columns import named_blobs
from core.db.grading import CourseProblem, Submission
from core.db.written_reports import HeldReport, WrittenReport
from portal.written_reports import handing_in
from portal.written_reports.status import report_statuses
from tests.support.factories import make_assignment, make_item, make_submission, make_team
from tests.support.forms import PageForm
from tests.support.pages import said, soup
from tests.support.scripts import RIGHT
from tests.support.written_reports import (
    MARKDOWN,
    ask_for_report,
    make_report,
    report_url,
    send_report,
    small_pdf,
)

HOUR = timedelta(hours=1)
NEWER = b"# A better design\n"


def item_with_report(portal, **terms):
    item = make_item(portal, make_assignment(portal, **terms))
    ask_for_report(portal, item)
    return item


def current_of(portal, item, who):
    """The content of the report that counts for somebody."""
    with portal.services.session() as db:
        report = current_report(db, db.get(Item, item.id), portal.user_id(who))
        return portal.services.blobs.read(report.blob) if report else None


def status_of(portal, item, who):
    with portal.services.session() as db:
        return report_statuses(db, [db.get(Item, item.id)], portal.user_id(who))[item.id]


def box_of(portal, visitor):
    return " ".join(soup(visitor.get(portal.problem.url)).select_one("#report").get_text().split())


def test_a_report_is_replaced_at_no_attempt_and_every_version_is_kept(either_portal):
    portal = either_portal
    item = item_with_report(portal, attempt_limit=1, cool_down_minutes=60)
    make_submission(portal, portal.user_id("student"), item)
    student = portal.visitor("student")
    assert "Explain your design. No report is handed in yet." in box_of(portal, student)

    first = send_report(student, item)
    assert said(first, "status") == "Handed in report.md as your report."
    send_report(student, item, small_pdf(), "final.pdf")
    assert current_of(portal, item, "student") == small_pdf()
    assert "final.pdf is handed in" in box_of(portal, student)
    assert "This is not the current report" in student.get(first.url.path).text
    assert portal.count(Submission) == 1
    with portal.services.database.connect() as connection:
        assert {each.blob for each in portal.all(WrittenReport)} <= set(named_blobs(connection))


def test_a_refused_file_leaves_the_report_as_it_was(portal):
    item = item_with_report(portal)
    student = portal.visitor("student")
    send_report(student, item)
    form = PageForm(student, portal.problem.url, report_url(item))
    refused = form.send(files=[("report", ("report.pdf", b""))])
    assert refused.status_code == 422
    assert "report.pdf is empty" in soup(refused).select_one("#report [role=alert]").get_text()
    assert current_of(portal, item, "student") == MARKDOWN


def test_two_uploads_of_one_file_at_once_make_one_version(either_portal):
    portal = either_portal
    item = item_with_report(portal, team_size=2)
    people = ("student", "classmate")
    make_team(portal, item.assignment, "Red", [portal.user_id(who) for who in people])
    visitors = [portal.visitor(who) for who in people]
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda visitor: send_report(visitor, item), visitors))
    assert portal.count(WrittenReport) == 1
    assert sorted(said(each, "status") for each in answers) == [
        "Handed in report.md as your team’s report.",
        "report.md is the same as your current report, which stays as it is.",
    ]


def test_a_report_from_before_the_team_says_whom_it_leaves_out(portal):
    item = item_with_report(portal, team_size=2)
    student = portal.visitor("student")
    send_report(student, item)
    make_team(portal, item.assignment, "Red", map(portal.user_id, ("student", "classmate")))
    assert current_of(portal, item, "classmate") is None
    assert "It does not count for classmate" in box_of(portal, student)
    send_report(student, item)
    assert current_of(portal, item, "classmate") == MARKDOWN
    assert "does not count" not in box_of(portal, student)


def test_a_teammates_extension_covers_the_report(portal):
    item = item_with_report(portal, team_size=2, due_at=now() - HOUR, closes_at=now() - HOUR)
    student = portal.visitor("student")
    refused = send_report(student, item)
    assert refused.status_code == 409
    assert "This assignment closed" in refused.text
    assert not soup(student.get(portal.problem.url)).select("#report form")

    mate = portal.user_id("classmate")
    make_team(portal, item.assignment, "Red", [portal.user_id("student"), mate])
    own = {"assignment_id": item.assignment.id, "user_id": mate, "reason": "ill"}
    portal.add(Extension(due_at=now() + HOUR, **own))
    send_report(student, item)
    assert status_of(portal, item, "student").days_late == 0
    portal.change(Extension, due_at=now() - 2 * HOUR)
    assert status_of(portal, item, "student").days_late == 1


def test_no_report_is_taken_where_none_is_asked_for_or_the_problem_is_withdrawn(portal):
    item = make_item(portal, make_assignment(portal))
    student = portal.visitor("student")
    assert not soup(student.get(portal.problem.url)).select("#report")
    refused = send_report(student, item)
    assert refused.status_code == 409
    assert "does not ask for a report" in refused.text
    ask_for_report(portal, item)
    portal.change(CourseProblem, is_open=False)
    assert send_report(student, item).status_code == 404
    assert portal.count(WrittenReport) == 0


def test_the_versions_in_a_day_are_limited(portal, monkeypatch):
    monkeypatch.setattr(handing_in, "MAX_PER_DAY", 2)
    item = item_with_report(portal)
    student = portal.visitor("student")
    codes = [send_report(student, item, b"Version %d" % each).status_code for each in range(3)]
    assert codes == [200, 200, 429]
    portal.change(WrittenReport, created_at=now() - 25 * HOUR)
    assert send_report(student, item).status_code == 200


def test_markdown_with_pictures_is_taken_with_a_warning(portal):
    item = item_with_report(portal)
    answer = send_report(portal.visitor("student"), item, b"![Times](times.png)")
    assert "Its pictures are not shown" in said(answer, "status")


def test_a_report_among_the_code_is_not_lost_in_silence(portal):
    item = item_with_report(portal)
    student = portal.visitor("student")
    answer = student.submit("copy", RIGHT | {"README.md": MARKDOWN, "essay.pdf": small_pdf()})
    assert "essay.pdf was among your files, but is not handed in" in said(answer, "status")
    assert "essay.pdf came with your code" in box_of(portal, student)
    send_report(student, item)
    assert "essay.pdf" not in box_of(portal, student)


class TestLateReplacement:
    @pytest.fixture
    def item(self, portal):
        item = item_with_report(portal, due_at=now() - HOUR, late_percent=20)
        make_report(portal, item, [portal.user_id("student")], uploaded_at=now() - 2 * HOUR)
        return item

    def ask(self, portal, item):
        student = portal.visitor("student")
        question = send_report(student, item, NEWER)
        assert "20% comes off the points for the report" in question.text
        assert current_of(portal, item, "student") == MARKDOWN
        return PageForm(student, question, f"{report_url(item)}/late")

    def test_it_is_taken_only_after_a_yes_to_its_cost(self, portal, item):
        form = self.ask(portal, item)
        assert "is not handed in until you accept" in box_of(portal, form.visitor)
        assert "It is 1 day late" in said(form.send({"action": "replace"}), "status")
        assert current_of(portal, item, "student") == NEWER
        assert status_of(portal, item, "student").percent_off == 20
        # Another on the same day costs no more, so nothing is asked.
        send_report(form.visitor, item, b"Once more")
        assert current_of(portal, item, "student") == b"Once more"

    def test_a_no_keeps_the_report_even_from_a_stale_yes(self, portal, item):
        form = self.ask(portal, item)
        assert "was not handed in" in said(form.send({"action": "keep"}), "status")
        assert form.send({"action": "replace"}).status_code == 409
        assert current_of(portal, item, "student") == MARKDOWN

    def test_the_same_file_again_costs_nothing(self, portal, item):
        assert "stays as it is" in said(send_report(portal.visitor("student"), item), "status")
        assert status_of(portal, item, "student").days_late == 0

    def test_a_yes_is_no_yes_to_a_higher_cost(self, portal, item):
        form = self.ask(portal, item)
        portal.change(WrittenReport, created_at=now() - 26 * HOUR)
        portal.change(Assignment, due_at=now() - 25 * HOUR)
        portal.change(HeldReport, created_at=now() - 24 * HOUR)
        refused = form.send({"action": "replace"})
        assert refused.status_code == 409
        assert "40% comes off" in refused.text
        assert current_of(portal, item, "student") == MARKDOWN
        form.on(refused).send({"action": "replace"})
        assert status_of(portal, item, "student").percent_off == 40

    def test_a_yes_is_no_yes_to_another_file(self, portal, item):
        form = self.ask(portal, item)
        send_report(form.visitor, item, b"From another tab")
        assert form.send({"action": "replace"}).status_code == 409
        assert current_of(portal, item, "student") == MARKDOWN

    @pytest.mark.parametrize(("minutes_ago", "counts"), [(10, NEWER), (20, MARKDOWN)], ids=[10, 20])
    def test_it_keeps_its_time_only_for_a_while(self, portal, item, minutes_ago, counts):
        form = self.ask(portal, item)
        portal.change(HeldReport, created_at=now() - timedelta(minutes=minutes_ago))
        portal.change(Assignment, closes_at=now() - timedelta(minutes=5))
        assert form.send({"action": "replace"}).status_code == (200 if counts == NEWER else 409)
        assert current_of(portal, item, "student") == counts
