"""How to fill in each form, for test_every_form.py. Every POST route needs an entry."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field

from tests.support.assignments import in_days
from tests.support.authoring import PACKAGE
from tests.support.every_form import scene as steps
from tests.support.every_form.scene import OTHER_PASSWORD, SCRIPTS
from tests.support.routes import STUDENT, A, C, P, R, S
from tests.support.visitor import PASSWORD
from tests.support.zips import zipped


@dataclass(frozen=True)
class Other:
    """Another form, which somebody else sends while the form under test is open."""

    route: str
    typed: dict = field(default_factory=dict)


@dataclass(frozen=True)
class Entry:
    """How to fill in one form. A name in braces stands for one of the scene's ids.

    Where a field may be text, the text says why that property does not apply to the form.
    """

    route: str
    who: str | None
    page: str | None
    """Its address, or None if `prepare` returns it."""
    typed: dict = field(default_factory=dict)
    _: KW_ONLY
    stale: dict | Other | str
    """What somebody else types into the same form meanwhile, or does elsewhere."""
    wrong: dict | str
    """Typed over `typed`, it gets the form refused. Every form is refused for its token too."""
    files: list = field(default_factory=list)
    having: str | None = None
    """Picks the form among several of one action."""
    ids: dict = field(default_factory=dict)
    """Values for names in the route and the page, in place of the scene's own."""
    prepare: Callable | None = None
    is_silent: str = ""
    """Why a success needs no message."""
    is_repeatable: str = ""
    """Why a second click may run again."""
    shows_secret: bool = False


ADDS = "It adds something, and overwrites nothing."
ACTS = "It starts or ends something, and the button says which, so it writes back no old value."
OWN = "Nobody but its sender can change this."
BUTTON = "It is a button, with nothing to type."
ANY_INPUT = "All that it offers is valid."
SHOWS_RESULT = "The page that follows is the submission itself."
NEW_COOKIE = "Each click needs its own cookie, and a second session does no harm."

PRESSED = {"stale": ACTS, "wrong": BUTTON}
E, PEOPLE, TEAM, PAIR = P + "/edit", C + "/people", A + "/teams/{team_id}", R + "/pairs/{pair_id}"
ACCOUNT, QUEUES = "/admin/accounts/{user_id}", "/admin/queues"
OWN_WORK = STUDENT + "/assignments/{assignment_id}"
LOGIN = {"email": "student@example.edu", "password": PASSWORD}
DATA = [("file", ("words.txt", b"a\n"))]
ZIP = [("file", ("problem.zip", zipped(PACKAGE)))]
ONLY_A_FILE = (
    "Only its file can be wrong, and the refusal for the token shows what happens to that."
)
SLOW = {"name": "slow", "verdict": "time_limit"}
BLANK_TITLE = {"title": " "}

NOT_FORMS = {E + "/statement/preview": "htmx fetches it while one types, and it stores nothing."}

# fmt: off
ACCOUNTS = [
    Entry("/sign-in", None, "/sign-in", LOGIN, stale=OWN, wrong={"password": "a wrong guess"},
          is_silent="The header names who is signed in.", is_repeatable=NEW_COOKIE),
    Entry("/resume", "student", None, LOGIN, stale=OWN, wrong={"password": "a wrong guess"},
          prepare=steps.end_a_session, is_repeatable=NEW_COOKIE),
    Entry("/sign-out", "student", "/account", **PRESSED,
          is_silent="The sign-in page follows.", is_repeatable="There is no session left to end."),
    Entry("/forgot", None, "/forgot", {"email": "student@example.edu"}, stale=ADDS,
          wrong="It answers alike for every address, so as not to show which have accounts."),
    Entry("/welcome/{token}", None, None, {"password": OTHER_PASSWORD}, stale="A link works once.",
          wrong={"password": "brief"}, prepare=steps.hand_out_a_link),
    Entry("/account/mail", "student", "/account", {"wants_mail": "on"}, stale=OWN, wrong=ANY_INPUT),
    Entry("/account/password", "student", "/account",
          {"current": PASSWORD, "password": OTHER_PASSWORD},
          stale="It asks for the current password.", wrong={"current": "a wrong guess"}),
    Entry("/account/unlock", None, "/account", {"password": OTHER_PASSWORD}, stale=OWN,
          wrong={"password": "a wrong guess"}, prepare=steps.set_two_course_passwords),
    Entry("/account/tokens", "student", "/account", {"name": "Desktop"}, stale=ADDS,
          wrong={"name": "n" * 300}, shows_secret=True),
    Entry("/account/tokens/{token_id}/revoke", "student", "/account", **PRESSED),
]

ADMIN = [
    Entry(ACCOUNT, "admin", ACCOUNT, {"name": "Ada", "is_admin": "on"},
          stale={"is_disabled": "on"}, wrong={"email": "classmate@example.edu"}),
    Entry(ACCOUNT + "/link", "admin", ACCOUNT, **PRESSED, shows_secret=True),
    Entry(ACCOUNT + "/merge/{other_id}", "admin", ACCOUNT + "/merge/{other_id}",
          ids={"other_id": "{newcomer_id}"}, stale=Other(ACCOUNT), wrong=BUTTON),
    Entry("/admin/mail/again", "admin", "/admin/mail", {"only": "{failed_mail_id}"}, **PRESSED,
          prepare=steps.fail_a_mail),
    Entry("/admin/mail/now", "admin", "/admin/mail", **PRESSED, prepare=steps.delay_the_mail),
    Entry(QUEUES + "/pause", "admin", QUEUES, {"action": "pause"}, **PRESSED),
    Entry(QUEUES + "/unpin", "admin", QUEUES, {"version": "{version_id}"}, **PRESSED,
          prepare=steps.strand_a_version),
    Entry(QUEUES + "/retry", "admin", QUEUES, **PRESSED, prepare=steps.fail_a_run),
    Entry("/courses", "admin", "/courses", {"title": "Three", "time_zone": "Asia/Tokyo"},
          stale=ADDS, wrong=BLANK_TITLE),
]

