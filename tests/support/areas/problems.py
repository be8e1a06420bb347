"""Access and forms of the routes for making, releasing and removing problems."""

from core.db.grading import CourseProblem
from tests.support.access import INSTRUCTORS, MEMBERS
from tests.support.dropped.folders import BASIC
from tests.support.dropped.pieces import PNG, SCRIPTS, as_bytes
from tests.support.every_form import scene as steps
from tests.support.every_form.entry import (
    ADDS,
    ANY_INPUT,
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
    (INSTRUCTORS, "GET", C, "/new-problem/confirm"),
    (INSTRUCTORS, "POST", C, "/new-problem/confirm"),
    (INSTRUCTORS, "GET", E, "/import/confirm /picture/{picture}"),
    (INSTRUCTORS, "POST", E, "/import/confirm /pictures/add /pictures/delete"),
    (MEMBERS, "GET", P, "/picture/{picture}"),
]
ASKS_FIRST = "The page that follows asks whether to go on."
PICTURE = [("file", ("a.png", PNG))]


def prepare_access(portal, visitors):
    put = portal.services.blobs.put
    files = {"a.png": put(PNG), "statement.md": put(b"![](a.png)")}
    with portal.services.session.begin() as db:
        problem = db.get(CourseProblem, portal.problem.id)
        problem.draft = problem.draft | files
        problem.current.files = problem.current.files | files
    return {"picture": "a.png"}


def drop_a_folder(scene):
    files = [("file", each) for each in as_bytes(BASIC | SCRIPTS).items()]
    return scene.visitor("instructor").post(f"{scene.portal.course.url}/new-problem/import", files)


def upload_a_replacement(scene):
    return scene.visitor("instructor").post(f"{scene.portal.problem.editor_url}/import", ZIP)


def add_a_picture(scene):
    scene.visitor("instructor").post(f"{scene.portal.problem.editor_url}/pictures/add", PICTURE)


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
          stale=Other(E + "/statement"), wrong=ANY_INPUT),
    Entry(E + "/open", "instructor", E, {"action": "withdraw"}, having="[value=withdraw]",
          **PRESSED),
    Entry(E + "/import", "instructor", E, files=ZIP, stale=ADDS, wrong=ONLY_A_FILE,
          is_silent=ASKS_FIRST, is_repeatable="It writes no row."),
    Entry(E + "/import/confirm", "instructor", None, prepare=upload_a_replacement,
          stale=Other(E + "/statement"), wrong=BUTTON),
    Entry(C + "/new-problem/confirm", "instructor", None, {"title": "Mine", "action": "draft"},
          prepare=drop_a_folder, stale=ADDS, wrong=BLANK_TITLE),
    Entry(E + "/pictures/add", "instructor", E + "/statement", files=PICTURE, stale=ADDS,
          wrong=ONLY_A_FILE),
    Entry(E + "/pictures/delete", "instructor", E + "/statement", prepare=add_a_picture, **PRESSED),
]
# fmt: on
