"""Who can read a report, and that nothing in one can act on a page."""

from core.db.people import Membership, User
from tests.support.factories import make_assignment, make_item, make_team
from tests.support.pages import soup
from tests.support.written_reports import ask_for_report, make_report, send_report, small_pdf


def test_markdown_is_shown_with_maths_and_nothing_that_runs_or_fetches(portal):
    item = make_item(portal, make_assignment(portal))
    text = (
        b"# Cost\n\n$n^2$ <script>alert(1)</script> [a](javascript:alert(1))\n\n"
        b"![Chart](https://example.org/chart.png) ![](/sign-out)"
    )
    report = make_report(portal, item, [portal.user_id("student")], text, name="<b>.md")
    shown = soup(portal.visitor("assistant").get(f"/reports/{report.id}")).select_one(
        ".report-reader"
    )
    assert shown.select_one("math msup")
    assert "<script>alert(1)</script>" in shown.get_text()
    assert "<b>.md" in shown.get_text()
    assert not shown.select("script, img, b, .prose a")


def test_a_download_is_the_file_itself_under_a_safe_name_and_type(portal):
    item = make_item(portal, make_assignment(portal))
    student_id = portal.user_id("student")
    portal.change(User, {"id": student_id}, name='Ada "x"; ../Rao')
    student = portal.visitor("student")
    for content, ending, media_type in (
        (small_pdf(), "pdf", "application/pdf"),
        (b"<script>alert(1)</script>", "md", "application/octet-stream"),
    ):
        report = make_report(portal, item, [student_id], content, name="a.html")
        answer = student.get(f"/reports/{report.id}/download")
        assert answer.content == content
        assert answer.headers["content-type"] == media_type
        assert answer.headers["cache-control"] == "no-store"
        name = f"copy-Ada-x-Rao-report-{report.id}.{ending}"
        assert answer.headers["content-disposition"] == f'attachment; filename="{name}"'


def test_a_report_follows_its_people_through_a_move_and_a_drop(portal):
    item = make_item(portal, make_assignment(portal, team_size=2))
    ask_for_report(portal, item)
    make_team(portal, item.assignment, "Red", [portal.user_id("student")])
    address = send_report(portal.visitor("student"), item).url.path
    classmate, instructor = portal.visitor("classmate"), portal.visitor("instructor")

    def move(**fields):
        instructor.post(item.assignment.teams_url, who="classmate@example.edu", **fields)
        return {classmate.get(address + end).status_code for end in ("", "/download")}

    assert move(name="Red") == {404}
    assert move(name="Red", give="on") == {200}
    assert move(name="Blue", take="on") == {404}
    assert move(name="Red", give="on") == {200}
    portal.change(Membership, {"user_id": portal.user_id("classmate")}, is_dropped=True)
    assert classmate.get(address).status_code == 404


def test_a_damaged_file_is_named_as_such(portal):
    item = make_item(portal, make_assignment(portal))
    report = make_report(portal, item, [portal.user_id("student")])
    portal.services.blobs.location(report.blob).write_bytes(b"rot")
    page = portal.visitor("assistant").get(f"/reports/{report.id}")
    assert page.status_code == 200
    assert "is damaged" in page.text


def test_staff_see_who_has_no_report(portal):
    item = make_item(portal, make_assignment(portal))
    ask_for_report(portal, item)
    report = make_report(portal, item, [portal.user_id("student")])
    assistant = portal.visitor("assistant")
    address = f"{item.assignment.url}/items/{item.id}/reports"
    assert soup(assistant.get(address)).select(f"tbody a[href='/reports/{report.id}']")
    missing = soup(assistant.get(f"{address}?show=missing")).select("tbody .path")
    assert [each.get_text().split()[0] for each in missing] == ["classmate"]
