"""The demo's marking by hand: a rubric, reports, some markings, comments and a request."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.mark_parts import marking_parts
from core.course.participation import Participation
from core.course.points import sum_of, worth_of
from core.course.terms import score
from core.course.written_reports import set_report_brief
from core.db.assignments import Item
from core.db.base import now
from core.db.grading import Submission
from core.db.marking import Comment, SecondLook
from core.db.people import User
from core.db.rubrics import Marking, Rubric, RubricItem, RubricPart, Tick
from core.db.written_reports import ReportCredit, ReportFormat, WrittenReport
from core.storage.blobs import BlobStore

_REPORT = b"""# Counting words

*An invented report.*

The mapper gives out each word, and the reducer adds up the rows of one word at a time.

## What the shuffle costs

Every word of the input crosses the network. A combiner would send each word once for each map task.
"""
_NO_COMBINING, _HOLDS_ALL = "Sends a row for every word", "Holds all of its input in memory"
_NAMES, _EXPLAINS = "Names say little", "Explains what the shuffle costs"
_PARTS: tuple[tuple[str, float, dict[str, float]], ...] = (
    ("Design", 4, {_NO_COMBINING: -1, _HOLDS_ALL: -2}),
    ("Style", 2, {_NAMES: -0.5, "Dead or repeated code": -1}),
    ("Report", 4, {_EXPLAINS: 2, "Backs it with measurements": 2}),
)
_ADD_UP = "Add up within the mapper, and far fewer rows go through the shuffle."
_MARKINGS = (
    ((_NO_COMBINING, _EXPLAINS), "Clear and right. Next time, measure what you claim."),
    ((_NO_COMBINING, _NAMES, _EXPLAINS), ""),
    ((_HOLDS_ALL, _EXPLAINS), "Short, but try it on a file that is larger than memory."),
    ((_NO_COMBINING,), ""),
)
"""The ticks and the remark for each of the first students. The last is left half marked."""


def seed_marking(
    db: Session, blobs: BlobStore, item: Item, marker: User, students: list[User]
) -> None:
    """Gives the item a released rubric and these students a report, and marks the first few."""
    set_report_brief(db, item, "Half a page on what the shuffle costs in your job.")
    rubric_items = _add_rubric(db, item)
    in_order = select(Submission).filter_by(item_id=item.id).order_by(Submission.id)
    latest = {each.user_id: each for each in db.scalars(in_order)}
    submissions = [latest[each.id] for each in students if each.id in latest]
    reports = [_add_report(db, blobs, each) for each in submissions]
    markings: list[Marking] = []
    for submission, report, (texts, remark) in zip(submissions, reports, _MARKINGS, strict=False):
        marking = Marking(item=item, submission=submission, report=report, marker=marker)
        marking.ticks = [Tick(rubric_item_id=rubric_items[text].id) for text in texts]
        marking.remark, marking.is_complete = remark, len(markings) < len(_MARKINGS) - 1
        db.add(marking)
        db.flush()
        markings.append(marking)
        if _NO_COMBINING in texts:
            _comment_on_printing(db, blobs, submission, marker)
    on_report = {"report_id": reports[0].id, "place": "The whole report"}
    db.add(Comment(item_id=item.id, author=marker, text="How much would it save?", **on_report))
    _add_request(db, markings[1], submissions[1])


def _add_rubric(db: Session, item: Item) -> dict[str, RubricItem]:
    parts = [
        RubricPart(
            position=position,
            title=title,
            out_of=out_of,
            starts_full=title != "Report",
            is_for_report=title == "Report",
            items=[
                RubricItem(position=at, text=text, points=points)
                for at, (text, points) in enumerate(rubric_items.items())
            ],
        )
        for position, (title, out_of, rubric_items) in enumerate(_PARTS)
    ]
    db.add(Rubric(item_id=item.id, released_at=now(), parts=parts))
    db.flush()
    return {each.text: each for part in parts for each in part.items}


def _add_report(db: Session, blobs: BlobStore, submission: Submission) -> WrittenReport:
    report = WrittenReport(
        created_at=submission.created_at,
        item_id=submission.item_id,
        user_id=submission.user_id,
        name="report.md",
        format=ReportFormat.MARKDOWN,
        size=len(_REPORT),
        blob=blobs.put(_REPORT),
        credits=[ReportCredit(user_id=submission.user_id)],
    )
    db.add(report)
    return report


def _comment_on_printing(
    db: Session, blobs: BlobStore, submission: Submission, marker: User
) -> None:
    """Comments on the mapper's last line, which is where each of these prints."""
    last = len(blobs.read(submission.scripts["mapper.py"]).splitlines())
    where = {"file": "mapper.py", "first": last, "last": last, "place": f"Line {last}"}
    on_code = {"item_id": submission.item_id, "submission_id": submission.id}
    db.add(Comment(author=marker, text=_ADD_UP, **on_code, **where))


def _add_request(db: Session, marking: Marking, submission: Submission) -> None:
    """Asks for a second look. The submission is not graded yet, but is known to pass everything."""
    item = marking.item
    participation = Participation(db, item.assignment)
    worth = worth_of(item, item.problem.current)
    automatic = score(participation.terms_for(submission), submission.created_at, [*worth], worth)
    by_hand = [part.points or 0 for part in marking_parts(db, participation, marking)]
    db.add(
        SecondLook(
            item_id=item.id,
            user_id=submission.user_id,
            marking_id=marking.id,
            about="Style",
            reason="The lecture used w and n too. Could you look at the names again?",
            points_before=sum_of([automatic.points, *by_hand]),
        )
    )
