"""Who may use the routes for handing work in, and how to fill in their forms."""

from core.api import API
from tests.support.access import (
    MEMBERS,
    OWNER,
    SIGNED_IN,
    STAFF,
)
from tests.support.every_form import scene as steps
from tests.support.every_form.entry import (
    ADDS,
    ONLY_A_FILE,
    OWN,
    SHOWS_RESULT,
    Entry,
)
from tests.support.every_form.scene import SCRIPTS
from tests.support.routes import P

WHO_MAY = [
    (MEMBERS, "GET", P, ". /package /data/{dataset}/{part}"),
    (MEMBERS, "POST", P, "/submit"),
    (OWNER, "GET", P, "/uploads/{upload_id}"),
    (OWNER, "POST", P, "/uploads/{upload_id}"),
    (STAFF, "GET", P, "/mistakes"),
    (SIGNED_IN, "GET", API, "/problems"),
    (MEMBERS, "GET", API, "/problems/{problem_id}/package"),
    (MEMBERS, "POST", API, "/problems/{problem_id}/submissions"),
    (OWNER | STAFF, "GET", API, "/submissions/{submission_id}"),
]

# fmt: off
FORMS = [
    Entry(P + "/submit", "student", P, files=SCRIPTS, stale=ADDS, wrong=ONLY_A_FILE,
          is_silent=SHOWS_RESULT),
    Entry(P + "/uploads/{upload_id}", "student", P + "/uploads/{upload_id}",
          {"mapper.py": "b.py", "reducer.py": "a.py"}, prepare=steps.submit_unclear_names,
          stale=OWN, wrong={"reducer.py": ""}, is_silent=SHOWS_RESULT),
]
# fmt: on
