"""Real servers on loopback, with an invented class that is signed in already."""

import os
import re
import shutil
import socket
import subprocess
import sys
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

import httpx2
import psutil
from sqlalchemy import func, insert, select

from core.db.base import now
from core.db.connect import migrate
from core.db.grading import CourseProblem, ProblemVersion
from core.db.people import ApiToken, BrowserSession, Course, CourseRole, Membership, User
from core.db.work import Work, WorkState
from core.services import Services
from core.settings import Settings
from mapgrade.host import redis_server
from portal.credentials.sessions import hash_token
from problems.loader import LIBRARY, load_folder
from problems.problem import MANIFEST, Problem
from problems.stored import outline_of, store_problem
from tests.support.waiting import wait_for

SUBMIT = "/api/v1/problems/{}/submissions"
_MAPGRADE = [sys.executable, "-m", "mapgrade"]


@dataclass
class Daemon:
    command: list[str]
    environment: Mapping[str, str]
    log: Path
    process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        """Unless it is running."""
        if self.process is None or self.process.poll() is not None:
            with self.log.open("ab") as log:
                self.process = subprocess.Popen(
                    self.command, env=self.environment, cwd=self.log.parent, stdout=log, stderr=log
                )

    def family(self) -> list[psutil.Process]:
        with suppress(psutil.NoSuchProcess):
            if self.process and self.process.poll() is None:
                own = psutil.Process(self.process.pid)
                return [own, *own.children(recursive=True)]
        return []

    def stop(self) -> None:
        if self.process:
            self.process.terminate()
            self.process.wait(60)


@dataclass
class Rig:
    url: str
    services: Services
    daemons: list[Daemon]
    http: httpx2.Client

    def is_healthy(self) -> bool:
        with suppress(httpx2.TransportError):
            return self.http.get("/healthz").status_code == 200
        return False

    def submit(
        self,
        student: int,
        scripts: Mapping[str, bytes],
        key: str | None = None,
        problem_id: int = 1,
    ) -> httpx2.Response:
        """With a new idempotency key, unless one is given."""
        files = [("files", each) for each in scripts.items()]
        headers = bearer(student) | {"Idempotency-Key": key or str(uuid.uuid4())}
        return self.http.post(SUBMIT.format(problem_id), files=files, headers=headers)

    def unfinished(self, table: type[Work]) -> int:
        waiting = table.state.in_([WorkState.QUEUED, WorkState.RUNNING])
        with self.services.session() as db:
            return db.scalar(select(func.count(table.id)).where(waiting)) or 0


def problem_in(folder: Path) -> Problem:
    """`word-count`, whose large dataset is white space: it changes lanes, and is still quick."""
    copy = Path(shutil.copytree(LIBRARY / "word-count", folder / "problem"))
    (copy / "padded.txt").write_text("a b a\n" + (" " * 999 + "\n") * 1200 + "b c\n")
    text = (copy / MANIFEST).read_text()
    (copy / MANIFEST).write_text(re.sub("generator = .*", 'input = "padded.txt"', text, count=1))
    return load_folder(copy)


def bearer(student: int) -> dict[str, str]:
    return {"Authorization": f"Bearer {student}"}


@contextmanager
def running(
    folder: Path,
    problem: Problem | Sequence[Problem],
    students: int,
    database_url: str | None = None,
    **more: str,
) -> Iterator[Rig]:
    """With a database, the portal, Redis and two workers run apart and share no data folder.

    Problems get the ids 1, 2 and so on, in their order.
    """
    port, redis_port = _free_ports()
    url, daemons = f"http://127.0.0.1:{port}", list[Daemon]()
    shared = more | (
        {}
        if database_url is None
        else {
            "database_url": database_url,
            "broker_url": f"redis://127.0.0.1:{redis_port}",
            "worker_secret": os.urandom(16).hex(),
        }
    )

    def add(name: str, command: list[str], **own: str) -> None:
        (folder / name).mkdir(parents=True)
        values = shared | own | {"data": str(folder / name)}
        variables = {f"MAPGRADE_{key.upper()}": value for key, value in values.items()}
        daemons.append(Daemon(command, os.environ | variables, folder / name / "log"))

    options = ["--no-worker"] if database_url else []
    add("portal", [*_MAPGRADE, "serve", "--port", str(port), *options])
    if database_url:
        add(
            "redis",
            [redis_server(), "--bind", "127.0.0.1", "--port", str(redis_port), "--save", ""],
        )
        for name in ("worker-1", "worker-2"):
            # A framework's launcher is built for one path, which would take minutes for each copy.
            cache = folder / f"{name}-cache" if more.get("engine") == "local" else Settings().cache
            add(name, [*_MAPGRADE, "worker"], portal_url=url, slots="1", cache=str(cache))
    with ExitStack() as stack:
        settings = Settings(data=folder / "portal", database_url=database_url)
        services = stack.enter_context(closing(Services(settings)))
        _seed(services, [problem] if isinstance(problem, Problem) else problem, students)
        http = stack.enter_context(httpx2.Client(base_url=url, trust_env=False, timeout=60))
        for daemon in daemons:
            stack.callback(daemon.stop)
            daemon.start()
        rig = Rig(url, services, daemons, http)
        wait_for(rig.is_healthy)
        wait_for(lambda: not rig.unfinished(ProblemVersion), 600)
        yield rig


def _free_ports() -> tuple[int, int]:
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        return a.getsockname()[1], b.getsockname()[1]


def _seed(services: Services, problems: Sequence[Problem], students: int) -> None:
    """A student's number is their id, their token and their cookie."""
    migrate(services.database)
    everyone = range(1, students + 1)
    with services.session.begin() as db:
        course = Course(title="Invented")
        for place, problem in enumerate(problems):
            files = store_problem(problem, services.blobs)
            slug = f"p{place + 1}" if place else "p"
            owner = CourseProblem(course=course, slug=slug, draft=files, is_for_practice=True)
            outline = outline_of(problem.manifest)
            db.add(
                ProblemVersion(
                    problem=owner,
                    is_bundled=True,
                    number=1,
                    title="P",
                    files=files,
                    outline=outline,
                )
            )
            db.flush()
        db.execute(insert(User), [{"name": f"Student {n}"} for n in everyone])
        db.execute(
            insert(Membership),
            [{"course_id": 1, "user_id": n, "role": CourseRole.STUDENT} for n in everyone],
        )
        keys = [{"user_id": n, "token_hash": hash_token(str(n))} for n in everyone]
        db.execute(insert(ApiToken), [key | {"name": "benchmark"} for key in keys])
        db.execute(
            insert(BrowserSession),
            [key | {"expires_at": now() + timedelta(days=1)} for key in keys],
        )
