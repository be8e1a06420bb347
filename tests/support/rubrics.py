"""Makes rubrics and markings directly, with no rule of the portal applied, and reads marks."""

from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from core.course.markbook import Markbook
from core.course.participation import Participation
from core.course.visibility import ResultVisibility
from core.db.assignments import Item
from core.db.base import now
from core.db.people import Course, User
from core.db.rubrics import Marking, Rubric, RubricItem, RubricPart, Tick
from portal.access.seats import seat_in
from tests.support.factories import make_graded_run, make_submission

DUE = datetime(2026, 2, 6, 9, tzinfo=UTC)


def part(title, out_of, *rubric_items, **columns):
    """A part for `make_rubric`. Each rubric item is a pair of its text and its points."""
    items = [
        RubricItem(position=at, text=text, points=points)
        for at, (text, points) in enumerate(rubric_items)
    ]
    return RubricPart(title=title, out_of=out_of, items=items, **columns)


def make_rubric(database, item, *parts):
    """Gives an item a rubric, and returns it. By default it is out of 8, in two parts."""
    parts = parts or (
        part("Design", 5, ("No combiner", -1), ("Holds every row in memory", -2)),
        part("Style", 3, ("Clear names", 1), ("Useful comments", 2), starts_full=False),
    )
    for position, each in enumerate(parts):
        each.position = position
    rubric = Rubric(item_id=item.id, parts=list(parts))
    database.add(rubric)
    return rubric


def ticks_of(rubric, *texts):
    """The ids of the rubric items with these texts."""
    ids = {each.text: each.id for part in rubric.parts for each in part.items}
    return [ids[text] for text in texts]


def make_marking(database, item, submission=None, report_id=None, ticks=(), **columns):
    """Makes a marking that the instructor has completed, and returns it."""
    usual = {"is_complete": True, "marker_id": database.user_id("instructor")}
    marking = Marking(
        item_id=item.id,
        submission_id=submission.id if submission else None,
        report_id=report_id,
        ticks=[Tick(rubric_item_id=each) for each in ticks],
        **usual | columns,
    )
    database.add(marking)
    return marking


def release(database, item):
    database.change(Rubric, {"item_id": item.id}, released_at=now())


def item_url(item, page):
    """The address of one of an item's pages, such as `rubric` or `release`."""
    return f"{item.assignment.url}/items/{item.id}/{page}"


def late_by(days):
    """A moment at which an upload is that many days after `DUE`."""
    return DUE + timedelta(days=days, hours=-1)


def graded(database, login, item, failed=(), days_late=0, team=None):
    """Makes a submission that has passed every dataset but those in `failed`."""
    user_id = database.user_id(login)
    submission = make_submission(database, user_id, item, team, created_at=late_by(days_late))
    make_graded_run(database, submission, failed)
    return submission


@contextmanager
def acting_as(database, login):
    """Gives a session, which is committed afterwards, and the person's seat in the first course."""
    with database.services.session.begin() as db:
        user = db.get(User, database.user_id(login))
        yield db, seat_in(db, user, db.get(Course, database.course.id))


def mark_of(database, item, login):
    """A student's mark as staff see it, and its parts as pairs of a label and points."""
    with database.services.session() as db:
        row = db.get(Item, item.id)
        book = Markbook(db, Participation(db, row.assignment))
        mark = book.mark(row, database.user_id(login))
        return mark, [(each.label, each.points) for each in book.parts(row, mark)]


def shown_to(database, item, login):
    """A student's mark as they are shown it."""
    with acting_as(database, login) as (db, seat):
        return ResultVisibility(db, seat).mark(db.get(Item, item.id))
