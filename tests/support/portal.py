"""The portal in this process, on a real database and Redis, with workers' tasks run by hand."""

import subprocess
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from datetime import timedelta
from unittest.mock import patch

from sqlalchemy import select, update
from starlette.testclient import TestClient

from core.db import floods
from core.db.base import now
from core.db.grading import CourseProblem, ProblemVersion, Run
from core.db.people import CourseRole, User
from core.db.work import Lane
from core.queue import SOCKET
from core.results.report import Counterexample, ExampleFile, Report
from core.services import Services
from core.settings import Settings
from mapgrade.host import redis_server
from portal.app import create_app
from tests.support.database import Database
from tests.support.factories import enrol, make_course, make_problem, make_user
from tests.support.problems import COPY_STAGE, HIDDEN, SAMPLE, copy_problem
from tests.support.schema import create_schema
from tests.support.visitor import PASSWORD, Visitor
from tests.support.waiting import wait_for
from worker.mail.sending import send_waiting_mail
from worker.runtime.dispatch import next_row
from worker.runtime.leases import RETRY_WAITS, claim
from worker.runtime.pinned_engine import installed_beside
from worker.tasks.table import TABLES


class Portal(Database):
    """A portal that makes visitors, and does the workers' tasks when it is told to."""

    def __init__(self, services, engine, stack):
        super().__init__(services)
        self.engine = engine
        self.app = create_app(services)
        self._stack = stack

    def visitor(self, who=None, **options):
        """A new browser, which is signed in if a login is named."""
        if (self.services.settings.public_url or "").startswith("https:"):
            options.setdefault("base_url", "https://testserver")  # or no cookie comes back
        visitor = Visitor(self._stack.enter_context(TestClient(self.app, **options)), self)
        return visitor.sign_in(f"{who}@example.edu", PASSWORD) if who else visitor

    def republish(self, slug, changes, **columns):
        """Adds a version with some files changed, without the wait for verifying."""
        with self.services.session.begin() as db:
            first = db.scalar(select(CourseProblem).filter_by(slug=slug)).current
            files = first.files | {
                name: self.services.blobs.put(text) for name, text in changes.items()
            }
            same = {
                key: getattr(first, key) for key in ("problem_id", "title", "outline", "is_bundled")
            }
            db.add(ProblemVersion(number=first.number + 1, files=files, **same | columns))

    def give_counterexample(self, submission, name):
        """Adds a counterexample with one file of this name to a graded submission's report."""
        example = Counterexample(dataset="sample", inputs={name: ExampleFile.of(name, b"a")})
        with self.services.session.begin() as db:
            run = db.get(Run, self.run_of(submission).id)
            report = Report.model_validate_json(run.report)
            run.report = report.model_copy(update={"counterexample": example}).model_dump_json()

    def work(self, *lanes, engine=None):
        """Does everything that is waiting, in the order in which a worker would."""
        engine = engine or self.engine
        lanes = lanes or list(Lane)
        others = [lane for lane in lanes if lane != Lane.MAIL]
        with patch.object(floods, "QUIET", timedelta()):  # a worker would sit that out
            while row := next_row(self.services, others, installed_beside(engine.name)):
                TABLES[row.table](claim(self.services, *row), lambda: engine)
        if Lane.MAIL in lanes:
            send_waiting_mail(self.services, sleep=lambda _: None)

    def make_due(self):
        """Ends every run's lease, and every run's wait before a retry."""
        self.execute(update(Run).values(due_at=now() - timedelta(seconds=30)))

    def claim(self, submission, lane=Lane.SAMPLE):
        """Claims a submission's run as a slot would, and returns the lease, if it got one."""
        return claim(self.services, Run, self.run_of(submission).id, lane)

    def give_up(self, submission):
        """Ends a waiting submission with a system error, as its last retry would."""
        replace(self.claim(submission), faults=len(RETRY_WAITS)).fault("disk")


@contextmanager
def open_portal(folder, engine, prepare=create_schema, **settings):
    """Gives a portal with the usual people and the problem `copy`. `prepare` makes its tables."""
    with ExitStack() as stack:
        services = stack.enter_context(
            closing(Services(Settings(data=folder / "data", **settings)))
        )
        services.settings.sockets.mkdir(mode=0o700, exist_ok=True)
        redis = [redis_server(), "--port", "0", "--unixsocket", SOCKET, "--save", ""]
        process = subprocess.Popen(redis, cwd=services.settings.sockets, stdout=subprocess.DEVNULL)
        stack.enter_context(process)
        stack.callback(process.kill)
        prepare(services)
        wait_for(lambda: services.queue.length(Lane.SAMPLE) == 0)
        portal = Portal(services, engine, stack)
        _add_usual_people(portal)
        files = {"secret.txt": "MARKER\n"}
        tables = COPY_STAGE + SAMPLE + HIDDEN
        problem = copy_problem(folder / "copy", files=files, tables=tables)
        portal.problem = make_problem(portal, "copy", problem)
        yield portal


def seed_data(folder, **problems):
    """Makes a data folder for a real server, with the usual people and these problems by slug."""
    with closing(Services(Settings(data=folder / "data"))) as services:
        create_schema(services)
        database = Database(services)
        _add_usual_people(database)
        for slug, problem in problems.items():
            make_problem(database, slug, problem)
    return folder


def newcomer_ids(database):
    """The ids of the accounts that were made after the usual people, oldest first."""
    last_usual = database.user_id("admin")
    return [each for each in database.ids(User) if each > last_usual]


def newcomer_id(database):
    """The id of the first account that was made after the usual people."""
    return newcomer_ids(database)[0]


def _add_usual_people(database):
    one = make_course(database, "One", time_zone="Asia/Shanghai")
    two = make_course(database, "Two")
    for login, course, role in (
        ("student", one, CourseRole.STUDENT),
        ("classmate", one, CourseRole.STUDENT),
        ("instructor", one, CourseRole.INSTRUCTOR),
        ("outsider", two, CourseRole.INSTRUCTOR),
        ("assistant", one, CourseRole.ASSISTANT),
    ):
        enrol(database, make_user(database, login).id, role, course)
    make_user(database, "admin", is_admin=True)


def stored_blobs(portal):
    """The content of every blob that the portal holds."""
    return {path.read_bytes() for path in portal.services.blobs.folder.glob("??/*")}
