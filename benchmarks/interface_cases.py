"""What `benchmarks.interfaces` times. Every input grows with the number of students."""

import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit
from sqlalchemy import func, select, update

from benchmarks.large_course import portal_with
from benchmarks.planting import load_class
from benchmarks.similarity import large_class, written
from core.db.assignments import Regrade
from core.db.grading import CourseProblem, ProblemVersion, Run, Submission
from core.db.people import ApiToken, Course, User
from core.db.similarity import SimilarityReport
from core.db.work import Lane, WorkState
from core.results.report import Verdict
from core.services import Services
from portal.app import tune_garbage_collector
from portal.credentials.sessions import COOKIE, hash_token
from problems.loader import LIBRARY, load_folder
from problems.problem import MANIFEST, REFERENCE
from problems.stored import store_problem
from sandbox.streaming.local.engine import LocalEngine
from tests.support import forms
from tests.support import portal as portal_support
from tests.support.rig import bearer, running

# The tests' helpers have no annotations.
_PageForm: Any = forms.PageForm
_Portal: Any = portal_support.Portal

LINES_EACH = 100
PYTHON, PIPE, COPYING, REQUEST = "Python's start", "the bare pipe", "copying", "a bare request"
_SCRIPTS = LIBRARY / "word-count" / REFERENCE
_ITEM = "/courses/1/assignments/1/items/1"


class Case(NamedTuple):
    name: str
    run: Callable[[], object]
    baseline: str | None = None
    """The name of the case that it is held against. A baseline has none."""
    is_repeatable: bool = True


def _execute(*words: object, **variables: str) -> str:
    command = list(map(str, words))
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | variables)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def _command(*words: object, **variables: str) -> Callable[[], str]:
    return partial(_execute, sys.executable, "-m", "mapgrade", *words, **variables)


