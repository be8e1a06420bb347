"""Releases an item's marks by hand, tells students, and takes them back. The caller commits."""

from dataclasses import dataclass, field

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course import releasing
from core.course.changes import lock_marks
from core.course.markbook import Markbook
from core.course.marking_progress import MarkingProgress, progress_of
from core.course.participation import Participation
from core.course.seat import Seat
from core.course.shown_mark import shown_mark
from core.db.assignments import Item
from core.db.base import now
from core.db.notices import Mail
from core.db.people import Membership, User
from core.settings import Settings
from core.text.display import counted
from portal.audit.log import Topic, record
from portal.rubrics.forms import ReleaseForm
from portal.search.class_list import Person, enrolled_students
from portal.web.forms import FormInput
from portal.web.stamps import compare_stamp
from portal.web.urls import url_for


@dataclass(frozen=True)
class Done:
    """What to tell staff, and the mail to send once it is committed."""

    message: str
    mails: list[Mail] = field(default_factory=list)


def change_release(
    db: Session, settings: Settings, seat: Seat, item: Item, form: FormInput[ReleaseForm]
) -> Done:
    """Releases or takes back. A release is refused if the marking is not as its page showed."""
    wanted = form.validated()
    lock_marks(db, seat.course.id)
    db.expire_all()
    if wanted.action == "take_back":
        releasing.take_back(db, item)
        done = f"Took back the marks by hand of {item.label}. Students no longer see them."
        record(db, seat, Topic.MARKS, done)
        return Done(done)

    releasing.release(db, item)
    book = Markbook(db, Participation(db, item.assignment), items=[item])
    students = {each.user_id: each for each in enrolled_students(db, seat.course)}
    progress = progress_of(book, item, students)
    compare_stamp(form.typed, shown_progress(progress))
    waiting = releasing.kept_from(db, item, students)
    mails = []
    if wanted.mail and settings.smtp_url and book.participation.usual_terms.has_opened(now()):
        readers = [each for each in students.values() if each.user_id not in waiting]
        mails = _mails(db, settings, book, item, readers)
        db.add_all(mails)
    done = f"Released the marks by hand of {item.label}, with {progress.marked:,} of "
    done += f"{counted(progress.to_mark, 'student')} marked."
    if waiting:
        done += f" {counted(len(waiting), 'student')} will see nothing until their hidden results."
    if mails:
        done += f" {counted(len(mails), 'student')} will get mail."
    record(db, seat, Topic.MARKS, done)
    return Done(done, mails)


def shown_progress(progress: MarkingProgress) -> dict[str, int]:
    """Gives the figures that staff have seen when they release, by their labels."""
    return {
        "The number not marked yet": len(progress.unmarked),
        "The number half marked": len(progress.partial),
        "The number marked on work that no longer counts": len(progress.outdated),
    }


def _mails(
    db: Session, settings: Settings, book: Markbook, item: Item, readers: list[Person]
) -> list[Mail]:
    """Writes to those of the readers who have been marked and have asked for mail."""
    course_id = item.assignment.course_id
    in_course = select(Membership.user_id).filter_by(course_id=course_id)
    wanting = select(User.id).where(User.id.in_(in_course), User.wants_mail, ~User.is_disabled)
    wanting_ids = set(db.scalars(wanting))
    mails = []
    for reader in readers:
        if reader.user_id not in wanting_ids or not reader.email:
            continue
        mark = book.mark(item, reader.user_id)
        if mark.by_hand and mark.by_hand.score:
            shown = shown_mark(item, mark, is_withheld=False, rubric=book.rubric(item))
            link = f"{settings.public_url}{url_for('feedback', item)}"
            mails.append(
                Mail(
                    user_id=reader.user_id,
                    course_id=course_id,
                    address=reader.email,
                    subject=f"{item.problem.current.title}: your work has been marked",
                    body=f"Your feedback is ready:\n{link}\n\n{shown.in_lines}",
                )
            )
    return mails
