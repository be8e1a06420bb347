"""Who may use the routes for editing a draft, and how to fill in their forms."""

from tests.support.access import INSTRUCTORS
from tests.support.authoring import save
from tests.support.every_form import scene as steps
from tests.support.every_form.entry import (
    ADDS,
    BLANK_TITLE,
    BUTTON,
    DATA,
    ONLY_A_FILE,
    PRESSED,
    SLOW,
    E,
    Entry,
    Other,
)
from tests.support.every_form.scene import SCRIPTS
from tests.support.typist import Typist

WHO_MAY = [
    (INSTRUCTORS, "GET", E, ". /{section} /file/{path} /text/{path}"),
    (INSTRUCTORS, "POST", E, "/statement /statement/preview /stages /stages/{number} /rules"),
    (INSTRUCTORS, "POST", E, "/files /criteria /criteria/{number} /datasets /datasets/{number}"),
    (INSTRUCTORS, "POST", E, "/datasets/{number}/files /solutions /{section}/remove /manifest"),
    (INSTRUCTORS, "POST", E, "/text/{path} /typing /unsaved /history"),
]

NOT_FORMS = {
    E + "/statement/preview": "htmx fetches it while one types, and it stores nothing.",
    E + "/typing": "A script sends it while one types. It has numbers of its own against repeats.",
}


def _change_the_rules(scene):
    save(scene.visitor("instructor"), "rules", **{"limits.memory_mb": "64"})


def _leave_half_a_number(scene):
    Typist(scene.visitor("instructor"), "rules").type({"limits.memory_mb": "6.4."})


# fmt: off
FORMS = [
    Entry(E + "/text/{path}", "instructor", E + "/text/{path}", {"text": "a\r\nb"},
          ids={"path": "in.txt"}, stale={"text": "c\r\nd"}, wrong={"text": "a" * 300_000}),
    Entry(E + "/history", "instructor", E + "/rules", prepare=_change_the_rules, wrong=BUTTON,
          stale="It is refused for good, which tests/portal/authoring/test_undo.py holds it to."),
    Entry(E + "/unsaved", "instructor", E, prepare=_leave_half_a_number, **PRESSED),
    Entry(E + "/statement", "instructor", E + "/statement", {"markdown": "Count\r\nwords"},
          stale={"markdown": "Sort\r\nwords"}, wrong=BLANK_TITLE),
    Entry(E + "/stages", "instructor", E + "/stages", {"name": "last", "maps": "3"}, stale=ADDS,
          wrong={"sort": "numbers"}),
    Entry(E + "/stages/{number}", "instructor", E + "/stages", {"maps": "3"},
          stale={"mapper-0": "first.py"}, wrong={"sort": "numbers"}),
    Entry(E + "/criteria", "instructor", E + "/criteria", {"name": "placing", "part_files": "on"},
          stale=ADDS, wrong={"points": "many"}),
    Entry(E + "/criteria/{number}", "instructor", E + "/criteria", {"points": "3"},
          stale={"counters": "Rows,Kept"}, wrong={"points": "many"}, prepare=steps.add_a_criterion),
    Entry(E + "/rules", "instructor", E + "/rules",
          {"vary_schedules": None, "rules.shebang": "warn", "mapper.py:forbid": "open"},
          stale={"rules.forbid": "sorted"}, wrong={"limits.memory_mb": "lots"}),
    Entry(E + "/datasets", "instructor", E + "/datasets",
          {"name": "more", "visible": "on", "purpose": "generator"}, files=DATA, stale=ADDS,
          wrong={"name": "no/name"}),
    Entry(E + "/datasets/{number}", "instructor", E + "/datasets", {"points": "3"},
          stale={"visible": None}, wrong={"points": "many", "visible": None}),
    Entry(E + "/datasets/{number}/files", "instructor", E + "/datasets", {"purpose": "expected"},
          files=DATA, stale={"purpose": "expected"},
          wrong={"purpose": "input", "input_name": "no/name"}),
    Entry(E + "/files", "instructor", E + "/files", {"purpose": "checker"}, files=DATA,
          stale={"purpose": "checker"}, wrong=ONLY_A_FILE),
    Entry(E + "/solutions", "instructor", E + "/solutions", SLOW, files=SCRIPTS, stale=SLOW,
          wrong={"name": "no/name"}),
    Entry(E + "/{section}/remove", "instructor", E + "/solutions", ids={"section": "solutions"},
          prepare=steps.complete_the_draft, wrong=BUTTON,
          stale=Other(E + "/solutions", {"name": "reference", "verdict": "accepted"})),
    Entry(E + "/manifest", "instructor", E + "/files", {"manifest": 'title = "Mine"\r\n'},
          stale=Other(E + "/rules"), wrong={"manifest": "title = \r\n"}),
]
# fmt: on