def _serve(data: Path) -> None:
    """Starts a portal, and stops it as soon as it is ready."""
    command = [sys.executable, "-m", "mapgrade", "serve", "--port", "0", "--data", str(data)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        assert any(line.startswith("Ready at") for line in server.stdout)
        server.terminate()


def _python() -> Case:
    return Case(PYTHON, partial(_execute, sys.executable, "-c", ""))


def _word_count(folder: Path, students: int) -> Path:
    """Copies `word-count`, with invented text in place of its large dataset's."""
    copy = Path(shutil.copytree(LIBRARY / "word-count", folder / "word-count"))
    rng = random.Random(students)
    words = ["".join(rng.choices("abcdefgh", k=5)) for _ in range(5000)]
    lines = (" ".join(rng.choices(words, k=8)) + "\n" for _ in range(students * LINES_EACH))
    (copy / "text.txt").write_text("".join(lines))
    keys = tomlkit.parse((copy / MANIFEST).read_text()).unwrap()
    keys["dataset"][1] = {"name": "large", "visible": True, "input": "text.txt"}
    (copy / MANIFEST).write_text(tomlkit.dumps(keys))
    return copy


def _pipe(problem: Path) -> Case:
    line = '"$0" "$1/mapper.py" < "$2" | LC_ALL=C sort | "$0" "$1/reducer.py"'
    words = ("sh", "-c", line, sys.executable, _SCRIPTS, problem / "text.txt")
    return Case(PIPE, partial(_execute, *words))


def _roster(students: int) -> str:
    rows = (f"Newcomer {n},new{n}@example.edu,{n + 90_000}\n" for n in range(students))
    return "name,email,student id\n" + "".join(rows)


@contextmanager
def _course(students: int) -> Iterator[Services]:
    """Gives a large course in which no two students have the same scripts for `strike-rate`."""
    with portal_with(students) as filled:
        app: Any = filled.client.app
        services: Services = app.state.services
        works = list(large_class(load_class("strike-rate"), students, 0).values())
        with services.session.begin() as db:
            db.execute(update(ProblemVersion).values(state=WorkState.DONE))
            for number, work in enumerate(works, 1):
                scripts = {name: services.blobs.put(text.encode()) for name, text in work.items()}
                own = update(Submission).filter_by(user_id=number, item_id=2)
                db.execute(own.values(scripts=scripts, names={name: name for name in scripts}))
            db.add(ApiToken(user_id=1, name="benchmark", token_hash=hash_token("1")))
        yield services


@contextmanager
def commands(students: int) -> Iterator[Iterator[Case]]:
    def cases(folder: Path, data: Path, authors: Path) -> Iterator[Case]:
        problem, backup = _word_count(folder, students), folder / "backup.zip"
        (folder / "roster.csv").write_text(_roster(students))
        copy = partial(shutil.copytree, dirs_exist_ok=True)
        yield from (_python(), _pipe(problem), Case(COPYING, partial(copy, data, folder / "copy")))
        for words in (["--version"], ["--help"], ["problem", "list"], ["doctor"]):
            yield Case(" ".join(words), _command(*words), PYTHON)
        yield Case("problem new", _command("problem", "new", folder / "new"), PYTHON, False)
        yield Case("roster preview", _command("roster", "preview", folder / "roster.csv"), PYTHON)
        yield Case("similarity", _command("similarity", authors, "--json"), PYTHON)
        for words in (["user", "token", "1@example.edu"], ["user", "link", "1@example.edu"]):
            yield Case(" ".join(words[:2]), _command(*words, "--data", data), PYTHON)
        yield Case("migrate", _command("migrate", "--data", data), PYTHON)
        yield Case("repair", _command("repair", "--data", data), COPYING)
        yield Case("backup", _command("backup", backup, "--data", data), COPYING)
        restore = _command("restore", backup, "--force", "--data", folder / "restored")
        yield Case("restore", restore, COPYING)
        yield Case("serve, ready and stopped", partial(_serve, folder / "restored"), PYTHON)
        cache = {"MAPGRADE_CACHE": str(folder / "cache")}
        for name, words_ in (
            ("run", ("run", problem, "--input", problem / "text.txt")),
            ("check", ("check", problem, _SCRIPTS)),
            ("problem verify", ("problem", "verify", problem)),
        ):
            yield Case(name, _command(*words_, "--engine", "local", **cache), PIPE, name == "run")

    authors = large_class(load_class("strike-rate"), students, 0)
    with (
        tempfile.TemporaryDirectory() as folder,
        _course(students) as services,
        written(authors) as authors_folder,
    ):
        yield cases(Path(folder), services.settings.data, authors_folder)


@contextmanager
def portal_features(students: int) -> Iterator[Iterator[Case]]:
    """The portal and the workers' tasks run in this process."""

    def cases(folder: Path, portal: Any) -> Iterator[Case]:
        admin, services = portal.visitor(cookies={COOKIE: "admin"}), portal.services

        def get(path: str, **options: object) -> Callable[[], object]:
            return lambda: admin.get(path, **options).raise_for_status()

        def post(path: str, **fields: str) -> object:
            return admin.post(path, **fields).raise_for_status()

        def count(table: Any, **wanted: object) -> int:
            with services.session() as db:
                return int(db.scalar(select(func.count(table.id)).filter_by(**wanted)))

        def import_roster() -> None:
            before, roster = count(User), [("file", ("class.csv", _roster(students).encode()))]
            preview = admin.propose("/courses/1/roster/preview", roster)
            _PageForm(admin, preview, "/courses/1/roster").send().raise_for_status()
            assert count(User) == before + students

        def report_similarity() -> None:
            post("/courses/1/assignments/1/items/2/similarity")
            portal.work(Lane.PUBLISHING, Lane.REGRADE)
            assert count(SimilarityReport, state=WorkState.DONE) == 1

        def apply_regrade() -> None:
            form = _PageForm(admin, f"{_ITEM}/regrade", f"{_ITEM}/regrade/settle")
            form.send({"action": "apply"}).raise_for_status()
            assert count(Regrade, is_applied=True) == 1

        def publish() -> None:
            post("/courses/1/problems/word-count/edit/verify", action="publish")
            portal.work(Lane.PUBLISHING)
            assert count(ProblemVersion, is_sound=True, is_bundled=False) == 1

        def copy_course() -> None:
            days = {"old_start": "2026-09-01", "new_start": "2027-09-01"}
            post("/courses/1/copy", title="Next year", time_zone="UTC", **days)
            assert count(Course) == 2

        problem = _word_count(folder, students)
        tune_garbage_collector()
        yield from (Case(REQUEST, get("/static/style.css")), _pipe(problem))
        for end in ("problems", "submissions/1", "openapi.json"):
            yield Case(f"API: {end}", get(f"/api/v1/{end}", headers=bearer(1)), REQUEST)
        for name in ("marks.csv", "marks.xlsx", "canvas.csv"):
            yield Case(f"export {name}", get(f"/courses/1/export/{name}"), REQUEST)
        yield Case("submissions.zip", get("/courses/1/assignments/1/submissions.zip"), REQUEST)
        yield Case("similarity report", report_similarity, REQUEST, False)
        with services.session.begin() as db:
            draft = store_problem(load_folder(problem), services.blobs)
            db.execute(update(CourseProblem).filter_by(slug="word-count").values(draft=draft))
        yield Case("publishing", publish, PIPE, False)
        yield Case(
            "start a regrade", partial(post, f"{_ITEM}/regrade", which="all"), REQUEST, False
        )
        yield Case("a regrade's page", get(f"{_ITEM}/regrade"), REQUEST)
        discard = partial(post, f"{_ITEM}/regrade/settle", action="discard")
        yield Case("discard a regrade", discard, REQUEST, False)
        post(f"{_ITEM}/regrade", which="all")
        with services.session.begin() as db:  # so that every mark moves
            wrong = {"state": WorkState.DONE, "verdict": Verdict.WRONG_ANSWER, "passed": ""}
            db.execute(update(Run).filter_by(state=WorkState.QUEUED).values(wrong))
        yield Case("review and apply a regrade", apply_regrade, REQUEST, False)
        yield Case("roster preview and import", import_roster, REQUEST, False)
        yield Case("course copy", copy_course, REQUEST, False)

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        services = stack.enter_context(_course(students))
        yield cases(folder, _Portal(services, stack.enter_context(closing(LocalEngine())), stack))


@contextmanager
def submitting(students: int) -> Iterator[Iterator[Case]]:
    """These go to a real `serve`, whose own time only the wall clock shows."""
    with tempfile.TemporaryDirectory() as name:
        problem = load_folder(_word_count(Path(name), students))
        with running(Path(name), problem, students) as rig:
            client = partial(_command, MAPGRADE_URL=rig.url, MAPGRADE_TOKEN="1")

            def get(path: str) -> Callable[[], object]:
                return lambda: rig.http.get(path, headers=bearer(1)).raise_for_status()

            def upload() -> None:
                rig.submit(2, problem.reference).raise_for_status()

            cases = [
                _python(),
                _pipe(Path(name, "word-count")),
                Case(REQUEST, get("/static/style.css")),
                Case("submit, to the verdict", client("submit", "p", _SCRIPTS), PIPE, False),
                Case("status", client("status", 1), PYTHON),
                Case("submit --no-wait", client("submit", "p", _SCRIPTS, "--no-wait"), PYTHON),
                Case("API: a problem's package", get("/api/v1/problems/1/package"), REQUEST),
                Case("API: an upload", upload, REQUEST),
            ]
            yield iter(cases)
