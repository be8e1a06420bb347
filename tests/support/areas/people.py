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

MEMBER = PEOPLE + "/{user_id}"

WHO_MAY = [
    (STUDENTS, "POST", A, "/team"),
    (STAFF, "GET", A, "/teams/{team_id} /teams"),
    (INSTRUCTORS, "POST", A, "/teams/{team_id}/rename /teams/{team_id}/delete"),
    (INSTRUCTORS, "POST", A, "/teams/{team_id}/members/{member_id}/remove /teams /team-places"),
    (STAFF, "GET", C, "/people"),
    (INSTRUCTORS, "GET", C, "/people/{user_id} /people/{user_id}/drop"),
    (INSTRUCTORS, "POST", C, "/people/{user_id}/details"),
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
    Entry(MEMBER, "instructor", MEMBER, {"place": "assistant"},
          ids={"user_id": "{cleo_id}"}, stale={"place": "dropped"}, wrong=ANY_INPUT),
    Entry(MEMBER, "instructor", MEMBER + "/drop", {"place": "dropped"}, wrong=BUTTON,
          ids={"user_id": "{cleo_id}"}, stale="test_dropping.py makes it stale."),
    Entry(MEMBER + "/details", "instructor", MEMBER, {"student_id": "007", "section": "Lab A"},
          stale={"student_id": "008"}, wrong={"student_id": "cleo@example.edu"}),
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
    Entry(A + "/team-places", "instructor", A + "/teams",
          {"picked": "{user_id}", "team": "Red", "give": "on"},
          stale="test_picking.py makes it stale.", wrong={"team": "", "name": "red"}),
    Entry(A + "/teams", "instructor", TEAM, {"member": "{cleo_id}", "name": "Blue"},
          stale="It names the student and the team.", wrong={"name": "n" * 300}),
    Entry(TEAM + "/members/{member_id}/remove", "instructor", TEAM, **PRESSED,
          ids={"member_id": "{cleo_id}"}),
    Entry(TEAM + "/rename", "instructor", TEAM, {"name": "Pink"}, stale={"name": "Green"},
          wrong={"name": "n" * 300}),
    Entry(TEAM + "/delete", "instructor", TEAM, wrong=BUTTON,
          stale=Other(A + "/team-places", {"give": None})),
]
# fmt: on
