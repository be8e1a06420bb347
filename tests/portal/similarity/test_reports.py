"""Similarity reports, from their start to a decision and a penalty."""

from datetime import timedelta

import pytest
from sqlalchemy import delete, select

from core.db.assignments import TeamPlace
from core.db.base import now
from core.db.similarity import Decision, SimilarityReport, SimilarPair
from tests.support.assignments import assign, edit_assignment, in_days
from tests.support.factories import make_team
from tests.support.marks import exported, marks
from tests.support.refusals import refusal
from tests.support.scripts import ODD
from tests.support.similarity import compared, first_pair, latest_pair
from tests.support.zips import zipped
from worker.runtime.sweeper import sweep


def test_a_decision_survives_and_a_penalty_needs_a_person(either_portal):
    portal = either_portal
    instructor = either_portal.visitor("instructor")
    assignment = assign(instructor)
    classmate = portal.visitor("classmate")
    for visitor in (portal.visitor("student"), classmate, instructor):
        visitor.submit("copy", ODD)
    assert "1 pair flagged, 1 to review" in compared(portal, instructor, assignment)
    pair = first_pair(portal, assignment)
    penalty = {"percent": "25", f"user:{portal.user_id('classmate')}": "on"}
    assert "Confirm the pair first" in refusal(instructor.post(f"{pair}/penalty", **penalty))
    assert instructor.post(pair, ruling="confirmed").status_code == 422
    instructor.post(pair, ruling="confirmed", note="<script>a secret note</script>")
    assert marks(instructor) == {"student": "10", "classmate": "10"}

    instructor.post(f"{pair}/penalty", **penalty)
    assert "1 pair flagged, 0 to review" in compared(portal, instructor, assignment)
    assert marks(instructor) == {"student": "10", "classmate": "7.5"}
    assert [row["A1: copy, penalty %"] for row in exported(instructor)] == ["25", ""]
    assert "penalty of 25%" in instructor.get(f"{portal.course.url}/gradebook").text
    own = classmate.get(assignment.url).text
    assert "7.5 of 10" in own
    assert "secret note" not in own

    audit = portal.visitor("admin").get("/admin/audit").text
    pages = [
        instructor.get(f"{latest_pair(portal, assignment)}{end}").text for end in ("", "/case.html")
    ]
    for page in (audit, *pages):
        assert "&lt;script&gt;a secret note" in page
        assert "<script>" not in page
    assert all("&lt;script&gt;alert" in page for page in pages)
    assert "src=" not in pages[1]
    assert "<link" not in pages[1]

    instructor.post(
        f"{assignment.item.similarity_url}/penalties/{portal.user_id('classmate')}/undo",
        case=portal.first(Decision).id,
    )
    assert marks(instructor) == {"student": "10", "classmate": "10"}


def test_teammates_are_one_author_and_archives_are_sources(portal):
    instructor = portal.visitor("instructor")
    assignment = assign(instructor, team_size="2")
    for who in ("student", "classmate"):
        instructor.post(assignment.teams_url, who=f"{who}@example.edu", name="Owls")
        portal.visitor(who).submit("copy", ODD)
    assert "0 pairs flagged" in compared(portal, instructor, assignment)
    old = {f"2025/ana/{name}": text for name, text in ODD.items()} | {"2025/ben/m.py": b"print(1)"}
    upload = [("files", ("old.zip", zipped(old)))]
    instructor.post(f"{assignment.item.similarity_url}/archives", files=upload, title="Last year")
    assert "Last year/ana and Team Owls" in compared(portal, instructor, assignment)
    assert "From an archive" in instructor.get(f"{first_pair(portal, assignment)}/case.html").text
    instructor.post(
        f"{assignment.item.similarity_url}/archives",
        files=[("files", e) for e in ODD.items()],
        title="Given",
        is_starter="on",
    )
    page = compared(portal, instructor, assignment)
    assert "0 pairs flagged" in page
    assert "1 author too short to judge" in page


