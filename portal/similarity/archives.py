"""Adds and removes what reports also compare against: outside work, and starter code.

The problem's row is the lock for its archives. The caller commits.
"""

from contextlib import ExitStack
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.db.assignments import Item
from core.db.grading import CourseProblem
from core.db.locks import lock_row
from core.db.similarity import Archive
from core.storage.blobs import BlobStore
from core.text.display import counted
from core.uploads.classes import pack_class, read_class
from portal.audit.log import Topic, record
from portal.similarity.forms import ArchiveForm
from portal.web.exceptions import FormError
from portal.web.forms import Form, FormInput
from portal.web.stamps import compare_stamp
from problems.stored import stored_manifest


@dataclass(frozen=True)
class AddedArchive:
    """What to tell the instructor who added an archive."""

    message: str
    left_out: list[str]
    """A sentence for each file that was not used."""


def add_archive(
    db: Session, blobs: BlobStore, seat: Seat, item: Item, form: ArchiveForm
) -> AddedArchive:
    """Stores the uploaded scripts, for later reports on the item's problem."""
    language = stored_manifest(item.problem.current.files, blobs).upload_rules.language
    with ExitStack() as opened:
        files = [(each.name, opened.enter_context(each.open())) for each in form.files if each.name]
        authors, left_out = read_class(files, item.problem.slug, language)
    blob = blobs.put(pack_class(authors))
    _reserve_title(db, item.problem_id, form.title)
    db.add(
        Archive(
            problem_id=item.problem_id,
            title=form.title,
            is_starter=form.is_starter,
            blob=blob,
            authors=len(authors),
        )
    )
    content = "starter code" if form.is_starter else counted(len(authors), "source")
    done = f"Added “{form.title}” ({content}) to what {item.problem.slug} is compared against."
    record(db, seat, Topic.SIMILARITY, done)
    return AddedArchive(f"{done} The next report uses it.", left_out)


def remove_archive(
    db: Session, seat: Seat, item: Item, archive_id: int, form: FormInput[Form]
) -> str | None:
    """Removes an archive, and says what was done. None if it was gone already."""
    lock_row(db, CourseProblem, item.problem_id)
    archive = db.scalar(select(Archive).filter_by(id=archive_id, problem_id=item.problem_id))
    if archive is None:
        return None
    compare_stamp(form.typed, {"The archive": archive.title})  # SQLite gives a free id out again
    done = f"Removed “{archive.title}” from what {item.problem.slug} is compared against."
    db.delete(archive)
    record(db, seat, Topic.SIMILARITY, done)
    return done


def _reserve_title(db: Session, problem_id: int, title: str) -> None:
    """Refuses a title in use, and keeps others from taking this one until the commit."""
    lock_row(db, CourseProblem, problem_id)
    for taken in db.scalars(select(Archive.title).filter_by(problem_id=problem_id)).all():
        if taken.casefold() == title.casefold():
            raise FormError(
                f"“{taken}” is in use, so nothing was added. Give this one another title, "
                "or remove the other first."
            )
