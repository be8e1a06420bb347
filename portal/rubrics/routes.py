"""The routes by which instructors write a rubric and release its marks. Assistants may read it."""

from fastapi import APIRouter, Request, Response

from portal.access.dependencies import Instructor, ItemInPath, Staff
from portal.preview.dependencies import Preview
from portal.rubrics import editing
from portal.rubrics.forms import CopyRubricForm, ReleaseForm, RubricForm
from portal.rubrics.pages import release_page, rubric_page
from portal.rubrics.releasing import change_release
from portal.web.context import AppServices, Db
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for

router = APIRouter()


@router.get(PATHS["rubric"])
def show_rubric(request: Request, db: Db, seat: Staff, item: ItemInPath) -> Response:
    """Shows an item's rubric, and to instructors the form that changes it."""
    return render(request, "rubrics/rubric.html", **rubric_page(db, seat, item))


@router.post(PATHS["rubric"])
def save_rubric(
    db: Db, seat: Instructor, item: ItemInPath, form: Posted[RubricForm], preview: Preview
) -> Response:
    """Saves the whole rubric, and leads back to whatever an arrow moved."""
    done = editing.save_rubric(db, seat, item, form, preview)
    db.commit()
    moved, _, _ = form.validated().move.partition(" ")
    return redirect(url_for("rubric", item, fragment=moved), done)


@router.post(PATHS["copy_rubric"])
def copy_rubric(
    db: Db, seat: Instructor, item: ItemInPath, form: Posted[CopyRubricForm], preview: Preview
) -> Response:
    """Gives an item without a rubric that of another."""
    done = editing.copy_from(db, seat, item, form.validated().source, preview)
    db.commit()
    return redirect(url_for("rubric", item), done)


@router.get(PATHS["release_marks"])
def show_release(
    request: Request, db: Db, services: AppServices, seat: Instructor, item: ItemInPath
) -> Response:
    """Shows whose marking is unfinished, before or after a release."""
    return render(request, "rubrics/release.html", **release_page(db, services, seat, item))


@router.post(PATHS["release_marks"])
def release_marks(
    db: Db, services: AppServices, seat: Instructor, item: ItemInPath, form: Posted[ReleaseForm]
) -> Response:
    """Releases an item's marks by hand, or takes them back."""
    done = change_release(db, services.settings, seat, item, form)
    services.queue.commit_and_send(db, *done.mails)
    return redirect(url_for("release_marks", item), done.message)
