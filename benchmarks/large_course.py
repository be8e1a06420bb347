"""A portal in this process, on SQLite, with a large course whose results are invented."""

import random
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path

from sqlalchemy import event, insert, select
from starlette.testclient import TestClient

from core.course.markbook import Markbook
from core.course.participation import Participation
from core.db.assignments import Assignment, HiddenResults, Item, Team, TeamPlace
from core.db.base import now
from core.db.connect import migrate
from core.db.grading import Credit, Run, Submission
from core.db.people import BrowserSession, Course, CourseRole, Membership, User
from core.db.rubrics import Marking, Rubric, RubricItem, RubricPart, Tick
from core.results.report import Verdict
from core.services import Services
from core.settings import Settings
from portal.app import create_app
from portal.credentials.sessions import COOKIE, hash_token
from portal.problems.bundled import add_bundled
from problems.loader import LIBRARY, load_folder

SLUGS = ("word-count", "strike-rate", "negative-reviews", "pagerank")
SUBMISSIONS_EACH = 20


class Portal:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.client, self.queries = TestClient(create_app(services)), 0
        event.listen(services.database, "before_cursor_execute", self._count)

    def visit(self, who: str, path: str) -> int:
        """Returns the number of queries."""
        self.queries = 0
        self.client.get(path, headers={"Cookie": f"{COOKIE}={who}"}).raise_for_status()
        return self.queries

    def change_an_attempt(self) -> None:
        """Changes the attempts at the largest item, as each upload to an open one does."""
        with self._services.session.begin() as db:
            of_teams = select(Submission).filter_by(item_id=3).limit(1)
            db.scalars(of_teams).one().created_at -= timedelta(seconds=1)

    def _count(self, *_: object) -> None:
        self.queries += 1


@contextmanager
def portal_with(students: int) -> Iterator[Portal]:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Services(Settings(data=Path(folder)))) as services,
    ):
        migrate(services.database)
        _fill(services, students)
        _mark_by_hand(services, students)
        yield Portal(services)


def _fill(services: Services, students: int) -> None:
    """Fills a course with two assignments of two problems. The second is for teams of two."""
    rng, users, due = random.Random(1), range(1, students + 1), now() - timedelta(days=3)
    with services.session.begin() as db:
        db.add(course := Course(title="Invented", time_zone="America/New_York"))
        problems = [add_bundled(db, services.blobs, course, slug).problem for slug in SLUGS]
        for size, own in ((1, problems[:2]), (2, problems[2:])):
            terms = {"opens_at": due - timedelta(days=20), "due_at": due, "late_percent": 10}
            items = [Item(problem=problem) for problem in own]
            db.add(
                Assignment(
                    course=course,
                    title=f"A{size}",
                    team_size=size,
                    has_leaderboard=True,
                    items=items,
                    **terms,
                )
            )
        db.flush()
        db.execute(
            insert(User), [{"name": f"Student {n}", "email": f"{n}@example.edu"} for n in users]
        )
        db.execute(
            insert(Membership),
            [{"course_id": 1, "user_id": n, "role": CourseRole.STUDENT} for n in users],
        )
        db.execute(insert(Team), [{"assignment_id": 2, "name": f"Team {n}"} for n in users[::2]])
        place = {"assignment_id": 2, "team_size": 2}
        db.execute(
            insert(TeamPlace),
            [place | {"team_id": (n + 1) // 2, "number": n % 2, "user_id": n} for n in users],
        )
        db.add(admin := User(name="Admin", is_admin=True))
        db.flush()
        for who, user_id in (("student", 1), ("admin", admin.id)):
            db.add(
                BrowserSession(
                    token_hash=hash_token(who),
                    user_id=user_id,
                    expires_at=now() + timedelta(days=1),
                )
            )

        reference = load_folder(LIBRARY / "word-count").reference
        scripts = {role: services.blobs.put(text) for role, text in reference.items()}
        submissions, credits, runs = [], [], []
        every_item = db.scalars(select(Item)).all()
        for number in range(students * SUBMISSIONS_EACH):
            item, user_id = rng.choice(every_item), number % students + 1
            passed = ["sample", "large", "hidden"][: rng.randrange(4)]
            verdict = Verdict.ACCEPTED if len(passed) == 3 else Verdict.WRONG_ANSWER
            submissions.append(
                {
                    "created_at": due + timedelta(days=rng.triangular(-10, 3, 0)),
                    "problem_id": item.problem_id,
                    "item_id": item.id,
                    "user_id": user_id,
                    "team_id": (user_id + 1) // 2 if item.assignment_id == 2 else None,
                    "scripts": scripts,
                    "names": {role: role for role in scripts},
                }
            )
            teammate = user_id + 1 if user_id % 2 else user_id - 1
            has_teammate = item.assignment_id == 2 and teammate in users
            for person in (user_id, teammate) if has_teammate else (user_id,):
                credits.append({"submission_id": number + 1, "user_id": person})
            runs.append(
                {
                    "submission_id": number + 1,
                    "version_id": item.problem.current.id,
                    "lane": "sample",
                    "state": "done",
                    "is_current": True,
                    "verdict": verdict,
                    "visible_verdict": verdict,
                    "passed": " ".join(passed),
                    "cpu_seconds": rng.random(),
                    "codes": [] if passed else ["separator"],
                }
            )
        db.execute(insert(Submission).execution_options(render_nulls=True), submissions)
        db.execute(insert(Credit), credits)
        db.execute(insert(Run), runs)


def _mark_by_hand(services: Services, students: int) -> None:
    """Gives each assignment's first problem a released rubric, and marks nine students in ten."""
    rng = random.Random(2)
    with services.session.begin() as db:
        for assignment in db.scalars(select(Assignment)):
            assignment.hidden_results = HiddenResults.RELEASED
            item = assignment.items[0]
            parts = [_rubric_part(*each) for each in enumerate(("Design", "Style"))]
            db.add(Rubric(item=item, parts=parts, released_at=now()))
            db.flush()
            book = Markbook(db, Participation(db, assignment))
            rubric_item_ids = [each.id for part in parts for each in part.items]
            marks = [book.mark(item, number) for number in range(1, students * 9 // 10)]
            for submission_id in sorted({mark.counted.id for mark in marks if mark.counted}):
                ticks = [Tick(rubric_item_id=each) for each in rng.sample(rubric_item_ids, 3)]
                db.add(
                    Marking(
                        item=item,
                        submission_id=submission_id,
                        marker_id=students + 1,
                        is_complete=True,
                        ticks=ticks,
                    )
                )


def _rubric_part(position: int, title: str) -> RubricPart:
    items = [RubricItem(position=at, text=f"{title} fault {at}", points=-1) for at in range(5)]
    return RubricPart(position=position, title=title, out_of=5, items=items)
