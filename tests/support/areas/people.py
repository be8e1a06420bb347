"""Who may use the routes for a course's people and teams, and how to fill in their forms."""

from tests.support.access import INSTRUCTORS, STAFF, STUDENTS
from tests.support.every_form import scene as steps
from tests.support.every_form.entry import (
    ADDS,
    ANY_INPUT,
    BUTTON,
    ONLY_A_FILE,
    PEOPLE,
    PRESSED,
    TEAM,
    Entry,
    Other,
)
from tests.support.routes import A, C

WHO_MAY = [
    (STUDENTS, "POST", A, "/team"),
    (STAFF, "GET", A, "/teams/{team_id} /teams"),
    (INSTRUCTORS, "POST", A, "/teams/{team_id}/rename /teams/{team_id}/delete"),
    (INSTRUCTORS, "POST", A, "/teams/{team_id}/members/{member_id}/remove /teams"),
    (STAFF, "GET", C, "/people"),
    (STAFF, "POST", C, "/people/{user_id}/link"),
    (INSTRUCTORS, "POST", C, "/people /people/invite /people/{user_id} /roster /roster/preview"),
]

# fmt: off
FORMS = [
    Entry(PEOPLE, "instructor", PEOPLE,
          {"name": "Eve", "email": "eve@example.edu", "role": "assistant"},
          stale=ADDS, wrong={"email": "student@example.edu"}),
    Entry(PEOPLE + "/invite", "instructor", PEOPLE, **PRESSED),
    Entry(PEOPLE + "/{user_id}/link", "instructor", PEOPLE, {"by": "hand"}, **PRESSED,
          ids={"user_id": "{newcomer_id}"}, shows_secret=True),
    Entry(PEOPLE + "/{user_id}", "instructor", PEOPLE, {"place": "assistant"},
          ids={"user_id": "{cleo_id}"}, stale={"place": "dropped"}, wrong=ANY_INPUT),
    Entry(C + "/roster/preview", "instructor", PEOPLE, stale=ADDS, wrong=ONLY_A_FILE,
          files=steps.ROSTER,
          is_silent="The preview follows.", is_repeatable="It writes nothing."),
    Entry(C + "/roster", "instructor", None, {"team_prefix": "Lab", "drop": "on"},
          stale="It carries a digest of its plan, which test_roster_preview.py makes stale.",
          wrong=ANY_INPUT, prepare=steps.preview_a_roster),
    Entry(A + "/team", "dan", A, {"name": "Blue", "action": "create"}, stale=ADDS,
          wrong={"name": "red"}),
    Entry(A + "/team", "cleo", A, {"who": "dan@example.edu", "action": "invite"},
          having="[name=who]", stale=ADDS, wrong={"who": "nobody@example.edu"}),
    Entry(A + "/teams", "instructor", A + "/teams",
          {"who": "student@example.edu", "name": "Red", "give": "on"}, having="[name=who]",
          stale="It is drawn empty, and names the student and the team.",
          wrong={"who": "nobody@example.edu"}),
    Entry(TEAM + "/members/{member_id}/remove", "instructor", TEAM, **PRESSED,
          ids={"member_id": "{cleo_id}"}),
    Entry(TEAM + "/rename", "instructor", TEAM, {"name": "Pink"}, stale={"name": "Green"},
          wrong={"name": "n" * 300}),
    Entry(TEAM + "/delete", "instructor", TEAM, wrong=BUTTON,
          stale=Other(A + "/teams", {"who": "dan@example.edu", "give": None})),
]
# fmt: on
