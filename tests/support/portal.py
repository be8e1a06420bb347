"""The portal in this process, on a real database and Redis, with workers' tasks run by hand."""

import functools
import subprocess
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from datetime import timedelta

from pwdlib.hashers.argon2 import Argon2Hasher
from sqlalchemy import select, update
from starlette.testclient import TestClient

from core.db.base import now
from core.db.connect import migrate
from core.db.grading import CourseProblem, ProblemVersion, Run
from core.db.people import Course, CourseRole, Membership, User
from core.db.work import Lane
from core.queue import SOCKET
from core.results.report import Counterexample, ExampleFile, Report
from core.services import Services
from core.settings import Settings
from mapgrade.host import redis_server
from portal.app import create_app
from problems.stored import outline_of, store_problem
from tests.support.problems import COPY_STAGE, SAMPLE, copy_problem
from tests.support.server import PASSWORD, Visitor, wait_for
from worker.mail.sending import send_waiting_mail
from worker.runtime.dispatch import next_row
from worker.runtime.leases import RETRY_WAITS, claim
from worker.runtime.pinned_engine import installed_beside
from worker.tasks.table import TABLES

HIDDEN = '[[dataset]]\nname = "hidden"\ninput = "secret.txt"\nexpected = "secret.txt"\n'
PEOPLE = {
    "student": (1, CourseRole.STUDENT),
    "classmate": (1, CourseRole.STUDENT),
    "instructor": (1, CourseRole.INSTRUCTOR),
    "outsider": (2, CourseRole.INSTRUCTOR),
    "assistant": (1, CourseRole.ASSISTANT),
}


@functools.cache
def password_hash():
    """A cheap one, since nearly every test signs in."""
    return Argon2Hasher(time_cost=1, memory_cost=64, parallelism=1).hash(PASSWORD)


class Portal:
    def __init__(self, services, engine, stack):
        self.services, self.engine, self._stack = services, engine, stack
        self.app = create_app(services)

    def visitor(self, who=None, **options):
        if (self.services.settings.public_url or "").startswith("https:"):
            options.setdefault("base_url", "https://testserver")  # or no cookie comes back
        visitor = Visitor(self._stack.enter_context(TestClient(self.app, **options)))
        return visitor.sign_in(f"{who}@example.edu", PASSWORD) if who else visitor

    def add_problem(self, slug, problem, course=1):
        with self.services.session.begin() as db:
            files = store_problem(problem, self.services.blobs)
            owner = CourseProblem(course_id=course, slug=slug, draft=files, is_for_practice=True)
            db.add(
                ProblemVersion(
                    problem=owner,
                    is_bundled=True,
                    outline=outline_of(problem.manifest),
                    number=1,
                    title=slug,
                    files=files,
                )
            )

    def republish(self, slug, changes, **columns):
        """A further version with some files changed, without the wait for verifying."""
        with self.services.session.begin() as db:
            first = db.scalar(select(CourseProblem).filter_by(slug=slug)).current
            files = first.files | {
                name: self.services.blobs.put(text) for name, text in changes.items()
            }
            same = {
                key: getattr(first, key) for key in ("problem_id", "title", "outline", "is_bundled")
            }
            db.add(ProblemVersion(number=first.number + 1, files=files, **same | columns))

    def give_counterexample(self, run_id, name):
        example = Counterexample(dataset="sample", inputs={name: ExampleFile.of(name, b"a")})
        with self.services.session.begin() as db:
            run = db.get(Run, run_id)
            report = Report.model_validate_json(run.report)
            run.report = report.model_copy(update={"counterexample": example}).model_dump_json()

    def work(self, *lanes, engine=None):
        """Does everything that is waiting, in the order in which a worker would."""
        engine = engine or self.engine
        lanes = lanes or list(Lane)
        others = [lane for lane in lanes if lane != Lane.MAIL]
        while row := next_row(self.services, others, installed_beside(engine.name)):
            TABLES[row.table](claim(self.services, *row), lambda: engine)
        if Lane.MAIL in lanes:
            send_waiting_mail(self.services, sleep=lambda _: None)

    def make_due(self):
        """As if every lease and every wait before a retry had run out."""
        with self.services.session.begin() as db:
            db.execute(update(Run).values(due_at=now() - timedelta(seconds=30)))

    def give_up(self, run_id):
        replace(claim(self.services, Run, run_id, Lane.SAMPLE), faults=len(RETRY_WAITS)).fault(
            "disk"
        )

    def get(self, table, row_id):
        with self.services.session() as db:
            return db.get(table, row_id)


@contextmanager
def open_portal(folder, engine, **settings):
    with ExitStack() as stack:
        services = stack.enter_context(
            closing(Services(Settings(data=folder / "data", **settings)))
        )
        redis = [redis_server(), "--port", "0", "--unixsocket", SOCKET, "--save", ""]
        process = subprocess.Popen(redis, cwd=services.settings.sockets, stdout=subprocess.DEVNULL)
        stack.enter_context(process)
        stack.callback(process.kill)
        migrate(services.database)
        wait_for(lambda: services.queue.length(Lane.SAMPLE) == 0)
        _add_people(services)
        portal = Portal(services, engine, stack)
        files, tables = {"secret.txt": "MARKER\n"}, COPY_STAGE + SAMPLE + HIDDEN
        portal.add_problem("copy", copy_problem(folder / "copy", files=files, tables=tables))
        yield portal


def seed_data(folder, **problems):
    """A data folder for a real server: the usual people, and none of the demo's background work."""
    with closing(Services(Settings(data=folder / "data"))) as services:
        migrate(services.database)
        _add_people(services)
        for slug, problem in problems.items():
            Portal(services, None, None).add_problem(slug, problem)
    return folder


def _add_people(services):
    def user(name, **more):
        return User(email=f"{name}@example.edu", name=name, password_hash=password_hash(), **more)

    with services.session.begin() as db:
        db.add_all([Course(title="One", time_zone="Asia/Shanghai"), Course(title="Two")])
        db.flush()
        for name, (course, role) in PEOPLE.items():
            db.add(Membership(course_id=course, user=user(name), role=role))
            db.flush()
        db.add(user("admin", is_admin=True))
