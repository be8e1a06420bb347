"""Times the portal's pages for a class of 1,000, and its export for one of 10,000.

The results of the submissions are invented and written straight to the database. Requests go
through the whole application in this process, on SQLite.
"""

import random
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from functools import partial
from pathlib import Path

from sqlalchemy import event, insert, select
from starlette.testclient import TestClient

from benchmarks.common import median_seconds, print_machine, target
from core.db.assignments import Assignment, Item, Team, TeamPlace
from core.db.base import now
from core.db.connect import migrate
from core.db.grading import Credit, Run, Submission
from core.db.people import BrowserSession, Course, CourseRole, Membership, User
from core.results.report import Verdict
from core.services import Services
from core.settings import Settings
from portal.app import create_app, tune_garbage_collector
from portal.credentials.sessions import COOKIE, hash_token
from portal.problems.bundled import add_bundled

SLUGS = ("word-count", "strike-rate", "negative-reviews", "pagerank")
SUBMISSIONS_EACH = 20
STUDENT = ("", "/submissions", "/assignments/1", "/assignments/2", "/problems/word-count")
STAFF = (
    *("", "/submissions", "/people", "/gradebook", "/gradebook?show=late", "/students/5"),
    *("/assignments/1", "/assignments/2", "/assignments/2/teams", "/problems/word-count/mistakes"),
)
PAGES = [
    *(("student", f"/courses/1{end}") for end in STUDENT),
    *(("admin", f"/courses/1{end}") for end in STAFF),
    *(("admin", path) for path in ("/submissions/1", "/admin/accounts", "/admin/audit")),
]
EXPORT = ("admin", "/courses/1/export/marks.csv")


class Portal:
    def __init__(self, services: Services) -> None:
        self.client, self.queries = TestClient(create_app(services)), 0
        event.listen(services.database, "before_cursor_execute", self._count)

    def visit(self, who: str, path: str) -> int:
        """Returns the number of queries."""
        self.queries = 0
        self.client.get(path, headers={"Cookie": f"{COOKIE}={who}"}).raise_for_status()
        return self.queries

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
                    "scripts": {},
                    "names": {},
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


def main() -> bool:
    print_machine()
    with portal_with(100) as small, portal_with(1000) as usual, portal_with(10_000) as large:
        tune_garbage_collector()
        seconds = median_seconds(
            {f"{who} {path}": partial(usual.visit, who, path) for who, path in PAGES}, 7
        )
        print(f"\n{'':<52}{'ms':>6}{'queries at 100':>16}{'at 1,000':>10}")
        growth = 0
        for (name, median), page in zip(seconds.items(), PAGES, strict=True):
            few, many = small.visit(*page), usual.visit(*page)
            growth = max(growth, many - few)
            print(f"{name:<52}{1000 * median:>6.0f}{few:>16}{many:>10}")
        export = median_seconds(
            {"1,000": partial(usual.visit, *EXPORT), "10,000": partial(large.visit, *EXPORT)}, 5
        )
    print("export:", ", ".join(f"{size} students {time:.2f} s" for size, time in export.items()))
    slowest, ratio = 1000 * max(seconds.values()), export["10,000"] / export["1,000"]
    return all(
        [
            target("more queries for ten times the class, none", growth, growth <= 0),
            target("slowest page in ms, at most 300", slowest, slowest <= 300),
            target("export at ten times the size, at most about 10 times", ratio, ratio <= 12),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
