"""Lists what waits for a course's staff."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.class_progress import ClassProgress
from core.course.points import has_hidden
from core.course.seat import Seat
from core.db.assignments import HiddenResults, Item, Regrade
from core.db.grading import Run, Submission
from core.db.marking import SecondLook
from core.db.rubrics import Rubric
from core.results.report import Verdict
from core.text.display import counted
from portal.courses.timetable import Period, Timed
from portal.web.urls import url_for


@dataclass(frozen=True)
class Chore:
    """Something for staff to do, with the words and address of its link."""

    about: str
    what: str
    action: str
    address: str


def chores_of(
    db: Session,
    seat: Seat,
    assignments: Sequence[Timed],
    progress: Mapping[int, ClassProgress],
    rubrics: Mapping[int, Rubric],
) -> list[Chore]:
    """Lists what this member of staff can do something about, the earliest assignment first."""
    faults = select(Submission.item_id).join(Run).where(Submission.item_id.in_(progress))
    failed = Counter(db.scalars(faults.where(Run.is_current, Run.verdict == Verdict.SYSTEM_ERROR)))
    unsettled = select(Regrade.item_id).filter_by(settled_at=None)
    regraded = set(db.scalars(unsettled.where(Regrade.item_id.in_(progress))))
    requests = select(SecondLook.item_id).where(SecondLook.item_id.in_(progress))
    asked = Counter(db.scalars(requests.filter_by(answered_at=None)))
    chores: list[Chore] = []
    for timed in sorted(assignments, key=lambda each: each.order):
        items = [item for item in timed.assignment.items if item.id in progress]
        for item in items:
            if seat.is_instructor:
                chores += _of_grading(item, failed[item.id], item.id in regraded)
            if rubric := rubrics.get(item.id):
                chores += _of_marking(seat, timed, item, progress[item.id], rubric)
            if asked[item.id]:
                what = f"{counted(asked[item.id], 'request')} for a second look."
                address = url_for("marking_overview", item)
                chores.append(Chore(_name_of(item), what, "Answer", address))
        if seat.is_instructor and _waits_for_release(timed, items):
            what = "It is over, and its hidden results are still withheld."
            address = url_for("edit_assignment", timed.assignment)
            chores.append(Chore(timed.assignment.title, what, "Release them", address))
    return chores


def _name_of(item: Item) -> str:
    return f"{item.assignment.title}: {item.problem.current.title}"


def _of_grading(item: Item, failed: int, is_regraded: bool) -> Iterator[Chore]:
    if is_regraded:
        what = "A regrade changes no mark until it is confirmed."
        yield Chore(_name_of(item), what, "See the regrade", url_for("regrade", item))
    elif failed:
        what = f"{counted(failed, 'submission')} ended in a system error."
        yield Chore(_name_of(item), what, "Regrade", url_for("regrade", item))


def _of_marking(
    seat: Seat, timed: Timed, item: Item, progress: ClassProgress, rubric: Rubric
) -> Iterator[Chore]:
    """Marking waits for nobody while students are still at work, unless it has been begun."""
    is_time = timed.is_overdue or timed.period is Period.PAST or progress.marked > 0
    if progress.unmarked and is_time:
        what = f"{counted(progress.unmarked, 'student')} to mark."
        yield Chore(_name_of(item), what, "Mark", url_for("marking_overview", item))
    elif progress.marked and not rubric.is_released and seat.is_instructor:
        what = "Everybody is marked, and no student sees it yet."
        yield Chore(_name_of(item), what, "Release", url_for("release_marks", item))


def _waits_for_release(timed: Timed, items: list[Item]) -> bool:
    hidden_results = timed.assignment.hidden_results
    # Results that come after closing never come for an assignment that does not close.
    never_closes = hidden_results is HiddenResults.AFTER_CLOSING and not timed.terms.closes_at
    is_withheld = hidden_results is HiddenResults.WITHHELD or never_closes
    return timed.period is Period.PAST and is_withheld and any(map(has_hidden, items))