def test_one_report_starts_at_closing_and_one_after_a_later_extension(either_portal):
    portal = either_portal
    instructor = either_portal.visitor("instructor")

    def closings():
        for _ in range(2):
            sweep(portal.services)
        with portal.services.session() as db:
            moments = db.scalars(select(SimilarityReport.closing).order_by(SimilarityReport.id))
            return [round((moment - now()) / timedelta(days=1)) for moment in moments]

    assignment = assign(instructor, closes_at=in_days(1))
    portal.visitor("student").submit("copy", ODD)
    assert closings() == []
    edit_assignment(instructor, assignment, closes_at=in_days(-3))
    assert closings() == [-3]
    for days, expected in ((2, [-3]), (-1, [-3, -1])):
        instructor.post(
            assignment.extension_url(portal.user_id("student")), due_at=in_days(days), reason="ill"
        )
        assert closings() == expected


def test_a_dismissal_does_not_hide_a_later_copy(portal):
    instructor = portal.visitor("instructor")
    classmate = portal.visitor("classmate")
    assignment = assign(instructor)
    portal.visitor("student").submit("copy", ODD)
    classmate.submit("copy", {name: text.replace(b"999", b"998") for name, text in ODD.items()})
    assert "1 to review" in compared(portal, instructor, assignment)
    instructor.post(first_pair(portal, assignment), ruling="dismissed")
    assert "0 to review" in compared(portal, instructor, assignment)
    classmate.submit("copy", ODD)
    assert "1 to review" in compared(portal, instructor, assignment)
    assert "on other scripts" in instructor.get(f"{latest_pair(portal, assignment)}/case.html").text
    assert (
        "0 to review" in instructor.post(latest_pair(portal, assignment), ruling="dismissed").text
    )


@pytest.mark.parametrize("ruling", ["dismissed", "undecided"])
def test_no_penalty_outlives_its_reason(portal, ruling):
    instructor = portal.visitor("instructor")
    assignment = assign(instructor)
    for who in ("student", "classmate"):
        portal.visitor(who).submit("copy", ODD)
    compared(portal, instructor, assignment)
    pair = first_pair(portal, assignment)
    instructor.post(pair, ruling="confirmed", note="copied")
    instructor.post(
        f"{pair}/penalty", percent="50", **{f"user:{portal.user_id('classmate')}": "on"}
    )
    assert "First undo the penalty" in refusal(instructor.post(pair, ruling=ruling))
    undo = f"{assignment.item.similarity_url}/penalties/{portal.user_id('classmate')}/undo"
    assert (
        instructor.post(
            undo, case=portal.first(Decision).id, pair=portal.first(SimilarPair).id
        ).url.path
        == pair
    )
    assert instructor.post(pair, ruling=ruling).status_code == 200


def test_a_case_names_a_submitter_who_has_left_the_team(portal):
    instructor = portal.visitor("instructor")
    assignment = assign(instructor, team_size="2")
    for who, team in (("student", "Owls"), ("classmate", "Larks")):
        make_team(portal, assignment, team, [portal.user_id(who)])
        portal.visitor(who).submit("copy", ODD)
    compared(portal, instructor, assignment)
    portal.execute(delete(TeamPlace).filter_by(user_id=portal.user_id("classmate")))
    assert portal.count(TeamPlace) == 1
    assert (
        "classmate@example.edu"
        in instructor.get(f"{first_pair(portal, assignment)}/case.html").text
    )


def test_an_assignments_download_is_an_archive_and_what_is_left_out_is_said(portal):
    instructor = portal.visitor("instructor")
    assignment = assign(instructor)
    for who in ("student", "classmate"):
        portal.visitor(who).submit("copy", ODD)
    portal.work()
    files = {"a.zip": instructor.get(f"{assignment.url}/submissions.zip").content, "<b>.rar": b"1"}
    upload = [("files", each) for each in files.items()]
    page = instructor.post(
        f"{assignment.item.similarity_url}/archives", files=upload, title="Last year"
    ).text
    assert "2 sources" in page
    assert "&lt;b&gt;.rar is not a zip" in page
