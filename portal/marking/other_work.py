"""Settles a marking for which another submission or report has come to count."""

from contextlib import nullcontext

from sqlalchemy.orm import Session

from core.course.changes import lock_marks
from core.course.markings import find_marking
from core.course.rubrics import required_rubric
from core.course.seat import Seat
from core.db.assignments import Item
from core.db.people import Membership
from core.storage.blobs import BlobStore
from core.text.display import counted
from portal.marking.comments import carry_comments
from portal.marking.forms import OtherWorkForm
from portal.marking.papers import papers_of
from portal.preview.marks import MarkPreview
from portal.rubrics import markers
from portal.search.class_list import class_list
from portal.web.exceptions import FormError
from portal.web.urls import url_for


def settle_other_work(
    db: Session,
    blobs: BlobStore,
    seat: Seat,
    item: Item,
    student: Membership,
    wanted: OtherWorkForm,
    preview: MarkPreview,
) -> str:
    """Keeps the marking, or carries it over to the work that counts. The caller commits."""
    lock_marks(db, seat.course.id)
    db.expire_all()
    is_released = required_rubric(db, item).is_released
    [paper] = papers_of(db, item, class_list(db, seat.course, Membership.id == student.id))
    marking, other = find_marking(db, item, *paper.read), paper.other_work
    if not (marking and other) or (paper.read, other.key) != (wanted.work, wanted.other):
        raise FormError("The work or its marking has changed meanwhile. Look again.", 409)
    if wanted.action == "keep":
        markers.keep_marking(db, seat, marking, other)
        return "The marking is kept, with the work that was read."

    # The new work may be later than the old, which moves a mark that its student has seen.
    action = f"Carry the marking of {paper.title} over to the work that counts now"
    back = url_for("mark_student", item, user_id=student.user_id)
    with preview.of([item.assignment], action, back) if is_released else nullcontext():
        moved = markers.move_marking(db, seat, marking, other)
    done = "This is the new work, with the old ticks. Check them"
    if is_released and moved.is_complete:
        done += ": the student sees this marking already."
    else:
        markers.set_complete(db, seat, moved, False)
        done += ", and press Done."
    if left := carry_comments(db, blobs, paper.read, other):
        done += f" Left behind, on what has changed: {counted(left, 'comment')}."
    return done