COURSE = [
    Entry(C + "/settings", "instructor", C, {"title": "Uno"},
          stale={"time_zone": "Asia/Tokyo"}, wrong=BLANK_TITLE | {"time_zone": "UTC"}),
    Entry(C + "/announcements", "instructor", C, {"text": "No class"}, stale=ADDS,
          wrong={"text": "Long\r\n" * 2000}),
    Entry(C + "/announcements/{announcement_id}/remove", "instructor", C, **PRESSED),
    Entry(C + "/mail/again", "instructor", C + "/mail", {"only": "{failed_mail_id}"}, **PRESSED,
          prepare=steps.fail_a_mail),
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
]

ASSIGNMENTS = [
    Entry(C + "/new-assignment", "instructor", C + "/new-assignment",
          {"title": "A3", "problem:copy": "on", "counts": "last", "has_leaderboard": "on"},
          stale=ADDS, wrong={"late_percent": "lots"}),
    Entry(A + "/edit", "instructor", A + "/edit",
          {"points:copy:sample": "5", "students_form_teams": None},
          stale={"due_at": in_days(3)}, wrong={"start-0": in_days(0), "end-0": in_days(-1)}),
    Entry(A + "/delete", "instructor", A + "/delete",
          ids={"assignment_id": "{empty_assignment_id}"},
          stale=Other(A + "/edit", {"title": "In use"}), wrong=BUTTON),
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

MARKS = [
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

SUBMISSIONS = [
    Entry(P + "/submit", "student", P, files=SCRIPTS, stale=ADDS, wrong=ONLY_A_FILE,
          is_silent=SHOWS_RESULT),
    Entry(P + "/uploads/{upload_id}", "student", P + "/uploads/{upload_id}",
          {"mapper.py": "b.py", "reducer.py": "a.py"}, prepare=steps.submit_unclear_names,
          stale=OWN, wrong={"reducer.py": ""}, is_silent=SHOWS_RESULT),
    Entry(S + "/mend", "student", S, **PRESSED, ids={"submission_id": "{latest_submission_id}"},
          prepare=steps.submit_with_windows_line_ends, is_silent=SHOWS_RESULT),
    Entry(S + "/retry", "student", S, **PRESSED, ids={"submission_id": "{latest_submission_id}"},
          prepare=steps.fail_a_run, is_silent=SHOWS_RESULT),
]

SIMILARITY = [
    Entry(R, "instructor", R, **PRESSED),
    Entry(R + "/archives", "instructor", R, {"title": "Given", "is_starter": "on"}, files=SCRIPTS,
          stale=ADDS, wrong={"title": "Last year"}),
    Entry(R + "/archives/{archive_id}/remove", "instructor", R, wrong=BUTTON,
          stale="An archive cannot be edited."),
    Entry(PAIR, "instructor", PAIR, {"note": "Mine", "ruling": "confirmed"},
          stale={"note": "Theirs", "ruling": "confirmed"}, wrong={"note": "Long\r\n" * 2000}),
    Entry(PAIR + "/penalty", "instructor", PAIR, {"percent": "10", "user:{user_id}": "on"},
          stale=ADDS, wrong={"percent": "200"}),
    Entry(PAIR + "/penalties/{user_id}", "instructor", PAIR, {"percent": "40"},
          ids={"user_id": "{classmate_id}"}, stale={"percent": "60"}, wrong={"percent": "200"}),
    Entry(R + "/penalties/{user_id}/undo", "instructor", R, ids={"user_id": "{classmate_id}"},
          stale=Other(PAIR + "/penalties/{user_id}"), wrong=BUTTON),
]

PROBLEMS = [
    Entry(C + "/new-problem", "instructor", C + "/new-problem",
          {"title": "Mine", "source": "course:copy"}, stale=ADDS, wrong=BLANK_TITLE),
    Entry(C + "/new-problem/import", "instructor", C + "/new-problem", files=ZIP, stale=ADDS,
          wrong=ONLY_A_FILE),
    Entry(P + "/rename", "instructor", P + "/rename", {"title": "Mine"}, ids={"slug": "spare"},
          stale={"title": "Theirs"}, wrong={"slug": "copy"}),
    Entry(P + "/delete", "instructor", P + "/rename", ids={"slug": "spare"},
          stale=Other(E + "/statement"), wrong=BUTTON),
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
    Entry(E + "/verify", "instructor", E, {"action": "publish"}, prepare=steps.complete_the_draft,
          stale=Other(E + "/statement"), wrong=BUTTON),
    Entry(E + "/open", "instructor", E, {"action": "withdraw"}, having="[value=withdraw]",
          **PRESSED),
    Entry(E + "/import", "instructor", E, files=ZIP, stale=Other(E + "/statement"),
          wrong=ONLY_A_FILE),
]
# fmt: on

TABLE = [*ACCOUNTS, *ADMIN, *COURSE, *ASSIGNMENTS, *MARKS, *SUBMISSIONS, *SIMILARITY, *PROBLEMS]
