"""Access and forms of the routes for making, releasing and removing problems."""

from tests.support.access import INSTRUCTORS
from tests.support.every_form import scene as steps
from tests.support.every_form.entry import (
    ADDS,
    BLANK_TITLE,
    BUTTON,
    ONLY_A_FILE,
    PRESSED,
    ZIP,
    E,
    Entry,
    Other,
)
from tests.support.routes import C, P

WHO_MAY = [
    (INSTRUCTORS, "GET", P, "/rename"),
    (INSTRUCTORS, "POST", P, "/rename /delete"),
    (INSTRUCTORS, "GET", C, "/new-problem"),
    (INSTRUCTORS, "POST", C, "/new-problem /new-problem/import"),
    (INSTRUCTORS, "GET", E, "/progress /preview /export"),
    (INSTRUCTORS, "POST", E, "/verify /import /open"),
]

# fmt: off
FORMS = [
    Entry(C + "/new-problem", "instructor", C + "/new-problem",
          {"title": "Mine", "source": "course:copy"}, stale=ADDS, wrong=BLANK_TITLE),
    Entry(C + "/new-problem/import", "instructor", C + "/new-problem", files=ZIP, stale=ADDS,
          wrong=ONLY_A_FILE),
    Entry(P + "/rename", "instructor", P + "/rename", {"title": "Mine"}, ids={"slug": "spare"},
          stale={"title": "Theirs"}, wrong={"slug": "copy"}),
    Entry(P + "/delete", "instructor", P + "/rename", ids={"slug": "spare"},
          stale=Other(E + "/statement"), wrong=BUTTON),
    Entry(E + "/verify", "instructor", E, {"action": "publish"}, prepare=steps.complete_the_draft,
          stale=Other(E + "/statement"), wrong=BUTTON),
    Entry(E + "/open", "instructor", E, {"action": "withdraw"}, having="[value=withdraw]",
          **PRESSED),
    Entry(E + "/import", "instructor", E, files=ZIP, stale=Other(E + "/statement"),
          wrong=ONLY_A_FILE),
]
# fmt: on
