"""Who may use the routes for courses and their assignments, and how to fill in their forms."""

from tests.support.access import ADMIN, INSTRUCTORS, MEMBERS, SIGNED_IN, STAFF
from tests.support.assignments import in_days
from tests.support.every_form import scene as steps
from tests.support.every_form.entry import ADDS, BLANK_TITLE, BUTTON, PRESSED, Entry, Other
from tests.support.routes import A, C

WHO_MAY = [
    (SIGNED_IN, "GET", "", "/ /courses"),
    (ADMIN, "POST", "", "/courses"),
    (STAFF, "GET", C, "/mail"),
    (STAFF, "POST", C, "/mail/again /announcements /announcements/{announcement_id}/remove"),
    (MEMBERS, "GET", C, ". /submissions"),
    (MEMBERS, "GET", A, "."),
    (INSTRUCTORS, "GET", A, "/delete /edit"),
    (INSTRUCTORS, "POST", A, "/delete /edit"),
    (INSTRUCTORS, "GET", C, "/new-assignment"),
    (INSTRUCTORS, "POST", C, "/settings /new-assignment"),
]

# fmt: off
FORMS = [
    Entry("/courses", "admin", "/courses", {"title": "Three", "time_zone": "Asia/Tokyo"},
          stale=ADDS, wrong=BLANK_TITLE),
    Entry(C + "/settings", "instructor", C, {"title": "Uno"},
          stale={"time_zone": "Asia/Tokyo"}, wrong=BLANK_TITLE | {"time_zone": "UTC"}),
    Entry(C + "/announcements", "instructor", C, {"text": "No class"}, stale=ADDS,
          wrong={"text": "Long\r\n" * 2000}),
    Entry(C + "/announcements/{announcement_id}/remove", "instructor", C, **PRESSED),
    Entry(C + "/mail/again", "instructor", C + "/mail", {"only": "{failed_mail_id}"}, **PRESSED,
          prepare=steps.fail_a_mail),
    Entry(C + "/new-assignment", "instructor", C + "/new-assignment",
          {"title": "A3", "problem:copy": "on", "counts": "last", "has_leaderboard": "on"},
          stale=ADDS, wrong={"late_percent": "lots"}),
    Entry(A + "/edit", "instructor", A + "/edit",
          {"points:copy:sample": "5", "students_form_teams": None},
          stale={"due_at": in_days(3)}, wrong={"start-0": in_days(0), "end-0": in_days(-1)}),
    Entry(A + "/delete", "instructor", A + "/delete",
          ids={"assignment_id": "{empty_assignment_id}"},
          stale=Other(A + "/edit", {"title": "In use"}), wrong=BUTTON),
]
# fmt: on
