"""Short names for the routes of tables that list them all, and the ids to fill them with."""

import re

from core.db.assignments import Assignment, Item, Team
from core.db.grading import ProblemVersion, Submission, Upload
from core.db.notices import Announcement
from core.db.people import ApiToken
from core.db.similarity import Archive, SimilarPair

C = "/courses/{course_id}"
A = C + "/assignments/{assignment_id}"
P = C + "/problems/{slug}"
S = "/submissions/{submission_id}"
R = A + "/items/{item_id}/similarity"
STUDENT = C + "/students/{user_id}"

_TABLES = {
    "announcement_id": Announcement,
    "archive_id": Archive,
    "assignment_id": Assignment,
    "item_id": Item,
    "pair_id": SimilarPair,
    "submission_id": Submission,
    "team_id": Team,
    "token_id": ApiToken,
    "upload_id": Upload,
    "version_id": ProblemVersion,
}
NO_SUCH_ID = 999_999


def usual_ids(database):
    """A value for each name in routes: `student`, `copy`, and otherwise a table's oldest row."""
    ids = {name: min(database.ids(table), default=NO_SUCH_ID) for name, table in _TABLES.items()}
    return ids | {
        "course_id": database.course.id,
        "problem_id": database.problem.id,
        "slug": database.problem.slug,
        "number": 0,
        "user_id": database.user_id("student"),
        "other_id": database.user_id("student"),
    }


def fill_in(text, values):
    """Replaces each {name} with its value."""
    return re.sub(r"\{(\w+)\}", lambda found: str(values[found[1]]), text)
