"""Who may use the routes for a submission's result, and how to fill in their forms."""

from tests.support.access import OWNER, STAFF
from tests.support.every_form import scene as steps
from tests.support.every_form.entry import PRESSED, SHOWS_RESULT, Entry
from tests.support.routes import S

WHO_MAY = [
    (OWNER, "POST", S, "/mend"),
    (OWNER | STAFF, "GET", S, ". /progress /flow /scripts/{role} /example/{name}"),
    (OWNER | STAFF, "POST", S, "/retry"),
]

# fmt: off
FORMS = [
    Entry(S + "/mend", "student", S, **PRESSED, ids={"submission_id": "{latest_submission_id}"},
          prepare=steps.submit_with_windows_line_ends, is_silent=SHOWS_RESULT),
    Entry(S + "/retry", "student", S, **PRESSED, ids={"submission_id": "{latest_submission_id}"},
          prepare=steps.fail_a_run, is_silent=SHOWS_RESULT),
]
# fmt: on
