"""Adding and removing what a report also compares against: outside work, and starter code."""

from fastapi import APIRouter, Request, Response
from sqlalchemy import select, update
from sqlalchemy.orm import Session
from starlette.datastructures import UploadFile

from core.db.grading import CourseProblem
from core.db.similarity import Archive
from core.text.display import counted
from core.uploads.classes import pack_class, read_class
from portal.access.dependencies import Instructor, ItemInPath
from portal.audit.log import Topic, record
from portal.similarity.report_routes import render_report, report_url
from portal.web.cleaning import one_line
from portal.web.context import AppServices, Db, Id
from portal.web.exceptions import FormError
from portal.web.pages import redirect
from portal.web.paths import PATHS
from portal.web.raw_forms import TypedForm, WholeForm
from portal.web.stamps import compare_stamp

router = APIRouter()


@router.post(PATHS["add_archive"])
def add_archive(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Instructor,
    item: ItemInPath,
    form: WholeForm,
) -> Response:
    title, is_starter = one_line(str(form.get("title", "")), "a title"), "is_starter" in form
    uploads = [each for each in form.getlist("files") if isinstance(each, UploadFile)]
    files = ((each.filename, each.file) for each in uploads if each.filename)
    authors, left_out = read_class(files, item.problem.slug)
    blob = services.blobs.put(pack_class(authors))
    _reserve_title(db, item.problem_id, title)
    db.add(
        Archive(
            problem_id=item.problem_id,
            title=title,
            is_starter=is_starter,
            blob=blob,
            authors=len(authors),
        )
    )
    content = "starter code" if is_starter else counted(len(authors), "source")
    done = f"Added “{title}” ({content}) to what {item.problem.slug} is compared against."
    record(db, seat, Topic.SIMILARITY, done)
    db.commit()
    success = f"{done} The next report uses it."
    if left_out:
        return render_report(request, db, seat, item, left_out=left_out, success=success)
    return redirect(report_url(item), success)


@router.post(PATHS["remove_archive"])
def remove_archive(
    db: Db, seat: Instructor, item: ItemInPath, archive_id: Id, typed: TypedForm
) -> Response:
    _lock_archives(db, item.problem_id)
    archive = db.scalar(select(Archive).filter_by(id=archive_id, problem_id=item.problem_id))
    if archive is None:
        return redirect(report_url(item), "That had been removed already.")
    compare_stamp(typed, {"The archive": archive.title})  # SQLite gives a free id out again
    done = f"Removed “{archive.title}” from what {item.problem.slug} is compared against."
    db.delete(archive)
    record(db, seat, Topic.SIMILARITY, done)
    db.commit()
    return redirect(report_url(item), done)


def _reserve_title(db: Session, problem_id: int, title: str) -> None:
    """Refuses a title in use, and keeps others from taking this one until the commit."""
    _lock_archives(db, problem_id)
    for taken in db.scalars(select(Archive.title).filter_by(problem_id=problem_id)).all():
        if taken.casefold() == title.casefold():
            raise FormError(
                f"“{taken}” is in use, so nothing was added. Give this one another title, "
                "or remove the other first."
            )


def _lock_archives(db: Session, problem_id: int) -> None:
    db.execute(update(CourseProblem).filter_by(id=problem_id).values(slug=CourseProblem.slug))
