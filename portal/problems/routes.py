"""The routes of a published problem: its page and its downloads."""

import posixpath

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse

from portal.access.dependencies import Member, OfferInPath
from portal.problems.downloads import student_package
from portal.problems.pages import render_problem
from portal.problems.visible_files import visible_files
from portal.web.context import AppServices, Db
from portal.web.exceptions import NotFoundError
from portal.web.paths import PATHS

router = APIRouter()


@router.get(PATHS["problem"])
def problem_page(
    request: Request, db: Db, services: AppServices, seat: Member, offer: OfferInPath
) -> Response:
    return render_problem(request, db, services, seat, offer)


@router.get(PATHS["download_dataset_file"])
def download_dataset_file(
    services: AppServices, offer: OfferInPath, dataset: str, part: int
) -> Response:
    """Sends one file of a visible dataset, by its place in the list that the page shows."""
    version = offer.problem.current
    files = visible_files(version, services.blobs).get(dataset, [])
    if not 0 <= part < len(files):
        raise NotFoundError
    file = files[part]
    name = posixpath.basename(file.name)
    media_type = "application/gzip" if name.endswith(".gz") else "text/plain"
    return FileResponse(services.blobs.path(file.blob), media_type=media_type, filename=name)


@router.get(PATHS["download_problem_package"])
def download_package(services: AppServices, offer: OfferInPath) -> Response:
    return student_package(services, offer.problem)
