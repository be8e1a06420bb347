"""The rules for making and changing a marking. The caller holds the course's lock."""

from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.errors import RuleError
from core.course.hand_marks import StudentWork
from core.course.rubrics import required_rubric
from core.db.assignments import Item
from core.db.base import now
from core.db.grading import Submission
from core.db.rubrics import Marking, Tick
from core.db.written_reports import WrittenReport


def find_marking(
    db: Session, item: Item, submission_id: int | None, report_id: int | None
) -> Marking | None:
    """The marking of exactly this submission with this report."""
    work = {"submission_id": submission_id, "report_id": report_id}
    return db.scalar(select(Marking).filter_by(item_id=item.id, **work))


def people_of_marking(marking: Marking) -> set[int]:
    """Those whom it is for. Where several are for one person, `Markbook` says which counts."""
    return _people_of(marking.submission, marking.report)


def start_marking(db: Session, item: Item, work: StudentWork, marker_id: int) -> Marking:
    """Finds the marking of this work, or else begins one."""
    required_rubric(db, item)
    submission, report = _rows_of(db, item, work)
    marking = find_marking(db, item, *work)
    if marking is None:
        marking = Marking(item=item, submission=submission, report=report, marker_id=marker_id)
        db.add(marking)
        db.flush()
    return marking


def set_ticks(db: Session, marking: Marking, ticked_ids: Collection[int]) -> None:
    """Ticks exactly these rubric items."""
    rubric = required_rubric(db, marking.item)
    if set(ticked_ids) - {each.id for part in rubric.parts for each in part.items}:
        raise RuleError("That rubric item has been removed. Load the page again to see the rubric.")
    new_ids = sorted(set(ticked_ids) - marking.ticked_ids)
    kept = [tick for tick in marking.ticks if tick.rubric_item_id in ticked_ids]
    marking.ticks = [*kept, *(Tick(rubric_item_id=each) for each in new_ids)]


def adjust(db: Session, marking: Marking, points: float, reason: str) -> None:
    """Gives or takes points that no rubric item does. 0 removes the adjustment."""
    out_of = required_rubric(db, marking.item).out_of
    if not -out_of <= points <= out_of:
        raise RuleError(
            f"The rubric is out of {out_of:g}, so give an adjustment from {-out_of:g} to "
            f"{out_of:g}. An instructor can override the whole mark."
        )
    if points and not reason.strip():
        raise RuleError("Give a reason for the adjustment. The student reads it.")
    marking.adjustment = round(points, 2)
    marking.adjustment_reason = reason if marking.adjustment else ""


def set_complete(db: Session, marking: Marking, is_complete: bool) -> None:
    """Says whether the marking is finished. One that students can see stays so."""
    is_released = required_rubric(db, marking.item).is_released
    if is_released and marking.is_complete and not is_complete:
        raise RuleError(
            "These marks are released, so the marking stays complete. Change it as it is, and the "
            "student sees the change at once."
        )
    marking.is_complete = is_complete


def keep_marking(db: Session, marking: Marking, work: StudentWork) -> None:
    """Lets a marking stand for other work than the marker read. It keeps its own lateness."""
    _require_shared_people(marking, *_rows_of(db, marking.item, work))
    marking.kept_for = " ".join(sorted({*marking.kept_for.split(), work.key}))


def move_marking(db: Session, marking: Marking, work: StudentWork) -> Marking:
    """Carries a marking over to other work, whose lateness it takes, and returns it as it is there.

    If it is also for somebody whom that work is not for, it stays for them, and a copy is made.
    """
    submission, report = _rows_of(db, marking.item, work)
    _require_shared_people(marking, submission, report)
    there = find_marking(db, marking.item, *work)
    leaves_somebody = bool(people_of_marking(marking) - _people_of(submission, report))
    if there is marking or (there is None and not leaves_somebody):
        marking.submission, marking.report, marking.kept_for = submission, report, ""
        db.flush()
        return marking
    if there and (there.is_complete or there.ticks or there.adjustment or there.remark):
        raise RuleError("That work has a marking of its own already. Go on with that one.")
    copy = start_marking(db, marking.item, work, marking.marker_id)
    set_ticks(db, copy, marking.ticked_ids)
    copy.adjustment, copy.adjustment_reason = marking.adjustment, marking.adjustment_reason
    copy.remark, copy.is_complete = marking.remark, marking.is_complete
    db.flush()
    return copy


def note_marker(marking: Marking, marker_id: int) -> None:
    """Notes who has just changed the marking."""
    marking.marker_id, marking.marked_at = marker_id, now()


def _rows_of(
    db: Session, item: Item, work: StudentWork
) -> tuple[Submission | None, WrittenReport | None]:
    """Finds the work's submission and report. Raises unless they are the same people's, here."""
    submission = db.get(Submission, work.submission_id) if work.submission_id else None
    report = db.get(WrittenReport, work.report_id) if work.report_id else None
    if not any(work):
        raise RuleError("There is nothing to mark: no submission, and no report.")
    for row_id, row in zip(work, (submission, report), strict=True):
        if row_id and (row is None or row.item_id != item.id):
            raise RuleError(f"That work was not handed in for `{item.problem.slug}`.")
    if submission and report and not _people_of(submission, report):
        raise RuleError("That submission and that report are not by the same people.")
    return submission, report


def _people_of(submission: Submission | None, report: WrittenReport | None) -> set[int]:
    """Those whom all of this work is for. One of the two may be missing."""
    works = [each for each in (submission, report) if each]
    return set.intersection(*({c.user_id for c in work.credits if c.counts} for work in works))


def _require_shared_people(
    marking: Marking, submission: Submission | None, report: WrittenReport | None
) -> None:
    if not people_of_marking(marking) & _people_of(submission, report):
        raise RuleError("That work is by other people than this marking is for.")
