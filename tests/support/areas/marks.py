"""Who may use the routes for marks and exports, and how to fill in their forms."""

from tests.support.access import INSTRUCTORS, STAFF
from tests.support.assignments import in_days
from tests.support.every_form import scene as steps
from tests.support.every_form.entry import ADDS, ANY_INPUT, BUTTON, OWN_WORK, PRESSED, Entry
from tests.support.routes import STUDENT, A, C

WHO_MAY = [
    (STAFF, "GET", C, "/export /gradebook /export/{name}"),
    (STAFF, "GET", STUDENT, "."),
    (STAFF, "GET", A, "/submissions.zip"),
    (STAFF, "POST", STUDENT, "/assignments/{assignment_id}/extension"),
    (STAFF, "POST", STUDENT, "/assignments/{assignment_id}/lift"),
    (INSTRUCTORS, "POST", STUDENT, "/assignments/{assignment_id}/items/{item_id}/override"),
    (INSTRUCTORS, "GET", A, "/items/{item_id}/regrade"),
    (INSTRUCTORS, "POST", A, "/items/{item_id}/regrade /items/{item_id}/regrade/settle"),
]

# fmt: off
FORMS = [
    Entry(OWN_WORK + "/extension", "instructor", STUDENT, {"due_at": in_days(3), "reason": "Ill"},
          stale={"due_at": in_days(5), "reason": "Away"}, wrong={"due_at": in_days(-3)}),
    Entry(OWN_WORK + "/lift", "instructor", STUDENT, **PRESSED, prepare=steps.pause_a_student),
    Entry(OWN_WORK + "/items/{item_id}/override", "instructor", STUDENT,
          {"points": "11", "reason": "Elegant", "bonus": "on"},
          stale={"points": "3", "reason": "Slow"}, wrong={"points": "top"}),
    Entry(A + "/items/{item_id}/regrade", "instructor", C + "/submissions?item={item_id}",
          {"submission": "{latest_submission_id}"}, stale=ADDS, wrong=ANY_INPUT),
    Entry(A + "/items/{item_id}/regrade/settle", "instructor", A + "/items/{item_id}/regrade",
          {"action": "discard"}, prepare=steps.start_a_regrade, wrong=BUTTON,
          stale="Confirming carries its own stamp, which test_assignments.py makes stale."),
]
# fmt: on
