"""A course in which most forms have something to act on, and the steps that bring up the rest."""

import sqlite3
from contextlib import closing
from datetime import timedelta

from sqlalchemy import delete, update

from core.db.base import now
from core.db.grading import Run
from core.db.notices import Mail
from core.db.people import BrowserSession, User
from core.db.work import Lane
from tests.portal.test_similarity import ODD, REPORT
from tests.support.accounts import choose_password, link_in
from tests.support.course import ASSIGNMENT, CLASSMATE, RIGHT, STUDENT, assign, in_days
from tests.support.forms import PageForm
from tests.support.marks import SAMPLE_ROWS, add_students, redraft
from tests.support.portal import password_hash
from tests.support.server import PASSWORD
from tests.worker.test_runtimes import EVERY_LANE, pin
from worker.runtime.pinned_engine import installed_beside
from worker.runtime.sweeper import beat

CLEO, NEWCOMER = 7, 9
OTHER_PASSWORD = "another long password"
ROSTER = [("file", ("class.csv", b"name,email\nEve Low,eve@example.edu\n"))]
SCRIPTS = [("files", each) for each in RIGHT.items()]


class Scene:
    """The course, which `reset` puts back as it was, since building it takes seconds."""

    def __init__(self, portal):
        self.portal, self._visitors, self._cookies = portal, {}, {}
        add_students(portal, "cleo", "dan")
        self.visitor("instructor").post("/courses/1/people", name="New", email="new@example.edu")
        self.add(
            User(
                name="root", email="root@example.edu", password_hash=password_hash(), is_admin=True
            )
        )
        for who in ("student", "classmate", "cleo", "dan", "admin", "root", None):
            self.visitor(who)
        self._play_some_weeks()
        self._saved = sqlite3.connect(":memory:")
        with self._database() as database:
            database.backup(self._saved)

    def _play_some_weeks(self):
        instructor = self.visitor("instructor")
        assign(instructor, team_size="2", students_form_teams="on", due_at=in_days(1))
        instructor.post("/courses/1/new-assignment", title="Empty")
        instructor.post("/courses/1/new-problem", title="Spare")
        instructor.post("/courses/1/announcements", text="Welcome")
        instructor.post(f"{ASSIGNMENT}/teams", who="cleo@example.edu", name="Red")
        self.visitor("student").post("/account/tokens", name="Laptop")
        for who in ("student", "classmate"):
            self.visitor(who).submit("copy", ODD)
        self.work()
        instructor.post(REPORT)
        self.work()
        instructor.post(f"{REPORT}/archives", files=SCRIPTS, title="Last year")
        instructor.post(f"{REPORT}/pairs/1", ruling="confirmed", note="Alike")
        instructor.post(f"{REPORT}/pairs/1/penalty", percent="25", **{f"user:{CLASSMATE}": "on"})

    def visitor(self, who):
        if who not in self._visitors:
            self._visitors[who] = visitor = self.portal.visitor(who)
            self._cookies[who] = dict(visitor.http.cookies)
        return self._visitors[who]

    def reset(self):
        with self._database() as database:
            self._saved.backup(database)
        for who, visitor in self._visitors.items():
            visitor.http.cookies.clear()
            for name, value in self._cookies[who].items():
                visitor.http.cookies.set(name, value, "testserver.local")

    def close(self):
        self._saved.close()

    def stored(self):
        """Every row, but for the records of attempts."""
        fleeting = ("form_receipts", "sign_in_attempts", "refused_uploads", "sqlite_sequence")
        with self._database() as database:
            names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            tables = [name for (name,) in names.fetchall() if name not in fleeting]
            return {name: database.execute(f"SELECT * FROM {name}").fetchall() for name in tables}

    def work(self):
        self.portal.work(*(lane for lane in Lane if lane is not Lane.MAIL))

    def add(self, row):
        with self.portal.services.session.begin() as db:
            db.add(row)

    def execute(self, statement):
        with self.portal.services.session.begin() as db:
            db.execute(statement)

    def _database(self):
        return closing(sqlite3.connect(self.portal.services.settings.database_file))


# Each step may return the page that holds the form, where that has no fixed address.


def end_a_session(scene):
    form = PageForm(scene.visitor("student"), "/account", "/account/tokens")
    scene.execute(delete(BrowserSession).filter_by(user_id=STUDENT))
    return form.send({"name": "Kept"})


def hand_out_a_link(scene):
    return link_in(scene.visitor("admin").post(f"/admin/accounts/{NEWCOMER}/link"))


def set_two_course_passwords(scene):
    outsider = scene.portal.visitor("outsider")
    outsider.post("/courses/2/people", name="New", email="new@example.edu")
    for staff, course, password in (
        (scene.visitor("instructor"), 1, PASSWORD),
        (outsider, 2, OTHER_PASSWORD),
    ):
        link = link_in(staff.post(f"/courses/{course}/people/{NEWCOMER}/link", by="hand"))
        choose_password(scene.portal, link, password)
    scene.visitor(None).sign_in("new@example.edu", PASSWORD)


def fail_a_mail(scene):
    text = {"address": "student@example.edu", "subject": "A result", "body": "Accepted"}
    scene.add(Mail(id=99, state="failed", finished_at=now(), user_id=STUDENT, course_id=1, **text))


def delay_the_mail(scene):
    scene.execute(update(Mail).values(due_at=now() + timedelta(hours=1)))


def strand_a_version(scene):
    pin(scene.portal, "hadoop", "3.19")
    beat(scene.portal.services, "one", EVERY_LANE, installed_beside("local"))
    scene.visitor("student").submit("copy", RIGHT)


def fail_a_run(scene):
    scene.visitor("student").submit("copy", RIGHT)
    scene.portal.give_up(3)


def submit_with_windows_line_ends(scene):
    scripts = {name: text.replace(b"\n", b"\r\n") for name, text in RIGHT.items()}
    scene.visitor("student").submit("copy", scripts)
    scene.work()


def submit_unclear_names(scene):
    scene.visitor("student").submit("copy", {"a.py": b"1", "b.py": b"2"})


def pause_a_student(scene):
    assign(scene.visitor("instructor"), f"{ASSIGNMENT}/edit", team_size="2", pause_after="1")
    scene.execute(update(Run).values(verdict="time_limit", visible_verdict="time_limit"))


def start_a_regrade(scene):
    scene.visitor("instructor").post(f"{ASSIGNMENT}/items/1/regrade", submission="1")


def preview_a_roster(scene):
    form = PageForm(scene.visitor("instructor"), "/courses/1/people", "/courses/1/roster/preview")
    return form.send(files=ROSTER)


def complete_the_draft(scene):
    redraft(scene.portal, {"sample": SAMPLE_ROWS})
