"""Random terms of the first schema come through the migrations with every mark unchanged."""

import random
from contextlib import closing
from datetime import datetime, timedelta
from math import ceil

import pytest
from sqlalchemy import JSON, MetaData, select

from core.course.markbook import Markbook
from core.course.participation import Participation
from core.db.assignments import Assignment
from core.db.connect import migrate, transaction, upgrade
from core.services import Services
from core.settings import Settings

TERMS, STUDENTS = range(1, 61), range(1, 7)
DUE = datetime(2026, 3, 1, 12)  # noqa: DTZ001 - stored without a zone
OUTLINES = {
    1: {"sample": {"points": 1, "visible": True}, "old": {"points": 90, "visible": False}},
    2: {"sample": {"points": 2, "visible": True}, "new": {"points": 5, "visible": False}},
}


class Term:
    """One assignment. Its teams today are unrelated to those that its work was sent for."""

    def __init__(self, number):
        rng = random.Random(number)
        self.number, self.counts = number, rng.choice(["best", "last"])
        self.points = rng.choice([{}, {"sample": 4}, {"sample": 4, "old": 6}])
        self.teams = [3 * number + each for each in range(3)]
        self.team_of = {user: rng.choice(self.teams) for user in STUDENTS if rng.random() < 0.7}
        self.extensions = {
            user: DUE + timedelta(days=rng.randint(-1, 3)) for user in rng.sample(STUDENTS, 2)
        }
        self.submissions = []
        for index in range(rng.randint(3, 10)):
            version = rng.choice(list(OUTLINES))
            self.submissions.append(
                {
                    "id": 100 * number + index,
                    "user_id": rng.choice(STUDENTS),
                    "team_id": rng.choice([None, None, *self.teams]),
                    "created_at": DUE + timedelta(days=rng.uniform(-1, 4)),
                    "version_id": version,
                    "passed": " ".join(list(OUTLINES[version])[: rng.randint(0, 2)]),
                }
            )

    def mark(self, user):
        """By the rules of the first release, which went by today's teams."""
        team = self.team_of.get(user)
        partners = [each for each, own in self.team_of.items() if own == team] or [user]
        due = max([DUE, *(self.extensions.get(each, DUE) for each in partners)])
        scores = []
        for each in sorted(self.submissions, key=lambda each: each["created_at"]):
            if each["team_id"] == team if each["team_id"] else each["user_id"] in partners:
                outline = OUTLINES[each["version_id"]]
                earned = sum(
                    self.points.get(n, outline[n]["points"]) for n in each["passed"].split()
                )
                days = max(0, ceil((each["created_at"] - due) / timedelta(days=1)))
                scores.append(round(earned * (100 - 20 * days) / 100, 2))
        return max(scores if self.counts == "best" else scores[-1:], default=None)


def store(connection, terms):
    """Writes the terms into a database of the first schema."""
    schema = MetaData()
    schema.reflect(connection)
    blanks = {str: "", int: 0, float: 0, bool: False, datetime: DUE}

    def add(name, /, **values):
        table = schema.tables[name]
        for column in table.columns:
            if not (column.nullable or column.primary_key):
                blank = [] if isinstance(column.type, JSON) else blanks[column.type.python_type]
                values.setdefault(column.name, blank)
        connection.execute(table.insert().values(values))

    done = {"state": "done", "lane": "sample"}
    add("courses", id=1, time_zone="UTC")
    add("problems", id=1, course_id=1)
    for number, outline in OUTLINES.items():
        add(
            "problem_versions",
            id=number,
            problem_id=1,
            number=number,
            outline=outline,
            steps={},
            **done,
        )
    for user in STUDENTS:
        add("users", id=user, email=f"{user}@example.edu")
        add("memberships", course_id=1, user_id=user, role="student")
    for term in terms:
        own, size = {"assignment_id": term.number}, {"team_size": len(STUDENTS)}
        rules = {"due_at": DUE, "late_percent": 20, "counts": term.counts, **size}
        add("assignments", id=term.number, course_id=1, hidden_results="released", **rules)
        add("items", id=term.number, problem_id=1, points=term.points, **own)
        for team in term.teams:
            add("teams", id=team, name=f"Team {team}", **own)
        for user, team in term.team_of.items():
            add("team_places", team_id=team, user_id=user, number=user - 1, **own, **size)
        for user, due_at in term.extensions.items():
            add("extensions", user_id=user, due_at=due_at, **own)
        for each in term.submissions:
            sent = {key: each[key] for key in ("id", "user_id", "team_id", "created_at")}
            add("submissions", problem_id=1, item_id=term.number, **sent)
            result = {"version_id": each["version_id"], "passed": each["passed"], **done}
            add("runs", submission_id=each["id"], is_current=True, verdict="wrong_answer", **result)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_every_stored_mark_is_unchanged(database, tmp_path, request):
    url = request.getfixturevalue("postgres")() if database == "postgresql" else None
    terms = [Term(number) for number in TERMS]
    with closing(Services(Settings(data=tmp_path, database_url=url))) as services:
        with transaction(services.database) as connection:
            upgrade(connection, "0001")
            store(connection, terms)
        migrate(services.database)
        with services.session() as db:
            assignments = db.scalars(select(Assignment).order_by(Assignment.id)).all()
            books = [Markbook(db, Participation(db, each)) for each in assignments]
            found = [[book.marks(user)[0].points for user in STUDENTS] for book in books]
    assert found == [[term.mark(user) for user in STUDENTS] for term in terms]
