"""Saves what the rubric's panel holds, and gives what the panel shows of the result."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.changes import lock_marks
from core.course.credits import counts_for
from core.course.hand_marks import MarkingState, StudentWork
from core.course.mark_parts import marking_parts
from core.course.markbook import Markbook
from core.course.markings import find_marking
from core.course.participation import Participation
from core.course.points import sum_of
from core.course.rubrics import required_rubric
from core.course.seat import Seat
from core.course.written_reports import report_counts_for
from core.db.assignments import Item
from core.db.grading import Submission
from core.db.people import Membership
from core.db.rubrics import Marking, Rubric
from core.db.written_reports import WrittenReport
from portal.marking import claims
from portal.marking.forms import MarkingForm
from portal.rubrics import markers
from portal.web.exceptions import FormError
from portal.web.forms import FormInput
from portal.web.hidden_fields import DAMAGED
from portal.web.stamps import ShownValues, compare_stamp

_PARTS = "The list of the rubric’s parts"
"""It is in the stamp, or a page could complete a marking with a part that it never showed."""


def require_own_work(db: Session, item: Item, student: Membership, work: StudentWork) -> None:
    """Raises unless the work that a form names is this student's, in this item."""
    submissions = select(Submission.id).where(counts_for(student.user_id))
    reports = select(WrittenReport.id).where(report_counts_for(student.user_id))
    found = [
        db.scalar(own.filter_by(id=row_id, item_id=item.id))
        for own, row_id in ((submissions, work.submission_id), (reports, work.report_id))
        if row_id
    ]
    if not found or None in found:
        raise FormError(
            f"That work does not count for {student.user.name} now, so nothing was saved.", 409
        )


def save_marking(
    db: Session, seat: Seat, item: Item, student: Membership, form: FormInput[MarkingForm]
) -> MarkingForm:
    """Saves the panel, unless the marking has changed since it was drawn. The caller commits.

    A form that asks for what is stored already is never stale, so that a save whose answer was
    lost can be sent again.
    """
    wanted = form.validated()
    work = wanted.work
    lock_marks(db, seat.course.id)
    db.expire_all()
    require_own_work(db, item, student, work)
    is_complete = wanted.complete or wanted.done
    ticks = _ids(wanted.ticks)
    rubric = required_rubric(db, item)
    stored = shown_marking(find_marking(db, item, *work), rubric)
    reason = wanted.reason if wanted.adjustment else ""
    if stored == _shown(rubric, ticks, wanted.adjustment, reason, wanted.remark, is_complete):
        compare_stamp(form.typed, stored, only=[_PARTS])
        return wanted
    # That another marker has finished is news even to one who is finishing too.
    compare_stamp({name: text for name, text in form.typed.items() if name != "complete"}, stored)
    marking = markers.start_marking(db, seat, item, *work)
    markers.set_ticks(db, seat, marking, ticks)
    markers.adjust(db, seat, marking, wanted.adjustment, reason)
    markers.set_remark(db, seat, marking, wanted.remark)
    markers.set_complete(db, seat, marking, is_complete)
    if is_complete:
        claims.end_claim(db, item, work)
    return wanted


def shown_marking(marking: Marking | None, rubric: Rubric) -> ShownValues:
    """The panel's values, for its fields and its stamp."""
    if marking is None:
        return _shown(rubric, (), 0, "", "", is_complete=False)
    return _shown(
        rubric,
        marking.ticked_ids,
        marking.adjustment,
        marking.adjustment_reason,
        marking.remark,
        marking.is_complete,
    )


def panel_state(
    db: Session, seat: Seat, item: Item, student: Membership, work: StudentWork
) -> dict[str, Any]:
    """Gathers the variables of `marking/live.html`, and claims the work while it waits."""
    participation = Participation(db, item.assignment)
    book = Markbook(db, participation, [student.user_id], items=[item])
    marking = find_marking(db, item, *work)
    is_complete = marking is not None and marking.is_complete
    parts = marking_parts(db, participation, marking) if marking else []
    rubric = required_rubric(db, item)
    mark = book.mark(item, student.user_id)
    assert mark.by_hand is not None
    state = MarkingState.PARTIAL if marking and not is_complete else mark.by_hand.state
    return {
        "seat": seat,
        "item": item,
        "student": student,
        "work": work,
        "rubric": rubric,
        "marking": marking,
        "marking_state": state,
        "shown": shown_marking(marking, rubric),
        "rubric_parts": {each.part_id: each for each in parts if each.part_id},
        "other_parts": [each for each in parts if not each.part_id],
        "points": sum_of(each.points or 0 for each in parts) if marking else None,
        "mark": mark,
        "out_of": book.out_of(item),
        "holder": None if is_complete else claims.claim_if_free(db, item, work, seat.user.id),
    }


def _shown(
    rubric: Rubric,
    ticks: Collection[int],
    adjustment: float,
    reason: str,
    remark: str,
    is_complete: bool,
) -> ShownValues:
    return {f"tick:{each}": True for each in ticks} | {
        _PARTS: ", ".join(sorted(part.title for part in rubric.parts)),
        "adjustment": f"{adjustment:+.10g}" if adjustment else "",
        "reason": reason,
        "remark": remark,
        "complete": is_complete,
    }


def _ids(typed: Collection[str]) -> set[int]:
    if not all(each.isascii() and each.isdigit() and len(each) < 10 for each in typed):
        raise FormError(DAMAGED)
    return set(map(int, typed))
