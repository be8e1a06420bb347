"""Who may use the routes for a submission's result, and how to fill in their forms."""

from core.db.grading import Run
from core.storage.run_details import details_of
from core.uploads.unpack import MAX_SCRIPT
from tests.support.access import OWNER, STAFF
from tests.support.every_form import scene as steps
from tests.support.every_form.entry import ADDS, PRESSED, SHOWS_RESULT, Entry
from tests.support.routes import NO_SUCH_ID, S

WHO_MAY = [
    (OWNER, "POST", S, "/mend /edit"),
    (OWNER | STAFF, "GET", S, ". /progress /flow /scripts/{role} /example/{name}"),
    (OWNER | STAFF, "GET", S, "/example-flow /edit /tryouts/{tryout_id} /tryouts/{tryout_id}/flow"),
    (OWNER | STAFF, "POST", S, "/retry /tryouts"),
]


def prepare_access(portal, visitors):
    """Gives the first submission an example's flow. Another person's tryout is answered as gone."""
    run = portal.run_of(portal.submissions()[0])
    details = details_of(run, portal.services.blobs)
    with_example = details.model_copy(update={"example_flow": details.flow}).model_dump_json()
    portal.change(Run, {"id": run.id}, details=portal.services.blobs.put(with_example.encode()))
    return {"tryout_id": NO_SUCH_ID}


EDITED = {"code:mapper.py": "print('edited')"}
TOO_LONG = {"code:mapper.py": "#" * (MAX_SCRIPT + 1)}
EDITING = {"stale": ADDS, "wrong": TOO_LONG}

# fmt: off
FORMS = [
    Entry(S + "/edit", "student", S + "/edit", EDITED, **EDITING, is_silent=SHOWS_RESULT),
    Entry(S + "/tryouts", "student", S + "/edit", EDITED, **EDITING,
          is_silent="The page that follows waits for its answer."),
    Entry(S + "/mend", "student", S, **PRESSED, ids={"submission_id": "{latest_submission_id}"},
          prepare=steps.submit_with_windows_line_ends, is_silent=SHOWS_RESULT),
    Entry(S + "/retry", "student", S, **PRESSED, ids={"submission_id": "{latest_submission_id}"},
          prepare=steps.fail_a_run, is_silent=SHOWS_RESULT),
]
# fmt: on
