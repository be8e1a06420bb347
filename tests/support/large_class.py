"""Fills the first course with a large class of invented people, and invents their results."""

import random
from datetime import timedelta

from sqlalchemy import insert

from core.db.assignments import Item, Team, TeamPlace
from core.db.base import now
from core.db.grading import Credit, ProblemVersion, Run, Submission
from core.db.people import CourseRole, Membership, User
from core.db.similarity import SimilarityReport, SimilarPair
from core.results.similarity import THRESHOLD, Evidence, Overview, Pair, PairSide
from tests.support.factories import make_item, make_problem
from tests.support.problems import COPY_STAGE, HIDDEN, SAMPLE, copy_problem

GIVEN = ("Ada", "Émile", "bo", "María de los Ángeles Guadalupe", "Wei", "Oluwadamilola", "Zoë")
FAMILY = ("Mockton", "Sampleby", "Testington-Placeholder y Ejemplo de la Invención", "Xu")


def _insert(database, table, rows):
    """Inserts rows in one statement, and returns their ids in order."""
    with database.services.session.begin() as db:
        return list(
            db.scalars(insert(table).returning(table.id, sort_by_parameter_order=True), rows)
        )


def make_class(database, size, names=None):
    """Enrols students with the ids S0, S1 and so on, in Lab 1 to Lab 12. Returns their accounts."""
    names = names or (f"{GIVEN[n % 7]} {FAMILY[n % 4]} {n:03}" for n in range(size))
    users = [{"name": name, "email": f"s{n}@example.edu"} for n, name in enumerate(names)]
    user_ids = _insert(database, User, users)
    usual = {"course_id": database.course.id, "role": CourseRole.STUDENT}
    members = [
        usual | {"user_id": user_id, "student_id": f"S{n}", "section": f"Lab {n % 12 + 1}"}
        for n, user_id in enumerate(user_ids)
    ]
    _insert(database, Membership, members)
    return user_ids


def make_pairs_of_students(database, assignment, user_ids):
    """Puts these students into Team 1, Team 2 and so on, two by two."""
    count = len(user_ids) // 2
    teams = [{"assignment_id": assignment.id, "name": f"Team {n + 1}"} for n in range(count)]
    team_ids = _insert(database, Team, teams)
    usual = {"assignment_id": assignment.id, "team_size": 2}
    places = [
        usual | {"team_id": team_ids[n // 2], "number": n % 2, "user_id": user_id}
        for n, user_id in enumerate(user_ids[: 2 * count])
    ]
    _insert(database, TeamPlace, places)


def make_marked_items(database, folder, assignment, titles, user_ids):
    """Gives an assignment a new problem for each title, with results. Returns the items."""
    tables = COPY_STAGE + SAMPLE + HIDDEN
    loaded = copy_problem(
        folder / f"of-{assignment.id}", files={"secret.txt": "a\n"}, tables=tables
    )
    items = []
    for title in titles:
        number = database.count(Item)
        problem = make_problem(database, f"problem-{number}", loaded)
        database.change(ProblemVersion, {"problem_id": problem.id}, title=title)
        items.append(
            make_item(database, assignment, problem, {"sample": 3.33, "hidden": 4 + number})
        )
        version = database.first(ProblemVersion, problem_id=problem.id)
        invent_results(database, items[-1], version, user_ids, seed=number)
    return items


def invent_results(database, item, version, user_ids, seed):
    """Gives nine in ten of them a graded submission, sent within the last ten days."""
    rng = random.Random(seed)
    senders = [each for each in user_ids if rng.random() < 0.9]
    usual = {"problem_id": version.problem_id, "item_id": item.id, "scripts": {}, "names": {}}
    sent = [
        usual | {"user_id": each, "created_at": now() - timedelta(days=10 * rng.random())}
        for each in senders
    ]
    submission_ids = _insert(database, Submission, sent)
    pairs = zip(submission_ids, senders, strict=True)
    _insert(database, Credit, [{"submission_id": s, "user_id": u} for s, u in pairs])
    usual = {"version_id": version.id, "lane": "sample", "state": "done", "is_current": True}
    every = " ".join(version.outline)
    runs = []
    for submission_id in submission_ids:
        passed = rng.choice(["", "sample", every, every])
        verdict = "accepted" if passed == every else "wrong_answer"
        result = {"passed": passed, "verdict": verdict, "visible_verdict": verdict}
        runs.append(usual | result | {"submission_id": submission_id})
    _insert(database, Run, runs)


def make_similarity_report(database, item, pairs, regions=()):
    """Stores a finished report, and returns its pairs' ids.

    Each pair is a score and two authors. An author is their key, the ids of their people, and the
    text of their one script, `mapper.py`.
    """
    overview = Overview(authors=300, closest=(90, 80, 60, *[4] * 17), too_short=(), identical=())
    report = SimilarityReport(
        item_id=item.id, state="done", finished_at=now(), overview=overview.model_dump()
    )
    database.add(report)
    evidence = Evidence(
        regions=regions, structure=0.8, tokens=0.5, own_fragments=3, rare_fragments=1
    )
    put = database.services.blobs.put
    rows = []
    for score, *authors in pairs:
        a, b = (PairSide(author=key, attempt=0, people=people) for key, people, _ in authors)
        pair = Pair(a=a, b=b, score=score, flagged=score >= THRESHOLD, evidence=evidence)
        rows.append(
            {"report_id": report.id, "a": a.author, "b": b.author, "score": score}
            | {"flagged": pair.flagged, "pair": pair.model_dump(mode="json")}
            | {"scripts": {key: {"mapper.py": put(text)} for key, _, text in authors}}
        )
    return _insert(database, SimilarPair, rows)


def author(user_id, text):
    """A student as an author for `make_similarity_report`."""
    return f"user:{user_id}", (user_id,), text
