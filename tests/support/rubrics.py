"""Makes rubrics and markings directly. No rule of the portal is applied."""

from core.db.base import now
from core.db.rubrics import Marking, Rubric, RubricItem, RubricPart, Tick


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
