"""A course in which most forms have something to act on, and the steps that bring up the rest."""

import sqlite3
from contextlib import closing
from datetime import timedelta

from sqlalchemy import delete, update

from core.db.assignments import Assignment
from core.db.base import now
from core.db.grading import Run, Submission
from core.db.notices import Mail
from core.db.people import BrowserSession
from core.db.work import Lane
from tests.support.accounts import choose_password, link_in
from tests.support.assignments import assign, edit_assignment, in_days
from tests.support.authoring import SAMPLE_ROWS, redraft
from tests.support.factories import make_student, make_user
from tests.support.forms import PageForm
from tests.support.routes import NO_SUCH_ID, usual_ids
from tests.support.runtimes import EVERY_LANE, pin
from tests.support.scripts import FROM_WINDOWS, ODD, RIGHT, UNCLEAR
from tests.support.similarity import first_pair
from tests.support.visitor import PASSWORD
from worker.runtime.pinned_engine import installed_beside
from worker.runtime.sweeper import beat

OTHER_PASSWORD = "another long password"
ROSTER = [("file", ("class.csv", b"name,email\nEve Low,eve@example.edu\n"))]
SCRIPTS = [("files", each) for each in RIGHT.items()]


class Scene:
    """The course, which `reset` puts back as it was, since building it takes seconds."""

    def __init__(self, portal):
        self.portal = portal
        self._visitors = {}
        self._cookies = {}
        self.more_ids = {}
        """Values for names in braces, which a step sets for what it has made."""
        for login in ("cleo", "dan"):
            make_student(portal, login)
        self.visitor("instructor").post(
            f"{portal.course.url}/people", name="New", email="new@example.edu"
        )
        make_user(portal, "root", is_admin=True)
        for who in ("student", "classmate", "cleo", "dan", "admin", "root", None):
            self.visitor(who)
        self._play_some_weeks()
        self._saved = sqlite3.connect(":memory:")
        with self._database() as database:
            database.backup(self._saved)

    def _play_some_weeks(self):
        portal = self.portal
        instructor = self.visitor("instructor")
        assignment = assign(instructor, team_size="2", students_form_teams="on", due_at=in_days(1))
        self.assignment = assignment
        instructor.post(f"{portal.course.url}/new-assignment", title="Empty")
        instructor.post(f"{portal.course.url}/new-problem", title="Spare")
        instructor.post(f"{portal.course.url}/announcements", text="Welcome")
        instructor.post(assignment.teams_url, who="cleo@example.edu", name="Red")
        self.visitor("student").post("/account/tokens", name="Laptop")
        for who in ("student", "classmate"):
            self.visitor(who).submit("copy", ODD)
        self.work()
        instructor.post(assignment.item.similarity_url)
        self.work()
        instructor.post(
            f"{assignment.item.similarity_url}/archives", files=SCRIPTS, title="Last year"
        )
        instructor.post(first_pair(portal, assignment), ruling="confirmed", note="Alike")
        instructor.post(
            f"{first_pair(portal, assignment)}/penalty",
            percent="25",
            **{f"user:{portal.user_id('classmate')}": "on"},
        )

    def ids(self):
        """A value for each name in braces that the table of forms uses."""
        portal = self.portal
        return usual_ids(portal) | {
            "classmate_id": portal.user_id("classmate"),
            "cleo_id": portal.user_id("cleo"),
            "newcomer_id": portal.user_id("new"),
            "empty_assignment_id": portal.last(Assignment).id,
            "latest_submission_id": portal.last(Submission).id,
            "failed_mail_id": min(portal.ids(Mail, state="failed"), default=NO_SUCH_ID),
            **self.more_ids,
        }

    def visitor(self, who):
        if who not in self._visitors:
            self._visitors[who] = visitor = self.portal.visitor(who)
            self._cookies[who] = dict(visitor.http.cookies)
        return self._visitors[who]

    def reset(self):
        self.more_ids = {}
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

    def _database(self):
        return closing(sqlite3.connect(self.portal.services.settings.database_file))


# Each step may return the page that holds the form, where that has no fixed address.


def end_a_session(scene):
    form = PageForm(scene.visitor("student"), "/account", "/account/tokens")
    scene.portal.execute(delete(BrowserSession).filter_by(user_id=scene.portal.user_id("student")))
    ended = form.send({"name": "Kept"})
    assert ended.status_code == 401
    return ended


def hand_out_a_link(scene):
    newcomer = scene.portal.user_id("new")
    return link_in(scene.visitor("admin").post(f"/admin/accounts/{newcomer}/link"))


def set_two_course_passwords(scene):
    portal = scene.portal
    outsider = portal.visitor("outsider")
    outsider.post(f"{portal.other_course.url}/people", name="New", email="new@example.edu")
    for staff, course, password in (
        (scene.visitor("instructor"), portal.course, PASSWORD),
        (outsider, portal.other_course, OTHER_PASSWORD),
    ):
        member = course.member_url(portal.user_id("new"))
        link = link_in(staff.post(f"{member}/link", by="hand"))
        choose_password(scene.portal, link, password)
    scene.visitor(None).sign_in("new@example.edu", PASSWORD)


def fail_a_mail(scene):
    text = {"address": "student@example.edu", "subject": "A result", "body": "Accepted"}
    about = {"user_id": scene.portal.user_id("student"), "course_id": scene.portal.course.id}
    scene.portal.add(Mail(state="failed", finished_at=now(), **about, **text))


def delay_the_mail(scene):
    scene.portal.execute(update(Mail).values(due_at=now() + timedelta(hours=1)))


def strand_a_version(scene):
    pin(scene.portal, "hadoop", "3.19")
    beat(scene.portal.services, "one", EVERY_LANE, installed_beside("local"))
    scene.visitor("student").submit("copy", RIGHT)


def fail_a_run(scene):
    scene.portal.give_up(scene.visitor("student").hand_in("copy", RIGHT))


def submit_with_windows_line_ends(scene):
    scene.visitor("student").hand_in("copy", FROM_WINDOWS)
    scene.work()


def submit_unclear_names(scene):
    scene.visitor("student").submit("copy", UNCLEAR)


def pause_a_student(scene):
    edit_assignment(scene.visitor("instructor"), scene.assignment, team_size="2", pause_after="1")
    scene.portal.execute(update(Run).values(verdict="time_limit", visible_verdict="time_limit"))


def start_a_regrade(scene):
    submission = scene.portal.first(Submission)
    scene.visitor("instructor").post(scene.assignment.item.regrade_url, submission=submission.id)


def preview_a_roster(scene):
    course = scene.portal.course
    form = PageForm(
        scene.visitor("instructor"), f"{course.url}/people", f"{course.url}/roster/preview"
    )
    return form.send(files=ROSTER)


def add_a_criterion(scene):
    criterion = '[[criterion]]\nname = "seen"\ncounters = ["Rows,Seen"]\n'
    redraft(scene.portal, {"sample": SAMPLE_ROWS}, settings=criterion)


def complete_the_draft(scene):
    redraft(scene.portal, {"sample": SAMPLE_ROWS})
