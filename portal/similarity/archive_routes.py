"""The forms that add and remove what a report also compares against."""

from fastapi import APIRouter, Request, Response

from portal.access.dependencies import Instructor, ItemInPath
from portal.similarity import archives
from portal.similarity.dependencies import Asked
from portal.similarity.forms import ArchiveForm
from portal.similarity.links import pair_or_report_url
from portal.similarity.report_page import report_values
from portal.web.context import AppServices, Db, Id
from portal.web.forms import Form
from portal.web.notices import Notice
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted

router = APIRouter()


@router.post(PATHS["add_archive"])
def add_archive(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Instructor,
    item: ItemInPath,
    asked: Asked,
    form: Posted[ArchiveForm],
) -> Response:
    """Adds an archive. If files were left out, the answer is a page that lists them."""
    added = archives.add_archive(db, services.blobs, seat, item, form.validated())
    db.commit()
    if not added.left_out:
        return redirect(pair_or_report_url(item, None, asked), added.message)
    return render(
        request,
        "similarity/report.html",
        seat=seat,
        passed_notice=Notice("good", added.message),
        left_out=added.left_out,
        **report_values(db, item, asked),
    )


@router.post(PATHS["remove_archive"])
def remove_archive(
    db: Db, seat: Instructor, item: ItemInPath, archive_id: Id, asked: Asked, form: Posted[Form]
) -> Response:
    done = archives.remove_archive(db, seat, item, archive_id, form)
    if done is None:
        return redirect(pair_or_report_url(item, None, asked), "That had been removed already.")
    db.commit()
    return redirect(pair_or_report_url(item, None, asked), done)
