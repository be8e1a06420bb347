"""Who may use the routes for written reports, and how to fill in their forms."""

from datetime import timedelta

from core.db.assignments import Assignment
from core.db.base import now
from core.db.written_reports import ReportRequest
from tests.support.access import MEMBERS, OWNER, STAFF
from tests.support.every_form.entry import ADDS, BUTTON, ONLY_A_FILE, Entry
from tests.support.routes import A, P
from tests.support.written_reports import (
    MARKDOWN,
    ask_for_report,
    make_report,
    send_report,
    small_pdf,
)

ITEM = A + "/items/{item_id}"

WHO_MAY = [
    (MEMBERS, "POST", ITEM, "/report /report/late"),
    (MEMBERS, "GET", ITEM, "/report/late"),
    (STAFF, "GET", ITEM, "/reports"),
    (STAFF | OWNER, "GET", "/reports/{report_id}", ". /download"),
]


def prepare_access(portal, visitors):
    item = portal.assignment().item
    if not portal.count(ReportRequest, item_id=item.id):
        ask_for_report(portal, item)
    return {"report_id": make_report(portal, item, [portal.user_id("student")]).id}


def ask_for_a_report(scene):
    ask_for_report(scene.portal, scene.assignment.item)


def send_a_late_replacement(scene):
    ask_for_a_report(scene)
    portal, item = scene.portal, scene.assignment.item
    due_at = now() - timedelta(hours=1)
    make_report(portal, item, [portal.user_id("student")], uploaded_at=due_at)
    portal.change(Assignment, {"id": scene.assignment.id}, due_at=due_at, late_percent=20)
    send_report(scene.visitor("student"), item, small_pdf(), "report.pdf")


# fmt: off
FORMS = [
    Entry(ITEM + "/report", "student", P, files=[("report", ("report.md", MARKDOWN))],
          stale=ADDS, wrong=ONLY_A_FILE, prepare=ask_for_a_report),
    Entry(ITEM + "/report/late", "student", ITEM + "/report/late", {"action": "replace"},
          stale="It goes stale with time, which the tests of late reports cover.", wrong=BUTTON,
          prepare=send_a_late_replacement),
]
# fmt: on
