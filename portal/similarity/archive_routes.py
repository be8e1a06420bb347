"""The forms that add and remove what a report also compares against."""

from fastapi import APIRouter, Request, Response

from portal.access.dependencies import Instructor, ItemInPath
from portal.similarity import archives
from portal.similarity.forms import ArchiveForm
from portal.similarity.report_page import report_values
from portal.web.context import AppServices, Db, Id
from portal.web.forms import Form
from portal.web.notices import Notice
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for

router = APIRouter()


@router.post(PATHS["add_archive"])
def add_archive(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Instructor,
    item: ItemInPath,
    form: Posted[ArchiveForm],
) -> Response:
    """Adds an archive. If files were left out, the answer is a page that lists them."""
    added = archives.add_archive(db, services.blobs, seat, item, form.validated())
    db.commit()
    if not added.left_out:
        return redirect(url_for("similarity_report", item), added.message)
    return render(
        request,
        "similarity/report.html",
        seat=seat,
        passed_notice=Notice("good", added.message),
        left_out=added.left_out,
        **report_values(db, item),
    )


@router.post(PATHS["remove_archive"])
def remove_archive(
    db: Db, seat: Instructor, item: ItemInPath, archive_id: Id, form: Posted[Form]
) -> Response:
    done = archives.remove_archive(db, seat, item, archive_id, form)
    if done is None:
        return redirect(url_for("similarity_report", item), "That had been removed already.")
    db.commit()
    return redirect(url_for("similarity_report", item), done)
